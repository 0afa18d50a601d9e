"""What the analysis job hands back to the chat process."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T

ANSWER_SECONDS = 2.0
"""Leaves a second of the three in which the answer is due."""
LONGER_SECONDS = 9.0


class Value(IntEnum):
    """For the player who moves, with perfect play by both from there on."""

    LOSING = -1
    DRAWING = 0
    WINNING = 1

    @staticmethod
    def of(lead: int) -> "Value":
        return Value((lead > 0) - (lead < 0))


@dataclass(frozen=True, slots=True)
class Analysis:
    """Values, leads and best moves are proved."""

    value: Value | None
    """Of the position; None if unknown."""
    values: Mapping[int, Value]
    """By legal cell. One that is missing is unknown."""
    best: tuple[int, ...]
    """Moves proved to be as good as any other; with a `forced_win`, those that start one as
    short. Empty if none is known, or if every move loses in Qubic or Score Four."""
    complete: bool
    """Every legal cell has its value, and in 3T its lead, so thinking longer adds nothing."""
    book: tuple[int, ...] = ()
    """The book's move, and those that are equal to it. In Score Four it is no proof."""
    lead: int | None = None
    """3T: the mover's final lead in lines, if every line is claimed."""
    leads: Mapping[int, int] = field(default_factory=dict)
    """3T: that lead after each cell."""
    forced_win: tuple[int, ...] = ()
    """The mover's shortest win by threats that was found: both sides' cells in turn."""
    longest_defence: int | None = None
    """Where every move loses in Qubic or Score Four: the one that delays a win by threats most."""

    def with_earlier(self, earlier: "Analysis") -> "Analysis":
        """A second search may get less far than the first, on a busy machine."""
        first, second = (self, earlier) if self._depth >= earlier._depth else (earlier, self)
        return replace(
            first, values={**second.values, **first.values}, leads={**second.leads, **first.leads}
        )

    @property
    def _depth(self) -> tuple[bool, bool, int]:
        return self.complete, self.value is not None, len(self.best)


def can_analyse(position: Position) -> bool:
    return position.players == 2 and position.variant in (QUBIC, SCORE_FOUR, THREE_T)
