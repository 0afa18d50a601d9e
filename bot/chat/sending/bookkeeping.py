"""Writes that need not wait for the disk. Those that come during one share the next."""

import asyncio

from bot.chat.background import Background
from bot.chat.transactions import Transactions, UseCase
from bot.store.delivery.posts import Post
from bot.store.store import Store

_Entry = tuple[UseCase[None], asyncio.Future[list[Post]]]


class Bookkeeping:
    def __init__(self, transactions: Transactions, background: Background) -> None:
        self._transactions = transactions
        self._background = background
        self._entries: list[_Entry] = []
        """Those being written, and then those that wait."""

    async def write(self, use_case: UseCase[None]) -> list[Post]:
        """Commits the use case, and returns the posts that it queued. A power cut may undo it."""
        committed: asyncio.Future[list[Post]] = asyncio.get_running_loop().create_future()
        self._entries.append((use_case, committed))
        if len(self._entries) == 1:
            self._background.spawn(self._write_all())
        return await asyncio.shield(committed)

    async def _write_all(self) -> None:
        while batch := self._entries.copy():
            await self._commit(batch)
            del self._entries[: len(batch)]

    async def _commit(self, batch: list[_Entry]) -> None:
        def together(store: Store, now: int) -> list[list[Post]]:
            queued = []
            for use_case, _ in batch:
                before = len(store.posts.added)
                use_case(store, now)
                queued.append(store.posts.added[before:])
            return queued

        try:
            queued, _ = await self._transactions.write(together, durable=False)
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
                return
            for entry in batch:  # So that only the one at fault fails.
                await self._commit([entry])
        else:
            for (_, committed), posts in zip(batch, queued, strict=True):
                committed.set_result(posts)
