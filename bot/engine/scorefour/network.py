"""A small network that values a position and its moves, updated move by move, in integers.

Each peg sums a vector for the pattern on every line that crosses it. Those sums, clipped, rank the
moves. Added up over the pegs, they feed one hidden layer, which gives the value.

The sums and the lines' codes make a frame. A search keeps a frame for each number of counters.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.engine.compiled import compiled, helper
from bot.engine.scorefour.board import CELLS, PLANE
from bot.engine.scorefour.patterns import (
    CHANGES,
    EMPTY_CODES,
    FIRST_CHANGE,
    LINE_CELLS,
    ROWS,
    TIES,
)
from bot.engine.scorefour.vectors import (
    LANES,
    least,
    load,
    load_wide,
    minus,
    most,
    plus,
    shifted_right,
    store,
    times,
    total,
)

Shorts = NDArray[np.int16]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
BITS = 8
ONE = 1 << BITS
"""Weights and activations are in these fixed-point units."""
LOGIT = ONE // 2
"""Values are the log odds of the mover's expected score, and priorities log odds, in these."""
MAX_VALUE = 24 * LOGIT

# Where each layer starts among the weights. All but the first and the bias are by seat.
ROW = 4 * LANES
MIX = len(TIES) * ROW
BIAS = MIX + 2 * LANES * LANES
OUTPUT = BIAS + CELLS * LANES
POLICY = OUTPUT + 2 * LANES

# Where each part starts in a frame.
CODES = PLANE * LANES
POOLED = CODES + 3 * LANES
FRAME = POOLED + LANES


def _aligned(length: int) -> Shorts:
    """Zeros that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(length + LANES, np.int16)
    return spare[-spare.ctypes.data % 64 // 2 :][:length]


def packed(layers: Mapping[str, Shorts]) -> Shorts:
    """From the layers of a weights file to the flat array that kernels read."""
    parts = [layers["sights"][TIES], *(layers[n] for n in ("mix", "bias", "output", "policy"))]
    return np.concatenate([part.ravel() for part in parts], out=_aligned(POLICY + 2 * LANES))


@cache
def trained_weights() -> Shorts:
    with np.load(WEIGHTS_FILE) as layers:
        return packed(layers)


def new_frames(weights: Shorts) -> Shorts:
    """The first is that of the empty board."""
    frames = _aligned((CELLS + 1) * FRAME)
    vectors = weights[:MIX].reshape(-1, 4, LANES)[ROWS[EMPTY_CODES]]
    np.add.at(frames[:CODES].reshape(PLANE, LANES), LINE_CELLS % PLANE, vectors)
    frames[CODES : CODES + len(EMPTY_CODES)] = EMPTY_CODES
    return frames


@compiled("void(int16[::1], int16[::1], int64, int64)")
def advance(weights: Shorts, frames: Shorts, ply: int, cell: int) -> None:
    """Makes frame `ply + 1` from frame `ply` and the move."""
    before, after = ply * FRAME, (ply + 1) * FRAME
    for start in range(0, POOLED, LANES):
        store(frames, after + start, load(frames, before + start))
    move = (ply & 1) * CELLS + cell
    for change in range(FIRST_CHANGE[move], FIRST_CHANGE[move + 1]):
        index = np.uint64(change)  # Unsigned indices spare Numba's test for negative ones.
        line = CODES + CHANGES[index, 0]
        code = frames[np.uint64(before + line)]
        changed = code + CHANGES[index, 1]
        frames[np.uint64(after + line)] = changed
        old, new = ROWS[np.uint64(code)] * ROW, ROWS[np.uint64(changed)] * ROW
        for place in range(4):
            peg = after + CHANGES[index, 2 + place] * LANES
            step = minus(load(weights, new + place * LANES), load(weights, old + place * LANES))
            store(frames, peg, plus(load(frames, peg), step))


@compiled("int64(int16[::1], int16[::1], int64)")
def evaluate(weights: Shorts, frames: Shorts, ply: int) -> int:
    """What the position is worth to the side that moves."""
    frame, seat = ply * FRAME, ply & 1
    pooled = least(most(load(frames, frame), 0), ONE)
    for peg in range(1, PLANE):
        pooled = plus(pooled, least(most(load(frames, frame + peg * LANES), 0), ONE))
    store(frames, frame + POOLED, pooled)
    hidden = times(load_wide(weights, BIAS + ply * LANES), ONE)
    for lane in range(LANES):
        mix = load_wide(weights, MIX + (seat * LANES + lane) * LANES)
        hidden = plus(hidden, times(mix, frames[np.uint64(frame + POOLED + lane)]))
    hidden = most(shifted_right(hidden, BITS), 0)
    value: int = total(times(hidden, load_wide(weights, OUTPUT + seat * LANES))) >> BITS + 1
    return max(-MAX_VALUE, min(MAX_VALUE, value))


@helper
def promise(weights: Shorts, frames: Shorts, ply: int, cell: int) -> int:
    """How likely the move is to be the best. Only differences between moves mean anything."""
    peg = least(most(load_wide(frames, ply * FRAME + (cell & PLANE - 1) * LANES), 0), ONE)
    priority: int = total(times(peg, load_wide(weights, POLICY + (ply & 1) * LANES))) >> BITS + 1
    return priority
