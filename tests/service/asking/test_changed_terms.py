import pytest

from bot.game.events import EventKind
from bot.service.lobby import answers
from bot.service.play import offers, turns

DRAW, UNDO = EventKind.DRAW, EventKind.UNDO


def swap_undo_for_draw(desk):
    desk.start([1, 2])
    desk.play("1a1 1a2 1a3")
    desk.ask(1, offers.offer, UNDO)
    desk.wait(20)
    desk.ask(1, answers.cancel)
    desk.ask(1, offers.offer, DRAW)


def test_accept_asks_again_after_a_swap(desk):
    swap_undo_for_draw(desk)
    desk.wait(4)
    assert "**player1** now offers a **draw**" in desk.refusal(desk.accept, 2)
    assert desk.game()["status"] == "playing"
    desk.wait(1)
    desk.accept(2)
    assert desk.game()["ending"] == "agreed"


def test_a_button_that_has_only_just_appeared_asks_again(desk):
    swap_undo_for_draw(desk)
    assert "has been answered" in desk.refusal(desk.ask, 2, answers.accept_offer, 1, 1)
    assert "just changed" in desk.refusal(desk.ask, 2, answers.accept_offer, 1, 2)
    desk.wait(2)
    desk.ask(2, answers.accept_offer, 1, 2)
    assert desk.game()["ending"] == "agreed"


def test_who_types_draw_means_a_draw(desk):
    swap_undo_for_draw(desk)
    desk.ask(2, offers.offer, DRAW)
    assert desk.game()["ending"] == "agreed"


def test_an_undo_of_other_moves_is_other_terms(desk):
    desk.start([1, 2])
    desk.play("1a1 1a2")
    desk.ask(1, offers.offer, UNDO)
    desk.play("1a3")
    desk.ask(1, offers.offer, UNDO)
    assert "now asks for an **undo**" in desk.refusal(desk.ask, 2, offers.offer, UNDO)


def test_who_declined_knows_that_those_terms_are_gone(desk):
    desk.start([1, 2])
    desk.play("1a1 1a2 1a3")
    desk.ask(1, offers.offer, UNDO)
    desk.ask(2, answers.decline, None)
    desk.ask(1, offers.offer, DRAW)
    desk.accept(2)
    assert desk.game()["ending"] == "agreed"


@pytest.mark.parametrize(
    ("first", "cancels", "second"),
    [([2], True, [2]), ([2], False, [2]), ([], False, []), ([], True, [2]), ([], False, [2])],
)
def test_a_challenge_with_other_terms_asks_again(desk, first, cancels, second):
    desk.challenge(1, first, "casual")
    desk.wait(20)
    if cancels:
        desk.ask(1, answers.cancel)
    desk.challenge(1, second, "30s")
    assert "The challenge from **player1**" in desk.refusal(desk.accept, 2)
    desk.wait(5)
    desk.accept(2)
    assert desk.game()["rated"]


def test_another_challenger_is_other_terms(desk):
    desk.challenge(1)
    desk.ask(1, answers.cancel)
    desk.challenge(3)
    assert "The challenge from **player3**" in desk.refusal(desk.accept, 2)


def test_the_same_terms_again_need_no_second_look(desk):
    desk.challenge(1, [2], "3t")
    desk.challenge(1, [2], "3t")
    desk.accept(2)
    assert desk.game()["status"] == "playing"


@pytest.mark.parametrize("moves", ["", "1a1"])
def test_a_draw_before_everyone_has_moved_is_an_abort(desk, moves):
    desk.start([1, 2])
    desk.play(moves)
    desk.ask(1, offers.offer, DRAW)
    desk.wait(1)
    assert "aborts the game" in desk.told[-1][1].text
    desk.accept(2)
    assert (desk.game()["status"], desk.game()["ranks"]) == ("aborted", None)
    desk.wait(1)
    assert not any("aborted the game" in reply.text for _, reply in desk.told)
    assert desk.connection.execute("SELECT count(*) FROM ratings").fetchone() == (0,)


def test_an_offer_to_abort_does_not_turn_into_a_rated_draw(desk):
    desk.start([1, 2])
    desk.play("1a1")
    desk.ask(2, offers.offer, DRAW)
    desk.ask(2, turns.move, "1a2")
    assert "no offer" in desk.refusal(desk.accept, 1).lower()
    desk.ask(2, offers.offer, DRAW)
    assert "just changed" in desk.refusal(desk.ask, 1, offers.offer, DRAW)
