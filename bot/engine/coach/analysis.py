"""What the exact solvers prove about a two-player position: a worker's job."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from bot.engine.coach.findings import Moves
from bot.engine.coach.solver import TacticsSolver, candidates
from bot.engine.coach.values import Analysis, Value, can_analyse
from bot.engine.meter import LEAST_SECONDS, UNLIMITED, GaveUp, timed_meter
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.book import book_moves as qubic_book_moves
from bot.engine.qubic.proof_search import ProofSearch
from bot.engine.qubic.threats import shortest_win
from bot.engine.scorefour.book import book_moves as scorefour_book_moves
from bot.engine.scorefour.threats import shortest_threat_win
from bot.engine.scorefour.values import move_values
from bot.engine.three_t.solver import LeadSolver, by_weight
from bot.game.position import Position

THREAT_SHARE = 0.25
"""The most for the shortest win by threats, which nearly always takes milliseconds."""
DEFENCE_SECONDS = 0.5


def analyse(position: Position, seconds: float) -> Analysis:
    """Returns early once every move is settled."""
    if position.turn is None or not can_analyse(position):
        raise ValueError("This needs a running two-player game in three dimensions.")
    if position.variant.scored:
        return _three_t(position, seconds)
    found = (_score_four if position.variant.gravity else _qubic)(position, seconds)
    if found.value is not Value.LOSING:
        return found
    defence = TacticsSolver(DEFENCE_SECONDS).longest_defence(position, candidates(position))
    return replace(found, longest_defence=defence)


def result_after(position: Position, cell: int, seconds: float) -> int | None:
    """For the mover: the final lead in 3T, and elsewhere 1, 0 or -1. None if it is not proved."""
    if position.variant.scored:
        return LeadSolver(position).lead_after(position, cell)
    after = position.play(cell)
    if after.turn is None:
        return int(after.winner is not None)
    if position.variant.gravity:
        return move_values(position, [cell], seconds)[0]
    value = ProofSearch(seconds=seconds).value(*boards_of(after))
    return None if value is None else -value


def _qubic(position: Position, seconds: float) -> Analysis:
    deadline, boards = perf_counter() + seconds, boards_of(position)
    win = shortest_win(*boards, seconds=max(seconds * THREAT_SHARE, LEAST_SECONDS)).win
    value, values = ProofSearch(seconds=deadline - perf_counter()).move_values(*boards)
    book = tuple(qubic_book_moves(*boards))
    found = _from_values(position, value, values, win.starts if win else ())
    return replace(found, book=book, forced_win=win.sequence if win else ())


def _score_four(position: Position, seconds: float) -> Analysis:
    deadline = perf_counter() + seconds
    with timed_meter(UNLIMITED, seconds * THREAT_SHARE) as meter:
        win = shortest_threat_win(position, meter) or ()
    value, values = move_values(position, position.legal_moves(), deadline - perf_counter())
    found = _from_values(position, value, values, win[:1])
    return replace(found, book=tuple(scorefour_book_moves(position)), forced_win=win)


def _from_values(
    position: Position, value: int | None, proved: Mapping[int, int], quickest: Moves
) -> Analysis:
    """`quickest` has the moves that start the shortest win by threats."""
    values = {**proved, **dict.fromkeys(quickest, 1)}
    complete = len(values) == len(position.legal_moves())
    if complete or 1 in values.values():
        value = max(values.values())
    best = quickest or tuple(sorted(cell for cell in values if values[cell] == value != -1))
    by_cell = {cell: Value(each) for cell, each in values.items()}
    return Analysis(None if value is None else Value(value), by_cell, best, complete)


def _three_t(position: Position, seconds: float) -> Analysis:
    """The cheapest questions come first: the best moves, then who wins, then by how much."""
    solver, cells = LeadSolver(position), by_weight(position, position.legal_moves())
    lead: int | None = None
    leads: dict[int, int] = {}
    values: dict[int, Value] = {}
    with timed_meter(UNLIMITED, seconds) as solver.meter, suppress(GaveUp):
        lead = solver.lead(position)
        for cell in cells:
            if solver.secures(position, cell, lead):
                leads[cell], values[cell] = lead, Value.of(lead)
        worse = [cell for cell in cells if cell not in leads]
        for cell in worse:
            goals = (Value.WINNING, Value.DRAWING)
            secured = (g for g in goals if g < lead and solver.secures(position, cell, g))
            values[cell] = next(secured, Value.LOSING)
        for cell in worse:
            leads[cell] = solver.lead_after(position, cell)
    best = tuple(sorted(cell for cell in leads if leads[cell] == lead))
    return Analysis(
        None if lead is None else Value.of(lead),
        values,
        best,
        complete=len(leads) == len(cells),
        book=best if solver.booked(position) else (),
        lead=lead,
        leads=leads,
    )
