"""Proofs without search: the side that waits answers each move on top of it.

It leaves alone the pegs' cells from beneath its threats upwards, and pairs off the rest from the
top down. Playable cells that are left over answer each other. If the cells that the mover can then
get hold no line, the mover cannot win, and in the end has to play beneath a threat.
"""

import numpy as np

from bot.engine.compiled import compiled, helper, popcount
from bot.engine.hashing import signed
from bot.engine.scorefour.board import (
    DRAWN,
    FLOOR,
    LOST,
    PLANE,
    WON,
    beneath,
    playable_cells,
)
from bot.game.geometry import mask_of
from bot.game.variants import SCORE_FOUR

_LINES = SCORE_FOUR.geometry.lines
MASKS = np.array([signed(mask_of(line)) for line in _LINES], np.int64)
STRIDES = np.unique([line[1] - line[0] for line in _LINES])
STARTS = np.array(
    [signed(mask_of(a for a, b, _, _ in _LINES if b - a == stride)) for stride in STRIDES], np.int64
)


@helper
def _holds_a_line(cells: int) -> bool:
    found = 0
    for index in range(len(STRIDES)):
        twos = cells & cells >> STRIDES[index]
        found |= twos & twos >> 2 * STRIDES[index] & STARTS[index]
    return found != 0


@helper
def _and_above(cells: int) -> int:
    cells |= cells << PLANE
    return cells | cells << 2 * PLANE


@helper
def _stops_every_line(reach: int, singles: int) -> bool:
    """Of two singles that answer each other, the mover gets only one."""
    if _holds_a_line(reach & ~singles):
        return False
    for line in MASKS:
        if line & ~reach == 0:
            spare = line & singles
            second = spare & spare - 1
            if second == 0:
                return False
            singles &= ~(spare & -spare | second & -second)
    return True


@helper
def _best_against(own: int, other: int, frozen: int) -> int:
    free = ~(own | other | frozen)
    top = free & ~beneath(free)
    uppers = (top | beneath(beneath(top))) & free
    singles = uppers & playable_cells(own | other)
    answers = uppers & ~singles
    if not _stops_every_line(~(other | answers | frozen << PLANE), singles):
        return WON
    return LOST if frozen or _holds_a_line(other | answers) else DRAWN


@compiled("int64(int64, int64, int64)")
def best_against_pairing(own: int, other: int, dangers: int) -> int:
    """The most that the mover can get; WON says nothing. No win in one is open to either side."""
    empty = ~(own | other)
    frozen = _and_above(beneath(dangers & empty))
    if popcount(empty & ~frozen) & 1 == 0:
        return _best_against(own, other, frozen)
    # Giving up a threat on plane 3 frees three cells, and so leaves an even number.
    choices, best = frozen & ~(frozen << PLANE) & FLOOR << PLANE, WON
    while choices:
        best = min(best, _best_against(own, other, frozen & ~_and_above(choices & -choices)))
        choices &= choices - 1
    return best
