"""Score Four on int64 bitboards. A plane is 16 bits, so the cell above is 16 bits higher.

Beside its counters, each side carries its `threats`, the cells that would complete a line, and
its `pairs`, the cells on lines where it has had two. Neither mask is cleared when a cell fills.
"""

import numpy as np

from bot.engine.compiled import compiled, helper, popcount
from bot.engine.hashing import signed
from bot.game.geometry import cells_of
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import SCORE_FOUR

CELLS = 64
PLANE = 16
FLOOR = (1 << PLANE) - 1
BELOW_TOP = (1 << CELLS - PLANE) - 1

WON, DRAWN, LOST = 1, 0, -1
SYMMETRIES = symmetries(SCORE_FOUR)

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
    threats = pairs = 0
    for line in SCORE_FOUR.geometry.line_masks:
        held = 0 if line & other else (line & own).bit_count()
        threats |= line & ~own if held == 3 else 0
        pairs |= line if held == 2 else 0
    return signed(own), signed(threats), signed(pairs)


def safe_cells(own: Side, other: Side) -> list[int]:
    """The wins; else the blocks; else the moves that lift nobody to a win; else all."""
    occupied = own[0] | other[0]
    playable = (occupied << PLANE | FLOOR) & ~occupied & (1 << CELLS) - 1
    preferences = own[1], other[1], ~(other[1] >> PLANE & BELOW_TOP), playable
    return list(cells_of(playable & next((cells for cells in preferences if playable & cells), 0)))


@helper
def playable_cells(occupied: int) -> int:
    return (occupied << PLANE | FLOOR) & ~occupied


@helper
def beneath(cells: int) -> int:
    return cells >> PLANE & BELOW_TOP


@compiled(f"{SIDE}({SIDE}, int64, int64)")
def with_counter(side: Side, blockers: int, cell: int) -> Side:
    counters, threats, pairs = side
    counters |= 1 << cell
    for index in range(LINE_COUNTS[cell]):
        line = LINES[cell, index]
        held = 0 if line & blockers else popcount(line & counters)
        threats |= line & ~counters if held == 3 else 0
        pairs |= line if held == 2 else 0
    return counters, threats, pairs
