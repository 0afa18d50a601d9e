import pytest

from bot.game.events import EventKind
from bot.service.play import offers, turns
from bot.ui.language import Reader, reading
from tests.desk import COMPUTER


def test_seats_are_drawn_by_lot(desk, monkeypatch):
    monkeypatch.setattr("random.sample", lambda items, count: list(items)[::-1])
    desk.challenge(1)
    desk.accept(2)
    assert desk.game()["players"] == ["2", "1"]


def test_only_the_invited_may_accept(desk):
    desk.challenge(1, [2])
    assert "for somebody else" in desk.refusal(desk.accept, 3)
    assert "your own challenge" in desk.refusal(desk.accept, 1)
    assert desk.games() == []


def test_neither_a_challenge_nor_a_game_blocks_another(desk):
    desk.challenge(1, [2])
    desk.challenge(1, [COMPUTER], "first")
    desk.start([2, 3])
    desk.accept(2)
    assert [game["status"] for game in desk.games()] == ["playing"] * 3


@pytest.mark.parametrize(
    ("invited", "clock", "minutes"),
    [
        ([], "5+3", 15),
        ([], "2h", 120),
        ([], "1day", 7 * 1440),
        ([], "3days", 7 * 1440),
        ([2], "30s", 15),
        ([2], "7days", 1440),
    ],
)
def test_how_long_a_challenge_stands(desk, invited, clock, minutes):
    assert desk.challenge(1, invited, clock).expires_at == minutes * 60_000


def test_aborting_again_and_again_brings_a_wait(desk):
    for _ in range(5):
        desk.start([1, 2])
        desk.ask(1, turns.abort)
        assert desk.game()["status"] == "aborted"
    assert "aborted several" in desk.refusal(desk.challenge, 1)
    desk.challenge(2)
    assert "aborted several" in desk.refusal(desk.accept, 1)
    desk.wait(601)
    desk.accept(1)
    assert desk.game()["status"] == "playing"


def test_a_friend_who_installs_nothing_is_told_of_no_command(desk):
    with reading(Reader(prefix="/", taps_only=True)):
        desk.challenge(1, [], "first")
        desk.wait(1)
        desk.accept(2)
        desk.ask(1, offers.offer, EventKind.DRAW)
        desk.wait(1)
    assert {"challenge", "game", "offer"} <= {post.topic for post, _ in desk.told}
    assert not any("`/" in reply.text for _, reply in desk.told)
