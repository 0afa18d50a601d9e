"""The computer's scale, from 1 to 6 in tenths, and where on it a player's next game belongs."""

from dataclasses import dataclass
from math import isclose

from bot.game.outcome import Result

WEAKEST, STRONGEST = 10, 60
"""In tenths of a level, as are strides."""
LONGEST_STRIDE = 8


def in_tenths(level: float) -> int:
    """25 for level 2.5. Raises `ValueError` for a number that is not on the scale."""
    if not (WEAKEST - 0.5 < level * 10 < STRONGEST + 0.5 and isclose(level, round(level, 1))):
        raise ValueError(f"a level is from 1 to 6, in tenths, like 2.5, and not {level}")
    return round(level * 10)


def as_level(tenths: int) -> float:
    """2.5 for 25. A whole level is an int, so that it is written without a fraction."""
    return tenths / 10 if tenths % 10 else tenths // 10


@dataclass(frozen=True, slots=True)
class Strength:
    """The level at which a player should win about half of their games. A newcomer's by default.

    It goes up after a win, and otherwise down, or a player who often draws would seldom win. The
    stride grows while it goes one way, to find the level in a few games, and halves when it turns.
    """

    tenths: int = WEAKEST
    stride: int = 5
    """Its last change."""

    @property
    def level(self) -> float:
        return as_level(self.tenths)

    def after(self, result: Result, level: float) -> "Strength":
        """After a game at any level. Beating an easier one says nothing, nor losing to a harder."""
        played, won = in_tenths(level), result is Result.WIN
        if played < self.tenths if won else played > self.tenths:
            return self
        direction, last = 1 if won else -1, abs(self.stride)
        turned = direction * self.stride < 0
        stride = max(last // 2, 1) if turned else min(last + 1, LONGEST_STRIDE)
        start = max(played, self.tenths)
        tenths = min(max(start + direction * stride, WEAKEST), STRONGEST)
        return Strength(tenths, tenths - start)
