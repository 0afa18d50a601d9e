"""The simulated Discord: three players in one server, a stranger in another, and real time."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import discord
import simcord

from bot.app import QubicBot
from bot.cli.demo.simcord_internals import (
    clients_without_language,
    date_joining_now,
    name_bot,
    set_clock_ahead,
)
from bot.cli.failure import Failure
from bot.config import Config
from bot.store.database import transact
from bot.store.schema import reading_as_current
from bot.ui.language import ENGLISH

BOT_NAME, STRANGER = "qubic", "stranger"
TICK_SECONDS = 0.25
SETTLE_SECONDS = 900
"""Long enough for the engine to be compiled on a slow machine."""


class DemoServer:
    def __init__(self, env: simcord.Env, bot: QubicBot) -> None:
        # All is made before the clock moves, so the ids are the same in each run.
        self.env = env
        self._bot = bot
        self._languages: dict[int, str] = {}
        bot_id = name_bot(env, BOT_NAME)
        self.players: dict[str, simcord.MemberActor] = {}
        self.channel_of: dict[str, simcord.ChannelHandle] = {}
        self.channels = (
            self._add_server("Qubic demo", "games", "player1", "player2", "player3"),
            self._add_server("Another server", "elsewhere", STRANGER),
        )
        self.ids = {name: player.id for name, player in self.players.items()}
        self.ids[BOT_NAME] = bot_id

    def _add_server(self, title: str, channel_name: str, *names: str) -> simcord.ChannelHandle:
        """Adds a server that its first member manages. Returns its only channel."""
        guild = self.env.create_guild(title)
        # Neither front end shows threads, and a bot that may not make one plays in the channel.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        channel = guild.create_text_channel(
            channel_name, overwrites={guild.default_role: no_threads}
        )
        manage = discord.Permissions(manage_guild=True, manage_messages=True)
        manager = guild.create_role("manager", permissions=manage)
        for name in names:
            roles = [manager] if name == names[0] else []
            self.players[name] = guild.add_member(self.env.create_user(name), roles=roles)
            self.channel_of[name] = channel
        return channel

    @property
    def seconds_behind(self) -> float:
        return max(0.0, (datetime.now(UTC) - self.env.now()).total_seconds())

    async def keep_time(self) -> None:
        """Lets the bot do all that has come due."""
        await self.env.advance_time(self.seconds_behind)
        guild_ids = {player.guild.id for player in self.players.values()}
        self._languages = await self._bot.database.read(
            lambda store: {id_: store.guilds.settings(id_).language for id_ in guild_ids}
        )

    def language_of(self, guild_id: int) -> str:
        """A server's, as of the last `keep_time`."""
        return self._languages.get(guild_id, ENGLISH)

    def as_sent(self, text: str) -> str:
        """Does what Discord's message box does with @player2. @bot is the bot."""
        # Slash commands take named options; the same words after a mention do the same.
        text = re.sub(r"^/(?=\w)", "@bot ", text)
        ids = {**self.ids, "bot": self.ids[BOT_NAME]}
        names = re.compile(f"@({'|'.join(ids)})\\b", re.IGNORECASE | re.ASCII)
        return names.sub(lambda found: f"<@{ids[found[1].lower()]}>", text)


@asynccontextmanager
async def demo_server(config: Config) -> AsyncIterator[DemoServer]:
    bot = QubicBot(config)
    env = simcord.Env(bot, shard_count=1, settle_timeout=SETTLE_SECONDS)
    server = DemoServer(env, bot)
    _refuse_real_database(config, {player.guild.id for player in server.players.values()})
    set_clock_ahead(env, server.seconds_behind)
    date_joining_now(env)
    try:
        await env.start()
        await env.settle()
        with clients_without_language():
            yield server
    finally:
        # First, because the simulation waits for threads, and one may be waiting for a search.
        bot.computer.stop()
        await bot.engine.close()
        await env.shutdown()
        await bot.close()


def _refuse_real_database(config: Config, demo_guild_ids: set[int]) -> None:
    """The bot would take it that every real server had removed it, and abort their games."""
    if not config.database.exists():
        return
    with reading_as_current(config.database) as connection:
        guild_ids = transact(connection, lambda store: store.guilds.present())
    if set(guild_ids) - demo_guild_ids:
        raise Failure(
            f"The database {config.database} has games from other servers, which the demo would "
            'abort. Give the demo a config of its own, with database = "demo.db".'
        )
