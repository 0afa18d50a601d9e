"""Everything stored, as one transaction sees it."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.store.delivery.displays import Displays
from bot.store.delivery.messages import Messages
from bot.store.delivery.posts import Posts
from bot.store.guilds import Guilds
from bot.store.lobby.blocks import Blocks
from bot.store.lobby.challenges import Challenges
from bot.store.lobby.pool import Pool
from bot.store.meta import Meta
from bot.store.people.erasure import Erasure
from bot.store.people.users import People
from bot.store.play.games import Games
from bot.store.play.offers import Offers
from bot.store.play.running import Running
from bot.store.standings.ratings import Ratings
from bot.store.standings.totals import Totals
from bot.store.table import Known, Tables

Signal = TypeVar("Signal")
Part = TypeVar("Part", bound=Tables)


@dataclass(frozen=True)
class Listener(Generic[Signal]):
    """Runs inside the transaction that publishes a signal of this type."""

    signal: type[Signal]
    hear: Callable[[Store, Signal], None]


class Store:
    def __init__(
        self, connection: sqlite3.Connection, listeners: Sequence[Listener[Any]] = ()
    ) -> None:
        self._connection = connection
        self._listeners = listeners
        known: Known = {}
        self._known = known
        self.blocks = Blocks(connection, known)
        self.challenges = Challenges(connection, known)
        self.displays = Displays(connection, known)
        self.messages = Messages(connection, known)
        self.erasure = Erasure(connection, known)
        self.games = Games(connection, known)
        self.guilds = Guilds(connection, known)
        self.meta = Meta(connection, known)
        self.offers = Offers(connection, known)
        self.people = People(connection, known)
        self.pool = Pool(connection, known)
        self.posts = Posts(connection)
        self.ratings = Ratings(connection, known)
        self.running = Running(connection, known)
        self.totals = Totals(connection, known)

    def tables(self, part: type[Part]) -> Part:
        """A part that is no attribute here, such as a feature's own tables."""
        return part(self._connection, self._known)

    def publish(self, signal: object) -> None:
        """Runs the listeners to this type of signal, now and in this transaction."""
        for listener in self._listeners:
            if isinstance(signal, listener.signal):
                listener.hear(self, signal)
