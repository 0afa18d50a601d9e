"""Settles two-player Qubic positions as won, drawn or lost, quiet moves and all.

Values are the mover's: 1, 0 or -1, and None for what the budget left open. Boards are those of
`boards_of`, from a game that has not been won.

It knows a position by a 64-bit hash; the book's proof does not rest on it. A pairing, or Erdős and
Selfridge's bound, shows when a side can no longer win.
"""

import math
from dataclasses import dataclass, field
from functools import cache
from time import perf_counter

import numpy as np

from bot.engine.meter import LIMIT, SPENT, UNLIMITED, Integers, node_meter
from bot.engine.qubic import proof_kernel as kernel
from bot.engine.qubic import threat_kernel
from bot.engine.qubic.board import Boards, Words, canonical, empty_cells, open_cells
from bot.engine.qubic.book import shipped_book
from bot.game.geometry import cells_of

LEAST_STEP, MOST_STEP = 20_000, 400_000
"""Nodes between looks at the clock, and at which question is the most promising."""
FAVOUR = 6
"""How many times more nodes go to the side whose win looks nearer."""
POSITION_SHARE = 0.6
"""Of the time for all the moves, the most that goes to the position itself first."""


@dataclass(slots=True)
class _Attack:
    """The open question whether one side can win."""

    key: int
    value: int
    """The mover's, if so."""
    proof_number: int = 0
    nodes: int = 0


@dataclass(slots=True)
class _Question:
    boards: Boards
    attacks: list[_Attack] = field(default_factory=list)
    outcome: int = 0

    @property
    def value(self) -> int | None:
        return None if self.attacks else self.outcome

    def close(self, value: int, proved: bool) -> None:
        self.outcome = value if proved else self.outcome
        self.attacks = [other for other in self.attacks if other.value != value and not proved]


class ProofSearch:
    """Any number of questions under one budget, sharing what they learn. For one thread."""

    def __init__(
        self,
        *,
        seconds: float = math.inf,
        nodes: int = UNLIMITED,
        book: bool = True,
    ) -> None:
        self._deadline, self._node_limit = perf_counter() + seconds, nodes
        self._meter = node_meter()
        self._table = np.zeros(kernel.TABLE_SHAPE, np.int64)
        self._stack = np.zeros(kernel.STACK_SHAPE, np.int64)
        self._hashes = np.zeros(kernel.IMAGES, np.int64)
        self._frames: Words = np.zeros(threat_kernel.FRAMES_SHAPE, np.uint64)
        self._failures: Words = np.zeros(threat_kernel.TABLE_SHAPE, np.uint64)
        if book:
            kernel.keep(self._table, _book_rows())

    @property
    def nodes(self) -> int:
        """Those of the threat search, and other work at the same rate."""
        return int(self._meter[SPENT])

    def value(self, own: int, other: int) -> int | None:
        question = self._question(own, other)
        self._pursue([question], self._deadline)
        return question.value

    def wins(self, own: int, other: int, nodes: int) -> bool:
        """Whether so many more nodes prove that the mover wins."""
        question = self._question(own, other)
        self._step(question, question.attacks[0], nodes)
        return question.value == 1

    def winning_moves(self, own: int, other: int) -> list[int]:
        """Looks for a win alone, and gives the moves that it has proved once it has one."""
        question = self._question(own, other)
        question.close(-1, proved=False)
        self._pursue([question], self._deadline)
        if question.value != 1:
            return []
        return [cell for cell, value in self._move_values(own, other, 1, 0).items() if value == 1]

    def move_values(self, own: int, other: int) -> tuple[int | None, dict[int, int]]:
        """The position's value, and that of each move that was settled."""
        question, now = self._question(own, other), perf_counter()
        self._pursue([question], now + (self._deadline - now) * POSITION_SHARE)
        at_most = max((attack.value for attack in question.attacks), default=question.outcome)
        if question.attacks:
            at_most = max(at_most, 0)
        values = self._move_values(own, other, at_most, self._deadline)
        if 1 in values.values() or len(values) == empty_cells(own, other).bit_count():
            return max(values.values()), values
        return at_most if at_most in values.values() else question.value, values

    def _move_values(self, own: int, other: int, at_most: int, deadline: float) -> dict[int, int]:
        cells, wins = list(cells_of(empty_cells(own, other))), open_cells(own, other, 3)
        if at_most == -1:
            return dict.fromkeys(cells, -1)
        after = {cell: canonical(other, own | 1 << cell) for cell in cells if not wins >> cell & 1}
        questions = {boards: self._question(*boards) for boards in after.values()}
        if at_most == 0:
            for question in questions.values():
                question.close(-1, proved=False)
        self._pursue(list(questions.values()), deadline)
        values = dict.fromkeys(cells_of(wins), 1)
        for cell, boards in after.items():
            if (value := questions[boards].value) is not None:
                values[cell] = -value
        return values

    def _pursue(self, questions: list[_Question], deadline: float) -> None:
        """Takes turns among them until all are settled or the budget is spent."""
        for question in questions:
            for attack in question.attacks:  # What is known already, or plain at a glance.
                if question.value is None:
                    self._step(question, attack, nodes=0)
        while questions := [question for question in questions if question.attacks]:
            for question in questions:
                if perf_counter() >= deadline or self.nodes >= self._node_limit:
                    return
                nearest = min(question.attacks, key=lambda attack: attack.proof_number)
                starved = [
                    attack for attack in question.attacks if attack.nodes * FAVOUR < nearest.nodes
                ]
                attack = starved[0] if starved else nearest
                step = min(LEAST_STEP + attack.nodes // 8, MOST_STEP, self._node_limit - self.nodes)
                self._step(question, attack, step)

    def _step(self, question: _Question, attack: _Attack, nodes: int) -> None:
        started = self.nodes
        self._meter[LIMIT] = started + nodes
        tables = self._table, self._stack, self._hashes, self._frames, self._failures, self._meter
        numbers = kernel.deepen(*question.boards, attack.key, kernel.NEVER, kernel.NEVER, *tables)
        attack.nodes += self.nodes - started
        attack.proof_number = numbers[0] if attack.value == 1 else numbers[1]
        if 0 in numbers:
            question.close(attack.value, proved=attack.proof_number == 0)

    def _question(self, own: int, other: int) -> _Question:
        attacks = [_Attack(self._key(own, other, attacks=value == 1), value) for value in (1, -1)]
        return _Question((own, other), attacks)

    def _key(self, own: int, other: int, *, attacks: bool) -> int:
        return kernel.key_of(own, other, attacks, self._hashes)


@cache
def _book_rows() -> Integers:
    """Each of its positions is won, and lost for the other side after its move."""
    hashes, rows = np.zeros(kernel.IMAGES, np.int64), []
    for (own, other), cell in shipped_book().items():
        rows.append((kernel.key_of(own, other, 1, hashes), 0, kernel.NEVER))
        rows.append((kernel.key_of(other, own | 1 << cell, 0, hashes), kernel.NEVER, 0))
    return np.array(rows, np.int64)
