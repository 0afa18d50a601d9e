"""What a Score Four position is worth to the side that moves, short of a proof."""

import numpy as np

from bot.engine.compiled import compiled, popcount
from bot.engine.scorefour.board import FLOOR, LINE_COUNTS, LINES, PLANE, Side, beneath

LINE_WORTH = np.array([0, 3, 10, 10, 10], np.int64)
"""By the counters on an open line. What a third adds depends on where the fourth cell is."""

# When the pegs fill up in turn, the first player gets planes 1 and 3 and the second 2 and 4. A
# threat on plane 3 also changes who runs out of harmless moves, so it is the best for both.
THREAT_WORTH = np.array([[0, 16, 70, 10], [0, 30, 55, 24]], np.int64)
STACKED_WORTH = 90
TURN_WORTH = 8


@compiled
def line_gain(own: int, other: int, cell: int) -> int:
    """How much a counter adds to its owner's open lines and takes from the other's."""
    gain = 0
    for index in range(LINE_COUNTS[cell]):
        line = LINES[cell, index]
        held, against = popcount(line & own), popcount(line & other)
        gain += 0 if against else LINE_WORTH[held + 1] - LINE_WORTH[held]
        gain += 0 if held else LINE_WORTH[against]
    return gain


@compiled
def _threat_worth(threats: int, opposing: int, seat: int) -> int:
    """A threat just above the other side's is out of reach, and one higher still is remote."""
    reachable = threats & ~(opposing << PLANE)
    remote = opposing << 2 * PLANE
    worth = STACKED_WORTH * popcount(reachable & beneath(threats))
    for plane in range(1, 4):
        here = reachable & FLOOR << plane * PLANE
        worth += THREAT_WORTH[seat, plane] * (2 * popcount(here) - popcount(here & remote)) // 2
    return worth


@compiled
def evaluate(own: Side, other: Side, line_balance: int) -> int:
    occupied = own[0] | other[0]
    seat = popcount(occupied) & 1
    own_threats, other_threats = own[1] & ~occupied, other[1] & ~occupied
    return (
        line_balance
        + TURN_WORTH
        + _threat_worth(own_threats, other_threats, seat)
        - _threat_worth(other_threats, own_threats, 1 - seat)
    )
