"""The compiled depth-first proof-number search (df-pn) for one question: can the attacker win?

Each position has two numbers: the work still needed to show that its mover succeeds, and that it
fails. The attacker succeeds by winning, and the defender by anything else. Zero is a proof. The
threat search settles the leaves and removes the moves that lose to it. It has few nodes for that,
which costs no truth: what it misses stays in the tree.
"""

import math

import numpy as np
from numba import uint64

from bot.engine.compiled import compiled, helper, trailing_zeros
from bot.engine.meter import LIMIT, SPENT, Integers
from bot.engine.qubic.board import NOTHING, ONE, SYMMETRIES, Bits, Words
from bot.engine.qubic.prospects import (
    Lines,
    difficulty,
    is_blockable,
    lines_of,
    useful_cells,
    with_counter,
)
from bot.engine.qubic.threat_kernel import (
    LINES_AT,
    LONGEST,
    START,
    WON,
    cells_on,
    holding_replies,
    search,
)

NEVER, HUGE = 1 << 60, 1 << 52
"""The number of what is disproved, and the most for what is not."""

# Columns of the table and of the stack. The table keeps whichever image of a position came first.
KEY, SUCCESS, FAILURE, CELL = range(4)
WORK, OWN, OTHER, MOVES = range(3, 7)
TABLE_SHAPE, STACK_SHAPE = (1 << 18, 8), (65 * 64, 4)
"""16 MB, in buckets of four rows; and up to 64 children for each ply."""

# Tuned with the weights in prospects.py. Pairs are for the defender's turn, then the attacker's.
THREAT_NODES = (30, 300)
PATIENCE = (5.0, 1.2)
"""How much dearer than the next best a move may grow before the search turns away."""
QUIET_DIFFICULTY, THREAT_DIFFICULTY = (0.0, 4.55), (1.3, 0.0)
DISPROOF_BASE, DISPROOF_SLOPE = 3.0, 0.15
UNIT = 16
VISIT_CHARGE = 30
"""In threat-search nodes of equal duration."""

IMAGES = len(SYMMETRIES)
NO_COUNTER = 128
_CODES = np.random.default_rng(0).integers(-(2**63), 2**63, (2, 64))
CODES = np.zeros((NO_COUNTER + 1, IMAGES), np.int64)
"""For the defender's counters and then the attacker's: a random code in each image."""
CODES[:NO_COUNTER] = _CODES[:, np.array(SYMMETRIES).T].reshape(NO_COUNTER, IMAGES)


@helper
def _hash_images(own: Bits, other: Bits, attacks: int, hashes: Integers) -> None:
    for image in range(IMAGES):
        hashes[image] = 0
    for side in range(2):
        counters = own if side == attacks else other
        while counters:
            counter = 64 * side + trailing_zeros(counters)
            counters &= counters - ONE
            for image in range(IMAGES):
                hashes[image] ^= CODES[counter, image]


@helper
def _key(hashes: Integers, counter: int, attacks: int) -> int:
    """With one more counter. It is the same for all 192 images, and never 0."""
    least, most = NEVER, -NEVER
    for image in range(IMAGES):
        code = hashes[image] ^ CODES[counter, image]
        least, most = min(least, code), max(most, code)
    return least + most * 0x2545F4914F6CDD1D << 2 | 2 | attacks


@compiled("int64(uint64, uint64, int64, int64[::1])")
def key_of(own: Bits, other: Bits, attacks: int, hashes: Integers) -> int:
    _hash_images(own, other, attacks, hashes)
    return _key(hashes, NO_COUNTER, attacks)


@helper
def _row_for(table: Integers, key: int) -> int:
    """The key's own row, or else the one in its bucket that took the least work."""
    first = cheapest = key >> 20 & len(table) - 4
    for row in range(first, first + 4):
        if table[row, KEY] == key:
            return row
        if table[row, WORK] < table[cheapest, WORK]:
            cheapest = row
    return cheapest


@compiled("void(int64[:, ::1], int64[:, ::1])")
def keep(table: Integers, results: Integers) -> None:
    """Stores results that were proved elsewhere, each a key and its numbers, for good."""
    for result in results:
        row = _row_for(table, result[KEY])
        for column in KEY, SUCCESS, FAILURE:
            table[row, column] = result[column]
        table[row, WORK] = HUGE


@helper
def _moves(
    own: Bits, other: Bits, attacks: int, frames: Words, failures: Words, meter: Integers
) -> tuple[bool, Bits]:
    """Whether the mover plainly succeeds, and if not, the moves that do not plainly fail."""
    if is_blockable(own if attacks else other, other if attacks else own, attacks):
        return not attacks, NOTHING
    state, nodes, _, _ = search(own, other, LONGEST, START, THREAT_NODES[attacks], frames, failures)
    meter[SPENT] += nodes
    if state == WON:
        return True, NOTHING
    moves, nodes = holding_replies(other, own, THREAT_NODES[1 - attacks], frames, failures)
    meter[SPENT] += nodes
    return False, moves & useful_cells(own, other)


@helper
def _first_numbers(
    own: Lines, other: Lines, cell: int, empty: Bits, attacks: int
) -> tuple[int, int]:
    """Guesses for the position after a move. A threat is judged with its reply."""
    through = LINES_AT[cell]
    reply = cells_on(own[2] & ~other[0] & through[0], own[3] & ~other[1] & through[1], empty)[0]
    own = with_counter(own, cell)
    if reply:
        other = with_counter(other, trailing_zeros(reply))
    hardness = difficulty(own, other) if attacks else difficulty(other, own)
    hardness += THREAT_DIFFICULTY[attacks] if reply else QUIET_DIFFICULTY[attacks]
    proof = int(UNIT * (1 + math.exp(min(hardness, 25.0))))
    disproof = int(UNIT * (1 + math.exp(DISPROOF_BASE - DISPROOF_SLOPE * hardness)))
    return (disproof, proof) if attacks else (proof, disproof)


@helper
def _list_children(
    own: Bits,
    other: Bits,
    attacks: int,
    moves: Bits,
    table: Integers,
    children: Integers,
    hashes: Integers,
) -> int:
    """One for each move that is not an image of another. Gives how many."""
    _hash_images(own, other, attacks, hashes)
    own_lines, other_lines, count = lines_of(own), lines_of(other), 0
    while moves:
        cell = trailing_zeros(moves)
        moves &= moves - ONE
        key, is_new = _key(hashes, 64 * attacks + cell, 1 - attacks), True
        for earlier in range(count):
            is_new &= children[earlier, KEY] != key
        if is_new:
            row = _row_for(table, key)
            if table[row, KEY] == key:
                numbers = table[row, SUCCESS], table[row, FAILURE]
            else:
                empty = ~(own | other | ONE << uint64(cell))
                numbers = _first_numbers(own_lines, other_lines, cell, empty, attacks)
            children[count, KEY], children[count, CELL] = key, cell
            children[count, SUCCESS], children[count, FAILURE] = numbers
            count += 1
    return count


@compiled(
    "UniTuple(int64, 2)(uint64, uint64, int64, int64, int64, int64[:, ::1], int64[:, ::1],"
    " int64[::1], uint64[:, ::1], uint64[:, ::1], int64[::1])"
)
def deepen(
    own: Bits,
    other: Bits,
    key: int,
    success_limit: int,
    failure_limit: int,
    table: Integers,
    stack: Integers,
    hashes: Integers,
    frames: Words,
    failures: Words,
    meter: Integers,
) -> tuple[int, int]:
    """Searches until one of the position's numbers is 0 or at its limit, or the meter runs out."""
    attacks, row, work = key & 1, _row_for(table, key), -meter[SPENT]
    meter[SPENT] += VISIT_CHARGE
    if table[row, KEY] == key:
        if table[row, SUCCESS] == 0 or table[row, FAILURE] == 0:
            return table[row, SUCCESS], table[row, FAILURE]
        own, other = uint64(table[row, OWN]), uint64(table[row, OTHER])
        succeeds, moves = False, uint64(table[row, MOVES])
        work += table[row, WORK]
    else:
        succeeds, moves = _moves(own, other, attacks, frames, failures, meter)
    count = _list_children(own, other, attacks, moves, table, stack, hashes) if moves else 0
    meter[SPENT] += count

    success, failure = 0, NEVER
    while not succeeds:
        success, second, failure, best = NEVER, NEVER, 0, 0
        for child in range(count):
            failure = min(failure + stack[child, SUCCESS], NEVER)
            if stack[child, FAILURE] < success:
                success, second, best = stack[child, FAILURE], success, child
            else:
                second = min(second, stack[child, FAILURE])
        if success:
            failure = min(failure, HUGE)
        if success >= success_limit or failure >= failure_limit or meter[SPENT] > meter[LIMIT]:
            break
        stack[best, SUCCESS], stack[best, FAILURE] = deepen(
            other,
            own | ONE << uint64(stack[best, CELL]),
            stack[best, KEY],
            failure_limit - failure + stack[best, SUCCESS],
            min(success_limit, int(min(second, HUGE) * PATIENCE[attacks]) + 1),
            table,
            stack[count:],
            hashes,
            frames,
            failures,
            meter,
        )
    row = _row_for(table, key)
    table[row, KEY], table[row, SUCCESS], table[row, FAILURE] = key, success, failure
    table[row, OWN], table[row, OTHER], table[row, MOVES] = own, other, moves
    table[row, WORK] = work + meter[SPENT]
    return success, failure
