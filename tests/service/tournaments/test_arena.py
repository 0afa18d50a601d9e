import pytest

from bot.game.events import EventKind
from bot.service.play import offers, turns
from bot.service.tournaments import attendance, entering, organising
from tests.service.tournaments.hall import ORGANISER


def test_two_are_paired_again_at_once_with_the_seats_swapped_and_a_streak_doubles(hall):
    hall.begin("arena 30m", 2)
    for seats in [(1, 2), (2, 1)] * 2:
        assert hall.pairs == [seats]
        hall.lose(2)
    assert hall.points == {1: 2 + 2 + 4 + 4, 2: 0}


def test_a_latecomer_plays_next_and_a_pause_is_kept(hall, desk):
    hall.begin("arena 30m", 2)
    hall.join(3)
    desk.ask(1, entering.pause, None)
    hall.lose(2)
    assert hall.pairs == [(2, 3)] and hall.points[1] == 2
    hall.join(1)
    hall.lose(3)
    assert 1 in hall.pairs[0]


def test_the_last_opponent_is_met_again_only_if_nobody_else_comes_free(hall):
    hall.begin("arena 30m", 4)
    hall.lose(2)
    hall.wait(29)
    assert hall.pairs == [(3, 4)]
    hall.wait(1)
    assert hall.pairs == [(3, 4), (2, 1)]


def test_the_last_games_count_and_no_more_are_paired(hall, desk):
    hall.begin("arena 1m 30s", 2)
    game = hall.game_of(1)
    for _ in range(3):
        game = hall.move(game)
        hall.wait(25)
    assert "too late" in desk.refusal(hall.join, 3) and hall.told("Time is up")
    hall.ask_in(game, 1, turns.resign)
    hall.wait()
    assert (hall.tournament.stage, hall.points, len(desk.games())) == ("finished", {1: 0, 2: 2}, 1)


def test_down_time_is_given_back(hall):
    hall.begin("arena 30m", 2)
    hall.wait(60)
    hall.restart(3600)
    assert hall.tournament.ends_at == (30 * 60 + 3600) * 1000 and hall.games


def test_a_no_show_is_paired_no_more_until_they_come_back(hall):
    hall.begin("arena 30m", 2)
    hall.wait(60)
    hall.desk.ask(2, attendance.answer_roll_call, hall.id)
    hall.wait(180)
    assert (hall.points, hall.games) == ({1: 0, 2: 2}, [])
    hall.join(1)
    hall.wait()
    assert hall.pairs == [(2, 1)]


@pytest.mark.parametrize(
    ("moves", "points"), [([2] * 6, 0), ([8], 0), ([9], 1), ([2, 9, 9, 12], 1)]
)
def test_quick_or_repeated_agreed_draws_score_nothing(hall, moves, points):
    hall.begin("arena 30m 3t", 2)
    for count in moves:
        game = hall.move(hall.game_of(1), count)
        for user_id in (1, 2):
            hall.ask_in(game, user_id, offers.offer, EventKind.DRAW)
        hall.wait()
    assert hall.points == {1: points, 2: points}
    assert len(hall.told("that draw gives no points")) == len(moves) - points


def test_after_a_cancel_its_games_go_on_but_count_for_nothing(hall, desk):
    hall.begin("arena 30m", 2)
    game = hall.move(hall.game_of(1), 2)
    desk.ask(ORGANISER, organising.cancel, None)
    hall.ask_in(game, 2, turns.resign)
    hall.wait(60)
    assert (hall.points, len(desk.games())) == ({1: 0, 2: 0}, 1)
