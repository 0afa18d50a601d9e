"""How a game ended: a rank for each seat, and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.game.position import Position


class Ending(StrEnum):
    LINE = "line"
    BLOCKED = "blocked"
    FULL = "full"
    SCORE = "score"
    LAST_LEFT = "last_left"
    FORFEIT = "forfeit"
    """The others left a binding game before everybody had moved."""
    AGREED = "agreed"
    ABANDONED = "abandoned"
    ABORTED = "aborted"
    MODERATOR = "moderator"
    UNREACHABLE = "unreachable"
    EXPIRED = "expired"


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Outcome:
    reason: Ending
    ranks: tuple[int, ...] | None = None
    """1 is best and ties share; None if the game was aborted."""

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks or ()) if rank == 1)


def result_of(ranks: Sequence[int], seat: int) -> Result:
    if ranks[seat] != 1:
        return Result.LOSS
    return Result.WIN if ranks.count(1) == 1 else Result.DRAW


def ranked(reason: Ending, position: Position, points: Sequence[int] = ()) -> Outcome:
    """Ranks those who stayed by points, and below them the drop-outs, the earliest last."""
    standings = [
        (False, position.dropped.index(seat))
        if seat in position.dropped
        else (True, points[seat] if points else 0)
        for seat in range(position.players)
    ]
    ranks = tuple(1 + sum(other > own for other in standings) for own in standings)
    return Outcome(reason, ranks)
