from collections import Counter

from bot.game.tournaments.arena import Waiting, pair_free
from bot.game.tournaments.scoring import Played, Score, Tally, arena_standings


def paired(places, history=(), patient=True):
    results = [Played(*pair, Score.DRAW) for pair in history]
    tallies = {tally.player: tally for tally in arena_standings(map(Tally, range(1, 5)), results)}
    waiting = [Waiting(tallies[player], place, patient) for player, place in places.items()]
    return pair_free(waiting, Counter(history))


def test_neighbours_in_the_standings_meet():
    assert paired({1: 0, 2: 9, 3: 1, 4: 8}) == [(1, 3), (2, 4)]


def test_whoever_came_last_is_left_over():
    assert paired({1: 0, 2: 50, 3: 1}) == [(1, 2)]


def test_the_last_opponent_comes_again_only_after_a_wait_and_in_the_other_seat():
    assert paired({1: 0, 2: 1}, [(1, 2)]) == []
    assert paired({1: 0, 2: 1}, [(1, 2)], patient=False) == [(2, 1)]


def test_whoever_has_begun_less_often_begins():
    assert paired({1: 0, 2: 1}, [(1, 3), (4, 2)]) == [(2, 1)]
