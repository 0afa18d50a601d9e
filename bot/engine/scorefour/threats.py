"""Wins in which every move either wins or makes a three whose fourth cell is playable."""

import numpy as np

from bot.engine.compiled import compiled, trailing_zeros
from bot.engine.hashing import fingerprint
from bot.engine.meter import LIMIT, SPENT, Integers, node_meter, ran_out
from bot.engine.scorefour.board import SIDE, Side, beneath, playable_cells, sides, with_counter
from bot.game.position import Position

NO_WIN = -1
FAILURE_SLOTS = 1 << 14
SHORT_CHAIN = 3
"""Searches of up to this length are quicker than looking them up."""


def failure_table() -> Integers:
    """Rows of (own counters, other counters, the length within which there is no win)."""
    return np.zeros((FAILURE_SLOTS, 3), np.int64)


@compiled(f"int64({SIDE}, {SIDE}, int64, int64[:, ::1], int64[::1])")
def winning_threat(own: Side, other: Side, length: int, failures: Integers, meter: Integers) -> int:
    """A move that wins by threats within `length` moves, two or more. No win in one is open."""
    meter[SPENT] += 1
    occupied = own[0] | other[0]
    playable = playable_cells(occupied)
    candidates = playable & (own[2] | beneath(own[1])) & ~beneath(other[1])
    must_block = other[1] & playable
    if must_block:
        candidates &= 0 if must_block & must_block - 1 else must_block
    if candidates == 0 or meter[SPENT] > meter[LIMIT]:
        return NO_WIN
    slot = fingerprint(own[0], other[0]) & FAILURE_SLOTS - 1 if length > SHORT_CHAIN else 0
    if (
        failures[slot, 0] == own[0]
        and failures[slot, 1] == other[0]
        and failures[slot, 2] >= length
    ):
        return NO_WIN
    while candidates:
        cell = trailing_zeros(candidates)
        candidates &= candidates - 1
        attacker = with_counter(own, other[0], cell)
        reply = attacker[1] & playable_cells(occupied | 1 << cell)
        if reply & reply - 1 or reply & beneath(attacker[1]):
            return cell
        if reply and length > 2:
            defender = with_counter(other, attacker[0], trailing_zeros(reply))
            if winning_threat(attacker, defender, length - 1, failures, meter) != NO_WIN:
                return cell
    if length > SHORT_CHAIN and meter[SPENT] <= meter[LIMIT]:
        failures[slot, 0], failures[slot, 1], failures[slot, 2] = own[0], other[0], length
    return NO_WIN


def shortest_threat_win(
    position: Position, meter: Integers | None = None
) -> tuple[int, ...] | None:
    """The mover's shortest such win, as the cells that both sides play in turn, or None.

    The winner makes `(len(cells) + 1) // 2` of the moves. Without a meter the search is complete.
    """
    meter = node_meter() if meter is None else meter
    own, other = sides(position)
    if wins := _winning_cells(position, own):
        return (wins[0],)
    assert position.turn is not None
    failures, longest = failure_table(), position.counters_left(position.turn)
    if winning_threat(own, other, longest, failures, meter) == NO_WIN:
        return None
    for length in range(2, longest + 1):
        if winning_threat(own, other, length, failures, meter) != NO_WIN:
            return _played_out(position, length, failures)
        if ran_out(meter):
            break
    return None


def _played_out(position: Position, length: int, failures: Integers) -> tuple[int, ...]:
    start = len(position.moves)
    for remaining in range(length, 1, -1):
        threat = winning_threat(*sides(position), remaining, failures, node_meter())
        position = position.play(threat)
        position = position.play(_winning_cells(position, sides(position)[1])[0])
    return (*position.moves[start:], _winning_cells(position, sides(position)[0])[0])


def _winning_cells(position: Position, side: Side) -> list[int]:
    return [cell for cell in position.legal_moves() if side[1] >> cell & 1]
