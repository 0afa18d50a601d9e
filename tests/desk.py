"""The use cases without a bot, for testing rules. Players are numbers, and time is `now`."""

import pytest

from bot.config import Limits
from bot.game.clock import SECOND
from bot.game.errors import Refusal
from bot.game.typed.options import parse_options
from bot.service.delivery import posting
from bot.service.delivery.posting import Sent
from bot.service.due import Agenda
from bot.service.lobby import answers, challenges
from bot.service.people.export import all_games
from bot.service.play import turns
from bot.service.request import Person, Request
from bot.store.database import transact
from bot.store.delivery.posts import Lane, Manner
from bot.store.play.games import Place
from bot.ui.refusals import explain
from tests.registered import REGISTERED

COMPUTER = Person(999, "qubic", is_bot=True, is_computer=True)


def person(who):
    return who if isinstance(who, Person) else Person(who, f"player{who}")


class Desk:
    def __init__(self, connection):
        self.connection = connection
        self.place = Place(1, 2)
        self.limits = Limits()
        self.now = 0
        self.told = []
        """Each post that `wait` has delivered, with its reply."""

    def run(self, use_case):
        return transact(self.connection, use_case, listeners=REGISTERED.listeners)

    def ask(self, user_id, use_case, *arguments):
        request = Request(person(user_id), self.place, self.now, self.limits)
        return self.run(lambda store: use_case(store, request, *arguments))

    def at(self, *place):
        """As in `desk.at(1, 3).challenge(2)`. It stays there."""
        self.place = Place(*place)
        return self

    def refusal(self, action, *arguments):
        """What the player is told, as in `desk.refusal(desk.accept, 2)`."""
        with pytest.raises(Refusal) as refused:
            action(*arguments)
        return explain(refused.value, wordings=REGISTERED.wordings)

    def challenge(self, user_id, invited=(), options=""):
        people = [person(each) for each in invited]
        return self.ask(user_id, challenges.challenge, people, parse_options(options))

    def accept(self, user_id, maker=None):
        return self.ask(user_id, answers.accept, maker and person(maker))

    def start(self, user_ids, options=""):
        first, *others = user_ids
        self.challenge(first, others, f"first {options}")
        return [self.accept(user_id) for user_id in others][-1]

    def play(self, moves, user_ids=(1, 2)):
        for number, cell in enumerate(moves.split()):
            self.ask(user_ids[number % len(user_ids)], turns.move, cell)

    def beat(self, winner, loser):
        self.start([winner, loser])
        self.play("1a1 1a2", [winner, loser])
        self.ask(loser, turns.resign)

    def games(self):
        """As `qubic-bot export` prints them."""
        return self.run(lambda store: list(all_games(store)))

    def game(self):
        return self.games()[-1]

    def wait(self, seconds):
        """All posts count as seen, which starts the clocks, and all that comes due is done."""
        end = self.now + seconds * SECOND
        while (due := self.run(self._attend)) <= end:
            self.now = max(due, self.now + 1)
        self.now = end

    def _attend(self, store):
        agenda = Agenda(REGISTERED.due)
        agenda.run(store, self.now)
        self._deliver(store)
        agenda.read(store)
        due = agenda.take_earliest(self.now)
        return float("inf") if due is None else due

    def _deliver(self, store):
        topics = {topic.name: topic for topic in REGISTERED.topics}
        errands = {errand.topic for errand, _ in REGISTERED.errands}
        next_lane = "SELECT channel_id, subject FROM posts ORDER BY id"
        while lane := self.connection.execute(next_lane).fetchone():
            post, sent = store.posts.first_in(Lane(*lane)), None
            old, topic = store.messages.get(post.lane), topics.get(post.topic)
            silent = post.manner is Manner.REMOVE or post.topic in errands
            news = None if silent else topic.read(store, post, self.now)
            if news is not None:
                self.told.append((post, topic.word(news)))
                sent = Sent(len(self.told), notified=True)
            posting.posted(store, post, old, sent, self.now)
            if sent and topic.shown:
                topic.shown(store, post, news, True, self.now)
