"""Commands as a player would give them: typed after a prefix, or as slash commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.ui.language import N_, Reader, _, reader, reading
from bot.ui.variants import PRESENTATIONS
from bot.ui.words import game_title

SLASH = "/"

# Translators: in an example of a command, these stand for any member or channel. One word each.
_STAND_INS = (N_("@friend"), N_("@other"), N_("@player"), N_("#games"))
_TYPED_WITH_THEIR_NAME = ("claim", "pings", "confirm", "language")


class Choice(NamedTuple):
    """A value of a slash option that Discord lists under a label."""

    value: str
    label: Callable[[], str]


@dataclass(frozen=True, slots=True)
class Example:
    """Worded by `str` or a placeholder, for whoever reads then; so it may stand in a table."""

    command: str
    options: Mapping[str, str]
    alias: str | None = None
    labels: Mapping[str, Callable[[], str]] = field(default_factory=dict)

    def typed_as(self, alias: str) -> "Example":
        """The same under a short name when typed. Slash commands have no short names."""
        return replace(self, alias=alias)

    def __str__(self) -> str:
        prefix = reader().prefix
        values = {
            option: _(value) if value in _STAND_INS else value
            for option, value in self.options.items()
        }
        if prefix == SLASH:
            name = self.command
            with reading(Reader(reader().client_language or reader().language)):
                parts = [f"{key}:{self._listed(key, value)}" for key, value in values.items()]
        else:
            name = self.alias or self.command
            parts = [
                f"{option} {value}" if option in _TYPED_WITH_THEIR_NAME else value
                for option, value in values.items()
            ]
        return f"`{prefix}{' '.join([name, *parts])}`"

    def _listed(self, option: str, value: str) -> str:
        if option in self.labels:
            return self.labels[option]()
        return game_title(value) if option == "game" and value in PRESENTATIONS else value


def example(command: str, /, **options: str | int | Choice) -> Example:
    """Options go by their slash names, in the order in which one would type them."""
    choices = {key: value for key, value in options.items() if isinstance(value, Choice)}
    labels = {key: choice.label for key, choice in choices.items()}
    values = {key: choices[key].value if key in choices else str(options[key]) for key in options}
    return Example(command, values, labels=labels)


def command_name(command: str) -> str:
    """A command that is only spoken of, and may need more to run."""
    return f"`{reader().prefix}{command}`"
