"""Watches the running bot from outside: its pulse, a watchdog, and what the log should say."""

import asyncio
import faulthandler
import logging
import os
import threading
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, Self

import discord

from bot.app import QubicBot
from bot.cli.failure import FAILED
from bot.cli.health import pulse_file
from bot.cli.invite import invite_link
from bot.config import Config
from bot.store.errors import StoreUnavailable

log = logging.getLogger(__name__)

PULSE_SECONDS = 10.0
HUNG_AFTER_PULSES = 30
PULSES_PER_SUMMARY = 360


class Workload(NamedTuple):
    running_games: int
    waiting_posts: int


class Monitor:
    """Outlives each bot, since a new connection may need a new one."""

    def __init__(self, config: Config) -> None:
        self.bot: QubicBot | None = None
        self.requests: Counter[str] = Counter()
        """By door: typed, slash or button."""
        self.disconnects = 0
        self.loop_lag = 0.0
        self._file = pulse_file(config)
        self._missed_pulses = 0
        self._ended = threading.Event()

    async def __aenter__(self) -> Self:
        self._mark(online=False)  # A bot that was killed has left its last pulse.
        self._pulsing = asyncio.create_task(self._pulse())
        threading.Thread(target=self._watch_loop, name="watchdog", daemon=True).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._ended.set()
        self._pulsing.cancel()
        self._mark(online=False)

    @property
    def online(self) -> bool:
        return self.bot is not None and self.bot.scheduler.online

    @property
    def can_save(self) -> bool:
        return self.bot is not None and self.bot.database.writable

    def watch(self, bot: QubicBot) -> None:
        self.bot = bot
        for listener in (self.on_ready, self.on_disconnect, self.on_typed, self.on_interaction):
            bot.add_listener(listener)

    async def workload(self) -> Workload | None:
        if self.bot is not None:
            with suppress(StoreUnavailable):
                return await self.bot.database.read(
                    lambda store: Workload(store.running.count(), store.posts.count())
                )
        return None

    async def on_ready(self) -> None:
        self._mark(online=True)
        if self.bot is not None and not self.bot.guilds:
            log.info("Add the bot to a server with %s", invite_link(self.bot.application_id))

    async def on_disconnect(self) -> None:
        self.disconnects += 1

    async def on_typed(self) -> None:
        self.requests["typed"] += 1

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self.requests["button"] += 1
        elif interaction.type is discord.InteractionType.application_command:
            self.requests["slash"] += 1

    async def _pulse(self) -> None:
        clock, was_online, pulses = asyncio.get_running_loop().time, None, 0
        while True:
            due = clock() + PULSE_SECONDS
            await asyncio.sleep(PULSE_SECONDS)
            self.loop_lag, self._missed_pulses, pulses = max(0.0, clock() - due), 0, pulses + 1
            if self.bot is not None and self.online:
                await self.bot.scheduler.notice_other_writers()
                if self.can_save:
                    self._mark(online=True)
                if was_online is False:
                    log.info("Online")
            elif was_online:
                log.warning("Offline; the games' clocks stand still until Discord is back")
            was_online = self.online
            if self.bot is not None and pulses % PULSES_PER_SUMMARY == 0:
                self.bot.background.spawn(self._summarise(self.bot))

    async def _summarise(self, bot: QubicBot) -> None:
        if workload := await self.workload():
            log.info(
                "%d servers, %d running games, %d posts waiting; %d requests since the start",
                len(bot.guilds),
                *workload,
                self.requests.total(),
            )

    def _mark(self, online: bool) -> None:
        with suppress(OSError):  # Then the health check fails.
            if online:
                self._file.touch()
            else:
                self._file.unlink()

    def _watch_loop(self) -> None:
        """Exits if the event loop hangs. It counts pulses, so a machine that slept seems well."""
        while not self._ended.wait(PULSE_SECONDS):
            self._missed_pulses += 1
            if self._missed_pulses > HUNG_AFTER_PULSES:
                log.critical("The event loop hangs, at the place shown below. Exiting")
                faulthandler.dump_traceback()
                os._exit(FAILED)
