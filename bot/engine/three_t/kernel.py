"""The compiled null-window search for the final lead in two-player 3T.

Only open lines matter. Each side has at most 64 of them, held as bits of three integers: those
that lack one, two and three counters. A counter never hurts, so nobody would rather pass.
"""

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.engine.hashing import fingerprint
from bot.engine.meter import LIMIT, SPENT, Integers

Needs = tuple[int, int, int]

MAX_LINES = 64
MAX_CELLS = 32
BOUND = 127

# A table entry is a key, then a byte each for the best move, a lower and an upper bound offset by
# BOUND, and the number of cells left.
NO_MOVE = 255
UNKNOWN = NO_MOVE | 2 * BOUND << 16

# A ranked move packs its cell, the number of its open lines, and its urgency.
LINES_SHIFT, URGENCY_SHIFT = 8, 16
TRIED_FIRST = 1 << 40


@helper
def _potential(needs: Needs, lines: int) -> int:
    """In eighths: how many of these lines the side would complete if cells fell by chance."""
    one, two, three = needs
    return 4 * popcount(one & lines) + 2 * popcount(two & lines) + popcount(three & lines)


@helper
def _advanced(needs: Needs, lines: int) -> Needs:
    one, two, three = needs
    return one & ~lines | two & lines, two & ~lines | three & lines, three & ~lines


@helper
def _blocked(needs: Needs, lines: int) -> Needs:
    one, two, three = needs
    return one & ~lines, two & ~lines, three & ~lines


@compiled(
    "int64(UniTuple(int64, 3), UniTuple(int64, 3), int64, int64, int64,"
    " int64[::1], int64[::1], int64[::1], int64[::1])"
)
def gain(
    own: Needs,
    other: Needs,
    free: int,
    side: int,
    wanted: int,
    lines_at: Integers,
    table: Integers,
    ranked: Integers,
    meter: Integers,
) -> int:
    """What the mover gains on the other from here: a lower bound if `wanted`, else an upper."""
    meter[SPENT] += 1
    # Erdős and Selfridge's argument: by taking the heaviest cell each time, the mover holds the
    # other to their potential, and also makes half of its own lines that lack one counter.
    lower = -(_potential(other, -1) - 4 * popcount(own[0]) >> 3)
    if lower >= wanted:
        return lower
    ceiling = _potential(own, -1) - 4 * popcount(other[0])

    first = end = (popcount(free) - 1) * MAX_CELLS
    best, richest, richest_cell, rest = -BOUND, 0, NO_MOVE, free
    while rest:
        cell = trailing_zeros(rest)
        rest &= rest - 1
        mine, theirs = lines_at[2 * cell + side], lines_at[2 * cell + 1 - side]
        blocks = popcount(other[0] & theirs)
        ones = popcount(own[0] & mine) + blocks
        twos = popcount(own[1] & mine) + popcount(other[1] & theirs)
        threes = popcount(own[2] & mine) + popcount(other[2] & theirs)
        lines = ones + twos + threes
        if ones > richest:
            richest, richest_cell = ones, cell
        at_most = ceiling + _potential(own, mine) + 4 * blocks >> 3  # The same bound, a move on.
        if lines == 0:
            free ^= 1 << cell
        elif at_most < wanted:
            best = max(best, at_most)
        else:
            urgency = 8 * ones + 5 * twos + 2 * threes
            ranked[end] = urgency << URGENCY_SHIFT | lines << LINES_SHIFT | cell
            end += 1
    if end == first:
        return best if free else 0

    # The free cells and the open lines settle what each line lacks.
    open_lines = fingerprint(own[0] | own[1] | own[2], other[0] | other[1] | other[2])
    key = fingerprint(open_lines, 2 * free + side)
    deep = key & len(table) - 4  # Of two entries, the first keeps the deeper search.
    slot = deep if table[deep] == key else deep + 2
    entry: int = table[slot + 1] if table[slot] == key else UNKNOWN
    lower, upper = max(lower, (entry >> 8 & 255) - BOUND), (entry >> 16 & 255) - BOUND
    if lower >= wanted:
        return lower
    if upper < wanted:
        return upper

    best_cell = entry & 255
    for index in range(first, end):
        ranked[index] |= TRIED_FIRST if ranked[index] & 255 == best_cell else 0
    while end > first and best < wanted:
        top = first
        for index in range(first + 1, end):
            if ranked[index] > ranked[top]:
                top = index
        cell, lines = ranked[top] & 255, ranked[top] >> LINES_SHIFT & 255
        end -= 1
        ranked[top] = ranked[end]
        if lines <= richest and cell != richest_cell:  # That one settles as many lines at once.
            continue
        mine, theirs = lines_at[2 * cell + side], lines_at[2 * cell + 1 - side]
        made, mover, waiter = popcount(own[0] & mine), _advanced(own, mine), _blocked(other, theirs)
        rest, enough = free ^ 1 << cell, made - wanted + 1
        value = made - gain(waiter, mover, rest, 1 - side, enough, lines_at, table, ranked, meter)
        if meter[SPENT] > meter[LIMIT]:
            return 0
        if value > best:
            best, best_cell = value, cell
    if best >= wanted:
        lower = best
    else:
        upper, best_cell = best, entry & 255
    left = popcount(free)
    slot = deep if table[deep] == key or table[deep + 1] >> 24 <= left else deep + 2
    table[slot] = key
    table[slot + 1] = best_cell | lower + BOUND << 8 | upper + BOUND << 16 | left << 24
    return best
