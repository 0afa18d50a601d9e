"""What the coach's jobs hand back to the chat process."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.geometry import Line

Moves = tuple[int, ...]
"""Cells that the two sides play in turn."""


def win_length(sequence: Moves) -> int:
    """The moves of the side that starts and ends a sequence."""
    return (len(sequence) + 1) // 2


class Slip(StrEnum):
    MISSED_WIN = "missed_win"
    MISSED_BLOCK = "missed_block"
    ALLOWED_WIN = "allowed_win"
    PASSED_CHAIN = "passed_chain"
    """Did no more than pass up a win by threats. The move played may still have won."""
    MISSED_LINE = "missed_line"
    """Completed a line in 3T, and never claimed it."""
    WORSE_RESULT = "worse_result"
    """Lowered the result that perfect play would give."""


class Mark(NamedTuple):
    move: int
    """Counted from zero."""
    slip: Slip
    cells: Moves = ()
    """The forced win that was allowed, or the line that was not claimed. At the last chance, the
    rest of the game, played out to the win if it was broken off."""

    passed_up: Moves = ()
    """The mover's own win by threats, if the move is not proved to win as well."""
    better: int | None = None
    """A move that wins, or leaves no win by threats. At the last chance, one that stops `cells`."""
    lost: bool = False
    """Proved: after the move played, the opponent can force a win."""
    hopeless: bool = False
    """Proved: so they could after any other, or at least after `better`."""
    before: int = 0
    after: int = 0
    """With WORSE_RESULT, the mover's result either side of the move: see `Hint.result`."""


class Review(NamedTuple):
    marks: tuple[Mark, ...]
    turning_point: int | None = None
    """An index into the marks: the loser's last chance, where there was one."""
    complete: bool = True
    """False if the search gave up somewhere. Every mark is still proved."""
    unplayed_win: Moves = ()
    """How the loser could have forced a win, from where the game was broken off."""

    @property
    def turning(self) -> Mark | None:
        return None if self.turning_point is None else self.marks[self.turning_point]


class Reason(StrEnum):
    COMPLETE = "complete"
    BLOCK = "block"
    CHAIN = "chain"
    DEFEND = "defend"
    RESIST = "resist"
    BUILD = "build"


class Hint(NamedTuple):
    cell: int
    reason: Reason
    lines: tuple[Line, ...] = ()
    """Those that the move completes, blocks or builds on."""
    sequence: Moves = ()
    """The win by threats that it starts, or the opponent's that it stops or puts off."""
    result: int | None = None
    """Proved, after the move: the final lead in 3T if every line is claimed, else 1, 0 or -1."""


class Ruling(NamedTuple):
    """On one move in a puzzle."""

    right: bool
    sequence: Moves
    """From that move on: the rest of a solution, or where a wrong move leads."""
    slow_win: int | None = None
    """The length of a win that the move starts, but that exceeds the count."""
