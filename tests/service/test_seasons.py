import pytest

from bot.game.events import EventKind
from bot.game.typed.months import parse_month
from bot.service import seasons
from bot.service.people import privacy
from bot.service.play import offers
from bot.service.standings import leaderboards
from bot.ui.seasons import table_reply

A, B, C, D = range(1, 5)


def table(desk):
    return desk.ask(A, seasons.table, parse_month("month"), 1)


def points(desk):
    return {row.placing.user_id: row.placing.points for row in table(desk).rows}


def beat(desk, *pairs):
    for winner, loser in pairs:
        desk.now += 1000
        desk.beat(winner, loser)


def remove(desk, user_id):
    desk.ask(A, leaderboards.remove_from_leaderboard, user_id)


def forget(desk, user_id):
    desk.ask(user_id, privacy.forget)


def test_many_wins_over_a_second_account_are_worth_less_than_one_over_a_member(desk):
    beat(desk, *[(1, 2)] * 3, (3, 4), (5, 4))
    assert (points(desk)[1], points(desk)[3]) == (5, 10)


@pytest.mark.parametrize("erase", [remove, forget])
def test_the_others_keep_their_points(desk, erase):
    beat(desk, *[(A, B)] * 3, (B, A), (C, A), (B, C), (C, B))
    desk.start([C, A])
    desk.play("1a1 1a2", [C, A])
    for user_id in (A, C):
        desk.ask(user_id, offers.offer, EventKind.DRAW)
    assert points(desk) == {C: 13, A: 10, B: 8}
    erase(desk, B)
    assert points(desk) == {C: 13, A: 10}
    erase(desk, A)
    assert points(desk) == {C: 13}


def test_the_game_that_an_erasure_resigns_counts_for_its_winner(desk):
    desk.start([A, B])
    desk.play("1a1 1a2")
    forget(desk, B)
    assert points(desk) == {A: 5}


@pytest.mark.parametrize("erase", [remove, forget])
def test_an_erased_account_is_no_new_opponent(desk, erase):
    for _ in range(3):
        beat(desk, (A, B))
        erase(desk, B)
    assert points(desk) == {A: 5}
    beat(desk, (C, B))
    assert points(desk) == {A: 10, C: 10, B: 0}


@pytest.mark.parametrize(
    ("games", "reason"),
    [
        ([(A, B), (C, D)], "the earlier last game"),
        ([(C, D), (A, B), (A, 5), (6, D)], "more opponents"),
    ],
)
def test_the_table_names_the_tie_break(desk, games, reason):
    beat(desk, *games)
    assert f"on a tie-break: {reason}" in table_reply(table(desk)).text
