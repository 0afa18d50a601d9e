"""Iterative deepening over the search kernel, along one game."""

from collections.abc import Iterable

import numpy as np

from bot.engine.meter import Integers, ran_out
from bot.engine.scorefour import alphabeta
from bot.engine.scorefour.alphabeta import BEST_CELL, BEST_VALUE, NO_MOVE, PROVED, ROOT, negamax
from bot.engine.scorefour.board import CELLS, Side, safe_cells, with_counter
from bot.engine.scorefour.network import Shorts, advance, new_frames
from bot.engine.scorefour.threats import failure_table

MAX_SLOTS = 1 << 20


def table_for(nodes: int) -> Integers:
    """Rows of (key, entry), as many as a search of that size can use."""
    return np.zeros((min(MAX_SLOTS, 1 << max(8, (nodes // 8).bit_length())), 2), np.int64)


class Search:
    """`salt` stirs the lowest bits of every estimate, and so picks among moves that look alike."""

    def __init__(self, weights: Shorts, moves: Iterable[int], nodes: int, salt: int = 0) -> None:
        self.weights, self.frames = weights, new_frames(weights)
        self.scratch = np.zeros((alphabeta.SCRATCH_ROWS, CELLS), np.int64)
        self.scratch[ROOT, alphabeta.SALT] = salt
        self.failures = failure_table()
        self._tables = weights, self.frames, table_for(nodes), self.scratch, self.failures
        self.own: Side = (0, 0, 0)
        self.other: Side = (0, 0, 0)
        self.ply = self.value = self.depth = 0
        self.cell = NO_MOVE
        for cell in moves:
            self.play(cell)

    def play(self, cell: int) -> None:
        advance(self.weights, self.frames, self.ply, cell)
        self.own, self.other = self.other, with_counter(self.own, self.other[0], cell)
        self.ply += 1
        self.cell, self.value, self.depth = NO_MOVE, 0, 0

    def deepen(self, meter: Integers) -> None:
        """Sets `cell`, `value` and `depth`, going on from where the last call stopped.

        However soon it is cut short, the cell wins, or blocks, or lifts nobody to a win. In a lost
        position it is the move that took the deepest search to refute.
        """
        tables = *self._tables, meter
        report = self.scratch[ROOT]
        report[BEST_CELL], report[BEST_VALUE] = self.cell, self.value
        while self.depth < CELLS - self.ply and abs(self.value) <= PROVED:
            value = negamax(self.own, self.other, NO_MOVE, self.depth + 1, -PROVED, PROVED, *tables)
            if ran_out(meter):
                self.value = int(report[BEST_VALUE])
                break
            self.value, self.depth = value, self.depth + 1
        self.cell = int(report[BEST_CELL])
        if self.cell == NO_MOVE:
            self.cell = safe_cells(self.own, self.other)[0]

    def value_after(self, cell: int, depth: int, meter: Integers) -> int:
        """For the mover, of a move that does not win at once. Void if the meter runs out."""
        moved = with_counter(self.own, self.other[0], cell)
        return -negamax(self.other, moved, cell, depth, -PROVED, PROVED, *self._tables, meter)
