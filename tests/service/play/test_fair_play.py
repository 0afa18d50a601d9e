import pytest

from bot.game.events import EventKind
from bot.game.typed.records import parse_record
from bot.service.lobby import challenges
from bot.service.play import offers, turns
from bot.service.play.fair_play import game_helped_by
from bot.service.play.games import load
from tests.desk import COMPUTER

MIDDLE = "1a1 1c2 1b1 1d3 1d2 1a3"


def position_of(text):
    return parse_record(text).positions()[-1]


def helped(desk, text, user_ids=(1,)):
    return desk.run(lambda store: game_helped_by(store, user_ids, [position_of(text)]))


@pytest.fixture
def rated(desk):
    desk.start([1, 2])
    desk.play(MIDDLE)
    return desk


@pytest.mark.parametrize(
    "text",
    [
        MIDDLE,
        "4a1 4c2 4b1 4d3 4d2 4a3",
        "1a1 1c2 1d2 1d3 1b1",
        f"{MIDDLE} 3a2 4b4 2c1 3d4",
        "1c2 1a1 1d3 1b1 1a3 1d2 4b3",
        "3p 1a1 1c2 4b3 1b1 1d3 3a2 1d2 1a3",
        f"scorefour {MIDDLE}",
    ],
    ids=["same", "mirrored", "one fewer", "four more", "other side", "three players", "gravity"],
)
def test_no_disguise_gets_help(rated, text):
    assert helped(rated, text) == helped(rated, text, {3, 4, 2}) == 1
    assert helped(rated, text, [3]) is None


@pytest.mark.parametrize(
    "text", ["", "1a1 1c2 1b1 1d3", f"{MIDDLE} 3a2 4b4 2c1 3d4 4a2", "1a1 1c2 1b1 1d3 1d2 3b4"]
)
def test_other_positions_do(rated, text):
    assert helped(rated, text) is None


def test_the_first_four_moves_and_casual_games_are_not_guarded(desk):
    desk.start([1, 2])
    desk.play("1a1 1c2 1b1 1d3")
    desk.at(1, 3).start([1, 2], "casual")
    desk.play(MIDDLE)
    assert helped(desk, "1a1 1c2 1b1 1d3") is helped(desk, MIDDLE) is None


def awaited(desk):
    return desk.run(lambda store: store.running.waiting_for_computer())


def computer_moved(desk):
    def move(store):
        position = load(store, 2).state.position
        turns.computer_moves(store, 2, position, 63, (), desk.now)
        return load(store, 2).state.position != position

    return desk.run(move)


@pytest.fixture
def held(rated):
    rated.at(0, 9).ask(1, challenges.play_from, position_of(MIDDLE), COMPUTER, 6)
    rated.ask(1, turns.move, "3a2")
    assert not computer_moved(rated) and awaited(rated) == []
    rated.wait(1)
    return rated.at(1, 2)


def test_the_computer_says_once_why_it_waits_and_goes_on_when_the_games_part(held):
    def told():
        return sum("too similar to game 1" in reply.text for _, reply in held.told)

    held.ask(1, turns.move, "3a2")
    assert awaited(held) == [2] and not computer_moved(held) and awaited(held) == []
    held.wait(1)
    assert told() == 1
    held.play("2c1 4b4", (2, 1))
    assert awaited(held) == [2] and computer_moved(held)


def test_it_goes_on_when_the_other_game_ends(held):
    held.ask(2, turns.resign)
    assert awaited(held) == [2] and computer_moved(held)


def test_it_goes_on_when_the_other_game_is_erased_with_its_server(held):
    held.run(lambda store: store.erasure.erase_guild(1, 10))
    assert awaited(held) == [2] and computer_moved(held)


def test_it_goes_on_when_an_undo_makes_the_other_game_unrated(held):
    held.ask(2, offers.offer, EventKind.UNDO)
    held.accept(1)
    assert awaited(held) == [2] and computer_moved(held)


def test_an_undo_of_its_own_game_gets_round_nothing(held):
    held.at(0, 9).ask(1, offers.offer, EventKind.UNDO)
    held.ask(1, turns.move, "4b4")
    assert awaited(held) == [2] and not computer_moved(held)
