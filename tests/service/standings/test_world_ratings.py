"""Rating in the world, where one person may hold several accounts."""

from itertools import permutations
from random import Random

import pytest

from bot.game.variants import QUBIC
from bot.service.people import privacy
from bot.service.play import turns
from bot.service.standings.ratings import points
from bot.store.play.games import WORLD
from bot.store.standings.ratings import Ladder

FARMER, FEEDERS = 1, (2, 3, 4, 5)


def win(desk, winner, loser, clock):
    """Two moves and a resignation, in ten seconds."""
    desk.at(0, 100 + winner).challenge(winner, [], f"world first {clock}")
    desk.at(0, 100 + loser).challenge(loser, [], f"world {clock}")
    while not desk.run(lambda store: store.running.count()):  # Far ratings are paired later.
        desk.wait(10)
        for challenge in desk.run(lambda store: store.challenges.involving(winner)):
            for invitation in challenge.invitations if challenge.is_confirming else ():
                desk.at(0, 100 + invitation.user_id).accept(invitation.user_id)
    desk.at(0, 100 + winner).ask(winner, turns.move, "1a1")
    desk.at(0, 100 + loser).ask(loser, turns.move, "1a2")
    desk.ask(loser, turns.resign)
    desk.now += 10_000


def rating(desk, user_id):
    found = desk.run(lambda store: store.ratings.get(Ladder(WORLD, QUBIC.id), user_id))
    return points(found.mu) if found else 1500


def farm(desk, clock, seed):
    """For an hour, the feeders play away their `?`, lose to the farmer, and erase themselves."""
    chance = Random(seed)
    while desk.now < 3_600_000:
        among_themselves = list(permutations(FEEDERS, 2))
        chance.shuffle(among_themselves)
        for winner, loser in among_themselves:
            win(desk, winner, loser, clock)
        for feeder in chance.sample(FEEDERS, 4) * 2:
            win(desk, FARMER, feeder, clock)
        for feeder in FEEDERS:
            desk.ask(feeder, privacy.forget)
    return rating(desk, FARMER)


@pytest.mark.parametrize(("clock", "most"), [("137+61", 1500), ("5+3", 1800)])
def test_four_accounts_cannot_farm_a_rating(desk, clock, most):
    reached = farm(desk, clock, seed=0)
    print(f"{clock}: {reached} after {len(desk.games())} games")
    assert reached <= most


@pytest.mark.parametrize("renewed", [False, True])
def test_each_repeat_of_a_win_earns_half(desk, renewed):
    gains = []
    for _ in range(5):
        before = rating(desk, 1)
        win(desk, 1, 2, "5+3")
        gains.append(rating(desk, 1) - before)
        if renewed:
            desk.ask(2, privacy.forget)
    assert gains[0] > 100
    assert all(gain <= gains[0] / 2**repeats for repeats, gain in enumerate(gains))


def test_another_opponent_another_result_and_another_month_count_whole(desk):
    def gain(winner, loser):
        before = rating(desk, winner)
        win(desk, winner, loser, "5+3")
        return rating(desk, winner) - before

    win(desk, 4, 3, "5+3")
    win(desk, 1, 2, "5+3")
    desk.ask(2, privacy.forget)
    assert gain(1, 3) > 60, "3 was there before 2 was erased, so is somebody else"
    assert gain(3, 1) > 60
    desk.now += 31 * 86_400_000
    assert gain(1, 3) > 60


def test_an_unusual_clock_is_casual_and_cannot_be_rated(desk):
    assert desk.at(0, 101).challenge(1, [], "world 137+61").options.casual
    assert "`5+3`" in desk.refusal(desk.challenge, 1, [], "world rated 137+61")
    for clock in ("3+2", "5+3", "10+5", "1day"):
        assert not desk.challenge(2, [], f"world rated {clock}").options.casual
        desk.ask(2, privacy.forget)
