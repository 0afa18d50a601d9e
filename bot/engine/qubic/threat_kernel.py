"""The compiled depth-first search for a win made only of threats.

It keeps its own stack, so it can pause after any number of nodes and go on later. A node is the
starting position, or one reached by a threat and its forced reply.

A set of lines takes two words, as there are 76. A frame holds four such sets: the lines where
each side has at least one counter, and at least two. A pair is a line with two counters of one
side and none of the other: either of its empty cells makes a threat.
"""

import numpy as np
from numba import uint64

from bot.engine.compiled import compiled, helper, popcount, trailing_zeros
from bot.engine.qubic.board import EVERYTHING, LINE_CELLS, NOTHING, ONE, Bits, Words
from bot.game.variants import QUBIC

START, NO_WIN, TOO_SHORT, WON = -1, -2, -3, -4
"""States of a search. One from zero up is the ply at which it has paused."""
LONGEST = 32
"""No win takes more moves."""

OWN, OTHER, MOVE, UNTRIED, CUT_SHORT = range(5)
OWN_ONE, OWN_TWO, OTHER_ONE, OTHER_TWO = range(5, 13, 2)
FRAMES_SHAPE = (LONGEST + 1, 16)

FAILED_LENGTH = 2
"""A row of the table is OWN, OTHER, and the length within which there is no win."""
TABLE_SHAPE, LARGE_TABLE_SHAPE = (1 << 16, 3), (1 << 21, 3)
"""1.5 MB, which stays in the processor's cache, and 48 MB. Rows come in powers of two."""

OWN_MIX, OTHER_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)
LINES_AT = np.zeros((64, 2), np.uint64)
for _number, _line in enumerate(QUBIC.geometry.lines):
    LINES_AT[list(_line), _number // 64] |= ONE << np.uint64(_number % 64)


@helper
def cells_on(low: Bits, high: Bits, empty: Bits) -> tuple[Bits, Bits]:
    """The empty cells on at least one of these lines, and on at least two."""
    once = twice = NOTHING
    while low:
        cells = LINE_CELLS[trailing_zeros(low)]
        twice |= once & cells
        once |= cells
        low &= low - ONE
    while high:
        cells = LINE_CELLS[64 + trailing_zeros(high)]
        twice |= once & cells
        once |= cells
        high &= high - ONE
    return once & empty, twice & empty


@helper
def _open_lines(frame: Words, held: int, blocked: int) -> tuple[Bits, Bits]:
    return frame[held] & ~frame[blocked], frame[held + 1] & ~frame[blocked + 1]


@helper
def _set_up(frame: Words, own: Bits, other: Bits) -> tuple[Bits, Bits]:
    """Fills the first frame, and gives the cells that complete a line for each side."""
    frame[OWN], frame[OTHER] = own, other
    own_wins = other_wins = NOTHING
    for side in range(2):
        low = high = low_two = high_two = low_three = high_three = NOTHING
        counters = frame[side]
        while counters:
            lines = LINES_AT[trailing_zeros(counters)]
            low_three, high_three = low_three | low_two & lines[0], high_three | high_two & lines[1]
            low_two, high_two = low_two | low & lines[0], high_two | high & lines[1]
            low, high = low | lines[0], high | lines[1]
            counters &= counters - ONE
        one = OWN_ONE if side == OWN else OTHER_ONE
        frame[one], frame[one + 1], frame[one + 2], frame[one + 3] = low, high, low_two, high_two
        own_wins, other_wins = other_wins, cells_on(low_three, high_three, ~(own | other))[0]
    return own_wins, other_wins


@helper
def _threaten(frame: Words, child: Words, cell: int) -> Bits:
    """Plays a threat and its forced reply. Gives the cells that the reply threatens in turn."""
    own = frame[OWN] | ONE << uint64(cell)
    lines = LINES_AT[cell]
    low, high = _open_lines(frame, OWN_TWO, OTHER_ONE)
    low, high = low & lines[0], high & lines[1]
    reply = LINE_CELLS[trailing_zeros(low) if low else 64 + trailing_zeros(high)] & ~own
    reply_lines = LINES_AT[trailing_zeros(reply)]
    child[OWN], child[OTHER] = own, frame[OTHER] | reply
    for word in range(2):
        child[OWN_TWO + word] = frame[OWN_TWO + word] | frame[OWN_ONE + word] & lines[word]
        child[OWN_ONE + word] = frame[OWN_ONE + word] | lines[word]
        met = frame[OTHER_ONE + word] & reply_lines[word]
        child[OTHER_TWO + word] = frame[OTHER_TWO + word] | met
        child[OTHER_ONE + word] = frame[OTHER_ONE + word] | reply_lines[word]
    low = frame[OTHER_TWO] & reply_lines[0] & ~child[OWN_ONE]
    high = frame[OTHER_TWO + 1] & reply_lines[1] & ~child[OWN_ONE + 1]
    return cells_on(low, high, ~(own | child[OTHER]))[0]


@helper
def _next_threat(frame: Words) -> int:
    """Takes the untried threat that makes the most new pairs."""
    low = frame[OWN_ONE] & ~frame[OTHER_ONE]
    high = frame[OWN_ONE + 1] & ~frame[OTHER_ONE + 1]
    cells, best = frame[UNTRIED], 0
    while cells:
        cell = trailing_zeros(cells)
        lines = LINES_AT[cell]
        best = max(best, 64 * (popcount(low & lines[0]) + popcount(high & lines[1])) + cell)
        cells &= cells - ONE
    frame[MOVE] = best & 63
    frame[UNTRIED] ^= ONE << frame[MOVE]
    return best & 63


@helper
def _slot(frame: Words, table: Words) -> Bits:
    mixed = frame[OWN] * OWN_MIX + frame[OTHER] * OTHER_MIX
    return (mixed ^ mixed << uint64(29)) >> uint64(40) & uint64(len(table) - 1)


@helper
def _zone(frames: Words, ply: int) -> Bits:
    """The cells where one more counter of the defender's could spoil the win just found."""
    last = frames[ply]
    lines = LINES_AT[last[MOVE]]
    low, high = _open_lines(last, OWN_TWO, OTHER_ONE)
    zone = cells_on(low & lines[0], high & lines[1], EVERYTHING)[0] | last[OWN] | last[OTHER]
    low = high = NOTHING
    for earlier in range(ply + 1):
        pairs_low, pairs_high = _open_lines(frames[earlier], OTHER_TWO, OWN_ONE)
        low, high = low | pairs_low, high | pairs_high
    return (zone | cells_on(low, high, EVERYTHING)[0]) & ~(frames[0][OWN] | frames[0][OTHER])


@compiled(
    "Tuple((int64, int64, int64, uint64))"
    "(uint64, uint64, int64, int64, int64, uint64[:, ::1], uint64[:, ::1])"
)
def search(
    own: Bits, other: Bits, length: int, state: int, node_limit: int, frames: Words, table: Words
) -> tuple[int, int, int, Bits]:
    """Looks for any win within `length` moves, from START or from where it paused.

    Gives the new state, the nodes visited and, if WON, the win's length and zone. Its moves are
    then in the frames, but for the last of a win in two or more.
    """
    nodes, ply, must_block, arrived = 0, max(state, 0), NOTHING, state == START
    if arrived:
        wins, must_block = _set_up(frames[0], own, other)
        if wins:
            frames[0][MOVE] = trailing_zeros(wins)
            return WON, 1, 1, wins
    while True:
        frame = frames[ply]
        if arrived:
            nodes += 1
            low, high = _open_lines(frame, OWN_TWO, OTHER_ONE)
            threats, forks = cells_on(low, high, ~(frame[OWN] | frame[OTHER]))
            if must_block:
                allowed = must_block if popcount(must_block) == 1 else NOTHING
                threats, forks = threats & allowed, forks & allowed
            if forks and length - ply >= 2:
                frame[MOVE] = trailing_zeros(forks)
                return WON, nodes, ply + 2, _zone(frames, ply)
            frame[CUT_SHORT] = NOTHING
            if threats and length - ply <= 2:
                threats, frame[CUT_SHORT] = NOTHING, ONE
            if threats:
                row = table[_slot(frame, table)]
                known = row[OWN] == frame[OWN] and row[OTHER] == frame[OTHER]
                if known and row[FAILED_LENGTH] >= uint64(length - ply):
                    threats, frame[CUT_SHORT] = NOTHING, row[FAILED_LENGTH] < uint64(LONGEST)
            frame[UNTRIED] = threats
        elif not frame[UNTRIED]:
            row = table[_slot(frame, table)]
            row[OWN], row[OTHER] = frame[OWN], frame[OTHER]
            row[FAILED_LENGTH] = length - ply if frame[CUT_SHORT] else LONGEST
        arrived = frame[UNTRIED] != NOTHING
        if arrived:
            if nodes >= node_limit:
                return ply, nodes, 0, NOTHING
            ply += 1
            must_block = _threaten(frame, frames[ply], _next_threat(frame))
        elif ply:
            ply -= 1
            frames[ply][CUT_SHORT] |= frame[CUT_SHORT]
        else:
            return TOO_SHORT if frame[CUT_SHORT] else NO_WIN, nodes, 0, NOTHING


@compiled("Tuple((uint64, int64))(uint64, uint64, int64, uint64[:, ::1], uint64[:, ::1])")
def holding_replies(
    attacker: Bits, defender: Bits, node_limit: int, frames: Words, table: Words
) -> tuple[Bits, int]:
    """The defender's moves after which a search of `node_limit` nodes finds no win; the nodes.

    A counter fewer never helps the defender. So a win after one reply also beats every reply
    outside its zone, and if passing holds, so does every move.
    """
    untried, holding, reply, total = ~(attacker | defender), NOTHING, NOTHING, 0
    while True:
        state, nodes, _, zone = search(
            attacker, defender | reply, LONGEST, START, node_limit, frames, table
        )
        total += nodes
        if state == WON:
            untried &= zone
        elif reply:
            holding |= reply
        else:
            return untried, total
        if not untried:
            return holding, total
        reply = ONE << uint64(trailing_zeros(untried))
        untried ^= reply
