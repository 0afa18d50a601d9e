"""Work whose cost must not grow faster than what is stored. benchmarks/growth.py times it too.

Each function fills a desk's database to a size, and returns the use case to measure.
"""

from dataclasses import replace

from bot.config import Limits
from bot.game.options import Options
from bot.game.typed.options import parse_options
from bot.game.variants import QUBIC
from bot.service.delivery import places
from bot.service.delivery.news import game_news
from bot.service.lobby import challenges, rematches, waiting
from bot.service.play.creation import create_game
from bot.service.play.games import Game, load
from bot.service.request import Request
from bot.service.standings.ratings import mu_of
from bot.store.lobby.challenges import ChallengeState
from bot.store.play.games import WORLD, Place, Seat, Source
from bot.store.standings.ratings import Ladder, Rating
from tests.desk import person


def _series(desk, length):
    """Returns the id of its last game, in which nobody has moved."""
    desk.beat(1, 2)

    def add_finished(store):
        first = load(store, 1)
        row = first.row
        for _ in range(length - 1):
            seats = row.seats[::-1]
            game_id = store.games.add(row.place, row.options, seats, Source("rematch"), 0, row)
            store.games.append(game_id, 0, first.events)
            store.games.finish(game_id, first.state.outcome, None, 0)
            row = store.games.get(game_id)

    desk.run(add_finished)
    desk.ask(1, rematches.rematch)
    return desk.ask(2, rematches.rematch).id


def first_board(desk, length):
    game_id = _series(desk, length)
    return lambda store: game_news(store, load(store, game_id), 0, None)


def later_board(desk, length):
    game_id = _series(desk, length)
    desk.play("1a1 1a2", [seat.user_id for seat in desk.run(lambda s: load(s, game_id)).seats])
    return lambda store: game_news(store, load(store, game_id), 0, None)


def start_up(desk, games):
    """Each runs in a server of its own, with its board still unsent. A tenth of those are gone."""
    servers = range(1, games + 1)

    def add_running(store):
        for number in servers:
            seats = Seat(2 * number), Seat(2 * number + 1)
            create_game(store, Options(QUBIC), seats, Place(number, number), Source("challenge"), 0)

    desk.run(add_running)
    present = {number: places.Server("en", {number}) for number in servers if number % 10}
    return lambda store: places.catch_up(store, present, lambda place, known: known, 0)


def _pairing(desk, size, terms):
    """All wait on the newcomer's terms, which is the most that pairing could have to read."""
    first = desk.challenge(1, [], terms)

    def add_waiting(store):
        for user_id in range(2, size + 1):
            rating = Rating(user_id, mu_of(1000 + user_id * 7 % 1000), 1)
            store.ratings.save(Ladder(WORLD, "qubic"), 0, rating, rating)
            own, free = first.invitations
            seats = own._replace(user_id=user_id), free
            place = first.place._replace(channel_id=user_id)
            made = replace(first, state=ChallengeState.DRAFT, place=place, invitations=seats)
            waiting.stand(store, made, None)

    def pair(store):
        request = Request(person(size + 1), Place(first.place.guild_id, size + 1), 0, Limits())
        assert isinstance(challenges.challenge(store, request, [], parse_options(terms)), Game)

    desk.run(add_waiting)
    return pair


def pairing_in_a_server(desk, size):
    return _pairing(desk, size, "")


def pairing_in_the_world(desk, size):
    return _pairing(desk.at(0, 1), size, "world")
