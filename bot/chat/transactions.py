"""Runs a use case as one transaction, and hands it the time."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from bot.chat.alarm import RETRY, Downtime
from bot.chat.wall_clock import current_time
from bot.service.heartbeat import give_back_down_time
from bot.store.database import Database
from bot.store.delivery.posts import Post
from bot.store.errors import StoreUnavailable
from bot.store.store import Store

T = TypeVar("T")
UseCase = Callable[[Store, int], T]


class Committed(NamedTuple, Generic[T]):
    result: T
    posts: list[Post]
    """Those that the use case queued. Its caller delivers them."""


class Transactions:
    def __init__(self, database: Database, downtime: Downtime) -> None:
        self._database = database
        self._downtime = downtime
        self._watchers: list[tuple[UseCase[Any], Callable[[Any], None]]] = []

    def watch(self, query: UseCase[T], react: Callable[[T], None]) -> None:
        """Asks `query` at the end of every write, and hands on its answer after the commit."""
        self._watchers.append((query, react))

    async def read(self, use_case: UseCase[T]) -> T:
        now = current_time()
        return await self._database.read(lambda store: use_case(store, now))

    async def write(self, use_case: UseCase[T], durable: bool = True) -> Committed[T]:
        """Commits the use case. If the bot has been down, the clocks first get that time back."""
        now = current_time()
        self._downtime.notice_sleep(now)
        was_down = self._downtime.ongoing

        def transaction(store: Store) -> tuple[Committed[T], list[Any]]:
            if was_down:
                give_back_down_time(store, now)
            committed = Committed(use_case(store, now), store.posts.added)
            return committed, [query(store, now) for query, _ in self._watchers]

        try:
            committed, answers = await self._database.write(transaction, durable)
        except StoreUnavailable:
            self._downtime.begin(now + RETRY)
            raise
        for (_, react), answer in zip(self._watchers, answers, strict=True):
            react(answer)
        return committed

    async def write_as_is(self, use_case: Callable[[Store], T]) -> T:
        """Writes without giving down time back or asking the watchers: for what touches no game."""
        return await self._database.write(use_case)
