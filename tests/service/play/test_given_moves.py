import pytest

from bot.engine.coach.review import review
from bot.game.clock import MINUTE, TimeControl
from bot.game.events import EventKind
from bot.game.options import Options
from bot.game.typed.records import parse_record
from bot.service.coach import reviews
from bot.service.lobby import challenges, rematches
from bot.service.play import offers, turns
from bot.service.play.creation import create_game
from bot.store.play.games import Seat, Source
from tests.desk import COMPUTER

# Each side has passed over a win, and failed to block one.
SLIPS = "1a1 2a1 1a2 2a2 1a3 2a3 4d4 3c2"
POSITION = parse_record(SLIPS).positions()[-1]


def start(desk, **terms):
    seats, source = [Seat(1), Seat(2)], Source("challenge")
    return desk.run(
        lambda store: create_game(
            store, Options(**terms), seats, desk.place, source, 0, opening=POSITION.moves
        )
    )


def test_they_earn_no_time_and_a_no_show_still_aborts(desk):
    game = start(desk, control=TimeControl(MINUTE, MINUTE))
    assert game.state.clock.banks == (MINUTE, MINUTE)
    desk.wait(61)
    assert (desk.game()["status"], desk.game()["given"]) == ("aborted", 8)
    assert {event["kind"] for event in desk.game()["events"]} == {"start", "move", "timeout"}


def test_an_undo_stops_at_them(desk):
    start(desk)
    desk.play("4a4 4b1")
    for user_id in (1, 2):
        game = desk.ask(user_id, offers.offer, EventKind.UNDO)
    assert game.state.position == POSITION
    for user_id in (1, 2):
        assert "undo" in desk.refusal(desk.ask, user_id, offers.offer, EventKind.UNDO)


def test_a_review_blames_only_what_was_played(desk):
    start(desk)
    desk.play("4a4 2a4")
    lesson = desk.ask(1, reviews.lesson, 1)
    found = review(lesson.positions, lesson.loser, 1)
    assert {6, 7} <= {mark.move for mark in found.marks}
    desk.ask(1, reviews.keep, 1, found)
    assert [mark.move for mark in desk.ask(1, reviews.lesson, 1).review.marks] == [8]


def test_they_alone_are_nothing_to_review(desk):
    start(desk)
    desk.ask(1, turns.abort)
    assert "No move was made" in desk.refusal(desk.ask, 1, reviews.lesson, 1)


@pytest.mark.parametrize("best_of", [1, 2])
def test_a_rematch_or_the_next_of_a_match_starts_from_them_and_is_rated(desk, best_of):
    start(desk, best_of=best_of)
    desk.play("1a4")
    for user_id in (1, 2) if best_of == 1 else ():
        desk.ask(user_id, rematches.rematch)
    first, second = desk.games()
    assert (second["moves"], second["players"]) == (SLIPS.split(), ["2", "1"])
    assert first["rated"] and second["rated"]


def test_the_rematch_of_a_chosen_position_counts_for_nothing_either(desk):
    desk.ask(1, challenges.play_from, POSITION, COMPUTER, 1)
    desk.ask(1, turns.move, "1a4")
    game = desk.ask(1, rematches.rematch)
    assert game.state.position == POSITION and game.set_up
