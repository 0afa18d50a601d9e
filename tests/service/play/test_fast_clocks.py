"""Nobody is given a second fast clock, whichever way a game would start."""

import pytest

from bot.service.lobby import rematches
from bot.service.play import turns
from tests.desk import COMPUTER
from tests.service.tournaments.hall import Hall


@pytest.mark.parametrize("pairs_itself", [False, True])
def test_an_open_challenge_waits_while_its_maker_plays_in_an_arena(desk, pairs_itself):
    desk.at(1, 7).challenge(1, [], "3+2")
    hall = Hall(desk.at(1, 2))
    hall.begin("arena 30m 3+2", 2)
    assert len(desk.games()) == 1
    if pairs_itself:
        desk.at(1, 7).challenge(9, [], "3+2")
    else:
        assert "player1** is playing a fast game" in desk.at(1, 7).refusal(desk.accept, 9)
    assert len(desk.games()) == 1


def test_a_player_at_a_fast_board_can_be_asked_but_starts_no_other(desk):
    desk.at(1, 3).start([1, 4], "5+3")
    desk.ask(4, turns.resign)
    desk.at(1, 2).start([1, 2], "5+3")
    desk.at(1, 3).challenge(3, [1], "1min")
    assert "You are playing a fast game" in desk.refusal(desk.accept, 1)
    assert "You are playing a fast game" in desk.refusal(desk.challenge, 1, [5], "3+2")
    assert "You are playing a fast game" in desk.refusal(desk.ask, 1, rematches.rematch)
    desk.at(1, 2).ask(2, turns.resign)
    assert desk.at(1, 3).accept(1).seat_of(3) is not None


def test_slow_games_and_the_computer_are_in_nobodys_way(desk):
    desk.at(1, 3).challenge(1, [COMPUTER], "3+2")
    desk.at(1, 4).start([1, 2], "10min")
    desk.at(1, 5).start([1, 3], "3+2")
    desk.at(1, 6).start([1, 4], "1day")
    assert [game["status"] for game in desk.games()] == ["playing"] * 4
