"""Wins made only of threats, and the moves that avoid them.

Boards are plain ints: `own` for the side to move, `other` for its opponent (see `boards_of`). In
such a win every move completes a line or makes three in one, so that every reply is forced. Its
length counts the winner's moves, the last included.

The kernel keeps failures in a table with exact keys, of 1.5 MB, or 48 MB for a very long search.
Each win comes with its zone, the cells where another defending counter could spoil it, so one
search refutes all the replies outside.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from bot.engine.meter import UNLIMITED
from bot.engine.meter import GaveUp as GaveUp
from bot.engine.qubic import threat_kernel as kernel
from bot.engine.qubic.board import ALL_CELLS, Boards, empty_cells, open_cells, play_forced
from bot.game.geometry import cells_of
from bot.game.variants import QUBIC

NODES_BETWEEN_CLOCK_CHECKS = 50_000
DIVE_NODES = 3_000
STAGES = (6, 10, 14)
"""One dive settles nearly every position. But a bad first threat can open millions of nodes while
another wins in a few moves, so a dive that takes long gives way to searches of these lengths."""
NODES_FOR_LARGE_TABLE = 500_000
FIRST_LOOK_NODES = 200_000
"""For each move that may be safe, so that one hard case cannot use up the others' time."""


@dataclass(frozen=True, slots=True)
class Win:
    length: int
    starts: tuple[int, ...]
    """Every move that starts a win of this length, in ascending order."""
    sequence: tuple[int, ...]
    """One of those wins: both sides' moves in turn, 2·length − 1 in all."""


@dataclass(frozen=True, slots=True)
class Verdict:
    win: Win | None
    complete: bool
    """False if the search gave up. A win is then real, but may not be the shortest and may lack
    some starts; and no win does not mean that there is none."""

    @property
    def proved_none(self) -> bool:
        """There is no such win (within `max_length`, if one was given)."""
        return self.complete and self.win is None


@dataclass(frozen=True, slots=True)
class Defences:
    """Every empty cell is in one of the three, in ascending order."""

    safe: tuple[int, ...]
    losing: tuple[int, ...]
    unknown: tuple[int, ...]
    """Not decided before the search gave up."""

    @property
    def complete(self) -> bool:
        return not self.unknown


def shortest_win(
    own: int, other: int, *, max_length: int | None = None, seconds: float | None = None
) -> Verdict:
    return ThreatSearch(seconds=seconds).shortest_win(own, other, max_length)


def safe_moves(own: int, other: int, *, seconds: float | None = None) -> Defences:
    return ThreatSearch(seconds=seconds).safe_moves(own, other)


class ThreatSearch:
    """Any number of searches under one budget, sharing what they learn. For one thread.

    `shortest_win` and `safe_moves` report a spent budget in their results; the rest raise GaveUp.
    """

    def __init__(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        self.nodes = 0
        self._frames = np.zeros(kernel.FRAMES_SHAPE, np.uint64)
        self._table = np.zeros(kernel.TABLE_SHAPE, np.uint64)
        self._holds: dict[Boards, bool] = {}
        self.allow(seconds=seconds, nodes=nodes)

    def allow(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        """Replaces the budget with one counted from now."""
        self._deadline = math.inf if seconds is None else perf_counter() + seconds
        self._node_limit = UNLIMITED if nodes is None else self.nodes + nodes

    @property
    def nodes_left(self) -> int:
        return self._node_limit - self.nodes

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """Gives a block only part of the budget, and ends it quietly if it gives up."""
        node_limit = self._node_limit
        self._node_limit = self.nodes + min(nodes, self.nodes_left)
        with suppress(GaveUp):
            try:
                yield
            finally:
                self._node_limit = node_limit

    def spend(self, nodes: int) -> None:
        """Charges work to the budget, and raises GaveUp if nothing is left."""
        self.nodes += nodes
        if self.nodes >= self._node_limit or perf_counter() >= self._deadline:
            raise GaveUp

    def any_win(self, own: int, other: int, max_length: int = kernel.LONGEST) -> int | None:
        """The length of the first win found, which is much quicker to find than the shortest."""
        if max_length < 1:
            return None
        max_length = min(max_length, kernel.LONGEST)
        state, length = self._run(own, other, max_length, kernel.START, DIVE_NODES)
        if state < kernel.START:
            return length or None
        started = self.nodes
        for stage in (*(stage for stage in STAGES if stage < max_length), max_length):
            state = kernel.START
            while state >= kernel.START:
                state, length = self._run(own, other, stage, state, NODES_BETWEEN_CLOCK_CHECKS)
                is_long = self.nodes - started > NODES_FOR_LARGE_TABLE
                if is_long and self._table.shape != kernel.LARGE_TABLE_SHAPE:
                    self._table = np.zeros(kernel.LARGE_TABLE_SHAPE, np.uint64)
            if state != kernel.TOO_SHORT:
                break
        return length or None

    def _run(self, own: int, other: int, length: int, state: int, nodes: int) -> tuple[int, int]:
        self.spend(0)
        nodes = min(nodes, self.nodes_left)
        state, nodes, length, _ = kernel.search(
            own, other, length, state, nodes, self._frames, self._table
        )
        self.nodes += nodes
        return state, length

    def any_sequence(
        self, own: int, other: int, max_length: int = kernel.LONGEST
    ) -> tuple[int, ...] | None:
        """The moves of both sides in the first win found."""
        length = self.any_win(own, other, max_length)
        if length is None:
            return None
        sequence = []
        for threat in self._frames[: length - 1, kernel.MOVE].tolist():
            own |= 1 << threat
            reply = next(cells_of(open_cells(own, other, 3)))
            other |= 1 << reply
            sequence += [threat, reply]
        return (*sequence, next(cells_of(open_cells(own, other, 3))))

    def shortest_win(self, own: int, other: int, max_length: int | None = None) -> Verdict:
        _check_boards(own, other)
        limit = kernel.LONGEST if max_length is None else max_length
        win = None
        try:
            while sequence := self.any_sequence(own, other, limit):
                win = Win(len(sequence) // 2 + 1, sequence[:1], sequence)
                limit = win.length - 1
            if win:
                win = Win(win.length, self.starts_within(own, other, win.length), win.sequence)
        except GaveUp:
            return Verdict(win, complete=False)
        return Verdict(win, complete=True)

    def starts_within(self, own: int, other: int, max_length: int) -> tuple[int, ...]:
        """Every move that starts a win of at most this length, the shortest or not."""
        if max_length < 1:
            return ()
        wins = open_cells(own, other, 3)

        return tuple(
            cell
            for cell in cells_of(wins | open_cells(own, other, 2))
            if wins >> cell & 1 or self._wins_after(own | 1 << cell, other, max_length - 1)
        )

    def _wins_after(self, own: int, other: int, max_length: int) -> bool:
        threats = open_cells(own, other, 3)
        if open_cells(other, own, 3):
            return False
        return self.any_win(own, other | threats & -threats, max_length) is not None

    def safe_moves(self, own: int, other: int, *, one_is_enough: bool = False) -> Defences:
        """The moves after which, forced replies played out, the opponent has no win by threats.

        A threat that hands the turn back is safe only if a safe move then follows. With
        `one_is_enough`, the rare moves that are hard to judge stay unknown if another is safe.
        """
        _check_boards(own, other)
        cells = list(cells_of(empty_cells(own, other)))
        safety = {cell: self._try_safety(own, other, cell, FIRST_LOOK_NODES) for cell in cells}
        for cell in cells:
            if safety[cell] is None and not (one_is_enough and any(safety.values())):
                safety[cell] = self._try_safety(own, other, cell, UNLIMITED)
        return Defences(
            *(tuple(cell for cell in cells if safety[cell] is kind) for kind in (True, False, None))
        )

    def _try_safety(self, own: int, other: int, cell: int, nodes: int) -> bool | None:
        with self.at_most(nodes):
            return self.is_safe(own, other, cell)
        return None

    def is_safe(self, own: int, other: int, cell: int) -> bool:
        if open_cells(own, other, 3) >> cell & 1:
            return True
        own |= 1 << cell
        if self.any_win(other, own):
            return False
        own, other, opponent_is_free = play_forced(other, own)
        return opponent_is_free or self._has_safe_move(own, other)

    def _has_safe_move(self, own: int, other: int) -> bool:
        if (own, other) not in self._holds:
            empty, threats = empty_cells(own, other), open_cells(own, other, 2)
            quiet_first = (*cells_of(empty & ~threats), *cells_of(threats))
            self._holds[own, other] = not empty or any(
                self.is_safe(own, other, cell) for cell in quiet_first
            )
        return self._holds[own, other]

    def holding_replies(self, attacker: int, defender: int, nodes_each: int) -> int:
        """As a bitboard, the defender's moves after which so many nodes find no win.

        The defender is to move, and has no win in one.
        """
        replies, nodes = kernel.holding_replies(
            attacker, defender, nodes_each, self._frames, self._table
        )
        self.spend(nodes)
        return int(replies)


def _check_boards(own: int, other: int) -> None:
    if own & other or not (0 <= own <= ALL_CELLS and 0 <= other <= ALL_CELLS):
        raise ValueError("Boards are two sets of cells from 0 to 63 that share none.")
    if any(line & own == line or line & other == line for line in QUBIC.geometry.line_masks):
        raise ValueError("This game has been won already.")
