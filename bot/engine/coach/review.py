"""The review of a two-player game of Qubic or Score Four: a worker's job."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from bot.engine.coach.findings import Mark, Moves, Review, Slip, win_length
from bot.engine.coach.sight import chance_in, oversights
from bot.engine.coach.solver import GaveUp, Solver, candidates
from bot.game.position import Position

NODES_EACH = (50_000, 500_000, 5_000_000)
"""For each question, pass by pass, so that one hard question cannot starve the easy ones."""
ALTERNATIVES_TO_A_TRAP = 12
LONGEST_DETOUR = 3


def review(positions: Sequence[Position], loser: int | None, seconds: float) -> Review:
    """`positions` has the one before each move, then the last."""
    solver = Solver(seconds)
    for nodes in NODES_EACH:
        solver.allow(nodes)
        reviewer = _Reviewer(positions, solver)
        if complete := reviewer.examine():
            break
    return reviewer.review(loser, complete)


class _Reviewer:
    def __init__(self, positions: Sequence[Position], solver: Solver) -> None:
        self._positions = positions
        self._moves = positions[-1].moves
        self._solver = solver
        self._marks = {mark.move: mark for mark in oversights(positions)}
        self._held: set[int] = set()
        self._traps: dict[int, Moves] = {}
        """For a move that was the only one to hold: how it lost all the same."""

    def examine(self) -> bool:
        """Whether every move was settled."""
        complete = True
        # From the end, where the game was decided, in case the time runs out.
        for move in reversed(range(len(self._moves))):
            for examine in (self._examine_defence, self._examine_attack):
                try:
                    examine(move)
                except GaveUp:
                    complete = False
        return complete

    def review(self, loser: int | None, complete: bool) -> Review:
        for move, mark in sorted(self._marks.items(), reverse=True):
            if mark.slip is Slip.ALLOWED_TRAP and mark.better is None:
                self._marks[move] = mark._replace(better=self._way_around(move, mark.cells))
        marks = tuple(sorted(self._marks.values()))
        return Review(marks, self._turning_point(marks, loser), complete)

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
            win = self._refutation(move)
            if (better := solver.holding_move(position, win[::2] + win)) is not None:
                self._marks[move] = Mark(move, Slip.ALLOWED_WIN, win, better=better, lost=True)
        elif not (trap := self._trap_after(move)):
            self._held.add(move)
        elif solver.holding_move(position, besides=cell) is None:
            self._traps[move] = trap
        else:
            self._marks[move] = Mark(move, Slip.ALLOWED_TRAP, trap, lost=True)

    def _examine_attack(self, move: int) -> None:
        position = self._positions[move]
        mark = self._marks.get(move, Mark(move, Slip.PASSED_CHAIN))
        after = position.play(self._moves[move])
        if mark.slip is Slip.MISSED_WIN or after.winner is not None:
            return
        if (win := self._solver.short_win(position)) and not self._solver.is_lost(after):
            self._marks[move] = mark._replace(passed_up=win, better=win[0])

    def _refutation(self, move: int) -> Moves:
        """Follows the game as far as it kept to a forced win, unless that was a long way round."""
        solver, position, cell = self._solver, self._positions[move], self._moves[move]
        best = shortest = solver.refutation(position, cell)
        start = position = position.play(cell)
        for threat in self._moves[move + 1 :: 2]:
            after = position.play(threat)
            chance = None if after.turn is None else chance_in(after)
            if chance is None or chance.owner == after.turn:
                break
            answer = self._moves[len(after.moves) :][:1]
            position = after.play(next(candidates(after, answer)))
            try:
                rest = solver.short_win(position)
            except GaveUp:
                break
            if not rest:
                break
            sequence = position.moves[len(start.moves) :] + rest
            if win_length(sequence) <= win_length(shortest) + LONGEST_DETOUR:
                best = sequence
            if position.moves[-1:] != answer:
                break
        return best

    def _trap_after(self, move: int) -> Moves | None:
        """The opponent's answer in the game and what follows, if that left no defence."""
        if move + 2 > len(self._moves):
            return None
        answer, played_next = self._moves[move + 1], self._moves[move + 2 : move + 3]
        if move + 2 in self._traps:
            return (answer, *played_next, *self._traps[move + 2])
        later = self._positions[move].play(self._moves[move]).play(answer)
        if self._solver.is_lost(later):
            return (answer, *self._solver.last_stand(later, played_next))
        return None

    def _way_around(self, move: int, trap: Moves) -> int | None:
        """A move that holds, and still leaves one that does after any answer."""
        solver, position, played = self._solver, self._positions[move], self._moves[move]
        for cell in islice(candidates(position, trap[::2]), ALTERNATIVES_TO_A_TRAP):
            with suppress(GaveUp):
                if cell == played or solver.loses(position, cell):
                    continue
                after = position.play(cell)
                if not any(solver.is_lost(after.play(answer)) for answer in after.legal_moves()):
                    return cell
        return None

    def _turning_point(self, marks: Sequence[Mark], loser: int | None) -> int | None:
        """The loser's last chance to hold. Failing that, the last win that a non-winner let go."""
        last_held = max((move for move in self._held if move % 2 == loser), default=-1)
        theirs = [pair for pair in enumerate(marks) if loser in (None, pair[1].move % 2)]
        fatal = [
            number
            for number, mark in theirs
            if loser is not None and mark.lost and not mark.hopeless and mark.move > last_held
        ]
        let_go = [n for n, mark in theirs if mark.passed_up or mark.slip is Slip.MISSED_WIN]
        return max(fatal or let_go, default=None)
