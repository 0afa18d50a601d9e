"""The review of a two-player game: a worker's job."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from time import perf_counter

from bot.engine.coach.analysis import result_after
from bot.engine.coach.findings import Mark, Moves, Review, Slip
from bot.engine.coach.last_chance import last_chance
from bot.engine.coach.leads import review_leads
from bot.engine.coach.sight import oversights
from bot.engine.coach.solver import TacticsSolver
from bot.engine.coach.values import Value
from bot.engine.meter import GaveUp
from bot.game.position import Position

NODES_EACH = (50_000, 500_000, 5_000_000)
"""For each question, pass by pass, so that one hard question cannot starve the easy ones."""
PROOF_SECONDS = 0.4


def review(positions: Sequence[Position], loser: int | None, seconds: float) -> Review:
    """`positions` has the one before each move, then the last."""
    if positions[0].variant.scored:
        return review_leads(positions, loser, seconds)
    solver, deadline = TacticsSolver(seconds), perf_counter() + seconds
    for nodes in NODES_EACH:
        solver.allow(nodes)
        reviewer = _Reviewer(positions, loser, solver)
        if complete := reviewer.examine():
            break
    reviewer.check_better_move(min(deadline - perf_counter(), PROOF_SECONDS))
    return reviewer.review(complete)


class _Reviewer:
    def __init__(
        self, positions: Sequence[Position], loser: int | None, solver: TacticsSolver
    ) -> None:
        self._positions = positions
        self._moves = positions[-1].moves
        self._loser = loser
        self._solver = solver
        self._marks = {mark.move: mark for mark in oversights(positions)}
        self._last_chance: Mark | None = None
        self._unplayed_win: Moves = ()

    def examine(self) -> bool:
        """Whether every move was settled. The end comes first, in case the time runs out."""
        complete = False
        with suppress(GaveUp):
            self._examine_end()
            complete = True
        for move in reversed(range(len(self._moves))):
            for examine in (self._examine_defence, self._examine_attack):
                try:
                    examine(move)
                except GaveUp:
                    complete = False
        return complete

    def check_better_move(self, seconds: float) -> None:
        """Notes if the exact solver beats it too, since an analysis board would say so."""
        mark = self._last_chance
        if mark and mark.better is not None and not mark.hopeless and seconds > 0:
            result = result_after(self._positions[mark.move], mark.better, seconds)
            self._last_chance = mark._replace(hopeless=result == Value.LOSING)

    def review(self, complete: bool) -> Review:
        """Without a last chance, the turning point is the last win that a non-winner missed."""
        by_move = dict(self._marks)
        if turning := self._last_chance:
            found = by_move.get(turning.move, turning)
            slip = turning.slip if found.slip is Slip.PASSED_CHAIN else found.slip
            turning = turning._replace(slip=slip, passed_up=found.passed_up)
            by_move[turning.move] = turning
        marks = tuple(sorted(by_move.values()))
        theirs = (mark for mark in marks if self._loser in (None, mark.move % 2))
        missed = (mark for mark in theirs if mark.passed_up or mark.slip is Slip.MISSED_WIN)
        turning = turning or max(missed, default=None)
        index = None if turning is None else marks.index(turning)
        return Review(marks, index, complete, self._unplayed_win)

    def _examine_end(self) -> None:
        """A game that was broken off in a lost position is played out to the win."""
        if self._loser is None or not self._moves:
            return
        solver, end = self._solver, self._positions[-2].play(self._moves[-1])
        rest: Moves = ()
        if end.turn is not None:
            own = solver.short_win(end) or ()
            other = solver.last_stand(end) if not own and solver.is_lost(end) else ()
            self._unplayed_win, rest = (own, other) if end.turn == self._loser else (other, own)
        positions = [*self._positions[:-1], *accumulate(rest, Position.play, initial=end)]
        if positions[-1].winner is not None:
            self._last_chance = last_chance(positions, len(self._moves), solver)

    def _examine_defence(self, move: int) -> None:
        solver, position, cell = self._solver, self._positions[move], self._moves[move]
        missed = self._marks.get(move)
        if missed and missed.slip is Slip.MISSED_WIN:
            self._marks[move] = missed._replace(lost=solver.loses(position, cell))
        elif missed:
            self._marks[move] = missed = missed._replace(lost=True)
            better = solver.holding_move(position)
            self._marks[move] = missed._replace(better=better, hopeless=better is None)
        elif solver.loses(position, cell):
            win = solver.refutation(position, cell)
            if (better := solver.holding_move(position, win[::2] + win)) is not None:
                self._marks[move] = Mark(move, Slip.ALLOWED_WIN, win, better=better, lost=True)

    def _examine_attack(self, move: int) -> None:
        position = self._positions[move]
        mark = self._marks.get(move, Mark(move, Slip.PASSED_CHAIN))
        after = position.play(self._moves[move])
        if mark.slip is Slip.MISSED_WIN or after.winner is not None:
            return
        if (win := self._solver.short_win(position)) and not self._solver.is_lost(after):
            self._marks[move] = mark._replace(passed_up=win, better=win[0])
