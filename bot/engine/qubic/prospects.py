"""What the proof-number search reads off a position without looking ahead.

A side's lines are four words: those where it has a counter, and those where it has two or more.
"""

import numpy as np
from numba import uint64

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.engine.qubic.board import LINE_CELLS, NOTHING, ONE, Bits
from bot.engine.qubic.threat_kernel import LINES_AT, cells_on

Lines = tuple[Bits, Bits, Bits, Bits]

HIGH_LINES = np.uint64((1 << len(LINE_CELLS) - 64) - 1)

# Tuned on quiet positions from games between the levels: a base, then a weight for each open line.
BASE = 6.5
ATTACKER_SINGLE, ATTACKER_PAIR = -0.585, -1.17
DEFENDER_SINGLE, DEFENDER_PAIR = 0.39, 1.3


@compiled
def with_counter(lines: Lines, cell: int) -> Lines:
    low, high = LINES_AT[cell, 0], LINES_AT[cell, 1]
    return lines[0] | low, lines[1] | high, lines[2] | lines[0] & low, lines[3] | lines[1] & high


@helper
def lines_of(counters: Bits) -> Lines:
    lines = NOTHING, NOTHING, NOTHING, NOTHING
    while counters:
        lines = with_counter(lines, trailing_zeros(counters))
        counters &= counters - ONE
    return lines


@helper
def _weight(own: Lines, other: Lines, single: float, pair: float) -> float:
    held = popcount(own[0] & ~other[0]) + popcount(own[1] & ~other[1])
    pairs = popcount(own[2] & ~other[0]) + popcount(own[3] & ~other[1])
    return single * (held - pairs) + pair * pairs


@helper
def difficulty(attacker: Lines, defender: Lines) -> float:
    """The logarithm of the work that a proof might take, with the attacker to move."""
    attack = _weight(attacker, defender, ATTACKER_SINGLE, ATTACKER_PAIR)
    return BASE + attack + _weight(defender, attacker, DEFENDER_SINGLE, DEFENDER_PAIR)


@compiled("boolean(uint64, uint64, int64)")
def is_blockable(attacker: Bits, defender: Bits, attacker_moves: int) -> bool:
    """True only if the defender can surely stop every line.

    A line with two empty cells that no other needs is stopped by answering one with the other,
    which may free more cells. Erdős and Selfridge's strategy stops the rest if their potential is
    under 1 with the defender to move; a move by the attacker at most doubles it.
    """
    empty, blocked = ~(attacker | defender), lines_of(defender)
    low, high = ~blocked[0], ~blocked[1] & HIGH_LINES
    while True:
        once, twice = cells_on(low, high, empty)
        sixteenths, before = 0, (low, high)
        for word in range(2):
            rest = before[word]
            while rest:
                index = trailing_zeros(rest)
                rest &= rest - ONE
                line = LINE_CELLS[64 * word + index]
                if popcount(line & once & ~twice) < 2:
                    sixteenths += 1 << popcount(line & attacker)
                elif word:
                    high ^= ONE << uint64(index)
                else:
                    low ^= ONE << uint64(index)
        if low == before[0] and high == before[1]:
            return sixteenths << attacker_moves < 16


@helper
def useful_cells(own: Bits, other: Bits) -> Bits:
    """A cell on just one open line is no better than any other cell of that line."""
    empty, once, twice = ~(own | other), NOTHING, NOTHING
    for line in LINE_CELLS:
        if not (line & own and line & other):
            twice |= once & line
            once |= line
    cells = twice & empty
    for line in LINE_CELLS:
        if not (line & own and line & other) and not line & cells:
            cells |= line & empty & ~(line & empty) + ONE
    return cells
