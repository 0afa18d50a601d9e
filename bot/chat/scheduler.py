"""Sleeps until the next stored deadline, and runs what is due while Discord can be heard."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat.alarm import LONGEST_SLEEP, RETRY, Alarm, Downtime
from bot.chat.background import Background
from bot.chat.gateway_probe import gateway_answers
from bot.chat.sending.destination import obstacles
from bot.chat.sending.outbox import Outbox
from bot.chat.transactions import Transactions
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service import heartbeat
from bot.service.delivery import places
from bot.service.due import Agenda, DueJob
from bot.store.deadlines import POST_RETRY
from bot.store.delivery.posts import Post
from bot.store.errors import StoreUnavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

# A connection may have been dead for this long when discord.py says so.
SLOWEST_NOTICE = 75 * SECOND
# The scheduler hands these to the outbox itself.
_RETRIES = DueJob(POST_RETRY, run=lambda store, now: None)


class Scheduler:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        transactions: Transactions,
        outbox: Outbox,
        background: Background,
        alarm: Alarm,
        downtime: Downtime,
        jobs: Sequence[DueJob],
    ) -> None:
        self._client = client
        self._transactions = transactions
        self._outbox = outbox
        self._background = background
        self._alarm = alarm
        self._downtime = downtime
        self._agenda = Agenda([*jobs, _RETRIES])
        self._listening = False
        self._others_commits: int | None = None
        self._offline_shards: set[int] = set()
        self._gateway_silent = False
        transactions.watch(lambda store, now: self._agenda.take_earliest(now), self._wake_by)

    @property
    def online(self) -> bool:
        return self._alarm.running and not (self._offline_shards or self._gateway_silent)

    def start(self) -> None:
        if not self._background.stopping:
            self._alarm.start(self._wake)

    async def stop(self) -> None:
        was_online = self.online
        self._alarm.stop()
        if was_online:
            with suppress(StoreUnavailable):
                await self._transactions.write(heartbeat.beat)

    async def shard_lost(self, shard_id: int) -> None:
        """Stops the clocks, from when the connection may last have worked."""
        was_up = self.online and not (self._downtime.ongoing or self._background.stopping)
        self._offline_shards.add(shard_id)
        self._downtime.ongoing = True
        if was_up:
            heard_at = current_time() - SLOWEST_NOTICE
            with suppress(StoreUnavailable):
                await self._transactions.write_as_is(
                    lambda store: heartbeat.heard_until(store, heard_at)
                )

    def shard_back(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)
        self._alarm.ring_by(current_time())

    async def notice_other_writers(self) -> None:
        """Wakes if another process, such as `qubic-bot ban`, has written: no trigger tells that."""
        with suppress(StoreUnavailable):
            commits = await self._transactions.read(lambda store, now: store.meta.others_commits())
            if commits != self._others_commits:
                self._others_commits = commits
                self._alarm.ring_by(current_time())

    def _wake_by(self, moment: int | None) -> None:
        if moment is not None:
            self._alarm.ring_by(moment)

    async def _wake(self) -> None:
        await asyncio.shield(self._background.spawn(self._attend()))

    async def _attend(self) -> None:
        now = current_time()
        self._downtime.ongoing |= self._alarm.overslept(now)
        self._alarm.reset(now + LONGEST_SLEEP)
        try:
            if not self._offline_shards and await self._gateway_answers():
                await self._run_due()
        except StoreUnavailable as error:
            log.warning("The clocks stand still while the database cannot be written: %s", error)
        except Exception:
            log.exception("Could not attend to what is due")
            self._downtime.begin(current_time() + RETRY)

    async def _gateway_answers(self) -> bool:
        answers = await gateway_answers(self._client)
        if not answers:
            if not self._gateway_silent:
                log.warning("The clocks stand still while Discord's gateway does not answer")
            self._downtime.begin(current_time() + SECOND)
        self._gateway_silent = not answers
        return answers

    async def _run_due(self) -> None:
        was_down = self._downtime.ongoing

        def run_due(store: Store, now: int) -> list[Post]:
            if not self._listening:
                self._agenda.listen(store)
            places.spare_unheard(store, partial(obstacles, self._client), now)
            overdue = store.posts.take_due(now, everything=was_down)
            self._agenda.run(store, now)
            self._agenda.read(store)
            return overdue

        overdue, posts = await self._transactions.write(run_due)
        self._listening = True
        if was_down and not self._offline_shards:
            self._downtime.ongoing = False
        self._outbox.dispatch([*overdue, *posts])
