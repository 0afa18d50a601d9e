"""The last move at which the loser could have stopped the win that was really played.

A move *stops* that win if the winner can then neither win at once, nor force a win with the moves
that they really made. They may still have another, which they would have had to find.

A threat that only puts the win off does not stop it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.engine.coach.findings import Mark, Moves, Slip
from bot.engine.coach.sight import threes_of
from bot.engine.coach.solver import TacticsSolver, after_forced_blocks, candidates
from bot.engine.meter import GaveUp
from bot.game.position import Position


def last_chance(positions: Sequence[Position], made: int, solver: TacticsSolver) -> Mark | None:
    """`positions` has the one before each move, then the won one. Only the first `made` moves can
    be blamed. May raise GaveUp."""
    final = positions[-1]
    assert final.winner is not None
    line = final.lines_made(final.winner, final.moves[-1])[0]
    for move in reversed(range(1 - final.winner, made, 2)):
        position, played, rest = positions[move], final.moves[move], final.moves[move + 1 :]
        found = _stops(position, rest[::2], solver, preferred=line + rest)
        if stops := [cell for cell in found if cell != played]:
            better, holds = _best(position, stops, solver)
            return Mark(move, Slip.ALLOWED_WIN, rest, better=better, lost=True, hopeless=not holds)
    return None


def _best(position: Position, stops: list[int], solver: TacticsSolver) -> tuple[int, bool]:
    """One that is not proved to lose to a chain of threats, and True; else the longest defence."""
    for cell in stops:
        with suppress(GaveUp):
            if solver.loses(position, cell):
                continue
        return cell, True
    return solver.longest_defence(position, stops), False


def _stops(
    position: Position, plan: Moves, solver: TacticsSolver, preferred: Moves = ()
) -> Iterator[int]:
    """The loser's moves after which `plan`, the winner's moves from here on, does not win."""
    solver.check_time()
    for cell in candidates(position, preferred + plan):
        after = after_forced_blocks(position, cell)
        if after is None or not _wins(after, plan, solver):
            yield cell


def _wins(position: Position, plan: Moves, solver: TacticsSolver) -> bool:
    """A move that is no longer possible is passed over. On pegs, a move is its peg."""
    assert position.turn is not None
    if threes_of(position, position.turn):
        return True
    for tried, planned in enumerate(plan[:-1], 1):
        cell = position.landing(planned) if position.variant.gravity else planned
        if cell is not None and position.owner(cell) is None:
            after = position.play(cell)
            return (
                after.turn is not None and next(_stops(after, plan[tried:], solver), None) is None
            )
    return False
