"""The search kernel: alpha-beta that follows the moves that the network likes further.

Unlikely moves are searched less deeply or not at all, but a position counts as lost only when
every move has been refuted. So, in a window within ±`PROVED`, a value beyond that is a proof.
Such a value is `WIN` less the counters on the board before the winning one, at the most.
"""

import numpy as np

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.engine.hashing import fingerprint
from bot.engine.meter import LIMIT, SPENT, Integers
from bot.engine.scorefour.board import (
    CELLS,
    DRAWN,
    LOST,
    SIDE,
    WON,
    Side,
    beneath,
    playable_cells,
    with_counter,
)
from bot.engine.scorefour.network import Shorts, advance, evaluate, promise
from bot.engine.scorefour.pairing import best_against_pairing
from bot.engine.scorefour.threats import NO_WIN, winning_threat

WIN = 10_000
PROVED = WIN - 2 * CELLS
CHAIN = 3
"""Every new position is tried for a win by threats of this length."""
TRUSTED_DEPTH, MARGIN = 4, 60
"""This near the leaves, an estimate that beats the window by the margin for each move stands."""
MAX_HISTORY = 4096
HISTORY_PRIORITY = 320
PAIRING_FROM = 24
"""With fewer counters, too many lines are open for a pairing to stop them all."""

# A table entry packs, from the lowest bits: the move, the depth, the bounds, and the value.
NO_MOVE = CELLS
AT_LEAST, AT_MOST = 1 << 16, 1 << 17
VALUE_SHIFT = 18

# Rows of the scratch array. Those before them hold the ranked moves of each ply.
ROOT, HISTORY = CELLS, CELLS + 1
SCRATCH_ROWS = HISTORY + 2
# Columns of the ROOT row.
BEST_CELL, BEST_VALUE, SALT = range(3)

TABLES = "int16[::1], int16[::1], int64[:, ::1], int64[:, ::1], int64[:, ::1], int64[::1]"
"""The weights, frames, table, scratch, failures and meter."""

_LOGS = np.array([0, *np.round(16 * np.log(np.arange(1, 2 * CELLS)))], np.int64)


@helper
def _reduction(behind: int, tried: int, depth: int, narrow: bool) -> int:
    """Depth to take from a move whose priority is `behind` the best. The numbers won matches."""
    lateness: int = _LOGS[tried + 1] * (2 * _LOGS[depth] + 20)
    return (7 * behind + lateness) * (4 if narrow else 3) >> 12


@helper
def take_best(scratch: Integers, ply: int, count: int) -> int:
    """Removes the greatest of the first `count` in the ply's row."""
    best, where = scratch[ply, 0], 0
    for index in range(1, count):
        if scratch[ply, index] > best:
            best, where = scratch[ply, index], index
    scratch[ply, where] = scratch[ply, count - 1]
    ranked: int = best
    return ranked


@helper
def remember(scratch: Integers, ply: int, cell: int, change: int) -> None:
    """History fades towards the latest results, and so stays within its limit either way."""
    row = HISTORY + (ply & 1)
    scratch[row, cell] += change - scratch[row, cell] * abs(change) // MAX_HISTORY


@compiled(f"int64({SIDE}, {SIDE}, int64, int64, int64, int64, {TABLES})")
def negamax(
    own: Side,
    other: Side,
    last: int,
    depth: int,
    alpha: int,
    beta: int,
    weights: Shorts,
    frames: Shorts,
    table: Integers,
    scratch: Integers,
    failures: Integers,
    meter: Integers,
) -> int:
    """Fail-soft. The value means nothing once the meter has run out.

    `last` is the move that led here. The root has NO_MOVE, and reports in the scratch array.
    """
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
    root, tables = last == NO_MOVE, (weights, frames, table, scratch, failures, meter)
    if not root and candidates & candidates - 1 == 0:  # An only move costs no depth.
        advance(weights, frames, ply - 1, last)
        cell = trailing_zeros(candidates)
        moved = with_counter(own, other[0], cell)
        return -negamax(other, moved, cell, depth, -beta, -alpha, *tables)

    late = ply >= PAIRING_FROM and not root
    at_most = best_against_pairing(own[0], other[0], other[1]) if late else WON
    if at_most == LOST:
        return CELLS - WIN
    if at_most == DRAWN and alpha >= 0:
        return 0

    key = fingerprint(own[0], other[0])
    slot, cell, seen = key & len(table) - 1, NO_MOVE, False
    if depth > 0 and table[slot, 0] == key:
        entry: int = table[slot, 1]
        cell, known, seen = entry & 255, entry >> VALUE_SHIFT, True
        settles = (entry & AT_LEAST and known >= beta) or (entry & AT_MOST and known <= alpha)
        if not root and (abs(known) > PROVED or (entry >> 8 & 255 >= depth and settles)):
            return known
        if not candidates >> cell & 1:
            cell = NO_MOVE

    narrow, estimate = beta - alpha == 1, 0
    if not root:
        advance(weights, frames, ply - 1, last)
        if depth <= TRUSTED_DEPTH:
            estimate = evaluate(weights, frames, ply) + ((key ^ scratch[ROOT, SALT]) >> 61)
            estimate = min(estimate, 0) if at_most == DRAWN else estimate
            if (narrow or depth == 0) and estimate - MARGIN * depth >= beta:
                return estimate
        if not seen and winning_threat(own, other, CHAIN, failures, meter) != NO_WIN:
            return WIN - ply - 2 * (CHAIN - 1)
        if depth == 0:
            return estimate

    best, best_cell, floor = -WIN, NO_MOVE, alpha
    waiting = tried = top = 0
    while best < beta:
        reduction = 0
        if cell == NO_MOVE:
            while candidates:
                each = trailing_zeros(candidates)
                candidates &= candidates - 1
                priority = promise(weights, frames, ply, each)
                priority += scratch[HISTORY + (ply & 1), each] * HISTORY_PRIORITY // MAX_HISTORY
                scratch[ply, waiting] = priority * CELLS + each
                top = max(top, priority) if waiting else priority
                waiting += 1
            if waiting == 0:
                break
            ranked = take_best(scratch, ply, waiting)
            cell, waiting = ranked & CELLS - 1, waiting - 1
            if tried and best > -PROVED:
                reduction = _reduction(top - (ranked >> 6), tried, depth, narrow)
                if narrow and reduction >= depth:
                    break
                reduction = min(reduction, depth - 1)
        candidates &= ~(1 << cell)
        moved = with_counter(own, other[0], cell)
        ceiling = floor + 1 if tried else beta
        while True:
            value = -negamax(other, moved, cell, depth - 1 - reduction, -ceiling, -floor, *tables)
            if meter[SPENT] > meter[LIMIT]:
                return 0
            if value > floor and reduction:
                reduction = 0
            elif ceiling <= value < beta:
                ceiling = beta
            else:
                break
        if root and value > floor:
            scratch[ROOT, BEST_CELL], scratch[ROOT, BEST_VALUE] = cell, value
        if value > best:
            best, best_cell, floor = value, cell, max(floor, value)
        bonus = min(8 * depth * depth, MAX_HISTORY // 4)
        remember(scratch, ply, cell, bonus if value >= beta else -depth)
        cell, tried = NO_MOVE, tried + 1

    if root and scratch[ROOT, BEST_CELL] == NO_MOVE:
        scratch[ROOT, BEST_CELL] = best_cell
    bounds = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
    table[slot, 0], table[slot, 1] = key, best << VALUE_SHIFT | bounds | depth << 8 | best_cell
    return best
