"""How a server's setting is declared, and ways to read its value."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

import discord

from bot.chat.handling.call import Call
from bot.chat.handling.command import Suggest
from bot.chat.sending.destination import Destination
from bot.game.errors import Refusal
from bot.game.typed.cells import fold
from bot.store.settings import Key
from bot.ui.examples import example
from bot.ui.forms import Listed
from bot.ui.notices import PERMISSION_NAMES
from bot.ui.reply import Reply
from bot.ui.settings import setting_line

T = TypeVar("T")

_SWITCHES = {
    **dict.fromkeys(("on", "yes", "true", "enable"), True),
    **dict.fromkeys(("off", "no", "false", "disable", "none"), False),
}
_ID = r"([0-9]{1,20})"


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A stored setting, with how it is typed and worded. A change publishes `SettingSaved`."""

    key: Key[T]
    label: str
    """Untranslated."""
    parse: Callable[[Call, str], T]
    """Gets the value as typed. Its refusal is told which `setting` it was, and an `example`."""
    wording: Callable[[T], str]
    examples: tuple[str, ...]
    """Values that work in any server. The first that would change something is shown."""
    suggest: Suggest | None = None
    """Completes the value in the slash command."""
    choices: tuple[str, ...] | Listed = ()
    """The typed values that the panel offers, if not the examples; or one of Discord's lists."""
    in_set_up: bool = False
    """Whether Set up gives it the games channel."""
    effect: Callable[[], str] = str
    """Words what follows from a change, where the label does not tell."""

    @property
    def name(self) -> str:
        return self.key.name

    def read(self, call: Call, typed: str) -> T:
        try:
            return self.key.default if is_default(typed) else self.parse(call, typed)
        except Refusal as refusal:
            refusal.details.update(setting=self.name, example=self.examples[0])
            raise

    def line(self, call: Call, current: T) -> str:
        """Its value in words, with an example that works here and would change it."""
        for typed in self.examples:
            with suppress(Refusal):
                if self.parse(call, typed) != current:
                    change = example("settings", setting=self.name, value=typed)
                    return setting_line(self.label, self.wording(current), change)
        return setting_line(self.label, self.wording(current))


@dataclass(frozen=True)
class SettingsAction:
    """A word after `settings` that does something, such as `reset`."""

    name: str
    handler: Callable[[Call, str], Awaitable[None]]
    """Gets the rest as typed."""
    label: str
    """Untranslated."""
    choices: Listed | None = None
    """What the panel must ask for first."""


class Unclear(Exception):
    """Raised by a setting's `parse` that can offer a choice in place of a refusal."""

    def __init__(self, question: Reply) -> None:
        super().__init__()
        self.question = question


def is_default(value: str) -> bool:
    return _bare(value) in ("default", "reset", "clear", "unset")


def is_off(value: str) -> bool:
    return _SWITCHES.get(_bare(value)) is False


def read_switch(call: Call, value: str) -> bool:
    if _bare(value) not in _SWITCHES:
        raise Refusal("on_or_off")
    return _SWITCHES[_bare(value)]


def one_of(choices: Mapping[str, T]) -> Callable[[Call, str], T]:
    def read(call: Call, value: str) -> T:
        if _bare(value) not in choices:
            raise Refusal("not_a_choice", names=", ".join(f"`{choice}`" for choice in choices))
        return choices[_bare(value)]

    return read


def read_channels(call: Call, value: str) -> tuple[int, ...]:
    """Mentions, ids, plain names or `here`. Empty if any is not a channel of this server."""
    typed = re.findall(r"<#[0-9]+>|#?[^\s,;#<]+", value)
    found = [_channel(call, word) for word in typed if fold(word).strip(".!&") not in ("and", "")]
    return () if None in found else tuple(dict.fromkeys(filter(None, found)))


def read_channels_and_categories(call: Call, value: str) -> tuple[int, ...]:
    """As `read_channels`, but it also takes a category, and lists its channels after it."""
    categories = {category.id: category for category in call.guild.categories} if call.guild else {}
    found: list[int] = []
    # A category's name may have spaces, but no channel's.
    for part in filter(str.strip, re.split(r"[,;]", value)):
        named = read_channels(call, part) or (_named(categories.values(), part, "#"),)
        for id_ in named:
            if id_ is None:
                return ()
            inside = categories[id_].channels if id_ in categories else []
            found += [id_, *(channel.id for channel in inside)]
    return tuple(dict.fromkeys(found))


def read_posting_channel(call: Call, value: str) -> int | None:
    """One channel in which the bot can post, or None for `off`."""
    if is_off(value):
        return None
    found = read_channels(call, value)
    if call.destination.outside and found == (call.place.channel_id,):
        raise Refusal("outside_thread")
    channel = call.guild.get_channel_or_thread(found[0]) if call.guild and len(found) == 1 else None
    if not isinstance(channel, discord.abc.Messageable):
        raise Refusal("bad_channel")
    destination = Destination.find(call.backend.client, call.place.guild_id, channel.id)
    if missing := destination.missing_to_post:
        raise Refusal("cannot_post_there", permission=PERMISSION_NAMES[missing])
    return channel.id


def read_role(call: Call, value: str) -> discord.Role | None:
    """A mention, id or plain name, or None for `off`."""
    if is_off(value):
        return None
    roles = {role.id: role for role in call.guild.roles} if call.guild else {}
    by_id = re.fullmatch(rf"\W*{_ID}\W*", value)
    role_id = int(by_id[1]) if by_id else _named(roles.values(), value, "@")
    if role_id is None or role_id not in roles:
        raise Refusal("bad_role")
    return roles[role_id]


def read_user_id(value: str) -> int:
    """A mention or an id, also of somebody who has left the server."""
    match = re.fullmatch(r"\s*(?:<@!?([0-9]{1,19})>|([0-9]{15,19}))\W*", value)
    if match is None or int(match[1] or match[2]) >= 2**63:
        raise Refusal("not_a_mention")
    return int(match[1] or match[2])


def _channel(call: Call, typed: str) -> int | None:
    if call.guild is None:
        return None
    if _bare(typed) == "here" and not typed.startswith("#"):
        return call.place.channel_id
    by_id = re.fullmatch(rf"\W*{_ID}\W*", typed)
    if by_id and call.guild.get_channel_or_thread(int(by_id[1])):
        return int(by_id[1])
    return _named([*call.guild.text_channels, *call.guild.forums], typed, "#")


def _named(
    things: Iterable[discord.abc.GuildChannel | discord.Role], typed: str, sign: str
) -> int | None:
    """Decoration, as in "🎲-games", need not be typed."""
    wanted = fold(typed).strip().removeprefix(sign)
    names = {thing.id: fold(thing.name) for thing in things}
    found = [id_ for id_, name in names.items() if name == wanted] or [
        id_ for id_, name in names.items() if _bare(name) == _bare(wanted) != ""
    ]
    if len(found) > 1:
        raise Refusal("same_name", word=wanted, sign=sign)
    return found[0] if found else None


def _bare(value: str) -> str:
    return re.sub(r"^[\W_]+|[\W_]+$", "", fold(value))
