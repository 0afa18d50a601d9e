"""Exact results: a null-window search to the end of the game, with moves ordered by the network."""

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.engine.hashing import fingerprint
from bot.engine.meter import LIMIT, SPENT, Integers, ran_out
from bot.engine.scorefour.alphabeta import HISTORY, TABLES, remember, take_best
from bot.engine.scorefour.board import (
    CELLS,
    DRAWN,
    LOST,
    PLANE,
    SIDE,
    WON,
    Side,
    beneath,
    playable_cells,
    safe_cells,
    with_counter,
)
from bot.engine.scorefour.deepening import Search, table_for
from bot.engine.scorefour.network import LOGIT, Shorts, advance, evaluate, promise
from bot.engine.scorefour.pairing import best_against_pairing
from bot.engine.scorefour.threats import NO_WIN, winning_threat

# Care in ordering pays only while enough of the game is left. These are counters on the board.
EVALUATE_BEFORE = 34
NETWORK_BEFORE = 52
HISTORY_SHIFT = 5
FOLLOW_UP_PRIORITY = LOGIT // 2
"""Answering on top, again and again, leads to the same few positions."""

# An entry is the mover's counters, and the fingerprint with bounds in place of its lowest bits.
# The slot tells those bits, and the two words tell the position, so no two positions are confused.
BOUNDS = 15


@helper
def _bounds(own: int, other: int, table: Integers) -> tuple[int, int]:
    """The least and the most that the mover is known to get."""
    key = fingerprint(own, other)
    slot = key & len(table) - 1
    if table[slot, 0] == own and table[slot, 1] | BOUNDS == key | BOUNDS:
        return LOST + (table[slot, 1] & 3), WON - (table[slot, 1] >> 2 & 3)
    return LOST, WON


@compiled(f"boolean({SIDE}, {SIDE}, int64, int64, {TABLES})")
def _reaches(
    own: Side,
    other: Side,
    last: int,
    goal: int,
    weights: Shorts,
    frames: Shorts,
    table: Integers,
    scratch: Integers,
    failures: Integers,
    meter: Integers,
) -> bool:
    """Whether the mover gets at least `goal`, WON or DRAWN. Void once the meter has run out."""
    ply = popcount(own[0] | other[0])
    playable = playable_cells(own[0] | other[0])
    if playable == 0:
        return goal == DRAWN
    if own[1] & playable:
        return True
    forced = other[1] & playable
    candidates = (forced if forced else playable) & ~beneath(other[1])
    if candidates == 0 or forced & forced - 1:
        return False
    lowest, highest = LOST, WON
    if not forced:
        if best_against_pairing(own[0], other[0], other[1]) < goal:
            return False
        lowest, highest = _bounds(own[0], other[0], table)
        if lowest >= goal or highest < goal:
            return lowest >= goal
        meter[SPENT] += 1  # With the one that this call adds, as slow as two nodes of the search.
        if winning_threat(own, other, 2, failures, meter) != NO_WIN:
            return True
    if ply < NETWORK_BEFORE:
        advance(weights, frames, ply - 1, last)
    tables = weights, frames, table, scratch, failures, meter
    if forced:
        cell = trailing_zeros(forced)
        return not _reaches(other, with_counter(own, other[0], cell), cell, WON - goal, *tables)

    waiting = 0
    while candidates:
        cell = trailing_zeros(candidates)
        candidates &= candidates - 1
        priority = scratch[HISTORY + (ply & 1), cell] >> HISTORY_SHIFT
        priority += FOLLOW_UP_PRIORITY if cell == last + PLANE else 0
        if ply < NETWORK_BEFORE:
            if _bounds(other[0], own[0] | 1 << cell, table)[1] <= -goal:
                return True
            priority += promise(weights, frames, ply, cell)
        if ply < EVALUATE_BEFORE:
            advance(weights, frames, ply, cell)
            priority -= evaluate(weights, frames, ply + 1)
        scratch[ply, waiting] = priority * CELLS + cell
        waiting += 1
    reached = False
    while waiting and not reached:
        cell = take_best(scratch, ply, waiting) & CELLS - 1
        waiting -= 1
        reached = not _reaches(other, with_counter(own, other[0], cell), cell, WON - goal, *tables)
        if meter[SPENT] > meter[LIMIT]:
            return False
        remember(scratch, ply, cell, (CELLS - ply) * (2 if reached else -1))

    lowest, highest = (goal, highest) if reached else (lowest, goal - 1)
    key = fingerprint(own[0], other[0])
    slot = key & len(table) - 1
    table[slot, 0], table[slot, 1] = own[0], key & ~BOUNDS | lowest - LOST | WON - highest << 2
    return reached


class Solver:
    """Answers about the search's current position. What it has proved is kept between questions."""

    def __init__(self, search: Search, nodes: int) -> None:
        self._search, self._table = search, table_for(2 * nodes)

    def secures(self, cell: int, goal: int, meter: Integers) -> bool | None:
        """Whether the move gets at least `goal`, WON or DRAWN; None if the meter runs out."""
        search = self._search
        if search.own[1] >> cell & 1:
            return True
        moved = with_counter(search.own, search.other[0], cell)
        tables = search.weights, search.frames, self._table, search.scratch, search.failures, meter
        refuted = _reaches(search.other, moved, cell, WON - goal, *tables)
        return None if ran_out(meter) else not refuted

    def solve(self, meter: Integers) -> tuple[int, int] | None:
        """The result, and a move that gets it: the search's own, if that does."""
        search = self._search
        cells = safe_cells(search.own, search.other)
        cells.sort(key=lambda cell: (cell != search.cell, -search.value_after(cell, 0, meter)))
        for goal in (WON, DRAWN):
            for cell in cells:
                secured = self.secures(cell, goal, meter)
                if secured is None:
                    return None
                if secured:
                    return goal, cell
        return LOST, cells[0]
