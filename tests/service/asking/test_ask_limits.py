import pytest

from bot.game.events import EventKind
from bot.service.lobby import answers, rematches
from bot.service.play import offers, turns
from bot.store.play.games import Place


def ask(desk, what):
    if what == "challenge":
        return desk.challenge(1, [2])
    if what == "rematch":
        return desk.ask(1, rematches.rematch)
    return desk.ask(1, offers.offer, EventKind(what))


@pytest.mark.parametrize("what", ["challenge", "rematch", "draw", "undo"])
@pytest.mark.parametrize("fate", ["declined", "cancelled"])
def test_a_fourth_in_an_hour_must_wait(desk, what, fate):
    desk.start([1, 2])
    desk.play("1a1 1a2")
    if what in ("challenge", "rematch"):
        desk.ask(2, turns.resign)
    for _ in range(3):
        ask(desk, what)
        desk.wait(60)
        desk.ask(2, answers.decline, None) if fate == "declined" else desk.ask(1, answers.cancel)
    assert "You can ask again <t:3600:R>" in desk.refusal(ask, desk, what)
    desk.wait(3600 - 181)
    desk.refusal(ask, desk, what)
    desk.wait(1)
    ask(desk, what)


def test_ignored_challenges_count_in_every_channel_and_server(desk):
    for number in range(3):
        desk.place = Place(number + 1, number + 10)
        desk.challenge(1, [2])
    assert "**player2** did not accept" in desk.refusal(desk.challenge, 1, [3, 2])
    desk.challenge(1, [3])
    desk.challenge(2, [1])


def test_an_accepted_one_resets_the_count(desk):
    for _ in range(3):
        for _ in range(3):
            desk.challenge(1, [2])
        desk.accept(2)
        desk.ask(1, turns.abort)
    assert len(desk.games()) == 3


def test_nothing_is_kept_for_more_than_an_hour(desk):
    desk.challenge(1, [2])
    desk.ask(1, answers.cancel)
    desk.wait(3601)
    for table in ("unaccepted", "withdrawn_terms"):
        assert desk.connection.execute(f"SELECT * FROM {table}").fetchall() == []


def test_taking_an_open_challenge_and_leaving_it_pings_its_maker_three_times(desk):
    desk.challenge(1, options="5+3")
    desk.wait(400)
    for _ in range(6):
        desk.challenge(2, options="5+3")
        desk.wait(1)
        desk.ask(2, answers.cancel)
        desk.wait(10)
    assert [reply.pings for _, reply in desk.told if reply.pings] == [{1}] * 3
    assert "did not accept" in desk.refusal(desk.accept, 2)
