from bot.service.request import Request
from bot.service.situation import situation
from bot.store.play.games import Place
from bot.ui.examples import example
from bot.ui.refusals import workable
from tests.desk import person


def test_a_guests_chat_has_somebody_to_challenge_and_a_direct_message_has_not(desk):
    def advised(as_guest):
        request = Request(person(1), Place(0, 5), 0, desk.limits, as_guest)
        return workable(example("challenge"), desk.run(lambda store: situation(store, request)))

    assert advised(as_guest=True) == example("challenge")
    assert advised(as_guest=False) == example("play")
