"""How commands and buttons are declared."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.game.errors import Refusal
from bot.game.variants import VARIANTS, Variant
from bot.service.request import Request
from bot.service.situation import Situation
from bot.store.store import Store
from bot.ui.reply import BUTTON_PREFIX

_NUMBER = re.compile(r"-?[0-9]{1,19}")
_LARGEST = 2**63 - 1

Suggest = Callable[[Call, str], Awaitable[Iterable[str]]]


class Shortcuts(NamedTuple):
    """Words of a command that may be typed without its name, such as `!join`."""

    words: tuple[str, ...]
    apply: Callable[[Store, Request], bool]
    """Whether they mean it there and then. Elsewhere they may be another bot's."""


@dataclass(frozen=True)
class Command:
    name: str
    handler: Callable[..., Awaitable[None]]
    """Takes the call, and then typed values. Those parameters are the slash command's options."""
    takes: tuple[Callable[[Arguments], object], ...] = ()
    """How each parameter in turn is read from typed words."""
    typed: Callable[[Call, str], Awaitable[None]] | None = None
    """In place of `takes`, where the words have a grammar of their own."""
    aliases: tuple[str, ...] = ()
    shortcuts: Shortcuts | None = None
    suggestions: Mapping[str, Suggest] = field(default_factory=dict)
    anywhere: bool = False
    """Works outside a server's allowed channels too, so that a running game can go on."""
    private: bool = False
    user_install: bool = False
    """Works too where only a user installed the app. `anywhere` and `private` imply it."""
    in_game: bool = False
    """Acts in one of the caller's games, which its typed words may name: `game 12`."""
    permission: str | None = None
    """Makes it a server's command, which Discord hides from members who lack this permission.
    The handler must still check it."""
    advisable: Callable[[Situation], bool] = lambda situation: True
    """Whether a refusal may suggest it."""

    @property
    def works_without_bot(self) -> bool:
        return not self.permission and (self.user_install or self.anywhere or self.private)

    async def run_typed(self, call: Call, text: str) -> None:
        if self.in_game:
            text = call.take_game_number(text)
        if self.typed:
            await self.typed(call, text)
            return
        arguments = Arguments(call, text)
        values = [take(arguments) for take in self.takes]
        arguments.finish()
        await self.handler(call, *values)


@dataclass(frozen=True)
class Action:
    """What a button does. Old messages keep their ids, so give a new meaning a new name."""

    name: str
    handler: Callable[..., Awaitable[None]]
    parameters: tuple[Callable[[str], Any], ...] = ()
    """Each turns one part of the id into an argument, or raises ValueError or KeyError."""
    anywhere: bool = True


def number(text: str) -> int:
    if not _NUMBER.fullmatch(text) or abs(int(text)) > _LARGEST:
        raise ValueError(text)
    return int(text)


def game_or_default(text: str) -> Variant | None:
    """None, for an empty part, leaves the choice to the server's setting."""
    return VARIANTS[text] if text else None


def parse_button_id(custom_id: str, actions: Mapping[str, Action]) -> tuple[Action, list[Any]]:
    try:
        prefix, name, *parts = custom_id.split(":")
        action = actions[name]
        arguments = [parse(part) for parse, part in zip(action.parameters, parts, strict=True)]
    except (ValueError, KeyError):
        raise Refusal("stale_button") from None
    if prefix != BUTTON_PREFIX:
        raise Refusal("stale_button")
    return action, arguments
