"""Time controls and clocks, in milliseconds. A clock is a value that is handed the time."""

from __future__ import annotations

from dataclasses import dataclass, replace

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SLOWEST_FAST_MOVE = 5 * MINUTE
MOST_GIFTS = 3
"""How often a player can be given time for one move."""


@dataclass(frozen=True, slots=True)
class TimeControl:
    allowance: int = DAY
    increment: int | None = None
    """None: the allowance is for each move. Otherwise it is for the whole game."""

    @property
    def is_fast(self) -> bool:
        """Whether its players must stay at the board."""
        return self.increment is not None or self.allowance <= SLOWEST_FAST_MOVE


UNHURRIED = TimeControl(21 * DAY)
"""For a game alone with the computer in which no clock was named. Nobody can name this one."""


@dataclass(frozen=True, slots=True)
class Clock:
    control: TimeControl
    banks: tuple[int, ...]
    """What each seat had left when this turn began."""
    gifts: tuple[int, ...]
    """How many further allowances each seat has been given for its next move."""
    turn_began: int = 0

    @staticmethod
    def start(control: TimeControl, players: int) -> Clock:
        return Clock(control, (control.allowance,) * players, (0,) * players)

    def deadline(self, seat: int) -> int:
        return self.turn_began + self.banks[seat] + self.gifts[seat] * self.control.allowance

    def after_move(self, seat: int, at: int) -> Clock:
        banks, increment = self.banks, self.control.increment
        if increment is not None:
            left = max(0, self.deadline(seat) - at) + increment
            banks = _with(banks, seat, left)
        return Clock(self.control, banks, _with(self.gifts, seat, 0), at)

    def with_gift(self, seat: int) -> Clock:
        return replace(self, gifts=_with(self.gifts, seat, self.gifts[seat] + 1))

    def turned_back(self, earlier: Clock, at: int) -> Clock:
        """The earlier clock, for an undo. Time that has been given stays given."""
        return replace(earlier, gifts=tuple(map(max, earlier.gifts, self.gifts)), turn_began=at)

    def restarted(self, at: int) -> Clock:
        return replace(self, turn_began=at)


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
