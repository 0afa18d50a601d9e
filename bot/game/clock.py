"""Time controls and clocks, in milliseconds. A clock is a value that is handed the time."""

from __future__ import annotations

from dataclasses import dataclass

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SLOWEST_FAST_MOVE = 5 * MINUTE


@dataclass(frozen=True, slots=True)
class TimeControl:
    allowance: int = DAY
    increment: int | None = None
    """None: the allowance is for each move. Otherwise it is for the whole game."""

    @property
    def is_fast(self) -> bool:
        """Whether its players must stay at the board."""
        return self.increment is not None or self.allowance <= SLOWEST_FAST_MOVE


@dataclass(frozen=True, slots=True)
class Clock:
    control: TimeControl
    banks: tuple[int, ...]
    """What each seat had left when this turn began."""
    turn_began: int = 0

    @staticmethod
    def start(control: TimeControl, players: int) -> Clock:
        return Clock(control, (control.allowance,) * players)

    def deadline(self, seat: int) -> int:
        return self.turn_began + self.banks[seat]

    def after_move(self, seat: int, at: int) -> Clock:
        banks, increment = self.banks, self.control.increment
        if increment is not None:
            left = max(0, self.deadline(seat) - at) + increment
            banks = (*banks[:seat], left, *banks[seat + 1 :])
        return Clock(self.control, banks, at)

    def restarted(self, at: int) -> Clock:
        return Clock(self.control, self.banks, at)
