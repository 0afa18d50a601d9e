"""Wires the bot together: each part is handed what it needs, and features are registered."""

import asyncio
from functools import partial
from pathlib import Path

from bot.chat import commands
from bot.chat.alarm import Alarm, Downtime
from bot.chat.background import Background
from bot.chat.client import Client
from bot.chat.commands import coach, crowd, seasons, tournaments, tutorial
from bot.chat.computer import Computer
from bot.chat.handling.call import Backend
from bot.chat.handling.chosen_languages import ChosenLanguages
from bot.chat.handling.rate_limit import RateLimit
from bot.chat.membership import Membership
from bot.chat.receiving import slash, typed
from bot.chat.receiving.dispatch import Dispatcher
from bot.chat.scheduler import Scheduler
from bot.chat.sending.asides import Asides
from bot.chat.sending.errand import Tools
from bot.chat.sending.outbox import Outbox
from bot.chat.sending.outgoing import Composer
from bot.chat.sending.painter import Painter
from bot.chat.sending.scroll import Scroll
from bot.chat.sending.sender import Sender
from bot.chat.sending.threads import Threads
from bot.chat.servers import Servers
from bot.chat.transactions import Transactions
from bot.config import Config, load_config
from bot.engine.pool import EnginePool
from bot.machine import workers_that_fit
from bot.service.people.privacy import repeat_erasures
from bot.store.database import Database
from bot.store.people.erasure_notes import ErasureNotes

FEATURES = (tutorial.FEATURE, coach.FEATURE, seasons.FEATURE, tournaments.FEATURE, crowd.FEATURE)
# With the goodbye to Discord, this keeps a stop under five seconds.
DRAIN_SECONDS = 2.5


class QubicBot(Client):
    def __init__(self, config: Config, message_content: bool = True) -> None:
        super().__init__(message_content)
        features = commands.with_core(FEATURES, config)
        self.config = config
        self.database = Database(config.database, features.listeners)
        workers = config.engine.workers or workers_that_fit()
        self.engine = EnginePool(workers, config.engine.idle_seconds)
        self.background = background = Background()
        self._painter = Painter()
        self._shutdown: asyncio.Task[None] | None = None

        alarm = Alarm()
        downtime = Downtime(alarm)
        self._transactions = transactions = Transactions(self.database, downtime)
        servers = Servers(transactions, config.prefix, message_content)
        composer = Composer(self._painter, transactions)
        scroll = Scroll()
        sender = Sender(self, composer, scroll)
        threads = Threads(background)
        tools = Tools(self, transactions, threads, self.engine)
        errands = {errand.topic: partial(run, tools) for errand, run in features.errands}
        asides = Asides()
        self._outbox = outbox = Outbox(
            transactions, sender, self.pace, servers, background, asides, features.topics, errands
        )
        self.scheduler = Scheduler(
            self, transactions, outbox, background, alarm, downtime, features.due
        )
        self.computer = Computer(self.engine, transactions, outbox, config.limits.engine_jobs)
        rate_limit = RateLimit(config.limits.commands_per_minute)
        backend = Backend(
            self,
            transactions,
            composer,
            outbox,
            servers,
            ChosenLanguages(transactions),
            self.computer,
            threads,
            scroll,
            rate_limit,
            config.limits,
            features.extras,
            dict(features.opponents),
            features.channel_games,
            asides=asides,
        )
        dispatcher = Dispatcher(backend, background, features)
        typed.install(self, dispatcher)
        slash.install(self, dispatcher, features.help_topics)

    async def setup_hook(self) -> None:
        await self.database.open()
        if notes := ErasureNotes(self.config).all():  # After a crash, or a backup copied in.
            await self._transactions.write(lambda store, now: repeat_erasures(store, notes, now))
        await self.add_cog(
            Membership(self, self._transactions, self.scheduler, self._outbox), override=True
        )
        await slash.sync_if_changed(self.tree, self.database)

    async def close(self) -> None:
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def _shut_down(self) -> None:
        self.computer.stop()
        await self.background.drain(DRAIN_SECONDS)
        try:
            await self.scheduler.stop()
            await self.engine.close()
            await self.hang_up()
        finally:
            self._painter.close()
            await self.database.close()


def create_bot(config_path: str | Path | None = None) -> QubicBot:
    """The bot, set up but not logged in. `await bot.close()` releases everything."""
    return QubicBot(load_config(config_path))
