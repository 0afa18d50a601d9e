"""The exact final lead in two-player 3T, in three or four dimensions.

Only open lines matter from here on. Each side has at most 64 of them, held as bits of three
integers: those that lack one, two and three counters.
"""

from collections.abc import Iterable

import numpy as np

from bot.engine.compiled import compiled, popcount, trailing_zeros
from bot.engine.hashing import fingerprint, signed
from bot.engine.meter import LIMIT, SPENT, Integers, ran_out
from bot.game.position import Position

Needs = tuple[int, int, int]
NEEDS = "UniTuple(int64, 3)"

MAX_LINES = 64
MAX_CELLS = 32
MAX_SLOTS = 1 << 20
BOUND = 127

# A table entry packs the best move, and a lower and an upper bound offset by BOUND, a byte each.
NO_MOVE = 255
UNKNOWN = NO_MOVE | 2 * BOUND << 16


class Endgame:
    """Use it only where `Endgame.fits`."""

    def __init__(self, position: Position, meter: Integers) -> None:
        assert position.turn is not None
        self._meter = meter
        self._cells = position.legal_moves()
        seats = position.turn, 1 - position.turn
        own_score, other_score = (len(position.complete_lines(seat)) for seat in seats)
        self._lead = own_score - other_score
        own, other = (_open_lines(position, seat) for seat in seats)
        self._own, self._other = _needs(own), _needs(other)
        # The sides are told apart by whether an odd number of cells is free on their turn.
        sides = (other, own) if len(self._cells) % 2 else (own, other)
        self._lines_at = np.array(
            [
                [_bits(free >> cell & 1 for free in lines) for cell in self._cells]
                for lines in sides
            ],
            np.int64,
        )
        self._table = np.zeros((min(MAX_SLOTS, 2 << len(self._cells)), 2), np.int64)
        self._ranked = np.zeros((MAX_CELLS + 1, MAX_CELLS), np.int64)

    @staticmethod
    def fits(position: Position) -> bool:
        """Once true, it stays so for the rest of the game."""
        return (
            position.variant.scored
            and position.players == 2
            and len(position.legal_moves()) <= MAX_CELLS
            and all(len(_open_lines(position, seat)) <= MAX_LINES for seat in range(2))
        )

    def secures(self, cell: int, lead: int) -> bool:
        """Whether the move is proved to end at least this many lines ahead."""
        free, wanted = (1 << len(self._cells)) - 1, lead - self._lead
        tables = self._lines_at, self._table, self._ranked, self._meter
        gain = _gain_after(self._own, self._other, free, self._cells.index(cell), wanted, *tables)
        return gain >= wanted and not ran_out(self._meter)


def _open_lines(position: Position, seat: int) -> list[int]:
    """The free cells of each line that a seat may still complete."""
    blockers, free = position.boards[1 - seat], ~position.occupied
    masks = position.variant.geometry.line_masks
    return [mask & free for mask in masks if mask & free and not mask & blockers]


def _needs(lines: list[int]) -> Needs:
    one, two, three = (_bits(free.bit_count() == need for free in lines) for need in (1, 2, 3))
    return one, two, three


def _bits(flags: Iterable[int]) -> int:
    return signed(sum(flag << index for index, flag in enumerate(flags)))


@compiled
def _potential(needs: Needs, lines: int) -> int:
    """In eighths: how many of these lines the side would complete if cells fell by chance."""
    one, two, three = needs
    return 4 * popcount(one & lines) + 2 * popcount(two & lines) + popcount(three & lines)


@compiled
def _advanced(needs: Needs, lines: int) -> Needs:
    one, two, three = needs
    return one & ~lines | two & lines, two & ~lines | three & lines, three & ~lines


@compiled
def _blocked(needs: Needs, lines: int) -> Needs:
    one, two, three = needs
    return one & ~lines, two & ~lines, three & ~lines


_TABLES = "int64[:, ::1], int64[:, ::1], int64[:, ::1], int64[::1]"


@compiled(f"int64({NEEDS}, {NEEDS}, int64, int64, {_TABLES})")
def _gain(
    own: Needs,
    other: Needs,
    free: int,
    wanted: int,
    lines_at: Integers,
    table: Integers,
    ranked: Integers,
    meter: Integers,
) -> int:
    """What the mover gains on the other from here: a lower bound if `wanted`, else an upper."""
    meter[SPENT] += 1
    if free == 0:
        return 0
    # Erdős and Selfridge: by only blocking, the mover holds the other to their potential.
    lower = -(_potential(other, -1) // 8)
    if lower >= wanted:
        return lower
    # The free cells and the open lines settle what each line lacks.
    key = fingerprint(fingerprint(own[0] | own[1] | own[2], other[0] | other[1] | other[2]), free)
    slot = key & len(table) - 1
    entry: int = table[slot, 1] if table[slot, 0] == key else UNKNOWN
    lower, upper = max(lower, (entry >> 8 & 255) - BOUND), (entry >> 16) - BOUND
    if lower >= wanted:
        return lower
    if upper < wanted:
        return upper

    left = popcount(free)
    side, count, rest = left & 1, 0, free
    while rest:
        cell = trailing_zeros(rest)
        rest &= rest - 1
        weight = _potential(own, lines_at[side, cell]) + _potential(other, lines_at[1 - side, cell])
        ranked[left, count] = (BOUND * 8 if cell == entry & 255 else weight) * MAX_CELLS + cell
        count += 1

    best, best_cell = -BOUND, NO_MOVE
    while count and best < wanted:
        top = 0
        for index in range(1, count):
            if ranked[left, index] > ranked[left, top]:
                top = index
        weight, cell = ranked[left, top] // MAX_CELLS, ranked[left, top] % MAX_CELLS
        if weight == 0 and best_cell != NO_MOVE:  # A counter never hurts, so a dead cell is worst.
            break
        count -= 1
        ranked[left, top] = ranked[left, count]
        made = popcount(own[0] & lines_at[side, cell])
        mover = _advanced(own, lines_at[side, cell])
        waiter = _blocked(other, lines_at[1 - side, cell])
        value = made - _gain(
            waiter, mover, free ^ 1 << cell, made - wanted + 1, lines_at, table, ranked, meter
        )
        if meter[SPENT] > meter[LIMIT]:
            return 0
        if value > best:
            best, best_cell = value, cell
    if best >= wanted:
        lower = best
    else:
        upper, best_cell = best, entry & 255
    table[slot, 0], table[slot, 1] = key, best_cell | lower + BOUND << 8 | upper + BOUND << 16
    return best


@compiled(f"int64({NEEDS}, {NEEDS}, int64, int64, int64, {_TABLES})")
def _gain_after(
    own: Needs,
    other: Needs,
    free: int,
    cell: int,
    wanted: int,
    lines_at: Integers,
    table: Integers,
    ranked: Integers,
    meter: Integers,
) -> int:
    side = popcount(free) & 1
    made = popcount(own[0] & lines_at[side, cell])
    mover = _advanced(own, lines_at[side, cell])
    waiter = _blocked(other, lines_at[1 - side, cell])
    return made - _gain(
        waiter, mover, free ^ 1 << cell, made - wanted + 1, lines_at, table, ranked, meter
    )
