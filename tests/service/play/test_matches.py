import pytest

from bot.game.events import EventKind
from bot.game.options import Options
from bot.service.delivery import boards
from bot.service.lobby import blocks, rematches
from bot.service.people import privacy
from bot.service.play import offers, turns
from bot.service.play.creation import create_game
from bot.service.standings import leaderboards
from bot.store.play.games import Seat, Source
from bot.ui.extra_buttons import NO_EXTRAS
from bot.ui.play.more import more_menu
from bot.ui.standings.leaderboards import history_reply
from bot.ui.standings.profile import profile_card
from tests.desk import person


def finish(desk, loser):
    """0 is a draw."""
    desk.wait(11)
    desk.play("1a1 1a2", [int(each) for each in desk.game()["players"]])
    for user_id in () if loser else (1, 2):
        desk.ask(user_id, offers.offer, EventKind.DRAW)
    if loser:
        desk.ask(loser, turns.resign)
    desk.wait(1)


def last_words(desk):
    desk.wait(1)
    return [reply.text for _, reply in desk.told if reply.pictures][-1]


@pytest.mark.parametrize(
    ("length", "losers", "verdict"),
    [
        (3, [2, 2], "**player1** wins the match!"),
        (3, [2, 1, 1], "**player2** wins the match!"),
        (2, [2, 1], "The match is a draw"),
        (2, [0, 1], "**player2** wins the match!"),
        (4, [2, 0, 2], "**player1** wins the match!"),
        (7, [1, 1, 1, 1], "**player2** wins the match!"),
    ],
)
def test_seats_alternate_until_one_cannot_be_caught(desk, length, losers, verdict):
    desk.start([1, 2], f"bo{length}")
    for loser in losers:
        finish(desk, loser)
    assert [game["players"][0] for game in desk.games()] == list("1212121")[: len(losers)]
    assert verdict in last_words(desk)


def test_a_rematch_is_a_new_match(desk):
    desk.start([1, 2], "best of 2")
    finish(desk, 1)
    desk.refusal(desk.ask, 1, rematches.rematch, 1)
    finish(desk, 1)
    desk.ask(1, rematches.rematch)
    desk.ask(2, rematches.rematch)
    assert "game 1 of 2: **player1** 0 · **player2** 0" in last_words(desk)


def one_up(desk, terms="bo3"):
    """Player 1 leads, and the pause before the second game has begun."""
    desk.start([1, 2], terms)
    finish(desk, 2)


def history_of(desk, user_id):
    return history_reply(desk.ask(user_id, leaderboards.history, person(user_id), 1)).text


def career_of(desk, user_id):
    return desk.ask(user_id, leaderboards.profile, person(user_id)).career


@pytest.mark.parametrize("leave", [turns.abort, turns.resign, None])
def test_leaving_a_later_game_loses_that_game_alone(desk, leave):
    one_up(desk, "bo3 30s")
    desk.wait(8)
    desk.ask(2, turns.move, "1a1")
    if leave:
        desk.ask(1, leave)
    else:
        desk.wait(31)
    assert "**player2** wins, because the opponent did not play" in last_words(desk)
    assert "**player2** 1 · **player1** 1" in last_words(desk)
    _, left, following = desk.games()
    assert (left["ending"], left["ranks"], left["rated"]) == ("forfeit", [1, 2], False)
    assert following["status"] == "playing"
    assert "Lost by forfeit" in history_of(desk, 1) and "Won by forfeit" in history_of(desk, 2)
    assert career_of(desk, 1).by_seat == {0: (1, 0, 0), 1: (0, 0, 1)}


def test_leaving_the_first_game_at_once_calls_the_match_off(desk):
    desk.start([1, 2], "bo3")
    desk.ask(2, turns.abort)
    assert "has stopped" in last_words(desk) and len(desk.games()) == 1


def test_a_game_agreed_before_moving_is_shared_and_unrated(desk):
    one_up(desk)
    desk.wait(8)
    for user_id in (1, 2):
        desk.ask(user_id, offers.offer, EventKind.DRAW)
    assert "**player2** 0.5 · **player1** 1.5" in last_words(desk)
    assert [game["rated"] for game in desk.games()] == [True, False, True]


def test_of_three_the_others_play_on_without_one_who_leaves(desk):
    desk.start([1, 2, 3], "bo3")
    desk.play("1a1 1a2 1a3", [1, 2, 3])
    for user_id in (2, 3):
        desk.ask(user_id, turns.resign)
    desk.wait(9)
    desk.ask(2, turns.abort)
    desk.play("1a1 2a1 1a2 2a2 1a3 2a3 1a4", [3, 1])
    assert desk.games()[1]["ranks"] == [3, 1, 2]


def test_nothing_is_shown_or_played_in_the_pause_and_the_first_move_after_it_is(desk):
    desk.start([2, 1], "bo3 30s")
    finish(desk, 2)
    desk.ask(1, boards.bring_down, 2, None)
    for late in ((turns.move, "1a3"), (turns.resign,)):
        assert "next one follows" in desk.refusal(desk.ask, 1, *late)
    desk.wait(5)
    assert "next game follows" in last_words(desk)
    assert "game 2 of 3" in last_words(desk)
    desk.wait(29)
    assert desk.ask(1, turns.move, "1a3").state.position.moves


def test_a_guest_has_no_pause_since_it_could_not_post_afterwards(desk):
    desk.at(0, 9).run(lambda store: store.messages.note_guest_chat(9, 1))
    terms = Options(best_of=3), [Seat(1), Seat(2)], desk.place, Source("challenge")
    desk.run(lambda store: create_game(store, *terms, 0))
    finish(desk, 2)
    assert desk.ask(2, turns.move, "1a1").row.round == 1


def test_the_menu_tells_what_a_block_would_cost(desk):
    for other, terms in ((2, "bo3"), (3, "")):
        menu = more_menu(desk.start([1, other], terms), 1, "grid", NO_EXTRAS)
        assert ("rest of the match" in menu.text) == bool(terms)
        desk.ask(1, turns.abort)


def block(desk, user_id):
    return desk.ask(user_id, blocks.block, person(3 - user_id))


def forget(desk, user_id):
    desk.ask(user_id, privacy.forget)


@pytest.mark.parametrize("leave", [block, forget])
@pytest.mark.parametrize("leaver", [1, 2])
def test_a_block_or_erasure_in_the_pause_concedes_the_rest(desk, leave, leaver):
    one_up(desk, "bo5")
    leave(desk, leaver)
    assert "lost its remaining games" in last_words(desk)
    assert [game["status"] for game in desk.games()] == ["finished"] * 2
    assert career_of(desk, 3 - leaver).matches == (1, 0, 0)
    assert f"match won {'5–0' if leaver == 2 else '4–1'}" in history_of(desk, 3 - leaver)


def test_a_game_in_play_outlasts_a_block_and_the_first_to_block_concedes_for_good(desk):
    desk.start([1, 2], "bo3")
    desk.play("1a1 1a2")
    made = block(desk, 2)
    block(desk, 1)
    desk.ask(2, blocks.unblock, made.id)
    desk.ask(1, turns.resign)
    assert "**player1** 2 · **player2** 1" in last_words(desk) and len(desk.games()) == 1


def test_the_profile_counts_what_history_lists(desk):
    one_up(desk, "bo2")
    finish(desk, 1)
    desk.start([1, 3])
    desk.ask(1, turns.abort)
    history = history_of(desk, 1)
    assert "match, game 1 of 2" in history and "match drawn 1–1" in history
    card = profile_card(desk.ask(1, leaderboards.profile, person(1)), ())
    assert card.subtitle.startswith("3 games") and dict(card.facts)["Not counted"] == "1"
    assert "Matches" in dict(card.facts) and career_of(desk, 1).matches == (0, 1, 0)


@pytest.mark.parametrize("typed", ["bo1", "bo8", "best of 99", "match"])
def test_other_lengths_are_refused(desk, typed):
    assert "2 to 7 games" in desk.refusal(desk.challenge, 1, [], typed)
