"""Everything stored, as one transaction sees it."""

import sqlite3

from bot.store.challenges import Challenges
from bot.store.coaching import Coaching
from bot.store.erasure import Erasure
from bot.store.games import Games
from bot.store.guilds import Guilds
from bot.store.meta import Meta
from bot.store.offers import Offers
from bot.store.people import People
from bot.store.posts import Posts
from bot.store.puzzles import Puzzles
from bot.store.ratings import Ratings
from bot.store.running import Running
from bot.store.totals import Totals


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.challenges = Challenges(connection)
        self.coaching = Coaching(connection)
        self.erasure = Erasure(connection)
        self.games = Games(connection)
        self.guilds = Guilds(connection)
        self.meta = Meta(connection)
        self.offers = Offers(connection)
        self.people = People(connection)
        self.posts = Posts(connection)
        self.puzzles = Puzzles(connection)
        self.ratings = Ratings(connection)
        self.running = Running(connection)
        self.totals = Totals(connection)
