"""What happens in a game. Its state is the result of its events, in order."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

RULESET = 1
"""Stored with each game. Raise it, and keep the old reading, if events ever change meaning."""


class EventKind(StrEnum):
    START = "start"
    BINDING_START = "binding_start"
    """The players had agreed to this game before it began, so whoever leaves it loses it."""
    GIVEN = "given"
    """A counter of the position from which the game starts. It is nobody's move."""
    MOVE = "move"
    CLAIM = "claim"
    FALSE_CLAIM = "false_claim"
    DONE = "done"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    UNDO = "undo"
    DRAW = "draw"
    GIVE_TIME = "give_time"
    """The seat gives the player to move one more allowance."""
    GUIDE_ON = "guide_on"
    GUIDE_OFF = "guide_off"
    CLOSE = "close"
    """The closing phase ran out."""
    ABANDON = "abandon"
    """Only computers are left."""
    ABORT = "abort"
    END = "end"
    """A moderator ended the game."""
    UNREACHABLE = "unreachable"
    """The channel is gone, or the bot may not post there."""
    EXPIRE = "expire"
    """Time ran out in a game with the computer alone."""


class Event(NamedTuple):
    kind: EventKind
    seat: int | None = None
    cells: tuple[int, ...] = ()
    at: int = 0
    """Milliseconds on the game's own clock, which stands still while the bot cannot be heard."""


def departures(events: Iterable[Event]) -> dict[int, EventKind]:
    """The seats that resigned or ran out of time, in that order, and which each did."""
    leaving = (EventKind.RESIGN, EventKind.TIMEOUT)
    return {seat: kind for kind, seat, _, _ in events if kind in leaving and seat is not None}
