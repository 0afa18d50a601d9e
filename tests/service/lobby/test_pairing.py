import pytest

from bot.config import Limits
from bot.service import settings
from bot.service.delivery import places
from bot.service.lobby import answers
from bot.service.play import turns
from bot.service.standings.ratings import mu_of
from bot.store.lobby.challenges import Challenge
from bot.store.play.games import WORLD
from bot.store.settings import Settings
from bot.store.standings.ratings import Ladder, Rating
from tests.desk import COMPUTER


def players(desk):
    return [sorted(map(int, game["players"])) for game in desk.games()]


def waiting(desk):
    return [user for (user,) in desk.connection.execute("SELECT user_id FROM challenges")]


def rate(desk, **ratings):
    for name, points in ratings.items():
        rating = Rating(int(name[1:]), mu_of(points), 1)
        desk.run(lambda store, r=rating: store.ratings.save(Ladder(WORLD, "qubic"), 0, r, r))


def from_dm(desk, user_id, options=""):
    return desk.at(0, 100 + user_id).challenge(user_id, [], f"world {options}")


def test_like_challenges_pair_across_channels_with_a_board_in_each(desk):
    desk.challenge(1)
    desk.at(1, 3).challenge(2, [], "first")
    desk.wait(1)
    assert desk.game()["players"] == ["2", "1"]
    assert {post.channel_id for post, reply in desk.told if reply.pictures} == {2, 3}
    desk.ask(2, turns.move, "1a1")
    desk.at(1, 2).ask(1, turns.move, "1a2")
    assert (desk.game()["moves"], waiting(desk)) == (["1a1", "1a2"], [])


@pytest.mark.parametrize("other", ["3t", "2days", "casual", "bo3", "3p", "first", "world"])
def test_other_terms_do_not(desk, other):
    desk.ask(1, settings.change, Settings.world, True)
    desk.challenge(1, [], "first")
    desk.challenge(2, [], other)
    assert waiting(desk) == [1, 2]


def test_nor_do_other_servers_ones_own_or_the_blocked(desk):
    desk.run(lambda store: store.blocks.add(1, 3, ""))
    desk.challenge(1)
    desk.at(1, 3).challenge(1)
    desk.at(9, 4).challenge(2)
    desk.at(1, 2).challenge(3)
    desk.wait(3600)
    assert players(desk) == []
    desk.challenge(4)
    assert (players(desk), waiting(desk)) == ([[1, 4]], [2, 3])


def test_three_gather_from_three_channels_in_the_seats_they_asked_for(desk):
    for user_id, seat in ((1, "third"), (2, ""), (3, "first")):
        desk.at(1, 10 + user_id).challenge(user_id, [], f"3p {seat}")
    assert desk.game()["players"] == ["3", "2", "1"]


def test_a_player_with_too_many_games_is_passed_over(desk):
    desk.limits = Limits(games_per_user=1)
    desk.challenge(1)
    desk.start([5, 1])
    assert isinstance(desk.challenge(2), Challenge)


def test_games_with_the_computer_do_not_count_against_one_with_a_person(desk):
    desk.limits = Limits(games_per_user=1)
    desk.challenge(1, [COMPUTER])
    assert "is the limit" in desk.refusal(desk.challenge, 1, [COMPUTER], "3t")
    desk.challenge(1)
    desk.challenge(2)
    assert sorted(desk.game()["players"]) == ["1", "2"]


def test_two_who_accept_each_other_get_one_game(desk):
    desk.challenge(1, [], "3t")
    desk.challenge(2)
    desk.accept(1)
    desk.refusal(desk.accept, 2)
    assert (players(desk), waiting(desk)) == ([[1, 2]], [])


class TestSomebodyWhoMayHaveGone:
    @pytest.fixture(autouse=True)
    def asked(self, desk):
        desk.challenge(1, [], "5+3")
        desk.wait(200)
        desk.at(1, 3).challenge(2, [], "5+3")
        desk.wait(1)

    def test_is_asked_with_a_ping(self, desk):
        (_, there), (_, here) = desk.told[-2:]
        assert "<@1>: are you still here?" in there.text
        assert "Waiting for **player1**" in here.text
        assert (there.pings, here.pings, players(desk)) == ({1}, set(), [])
        desk.at(1, 2).accept(1)
        assert players(desk) == [[1, 2]]

    @pytest.mark.parametrize("answer", ["silence", "cancel", "channel gone"])
    def test_leaves_the_other_waiting_for_the_next(self, desk, answer):
        if answer == "cancel":
            desk.at(1, 2).ask(1, answers.cancel)
        if answer == "channel gone":
            desk.run(lambda store: places.channel_gone(store, 2, desk.now))
        desk.wait(121)
        assert waiting(desk) == [2]
        desk.challenge(3, [], "5+3")
        assert players(desk) == [[2, 3]]

    def test_waits_on_if_the_other_leaves(self, desk):
        desk.ask(2, answers.cancel)
        desk.wait(300)
        assert waiting(desk) == [1]


def test_nobody_is_asked_on_a_long_clock(desk):
    desk.challenge(1)
    desk.wait(3600)
    desk.challenge(2)
    assert players(desk) == [[1, 2]]


def test_the_world_pairs_the_nearest_rating(desk):
    rate(desk, p1=1320, p2=1600, p3=1500)
    for user_id in (1, 2, 3):
        from_dm(desk, user_id)
    assert players(desk) == [[2, 3]]


def test_its_reach_widens_with_the_wait(desk):
    rate(desk, p1=1000, p2=1600)
    from_dm(desk, 1)
    from_dm(desk, 2)
    desk.wait(119)
    assert players(desk) == []
    desk.wait(2)
    assert players(desk) == [[1, 2]]


def test_a_server_must_agree_and_may_change_its_mind(desk):
    assert "World games are off" in desk.refusal(desk.challenge, 1, [], "world")
    desk.ask(1, settings.change, Settings.world, True)
    assert "name nobody" in desk.refusal(desk.challenge, 1, [2], "world")
    desk.challenge(1, [], "world")
    desk.ask(1, settings.change, Settings.world, False)
    assert waiting(desk) == []


def test_a_role_is_pinged_once_an_hour_by_open_challenges_only(desk):
    desk.ask(1, settings.change, Settings.role_id, 77)
    for invited, options, seconds in (([2], "", 1), ([], "", 3590), ([], "3t", 20), ([], "3p", 1)):
        desk.challenge(1, invited, options)
        desk.wait(seconds)
    pinged = [reply.role_ping for post, reply in desk.told if post.topic == "challenge"]
    assert pinged == [None, 77, None, 77]
