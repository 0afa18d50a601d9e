"""Pairing those who are free in an arena."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.game.tournaments.matching import Pair, cheapest_pairs
from bot.game.tournaments.scoring import Tally

_REMATCH = 10**6
# In squared places of the standings.
_EACH_MEETING, _SAME_SEAT_DUE = 9, 2


class Waiting(NamedTuple):
    tally: Tally
    place: int
    patient: bool
    """Would still rather wait for somebody new than meet the last opponent again."""


def pair_free(waiting: Sequence[Waiting], meetings: Mapping[Pair, int]) -> list[Pair]:
    """Pairs in seat order. `waiting` has the longest wait first.

    `meetings` counts the games so far, by their players in seat order.
    """
    costs = {}
    for (a_turn, one), (b_turn, other) in combinations(enumerate(waiting), 2):
        a, b = one.tally, other.tally
        rematch = a.last_opponent == b.player or b.last_opponent == a.player
        if rematch and one.patient and other.patient:
            continue
        met = meetings.get((a.player, b.player), 0) + meetings.get((b.player, a.player), 0)
        costs[a.player, b.player] = (
            (one.place - other.place) ** 2
            + _REMATCH * rematch
            + _EACH_MEETING * met
            + _SAME_SEAT_DUE * max(0, a.extra_firsts * b.extra_firsts)
            # If one must be left over, it is whoever came last.
            + 10 * _REMATCH * (a_turn + b_turn)
        )
    firsts = {tally.player: tally.extra_firsts for tally, _place, _patient in waiting}

    def seated(a: int, b: int) -> Pair:
        a_began, b_began = meetings.get((a, b), 0), meetings.get((b, a), 0)
        return (b, a) if (firsts[a], a_began) > (firsts[b], b_began) else (a, b)

    return [seated(*pair) for pair in cheapest_pairs(costs)]
