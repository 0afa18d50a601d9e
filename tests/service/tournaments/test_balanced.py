"""Balanced openings, after which either seat may be the first to move."""

import pytest

from bot.game.events import EventKind
from bot.game.notation import cell_name
from bot.game.variants import QUBIC
from bot.service.play import offers, turns
from bot.service.tournaments import attendance, editing
from tests.service.tournaments.hall import ORGANISER


def test_a_swiss_pairing_plays_its_opening_from_both_sides(hall, first_seat):
    hall.begin("swiss 1 round balanced", 4)
    first, elsewhere = hall.games
    loser = first.people[0]
    hall.lose(loser)
    second = hall.game_of(loser)
    assert second.opening == first.opening != elsewhere.opening
    assert second.people[first_seat] != first.people[first_seat]
    hall.play_out()
    assert hall.tournament.stage == "finished"


@pytest.mark.parametrize("comes", [True, False])
def test_the_roll_call_asks_whoever_moves_second(hall, desk, first_seat, comes):
    hall.begin("arena 30m balanced", 2)
    (game,) = hall.games
    first, second = game.people[first_seat], game.people[1 - first_seat]
    hall.wait(60)
    assert [reply.pings for reply in hall.told("Tap the button")] == [{second}]
    assert "not waiting" in desk.refusal(desk.ask, first, attendance.answer_roll_call, hall.id)
    if comes:
        desk.ask(second, attendance.answer_roll_call, hall.id)
    hall.wait(60)
    assert hall.points == {first: 0, second: 2 * comes}


def test_a_player_who_left_the_server_before_moving_forfeits(hall, first_seat):
    hall.begin("swiss 1 round 2days balanced", 2)
    hall.gone = {2}
    hall.wait(120)
    assert hall.points == {1: 4, 2: 0}


def test_given_counters_do_not_make_a_quick_draw_count(hall, first_seat):
    hall.begin("arena 30m balanced", 2)
    game = hall.games[0]
    while len(game.state.position.moves) < 22:
        position = game.state.position
        quiet = next(cell for cell in position.legal_moves() if not position.play(cell).threes())
        game = hall.ask_in(game, game.people[position.turn], turns.move, cell_name(QUBIC, quiet))
    for user_id in (1, 2):
        hall.ask_in(game, user_id, offers.offer, EventKind.DRAW)
    assert hall.desk.games()[0]["ending"] == "agreed" and hall.points == {1: 0, 2: 0}


def test_only_qubic_is_balanced_and_nothing_has_odds(hall, desk):
    assert "only for Qubic" in desk.refusal(hall.open, "swiss 3t balanced")
    assert "no odds" in desk.refusal(hall.open, "swiss odds")
    hall.open("swiss")
    for words, kind in [("balanced", "balanced"), ("empty", "empty")] * 2:
        desk.ask(ORGANISER, editing.edit, hall.id, words)
        assert hall.tournament.options.opening == kind
    desk.ask(ORGANISER, editing.edit, hall.id, "a balanced opening")
    desk.ask(ORGANISER, editing.edit, hall.id, "scorefour")
    assert hall.tournament.options.opening == "empty"
