import random
from itertools import combinations

import pytest

from bot.game.tournaments.swiss import NOBODY, pair_round, round_robin, round_robin_rounds


def play_rounds(size, rounds, seed):
    """Yields each round's field and pairs."""
    chance, points, met = random.Random(seed), dict.fromkeys(range(1, size + 1), 0), set()
    for left in range(rounds, 0, -1):
        points = dict(sorted(points.items(), key=lambda item: -item[1]))
        pairs = pair_round(points, met, left)
        yield set(points), pairs
        for a, b in pairs:
            met.add(frozenset((a, b)))
            points[a] += (won := 4 if b == NOBODY else chance.randrange(5))
            if b != NOBODY:
                points[b] += 4 - won


@pytest.mark.parametrize("size", [*range(3, 14), 31, 128])
def test_every_round_is_whole_and_no_pair_or_bye_comes_twice(size):
    rounds = min(round_robin_rounds(size) - 1, 15 if size < 100 else 7)
    for seed in range(5 if size < 14 else 1):
        seen = []
        for field, pairs in play_rounds(size, rounds, seed):
            assert sorted(sum(pairs, ())) == [NOBODY] * (size % 2) + sorted(field)
            seen += map(frozenset, pairs)
        assert len(seen) == len(set(seen))


@pytest.mark.parametrize("size", [2, 3, 4, 7, 12])
def test_in_a_round_robin_everybody_meets_once(size):
    players = range(1, size + 1)
    rounds = range(1, round_robin_rounds(size) + 1)
    pairs = sorted(tuple(sorted(pair)) for each in rounds for pair in round_robin(players, each))
    assert pairs == list(combinations(range(1 - size % 2, size + 1), 2))


def test_equals_meet_and_the_last_has_the_bye():
    points = {1: 4, 5: 4, 2: 2, 3: 2, 4: 0}
    assert pair_round(points, set(), 1) == [(1, 5), (2, 3), (4, NOBODY)]


def test_the_top_half_meets_the_bottom_half():
    assert pair_round(dict.fromkeys(range(1, 7), 0), set(), 1) == [(1, 4), (2, 5), (3, 6)]


def test_no_round_is_paired_if_some_would_meet_again():
    assert pair_round({1: 4, 2: 0}, {frozenset((1, 2))}, 1) == []
