"""How commands and buttons are declared."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.chat.call import Call
from bot.game.errors import Refusal
from bot.ui.reply import BUTTON_PREFIX

_NUMBER = re.compile(r"-?[0-9]{1,19}")
_LARGEST = 2**63 - 1

Choices = Mapping[str, str]
"""What the player sees, and the text that it stands for."""


@dataclass(frozen=True)
class Option:
    """Part of a slash command. Its value becomes the words that a player would have typed."""

    name: str
    kind: Any = str
    choices: Choices = field(default_factory=dict)
    required: bool = False
    to_text: Callable[[str], str] = str
    suggest: Callable[[Call, str], Awaitable[Choices]] | None = None


@dataclass(frozen=True)
class Command:
    name: str
    handler: Callable[[Call, str], Awaitable[None]]
    options: tuple[Option, ...] = ()
    aliases: tuple[str, ...] = ()
    anywhere: bool = False
    """Works outside a server's allowed channels too, so that a running game can go on."""
    private: bool = False


@dataclass(frozen=True)
class Action:
    """What a button does. Released ids must keep working: add actions, but change none."""

    name: str
    handler: Callable[..., Awaitable[None]]
    parameters: tuple[Callable[[str], Any], ...] = ()
    """Each turns one part of the id into an argument, or raises ValueError or KeyError."""
    anywhere: bool = True


def number(text: str) -> int:
    if not _NUMBER.fullmatch(text) or abs(int(text)) > _LARGEST:
        raise ValueError(text)
    return int(text)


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
