"""A game that counts outlives its place. The desk's direct messages are closed until opened."""

import pytest

from bot.service.delivery import boards, places, reach, relocation
from bot.service.lobby import rematches
from bot.service.people import privacy
from bot.service.play import turns
from bot.service.play.games import game_to_watch, load
from bot.store.delivery.displays import Obstacle
from bot.store.delivery.posts import Lane
from bot.store.play.games import Place

CHANNEL, THREAD = Place(1, 2), Place(1, 3, 2)


def begin(desk, place, terms="", public=True):
    """Player 1 is to move."""
    desk.at(*place).start([1, 2], f"10min {terms}")
    if public and place.parent_id:
        desk.run(lambda store: store.displays.note_public(place))
    desk.play("1a1 1a2")
    desk.wait(1)


def delete(desk, place):
    desk.run(lambda store: places.channel_gone(store, place.channel_id, desk.now))


def obstruct(desk, obstacle):
    def survey(place, known):
        return obstacle

    desk.run(lambda store: places.reconsider(store, store.displays.everywhere(), survey, desk.now))


def open_dms(desk, *user_ids):
    """Each user's direct messages are the channel 100 + their id."""

    def arrive(store):
        for lane in desk.connection.execute("SELECT channel_id, subject FROM posts").fetchall():
            post = store.posts.first_in(Lane(*lane))
            if post.topic == relocation.OpenDM.topic:
                user_id = load(store, post.payload.game).people[post.payload.seats[0]]
                if user_id in user_ids:
                    relocation.arrive(post.payload, Place(0, 100 + user_id), store, desk.now)
                store.posts.remove(post.id)

    desk.run(arrive)


def channels(desk):
    return desk.run(lambda store: store.running.channels(1))


@pytest.mark.parametrize("terms", ["", "casual bo3"])
@pytest.mark.parametrize("locked", [False, True])
def test_a_public_threads_game_goes_on_in_the_channel_above(desk, terms, locked):
    begin(desk, THREAD, terms)
    obstruct(desk, Obstacle.LOCKED) if locked else delete(desk, THREAD)
    desk.wait(1)
    assert "continues here" in desk.told[-1][1].text
    desk.at(*CHANNEL).play("1b1")
    assert desk.game()["moves"] == ["1a1", "1a2", "1b1"]


@pytest.mark.parametrize("fault", ["private thread", "channel", "hidden"])
def test_otherwise_it_goes_on_in_direct_messages(desk, fault):
    begin(desk, THREAD, public=fault != "private thread")
    if fault == "hidden":
        obstruct(desk, Obstacle.HIDDEN)
    else:
        delete(desk, CHANNEL if fault == "channel" else THREAD)
    open_dms(desk, 1, 2)
    assert channels(desk) == {1: 101, 2: 102}
    desk.at(0, 101).ask(1, turns.resign)
    assert (desk.game()["ranks"], desk.game()["rated"], desk.game()["server"]) == (
        [2, 1],
        True,
        "1",
    )
    assert "began in a server" in desk.refusal(desk.ask, 1, rematches.rematch)


def test_a_casual_game_ends_with_its_place(desk):
    begin(desk, THREAD, "casual")
    delete(desk, THREAD)
    assert desk.game()["ending"] == "unreachable"


@pytest.mark.parametrize(("reached", "ranks"), [([2], [2, 1]), ([], None)])
def test_shutting_the_bot_out_loses_unless_nobody_can_be_reached(desk, reached, ranks):
    begin(desk, CHANNEL)
    delete(desk, CHANNEL)
    open_dms(desk, *reached)
    desk.wait(590)
    assert desk.game()["status"] == "playing"
    desk.wait(20)
    assert desk.game()["status"] != "playing"
    assert desk.game()["ranks"] == ranks


def test_a_player_whose_direct_messages_are_closed_fetches_the_game_to_another_channel(desk):
    begin(desk, CHANNEL)
    delete(desk, CHANNEL)
    open_dms(desk, 2)
    desk.wait(1)
    assert not desk.at(1, 9).ask(2, boards.bring_down, 1, None)
    assert desk.ask(1, boards.bring_down, 1, None)
    desk.play("1b1")
    assert channels(desk) == {1: 9, 2: 102}


@pytest.mark.parametrize(("looker", "charged"), [(1, 198_000), (2, 0)])
def test_a_clock_runs_once_its_player_has_seen_a_copy(desk, looker, charged):
    desk.start([1, 2], "5+3")
    desk.play("1a1 1a2")  # No board is delivered.
    assert not desk.at(0, 100 + looker).ask(looker, boards.bring_down, 1, None)
    desk.now += 198_000
    desk.at(*CHANNEL).play("1b1")
    assert desk.game()["events"][-1]["at_ms"] == charged


def test_a_match_that_goes_on_does_not_keep_a_server_that_removed_the_bot(desk):
    begin(desk, CHANNEL, "bo3")
    desk.run(lambda store: places.guild_left(store, 1, desk.now))
    open_dms(desk, 1, 2)
    desk.at(0, 101).ask(1, turns.resign)
    assert len(desk.games()) == 2
    assert not desk.run(lambda store: store.guilds.is_present(1))


def test_moving_a_game_again_and_again_stops_a_running_clock_only_once(desk):
    begin(desk, CHANNEL)
    for channel_id in (9, 10, 11):
        delete(desk, desk.place)
        desk.wait(100)
        assert desk.at(1, channel_id).ask(1, boards.bring_down, 1, None)
        desk.wait(0)
    desk.play("1b1")
    assert desk.game()["events"][-1]["at_ms"] // 100_000 == 2


def test_a_player_who_looks_for_their_game_in_its_server_is_led_to_it(desk):
    begin(desk, CHANNEL)
    delete(desk, CHANNEL)
    assert "bring it here" in desk.at(1, 9).refusal(desk.ask, 1, turns.move, "1b1")
    assert desk.ask(1, game_to_watch, None).id == 1
    assert "no game" in desk.at(7, 8).refusal(desk.ask, 1, turns.move, "1b1")


def lose_the_server(desk, players=(1, 2), cut_off=(1,), closed=(), terms="", also_open=()):
    """The first player is to move. Returns the ranks, once the bot has waited long enough."""
    desk.at(*CHANNEL).start(players, f"10min {terms}")
    desk.play("1a1 1a2", players)
    desk.wait(1)

    def leave(store):
        places.guild_left(store, 1, desk.now)
        for post in store.posts.added:
            if post.topic == relocation.OpenDM.topic:
                user_id = load(store, post.payload.game).people[post.payload.seats[0]]
                reach.note_refusal(store, post, no_shared_server=user_id in cut_off)

    desk.run(leave)
    open_dms(desk, *set(players).difference(cut_off, closed), *also_open)
    desk.wait(700)
    desk.run(lambda store: places.guild_joined(store, 1, "en", desk.now))
    assert desk.game()["status"] != "playing"
    return desk.game()["ranks"]


def test_a_player_who_shares_no_server_is_excused_once_in_thirty_days(desk):
    assert lose_the_server(desk) is None and not desk.game()["rated"]
    desk.wait(29 * 86400)
    assert lose_the_server(desk) == [2, 1] and desk.game()["rated"]
    assert lose_the_server(desk, (2, 1), cut_off=[2]) is None  # The opponent has used none.
    desk.wait(86400)
    assert lose_the_server(desk) is None


@pytest.mark.parametrize(("came_back", "ranks"), [(False, None), (True, [2, 1])])
def test_one_excuse_covers_each_running_game_until_its_player_is_back(desk, came_back, ranks):
    desk.at(1, 5).start([1, 3], "1d")
    desk.play("1a1 1a2", [1, 3])
    assert lose_the_server(desk, also_open=[3]) is None
    if came_back:
        desk.at(1, 5).ask(1, boards.note_looking, 1)
    desk.wait(2 * 86400)
    slow = desk.games()[0]
    assert slow["status"] != "playing" and (slow["ranks"], slow["rated"]) == (ranks, came_back)
    assert lose_the_server(desk) == [2, 1]


def test_closed_direct_messages_are_no_excuse(desk):
    assert lose_the_server(desk, cut_off=[], closed=[1]) == [2, 1]


def test_an_opponent_who_is_cut_off_excuses_nobody(desk):
    assert lose_the_server(desk, cut_off=[2]) == [2, 1]


def test_an_unrated_game_uses_up_no_excuse(desk):
    assert lose_the_server(desk, terms="casual bo3") is None
    assert lose_the_server(desk) is None


def test_an_erasure_brings_no_new_excuse(desk):
    lose_the_server(desk)
    desk.ask(1, privacy.forget)
    assert 1 not in desk.run(lambda store: store.erasure.user_ids())
    assert lose_the_server(desk) == [2, 1]
    desk.wait(30 * 86400)
    assert desk.connection.execute("SELECT * FROM excuses").fetchall() == []


@pytest.mark.parametrize("fault", ["cut_off", "closed"])
def test_whoever_removes_the_bot_again_loses_even_on_the_opponents_turn(desk, fault):
    def both_unreached(*players):
        return lose_the_server(desk, players, **{"cut_off": [], fault: players})

    assert both_unreached(2, 1) is None
    assert both_unreached(3, 1) == [1, 2]
    assert both_unreached(2, 1) is None  # Both are used up, and the turn must not pick the loser.
