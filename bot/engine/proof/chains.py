"""The verifier's own search for a chain of threats that wins.

It is written apart from the player's, on counts of counters per line. Nothing rests on it: the
verifier replays every chain that it suggests.
"""

from typing import Any

import numpy as np

from bot.engine.compiled import compiled, helper
from bot.game.variants import QUBIC

Array = Any

EMPTY, FIRST, SECOND = 0, 1, 5
"""What a cell holds. The sum along a line tells how many counters each side has on it."""
NO_LINE = -1
LINES = np.array(QUBIC.geometry.lines)
LINES_THROUGH = np.full((64, 8), NO_LINE)
for _cell in range(64):
    _through = np.nonzero(np.equal(LINES, _cell))[0]
    LINES_THROUGH[_cell, : len(_through)] = _through
KEYS = np.random.default_rng(0).integers(1, 2**62, (64, SECOND + 1))
DEAD_END_SLOTS = 1 << 20


class ChainFinder:
    def __init__(self) -> None:
        self._dead_ends = np.zeros(DEAD_END_SLOTS, np.int64)

    def find(self, first: frozenset[int], second: frozenset[int]) -> list[int]:
        """The first player's threats, up to a double one. Neither side may have three in a line."""
        board = np.zeros(64, np.int64)
        board[list(first)], board[list(second)] = FIRST, SECOND
        key = np.bitwise_xor.reduce(KEYS[np.arange(64), board])
        chain = np.zeros(32, np.int64)
        length = _extend(board, board[LINES].sum(axis=1), key, -1, chain, 0, self._dead_ends)
        return [int(cell) for cell in chain[:length]]


@helper
def _put(board: Array, sums: Array, cell: int, counter: int) -> int:
    """Gives the change to the position's key."""
    previous, board[cell] = board[cell], counter
    for line in LINES_THROUGH[cell]:
        if line != NO_LINE:
            sums[line] += counter - previous
    return KEYS[cell, previous] ^ KEYS[cell, counter]  # type: ignore[no-any-return]


@helper
def _threats_through(board: Array, sums: Array, cell: int) -> tuple[int, int]:
    """How many lines the counter on this cell has left one short, and the gap in one of them."""
    count, gap = 0, -1
    for line in LINES_THROUGH[cell]:
        if line != NO_LINE and sums[line] == 3 * board[cell]:
            count += 1
            for spot in LINES[line]:
                if board[spot] == EMPTY:
                    gap = spot
    return count, gap


@compiled("int64(int64[::1], int64[::1], int64, int64, int64[::1], int64, int64[::1])")
def _extend(
    board: Array, sums: Array, key: int, forced: int, chain: Array, length: int, dead_ends: Array
) -> int:
    """The length of a winning chain that continues this one, or 0."""
    if dead_ends[key % DEAD_END_SLOTS] == key:
        return 0
    for only_doubles in (True, False):
        for line in range(len(LINES)):
            if sums[line] != 2 * FIRST:
                continue
            for cell in LINES[line]:
                if board[cell] != EMPTY or forced not in (-1, cell):
                    continue
                chain[length] = cell
                after = key ^ _put(board, sums, cell, FIRST)
                threats, reply = _threats_through(board, sums, cell)
                if threats > 1:
                    return length + 1
                if not only_doubles:
                    after ^= _put(board, sums, reply, SECOND)
                    counters, block = _threats_through(board, sums, reply)
                    if counters < 2:
                        found = _extend(board, sums, after, block, chain, length + 1, dead_ends)
                        if found:
                            return found
                    _put(board, sums, reply, EMPTY)
                _put(board, sums, cell, EMPTY)
    dead_ends[key % DEAD_END_SLOTS] = key
    return 0
