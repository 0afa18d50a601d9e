"""The level and the guide of a player's next game with the computer."""

import pytest

from bot.game.events import EventKind
from bot.service.delivery.news import game_news
from bot.service.lobby import rematches
from bot.service.people import own_data
from bot.service.play import offers, turns
from bot.service.play.games import load
from bot.service.standings.strengths import level_beaten
from tests.desk import COMPUTER


def current(desk, game):
    return desk.run(lambda store: load(store, game.id))


def move(desk, game, cell):
    """Player 1 moves, and the computer answers out of the way."""
    game = desk.ask(1, turns.move, cell)
    if game.level_to_move:
        position = game.state.position
        reply = position.legal_moves()[-1 - len(position.moves)]
        desk.run(lambda store: turns.computer_moves(store, game.id, position, reply, (), desk.now))


def start(desk, options=""):
    return desk.challenge(1, [COMPUTER], f"first {options}")


def win(desk, options=""):
    game = start(desk, options)
    for row in "1234":
        move(desk, game, f"1a{row}")
    return current(desk, game)


def lose(desk, options=""):
    move(desk, start(desk, options), "1a1")
    desk.ask(1, turns.resign)


def next_level(desk, options=""):
    game = start(desk, options)
    desk.ask(1, turns.abort)
    return game.seats[1].level


def test_the_level_follows_the_results_in_each_game_apart(desk):
    levels = [next_level(desk)]
    for play in (win, win, lose, lose, win):
        play(desk)
        levels.append(next_level(desk))
    assert levels == [1, 1.6, 2.3, 2, 1.6, 1.8]
    assert next_level(desk, "scorefour") == 1


def test_somebody_who_has_beaten_levels_starts_above_them_and_without_the_guide(desk):
    desk.run(lambda store: store.totals.add_level_beaten(1, "qubic", 3))
    game = start(desk)
    assert (game.seats[1].level, game.state.guide) == (3.6, False)


def test_somebody_who_has_won_against_people_is_no_newcomer(desk):
    for _ in range(3):
        desk.beat(1, 2)
    assert not start(desk).state.guide
    assert desk.challenge(2, [COMPUTER]).state.guide


@pytest.mark.parametrize(
    ("options", "beaten"), [("2 guide", 2), ("2.1 guide", None), ("2.1 noguide", 2.1)]
)
def test_levels_above_two_are_beaten_only_without_the_guide(desk, options, beaten):
    assert level_beaten(win(desk, options)) == beaten


@pytest.mark.parametrize(("moves", "beaten"), [(0, 3), (1, None)])
def test_a_look_at_the_guide_after_the_first_round_is_never_taken_back(desk, moves, beaten):
    game = start(desk, "3 noguide")
    for cell in ["1a1"][:moves]:
        move(desk, game, cell)
    for on in (True, False):
        desk.ask(1, offers.switch_guide, game.id, on)
    assert level_beaten(current(desk, game)) == beaten


def test_the_switch_outlasts_an_undo_and_holds_for_a_rematch_and_the_next_game(desk):
    game = start(desk)
    move(desk, game, "1a1")
    desk.ask(1, offers.switch_guide, game.id, False)
    assert not desk.ask(1, offers.offer, EventKind.UNDO).state.guide
    desk.ask(1, turns.resign)
    assert not desk.ask(1, rematches.rematch).state.guide
    assert not start(desk, "scorefour").state.guide


@pytest.mark.parametrize(("wins", "view"), [(0, "grid"), (1, "tower")])
def test_somebody_who_learnt_on_the_tower_keeps_it_without_the_guide(desk, wins, view):
    for _ in range(wins):
        win(desk)
    start(desk, "noguide")
    assert desk.run(lambda store: store.people.preferences(1).view) == view


def test_an_old_hand_who_tries_the_guide_keeps_the_grid(desk):
    desk.run(lambda store: store.totals.add_level_beaten(1, "qubic", 3))
    assert start(desk, "guide").state.guide
    assert desk.run(lambda store: store.people.preferences(1).view) == "grid"


def test_there_is_no_guide_in_3t_or_a_rated_game(desk):
    assert "3T has no guide" in desk.refusal(desk.challenge, 1, [2], "3t guide")
    assert "never rated" in desk.refusal(desk.challenge, 1, [2], "rated guide")
    game = start(desk, "3t")
    assert not game.state.guide
    assert "no guide" in desk.refusal(desk.ask, 1, offers.switch_guide, game.id, True)
    assert not desk.start([3, 4], "guide").rated


def test_the_guide_shows_nothing_in_a_copy_of_a_rated_game(desk):
    moves = "1a1 1d1 2b2 2d1 3c3 3d1"
    desk.start([1, 2])
    desk.play(moves)
    copy = desk.at(1, 3).start([1, 3], "guide")
    desk.play(moves, (1, 3))
    news = desk.run(lambda store: game_news(store, load(store, copy.id), 0, 1))
    assert news.guide_waits_for == 1
    desk.wait(1)
    _post, reply = desk.told[-1]
    assert "too similar to game 1" in reply.text
    assert "4d4" not in reply.text + reply.pictures[0].alt


def test_both_are_in_a_players_own_data_and_are_erased(desk):
    win(desk)
    for table in ("strengths", "guides"):
        assert table in desk.ask(1, own_data.contents)[0]
        assert desk.ask(1, own_data.rows, table, 10, 0)
    desk.run(lambda store: store.erasure.erase_user(1))
    assert next_level(desk) == 1
