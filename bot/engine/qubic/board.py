"""Two-player Qubic positions as a pair of bitboards: the mover's counters, then the other's."""

from typing import Any

import numpy as np

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import QUBIC

Boards = tuple[int, int]
Words = Any
"""An array of uint64, as Numba sees it."""
Bits = Any
"""A uint64. Mixed with a signed number it loses its type, hence NOTHING and ONE."""

ALL_CELLS = 2**64 - 1
NOTHING, ONE, EVERYTHING = np.array([0, 1, ALL_CELLS], np.uint64)
LINE_CELLS = np.array(QUBIC.geometry.line_masks, np.uint64)
SYMMETRIES = symmetries(QUBIC)
CELL_IMAGES = ONE << np.array(SYMMETRIES, np.uint64)


def boards_of(position: Position) -> Boards:
    if position.variant != QUBIC or position.players != 2 or position.turn is None:
        raise ValueError("This needs a two-player game of Qubic that has not ended.")
    return position.boards[position.turn], position.boards[1 - position.turn]


def empty_cells(own: int, other: int) -> int:
    return ALL_CELLS ^ (own | other)


@compiled("uint64(uint64, uint64, int64)")
def open_cells(own: Bits, other: Bits, held: int) -> Bits:
    """The empty cells of lines with `held` own counters and no other: 3 wins, 2 threatens."""
    cells = NOTHING
    for index in range(len(LINE_CELLS)):
        line = LINE_CELLS[index]
        if not line & other and popcount(line & own) == held:
            cells |= line
    return cells & ~own


def play_forced(own: int, other: int) -> tuple[int, int, bool]:
    """Plays blocks until a side is free or can win: its boards, and whether it is `own`'s side."""
    same_side = True
    while (threats := open_cells(other, own, 3)) and not open_cells(own, other, 3):
        own, other, same_side = other, own | threats & -threats, not same_side
    return own, other, same_side


@helper
def _image(counters: Bits, symmetry: int) -> Bits:
    image = NOTHING
    while counters:
        image |= CELL_IMAGES[symmetry, trailing_zeros(counters)]
        counters &= counters - ONE
    return image


@compiled("UniTuple(uint64, 2)(uint64, uint64, int64)")
def transformed(own: Bits, other: Bits, symmetry: int) -> Boards:
    return _image(own, symmetry), _image(other, symmetry)


@compiled("UniTuple(uint64, 2)(uint64, uint64)")
def canonical(own: Bits, other: Bits) -> Boards:
    """The least of a position's 192 images."""
    least_own, least_other = own, other
    for symmetry in range(len(CELL_IMAGES)):
        image = _image(own, symmetry)
        if image < least_own:
            least_own, least_other = image, _image(other, symmetry)
        elif image == least_own:
            least_other = min(least_other, _image(other, symmetry))
    return least_own, least_other


@compiled("int64(uint64, uint64)")
def self_symmetries(own: Bits, other: Bits) -> int:
    """How many symmetries leave a position as it is."""
    count = 0
    for symmetry in range(len(CELL_IMAGES)):
        count += _image(own, symmetry) == own and _image(other, symmetry) == other
    return count


def cells_like(own: int, other: int, canonical_cell: int) -> list[int]:
    """The cells of a position that answer to this cell of its canonical form."""
    least = canonical(own, other)
    return sorted(
        {
            symmetry.index(canonical_cell)
            for number, symmetry in enumerate(SYMMETRIES)
            if transformed(own, other, number) == least
        }
    )
