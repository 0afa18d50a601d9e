"""Iterative-deepening alpha-beta with a transposition table, and a threat search at the leaves.

No move is pruned or reduced on a guess, so a value beyond `PROVED` is a proof. Such a value is
`WIN` less the counters on the board before the winning one, and so needs no adjusting by ply.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from bot.engine.compiled import compiled, popcount, trailing_zeros
from bot.engine.hashing import fingerprint
from bot.engine.meter import LIMIT, SPENT, Integers, ran_out, timed_meter
from bot.engine.scorefour.board import (
    BELOW_TOP,
    CELLS,
    PLANE,
    SIDE,
    Side,
    beneath,
    playable_cells,
    sides,
    with_counter,
)
from bot.engine.scorefour.evaluation import evaluate, line_gain
from bot.engine.scorefour.threats import NO_WIN, failure_table, winning_threat
from bot.game.position import Position

WIN = 10_000
PROVED = WIN - 2 * CELLS
NODES_PER_SECOND = 5_000_000
"""Below what a small server manages, so that the nodes run out before the time."""
LEAF_CHAIN = 3
GAIN_PRIORITY = 64
MAX_HISTORY = 4096
MAX_SLOTS = 1 << 19
SHALLOW_SLOTS = 1 << 10
"""Nodes next to the leaves are not worth a cache miss, so they share a few slots."""

# A table entry packs, from the lowest bits: the move, the depth, the bounds, and the value.
NO_MOVE = CELLS
AT_LEAST, AT_MOST = 1 << 16, 1 << 17
VALUE_SHIFT = 18

# Rows of the scratch array. Those before them hold the ranked moves of each ply.
KILLERS, TASTE, HISTORY = CELLS, CELLS + 1, CELLS + 2
SCRATCH_ROWS = HISTORY + 2

_TABLES = "int64[:, ::1], int64[:, ::1], int64[:, ::1], int64[::1]"


@compiled
def _rank_moves(own: int, other: int, candidates: int, depth: int, scratch: Integers) -> int:
    """Fills this ply's row with priority * CELLS + cell, and returns how many there are."""
    ply, count = popcount(own | other), 0
    while candidates:
        cell = trailing_zeros(candidates)
        candidates &= candidates - 1
        priority = scratch[HISTORY + (ply & 1), cell]
        if depth > 1:
            priority += GAIN_PRIORITY * line_gain(own, other, cell)
        if cell == scratch[KILLERS, ply]:
            priority += MAX_HISTORY
        scratch[ply, count] = priority * CELLS + cell
        count += 1
    return count


@compiled
def _take_best(scratch: Integers, ply: int, count: int) -> int:
    best = 0
    for index in range(1, count):
        if scratch[ply, index] > scratch[ply, best]:
            best = index
    cell: int = scratch[ply, best] & CELLS - 1
    scratch[ply, best] = scratch[ply, count - 1]
    return cell


@compiled
def _remember(scratch: Integers, ply: int, cell: int, change: int) -> None:
    """History fades towards the latest results, and so stays within its limit either way."""
    row = HISTORY + (ply & 1)
    scratch[row, cell] += change - scratch[row, cell] * abs(change) // MAX_HISTORY


@compiled(f"int64({SIDE}, {SIDE}, int64, int64, int64, int64, {_TABLES})")
def _value(
    own: Side,
    other: Side,
    balance: int,
    depth: int,
    alpha: int,
    beta: int,
    table: Integers,
    scratch: Integers,
    failures: Integers,
    meter: Integers,
) -> int:
    """Fail-soft negamax. The value means nothing once the meter has run out."""
    meter[SPENT] += 1
    ply = popcount(own[0] | other[0])
    playable = playable_cells(own[0] | other[0])
    if playable == 0:
        return 0
    if own[1] & playable:
        return WIN - ply
    forced = other[1] & playable
    candidates = (forced if forced else playable) & ~beneath(other[1])
    if candidates == 0 or forced & forced - 1:
        return ply + 1 - WIN
    if forced:  # A forced reply costs no depth.
        cell = trailing_zeros(forced)
        moved = with_counter(own, other[0], cell)
        after = balance + line_gain(own[0], other[0], cell) + scratch[TASTE, cell]
        return -_value(other, moved, -after, depth, -beta, -alpha, table, scratch, failures, meter)
    if depth == 0:
        estimate = evaluate(own, other, balance)
        if estimate < beta and winning_threat(own, other, LEAF_CHAIN, failures, meter) != NO_WIN:
            return WIN - ply - 2 * (LEAF_CHAIN - 1)
        return estimate

    key = fingerprint(own[0], other[0])
    slot = key & len(table) - 1 & (-1 if depth > 1 else SHALLOW_SLOTS - 1)
    cell = NO_MOVE
    if table[slot, 0] == key:
        entry: int = table[slot, 1]
        cell, known = entry & 255, entry >> VALUE_SHIFT
        if (entry >> 8 & 255 >= depth or abs(known) > PROVED) and (
            (entry & AT_LEAST and known >= beta) or (entry & AT_MOST and known <= alpha)
        ):
            return known

    best, best_cell, floor, unranked, waiting = -WIN, NO_MOVE, alpha, candidates, 0
    if cell != NO_MOVE and not candidates >> cell & 1:
        cell = NO_MOVE
    while best < beta:
        if cell == NO_MOVE:
            if unranked:
                waiting, unranked = _rank_moves(own[0], other[0], unranked, depth, scratch), 0
            if waiting == 0:
                break
            cell = _take_best(scratch, ply, waiting)
            waiting -= 1
        unranked &= ~(1 << cell)
        moved = with_counter(own, other[0], cell)
        after = balance + line_gain(own[0], other[0], cell) + scratch[TASTE, cell]
        ceiling = beta if best_cell == NO_MOVE else floor + 1
        value = -_value(
            other, moved, -after, depth - 1, -ceiling, -floor, table, scratch, failures, meter
        )
        if ceiling <= value < beta:
            value = -_value(
                other, moved, -after, depth - 1, -beta, -floor, table, scratch, failures, meter
            )
        if meter[SPENT] > meter[LIMIT]:
            return 0
        if value > best:
            best, best_cell, floor = value, cell, max(floor, value)
        _remember(scratch, ply, cell, 8 * depth * depth if value >= beta else -depth)
        cell = NO_MOVE

    if best >= beta:
        scratch[KILLERS, ply] = best_cell
    bounds = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
    table[slot, 0], table[slot, 1] = key, best << VALUE_SHIFT | bounds | depth << 8 | best_cell
    return best


@dataclass(frozen=True, slots=True)
class Analysis:
    cell: int
    value: int
    """For the side that moves."""
    depth: int
    """Moves by both sides to which every reply was searched, forced blocks not counted."""
    nodes: int

    @property
    def proved_won(self) -> bool:
        return self.value > PROVED

    @property
    def proved_lost(self) -> bool:
        return self.value < -PROVED


def analyse(position: Position, seconds: float, rng: Random | None = None) -> Analysis:
    """The best move found. Neither `proved_won` nor `proved_lost` means unknown, or a draw."""
    nodes = int(seconds * NODES_PER_SECOND)
    with timed_meter(nodes, seconds) as meter:
        root = _Root(position, nodes, meter, rng)
        for depth in range(1, CELLS - len(position.moves) + 1):
            root.search(depth)
            if ran_out(meter) or abs(root.value) > PROVED:
                break
        return Analysis(root.moves[0], root.value, root.depth, int(meter[SPENT]))


class _Root:
    def __init__(self, position: Position, nodes: int, meter: Integers, rng: Random | None) -> None:
        self._own, self._other = sides(position)
        self._ply = len(position.moves)
        self._meter = meter
        self._scratch = np.zeros((SCRATCH_ROWS, CELLS), np.int64)
        slots = min(MAX_SLOTS, 1 << (nodes // 8).bit_length())
        self._tables = np.zeros((slots, 2), np.int64), self._scratch, failure_table()
        self.moves = list(position.legal_moves())
        self.value = self.depth = 0
        if rng is not None:
            rng.shuffle(self.moves)
            self._scratch[TASTE] = [rng.randrange(3) for _ in range(CELLS)]
        # However soon the search is cut short, it wins, or blocks, or lifts nobody to a win.
        wins, dangers = self._own[1], self._other[1]
        preferences = wins, dangers, ~(dangers >> PLANE & BELOW_TOP)
        self.moves.sort(key=lambda cell: [~cells >> cell & 1 for cells in preferences])

    def search(self, depth: int) -> None:
        """Brings the best move to the front. An interrupted pass keeps what it has found."""
        best = -WIN
        for index, cell in enumerate(tuple(self.moves)):
            value = self._after(cell, depth, best, best + 1 if index else WIN)
            if index and value > best:
                value = self._after(cell, depth, best, WIN)
            if ran_out(self._meter):
                return
            if value > best:
                best = value
                self.moves.insert(0, self.moves.pop(index))
                if value > -PROVED:  # A loss is proved only once every move has been tried.
                    self.value = value
        self.value, self.depth = best, depth

    def _after(self, cell: int, depth: int, alpha: int, beta: int) -> int:
        if self._own[1] >> cell & 1:
            return WIN - self._ply
        gain = int(self._scratch[TASTE, cell])
        return _root_value(
            self._own, self._other, cell, gain, depth, alpha, beta, *self._tables, self._meter
        )


@compiled(f"int64({SIDE}, {SIDE}, int64, int64, int64, int64, int64, {_TABLES})")
def _root_value(
    own: Side,
    other: Side,
    cell: int,
    gain: int,
    depth: int,
    alpha: int,
    beta: int,
    table: Integers,
    scratch: Integers,
    failures: Integers,
    meter: Integers,
) -> int:
    moved = with_counter(own, other[0], cell)
    after = gain + line_gain(own[0], other[0], cell)
    return -_value(other, moved, -after, depth - 1, -beta, -alpha, table, scratch, failures, meter)
