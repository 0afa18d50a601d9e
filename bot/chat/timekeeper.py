"""Every write passes through here, and one loop sleeps until the next stored deadline."""

from __future__ import annotations

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import discord
from discord.ext import tasks

from bot.game.clock import DAY, SECOND
from bot.service import due
from bot.store.errors import StoreUnavailable
from bot.store.posts import Post
from bot.store.store import Store

if TYPE_CHECKING:
    from bot.chat.client import QubicBot

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY = 5 * SECOND
# Waking later than this means that the machine was asleep, or its clock has jumped.
OVERSLEPT = 10 * SECOND


def current_time() -> int:
    return int(discord.utils.utcnow().timestamp() * SECOND)


class Timekeeper:
    def __init__(self, bot: QubicBot) -> None:
        self._bot = bot
        self._erase_after = bot.config.erase_after_days * DAY
        self._loop = tasks.loop(seconds=due.LONGEST_SLEEP / SECOND)(self._round)
        self._next_round: float = -math.inf
        self._offline_shards: set[int] = set()
        self._was_down = True
        """Players could not be heard since the last heartbeat, so that time is not theirs."""

    @property
    def online(self) -> bool:
        return self._loop.is_running() and not self._offline_shards

    def start(self) -> None:
        if not self._loop.is_running() and not self._bot.stopping:
            self._next_round = -math.inf
            self._loop.start()

    async def stop(self) -> None:
        was_online = self.online
        self._loop.cancel()
        if was_online:
            await self._beat()

    async def shard_lost(self, shard_id: int) -> None:
        was_online = self.online
        self._offline_shards.add(shard_id)
        if was_online and not self._bot.stopping:
            await self._beat()
        self._was_down = True

    def shard_back(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)
        self._wake_by(current_time())

    async def write(self, use_case: Callable[[Store, int], T]) -> tuple[T, list[Post]]:
        """Commits a use case, given the time. The caller delivers the posts that it queued."""
        now = current_time()
        if now > self._next_round + OVERSLEPT:
            self._was_down = True
        was_down = self._was_down

        def transaction(store: Store) -> tuple[T, list[Post], list[int], int]:
            if was_down:
                due.give_back_down_time(store, now)
            result = use_case(store, now)
            next_round = due.next_due(store, now, self._erase_after)
            return result, store.posts.added, store.running.waiting_for_computer(), next_round

        try:
            result, posts, computer_games, next_round = await self._bot.database.write(transaction)
        except StoreUnavailable:
            self._was_down = True
            self._wake_by(now + RETRY)
            raise
        self._wake_by(next_round)
        self._bot.computer.wake(computer_games)
        return result, posts

    async def _round(self) -> None:
        await asyncio.shield(self._bot.spawn(self._attend()))

    async def _attend(self) -> None:
        now = current_time()
        if now > self._next_round + OVERSLEPT:
            self._was_down = True
        self._next_round = math.inf
        self._wake_by(now + due.LONGEST_SLEEP)
        if self._offline_shards:
            return
        was_down = self._was_down
        try:
            overdue, posts = await self.write(
                lambda store, now: due.run_due(store, now, self._erase_after, was_down)
            )
        except StoreUnavailable as error:
            log.warning("The clocks stand still while the database cannot be written: %s", error)
            return
        except Exception:
            log.exception("Could not attend to what is due")
            self._wake_by(now + RETRY)
            return
        if was_down and not self._offline_shards:
            self._was_down = False
        self._bot.courier.dispatch([*overdue, *((post.channel_id, post.id) for post in posts)])

    async def _beat(self) -> None:
        with suppress(StoreUnavailable):
            await self.write(due.beat)

    def _wake_by(self, moment: int) -> None:
        planned = self._loop.next_iteration
        if moment < self._next_round and planned is not None:
            # The loop counts its interval from when the last round was planned, not from now.
            last_round = planned.timestamp() - (self._loop.seconds or 0)
            self._next_round = max(moment, current_time())
            self._loop.change_interval(seconds=max(0, (self._next_round + 1) / SECOND - last_round))
