"""Score Four on int64 bitboards. A plane is 16 bits, so the cell above is 16 bits higher.

Beside its counters, each side carries its `threats`, the cells that would complete a line, and
its `pairs`, the cells on lines where it has had two. Neither mask is cleared when a cell fills.
"""

import numpy as np

from bot.engine.compiled import compiled, popcount
from bot.engine.meter import signed
from bot.game.geometry import mask_of
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

CELLS = 64
PLANE = 16
FLOOR = (1 << PLANE) - 1
BELOW_TOP = (1 << CELLS - PLANE) - 1

_THROUGH = SCORE_FOUR.geometry.lines_through
LINE_COUNTS = np.array([len(lines) for lines in _THROUGH], np.int64)
LINES = np.array(
    [[signed(mask) for _, mask in lines] + [0] * (7 - len(lines)) for lines in _THROUGH], np.int64
)

Side = tuple[int, int, int]
"""Counters, threats and pairs."""
SIDE = "UniTuple(int64, 3)"


def sides(position: Position) -> tuple[Side, Side]:
    """The mover's, then the other's."""
    if position.variant != SCORE_FOUR or position.players != 2 or position.turn is None:
        raise ValueError("this needs a running game of Score Four for two")
    own, other = position.boards[position.turn], position.boards[1 - position.turn]
    return _side(own, other), _side(other, own)


def _side(own: int, other: int) -> Side:
    open_lines = [mask for mask in SCORE_FOUR.geometry.line_masks if not mask & other]
    threats, pairs = (
        mask_of(
            cell
            for cell in range(CELLS)
            if any(mask >> cell & 1 for mask in lines) and not own >> cell & 1
        )
        for lines in (
            [mask for mask in open_lines if (mask & own).bit_count() == count] for count in (3, 2)
        )
    )
    return signed(own), signed(threats), signed(pairs)


@compiled
def playable_cells(occupied: int) -> int:
    return (occupied << PLANE | FLOOR) & ~occupied


@compiled
def beneath(cells: int) -> int:
    return cells >> PLANE & BELOW_TOP


@compiled
def with_counter(side: Side, blockers: int, cell: int) -> Side:
    counters, threats, pairs = side
    counters |= 1 << cell
    for index in range(LINE_COUNTS[cell]):
        line = LINES[cell, index]
        held = 0 if line & blockers else popcount(line & counters)
        threats |= line & ~counters if held == 3 else 0
        pairs |= line if held == 2 else 0
    return counters, threats, pairs


@compiled
def fingerprint(own: int, other: int) -> int:
    mixed = own * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D + other
    mixed = (mixed ^ (mixed >> 29 & 0x7FFFFFFFF)) * 0x2545F4914F6CDD1D
    return mixed ^ (mixed >> 32 & 0xFFFFFFFF)
