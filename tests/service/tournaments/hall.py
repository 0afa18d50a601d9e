"""A tournament at the desk. Entrants join in order, so a user's id is also their number."""

from itertools import count

from bot.game.clock import SECOND
from bot.game.notation import cell_name
from bot.service.heartbeat import give_back_down_time
from bot.service.play import turns
from bot.service.play.games import load
from bot.service.tournaments import attendance, entering, errands, organising
from bot.store.tournaments.fixtures import Fixtures, FixtureStep

ORGANISER = 1000


class Hall:
    def __init__(self, desk):
        self.desk = desk
        self.id = None
        self.opens_threads = True
        self.gone = set()
        """Who has left the server. None: Discord does not say."""
        self._thread_ids = count(100)

    def open(self, text, size=0):
        self.id = self.desk.ask(ORGANISER, organising.create, text, True).tournament.id
        for user_id in range(1, size + 1):
            self.join(user_id)

    def begin(self, text, size):
        self.open(text, size)
        self.desk.ask(ORGANISER, organising.start, None)
        self.wait()

    def join(self, user_id):
        self.desk.ask(user_id, entering.join, None)

    def wait(self, seconds=0):
        """As at the desk, with Discord's threads and its word on members at either end."""
        for span in (0, seconds, 0):
            self.desk.wait(span)
            if self.gone is not None and self.id:
                self.desk.run(self._check_members)
                self.desk.wait(0)
            if self.opens_threads:
                self.desk.run(self._open_threads)
                self.desk.wait(0)

    def restart(self, down_for):
        self.desk.now += down_for * SECOND
        self.desk.run(lambda store: give_back_down_time(store, self.desk.now))
        self.wait()

    @property
    def table(self):
        return self.desk.ask(ORGANISER, organising.look, self.id)

    @property
    def tournament(self):
        return self.table.tournament

    @property
    def points(self):
        return {row.entrant.number: row.tally.points for row in self.table.rows}

    @property
    def presence(self):
        return {row.entrant.number: row.entrant.presence for row in self.table.rows}

    @property
    def results(self):
        return self.desk.run(lambda store: store.tables(Fixtures).results(self.id))

    @property
    def games(self):
        """Those being played."""

        def playing(store):
            fixtures = store.tables(Fixtures).unfinished(self.id)
            return [
                load(store, each.game_id) for each in fixtures if each.step is FixtureStep.PLAYING
            ]

        return self.desk.run(playing)

    @property
    def pairs(self):
        return [tuple(game.people.values()) for game in self.games]

    def game_of(self, user_id):
        (game,) = [each for each in self.games if each.seat_of(user_id) is not None]
        return game

    def ask_in(self, game, user_id, use_case, *arguments):
        home, self.desk.place = self.desk.place, game.place_of(user_id)
        try:
            return self.desk.ask(user_id, use_case, *arguments)
        finally:
            self.desk.place = home

    def move(self, game, times=1):
        for _ in range(times):
            cell = cell_name(game.options.variant, game.state.position.legal_moves()[0])
            game = self.ask_in(game, game.people[game.state.turn], turns.move, cell)
        return game

    def lose(self, user_id):
        game = self.move(self.game_of(user_id), 2)
        self.ask_in(game, user_id, turns.resign)
        self.wait()

    def play_out(self):
        """The lower number wins every game."""
        while pairs := self.pairs:
            self.lose(max(pairs[0]))

    def told(self, words):
        return [reply for _, reply in self.desk.told if words in reply.text]

    def _check_members(self, store):
        attendance.checked(self.id, self.gone, store, self.desk.now)

    def _open_threads(self, store):
        wanted = errands.threads_wanted(self.id, store, self.desk.now)
        opened = {each.fixture_id: next(self._thread_ids) for each in wanted}
        errands.note_threads(opened, store, self.desk.now)
