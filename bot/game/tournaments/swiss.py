"""Pairing a Swiss round. A bye is a pairing with `NOBODY`, so that it too happens only once."""

import random
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import combinations

from bot.game.tournaments.matching import Pair, cheapest_pairs

NOBODY = 0
"""Players are numbered from 1."""

# Outweighs any sum of the costs for places.
_SCORE_GAP = 10**7
_DRAWS_TO_TRY = 30


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def usual_rounds(players: int) -> int:
    """Enough to leave one player who has won every pairing, and at least three."""
    return max(3, (players - 1).bit_length())


def round_robin(players: Collection[int], round_: int) -> list[Pair]:
    """The pairs of a round, counted from 1, by the circle method."""
    fixed, *circle = [*sorted(players), *[NOBODY] * (len(players) % 2)]
    turned = [fixed, *circle[round_ - 1 :], *circle[: round_ - 1]]
    return [(turned[index], turned[-1 - index]) for index in range(len(turned) // 2)]


def pair_round(
    points: Mapping[int, int], met: Collection[frozenset[int]], rounds_left: int
) -> list[Pair]:
    """`points` lists the players, the best first; `rounds_left` includes this one.

    Empty if somebody would have to meet an opponent again, or have a second bye.
    """
    costs = _costs(points, met)
    size = len(points) + len(points) % 2
    best = cheapest_pairs(costs)
    if 2 * len(best) < size:
        return []
    # In a small field the best round can leave no way to pair a later one.
    without_one = (cheapest_pairs(_without(costs, [pair])) for pair in best)
    if _leaves_room(costs, best, size, rounds_left - 1):
        return best
    for other in sorted(without_one, key=lambda pairs: sum(map(costs.__getitem__, pairs))):
        if 2 * len(other) == size and _leaves_room(costs, other, size, rounds_left - 1):
            return other
    return _first_of_rounds(costs, size, rounds_left, 10 * _DRAWS_TO_TRY) or best


def _costs(points: Mapping[int, int], met: Collection[frozenset[int]]) -> dict[Pair, int]:
    group_size = Counter(points.values())
    costs = {}
    for (high, a), (low, b) in combinations(enumerate(points), 2):
        if frozenset((a, b)) not in met:
            gap = points[a] - points[b]
            # Among equals the top half meets the bottom half, which saves the best for last.
            ideal = 1 if gap else group_size[points[a]] // 2
            costs[a, b] = _SCORE_GAP * gap**2 + (low - high - ideal) ** 2
    if len(points) % 2:
        fewest = min(points.values())
        for from_bottom, player in enumerate(reversed(list(points))):
            if frozenset((player, NOBODY)) not in met:
                gap = points[player] - fewest
                costs[player, NOBODY] = 4 * _SCORE_GAP * gap**2 + len(points) ** 2 * from_bottom
    return costs


def _without(costs: Mapping[Pair, int], pairs: Collection[Pair]) -> dict[Pair, int]:
    return {pair: cost for pair, cost in costs.items() if pair not in pairs}


def _leaves_room(costs: Mapping[Pair, int], pairs: list[Pair], size: int, rounds: int) -> bool:
    open_pairs = _without(costs, set(pairs))
    choices = Counter(player for pair in open_pairs for player in pair)
    fewest = min(choices.values()) if len(choices) == size else 0
    # By Dirac's theorem, a round can be paired while everybody may still meet half the field.
    if not rounds or fewest - (rounds - 1) >= size // 2:
        return True
    # Those who drop out may have made the last rounds impossible; the others are still played.
    rounds = min(rounds, fewest)
    return not rounds or bool(_first_of_rounds(open_pairs, size, rounds, _DRAWS_TO_TRY))


def _first_of_rounds(
    open_pairs: Collection[Pair], size: int, rounds: int, tries: int
) -> list[Pair]:
    """Draws so many whole rounds by lot, and returns the first. Empty if no try got through."""
    lots = random.Random(0)
    for _ in range(tries):
        left = {pair: lots.randrange(1000) for pair in open_pairs}
        drawn: list[list[Pair]] = []
        while len(drawn) < rounds and 2 * len(pairs := cheapest_pairs(left)) == size:
            drawn.append(pairs)
            left = _without(left, pairs)
        if len(drawn) == rounds:
            return drawn[0]
    return []
