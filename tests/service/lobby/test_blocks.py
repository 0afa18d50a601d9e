import pytest

from bot.service.lobby import blocks, rematches
from bot.service.people import privacy
from tests.desk import COMPUTER, person


def block(desk, user_id, other):
    return desk.ask(user_id, blocks.block, person(other))


@pytest.mark.parametrize(("blocker", "blocked"), [(1, 2), (2, 1)])
def test_a_block_stops_every_way_into_a_game_and_does_not_say_whose_it_is(desk, blocker, blocked):
    desk.beat(1, 2)
    made = block(desk, blocker, blocked)
    refusal = "I cannot start a game between you and **player2**."
    assert desk.refusal(desk.challenge, 1, [2]) == refusal
    assert desk.refusal(desk.ask, 1, rematches.rematch) == refusal
    desk.challenge(3, [], "3p")
    desk.accept(2)
    assert desk.refusal(desk.accept, 1) == refusal
    desk.ask(blocker, blocks.unblock, made.id)
    desk.accept(1)
    assert desk.game()["status"] == "playing"


def test_a_block_declines_that_persons_challenge(desk):
    desk.challenge(1, [2])
    desk.challenge(3, [2])
    block(desk, 2, 1)
    desk.wait(5)
    desk.accept(2)
    assert sorted(desk.game()["players"]) == ["2", "3"]


def test_the_blocked_cannot_lift_it_even_by_being_forgotten(desk):
    made = block(desk, 2, 1)
    desk.refusal(desk.ask, 1, blocks.unblock, made.id)
    desk.ask(1, privacy.forget)
    desk.refusal(desk.challenge, 1, [2])
    assert [each.name for each in desk.ask(2, blocks.blocked)] == [""]
    desk.ask(2, privacy.forget)
    desk.challenge(1, [2])


def test_limits(desk, monkeypatch):
    for nobody in (1, COMPUTER):
        assert "only another person" in desk.refusal(block, desk, 1, nobody)
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 2)
    for other in (2, 3, 3):
        block(desk, 1, other)
    assert "up to 2 people" in desk.refusal(block, desk, 1, 4)
    assert len(desk.ask(1, blocks.blocked)) == 2
