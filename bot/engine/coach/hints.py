"""A good move and the reason for it: a worker's job."""

from contextlib import suppress
from dataclasses import replace

from bot.engine.coach.analysis import result_after
from bot.engine.coach.findings import Hint, Reason
from bot.engine.coach.sight import chance_in, rivals_of
from bot.engine.coach.solver import TacticsSolver, candidates
from bot.engine.coach.values import can_analyse
from bot.engine.levels import TOP_LEVEL
from bot.engine.meter import GaveUp
from bot.engine.players import choose
from bot.game.position import Position

EFFORT = 0.5
PROOF_SECONDS = 1.0
RESULT_SECONDS = 0.5
KNOWN_RESULTS = {Reason.CHAIN: 1, Reason.RESIST: -1}


def hint(position: Position, seed: int) -> Hint:
    found = _good_move(position, seed)
    if not can_analyse(position):
        return found
    result = KNOWN_RESULTS.get(found.reason) or result_after(position, found.cell, RESULT_SECONDS)
    return found._replace(result=result)


def _good_move(position: Position, seed: int) -> Hint:
    first_line_wins = not position.variant.scored
    if first_line_wins and (chance := chance_in(position)):
        return _at_sight(position, next(iter(chance.threes)))
    cell = choose(position, TOP_LEVEL, seed, EFFORT).cell
    if first_line_wins and position.players == 2:
        with suppress(GaveUp):
            return _proved(position, cell) or _at_sight(position, cell)
    return _at_sight(position, cell)


def _proved(position: Position, cell: int) -> Hint | None:
    solver = TacticsSolver(PROOF_SECONDS)
    if win := solver.short_win(position):
        return Hint(win[0], Reason.CHAIN, sequence=win)
    danger = solver.short_win(replace(position, turn=rivals_of(position)[0]))
    if not danger and not solver.loses(position, cell):
        return None
    holding = solver.holding_move(position, (cell, *(danger or ())))
    if holding is None:
        longest = solver.longest_defence(position, candidates(position, (cell,)))
        return Hint(longest, Reason.RESIST, sequence=danger or ())
    if danger:
        return Hint(holding, Reason.DEFEND, sequence=danger)
    return _at_sight(position, holding)


def _at_sight(position: Position, cell: int) -> Hint:
    seat = position.turn
    assert seat is not None
    if made := position.lines_made(seat, cell):
        return Hint(cell, Reason.COMPLETE, made)
    for rival in rivals_of(position):
        if blocked := position.lines_made(rival, cell):
            return Hint(cell, Reason.BLOCK, blocked)
    others = sum(position.boards) ^ position.boards[seat]
    through = position.variant.geometry.lines_through[cell]
    return Hint(cell, Reason.BUILD, tuple(line for line, mask in through if not mask & others))
