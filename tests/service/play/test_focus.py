from dataclasses import replace

import pytest

from bot.game.errors import Refusal
from bot.service.play import turns
from bot.service.play.games import ended_game
from bot.service.standings import leaderboards
from bot.ui.refusals import explain
from tests.desk import COMPUTER, person
from tests.registered import REGISTERED


def move_in(desk, user_id, game_id, cell):
    return desk.ask(user_id, lambda s, r: turns.move(s, replace(r, game_id=game_id), cell))


def moves(desk):
    return [game["moves"] for game in desk.games()]


def test_with_two_games_a_move_must_name_one_even_if_only_one_waits_for_it(desk):
    desk.start([1, 2])
    desk.start([3, 1])
    assert "several games here: 1, 2" in desk.refusal(desk.ask, 1, turns.move, "1a1")
    assert "several games here" in desk.refusal(desk.ask, 1, turns.resign)
    assert "not playing game 1" in desk.refusal(move_in, desk, 3, 1, "1a1")
    move_in(desk, 1, 1, "1a1")
    assert moves(desk) == [["1a1"], []]


def test_the_example_that_names_a_game_is_a_free_cell(desk):
    for game_id, opponent in enumerate((2, 3), 1):
        desk.start([opponent, 1])
        move_in(desk, opponent, game_id, "2b3")
    with pytest.raises(Refusal) as refused:
        desk.ask(1, turns.move, "4d4")
    assert "Try `!move 4 d4 game " in explain(refused.value, None, "move", REGISTERED.wordings)


def test_a_move_for_a_game_that_has_just_ended_does_not_land_in_the_other(desk):
    desk.start([1, 2])
    desk.start([1, 3])
    desk.ask(2, turns.abort)
    assert "meant for another game" in desk.refusal(desk.ask, 1, turns.move, "1a1")


def test_a_forgotten_game_with_the_computer_makes_way_but_a_fresh_one_does_not(desk):
    desk.challenge(1, [COMPUTER], "first")
    desk.wait(301)
    desk.challenge(2, [COMPUTER], "first")
    desk.start([1, 2])
    desk.ask(1, turns.move, "1a1")
    assert "several games" in desk.refusal(desk.ask, 2, turns.move, "1a2")
    assert moves(desk) == [[], [], ["1a1"]]


def test_it_expires_with_no_ping_no_new_message_and_no_loss(desk):
    game = desk.challenge(1, [COMPUTER], "first 1h")
    desk.ask(1, turns.move, "1a1")
    position = game.state.position.play(0)
    desk.run(lambda store: turns.computer_moves(store, 1, position, 5, (), desk.now))
    desk.wait(1)
    desk.told.clear()
    desk.wait(3600)
    ((post, reply),) = desk.told
    assert (post.manner, reply.pings) == ("close", set())
    assert "does not count" in reply.text
    assert (desk.game()["status"], desk.game()["ending"]) == ("aborted", "expired")
    assert desk.ask(1, leaderboards.profile, person(1)).career.by_seat == {}


def test_a_direct_message_reaches_ones_own_games_from_every_server(desk):
    desk.beat(1, 2)
    desk.at(5, 6).beat(3, 1)
    assert len(desk.ask(1, leaderboards.history, person(1), 1).games) == 1
    desk.at(0, 7)
    assert len(desk.ask(1, leaderboards.history, person(1), 1).games) == 2
    assert {each.scope for each in desk.ask(1, leaderboards.profile, person(1)).ratings} == {1, 5}
    assert desk.ask(1, ended_game, 1).id == 1
    assert "no game with that number" in desk.refusal(desk.ask, 3, ended_game, 1)
