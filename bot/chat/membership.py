"""Gateway events: connections, servers and channels that come and go."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat import discord_internals
from bot.chat.scheduler import Scheduler
from bot.chat.sending.destination import obstacles
from bot.chat.sending.outbox import Outbox
from bot.chat.transactions import Transactions
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service.delivery import places
from bot.service.delivery.welcome import NEW_FOR, Arrival, welcome
from bot.store.delivery.displays import Obstacle
from bot.store.errors import StoreUnavailable
from bot.store.play.games import Place
from bot.store.store import Store
from bot.ui.language import ENGLISH
from bot.ui.language_names import for_locale

log = logging.getLogger(__name__)

LATE_SECONDS = 10
"""In a new session, a server that is missing so long after the last one came has an outage."""


class Membership(commands.Cog):
    def __init__(
        self,
        client: discord.Client,
        transactions: Transactions,
        scheduler: Scheduler,
        outbox: Outbox,
    ) -> None:
        self._client = client
        self._transactions = transactions
        self._scheduler = scheduler
        self._outbox = outbox
        self._survey = partial(obstacles, client)
        self._before_loss: dict[int, list[discord.Guild]] = {}
        """For each shard that is down, its servers as they were cached."""
        self._started = False
        """Whether the first look at all servers has been taken."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self._client.user, len(self._client.guilds))
        try:
            await self._catch_up()
        finally:
            self._scheduler.start()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        guilds = [guild for guild in self._client.guilds if guild.shard_id == shard_id]
        self._before_loss.setdefault(shard_id, guilds)
        await self._scheduler.shard_lost(shard_id)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._before_loss.pop(shard_id, None)
        self._scheduler.shard_back(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        try:
            if before := self._before_loss.pop(shard_id, None):
                discord_internals.drop_guilds_not_renewed(self._client, before)
                await self._catch_up()
        finally:
            if shard_id not in self._before_loss:  # It may have been lost again meanwhile.
                self._scheduler.shard_back(shard_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d", guild.id)
        language, arrivals = _language_of(guild), _arrivals([guild])

        def join(store: Store, now: int) -> None:
            welcome(store, arrivals, now)
            places.guild_joined(store, guild.id, language, now)

        await self._write(join)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %d; its games move on or are aborted", guild.id)
        await self._write(lambda store, now: places.guild_left(store, guild.id, now))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._started and guild.shard_id not in self._before_loss:  # Else all are looked at.
            server = _as_seen(guild)
            await self._write(
                lambda store, now: places.guild_back(store, guild.id, server, self._survey, now)
            )

    @commands.Cog.listener("on_guild_unavailable")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        if self._scheduler.online:  # Otherwise all servers are about to be looked at.
            await self._write(
                lambda store, now: places.reconsider(
                    store, store.displays.in_guild(guild.id), self._survey, now
                )
            )

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(self, _: object, changed: discord.Role) -> None:
        await self.on_guild_change(changed.guild)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = event.data["thread_metadata"].get("locked")

        def survey(place: Place, known: Obstacle) -> Obstacle:
            return known | Obstacle.LOCKED if locked else known & ~Obstacle.LOCKED

        await self._write(
            lambda store, now: places.reconsider(
                store, store.displays.under_channel(event.thread_id), survey, now
            )
        )

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._write(lambda store, now: places.channel_gone(store, channel.id, now))

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._write(lambda store, now: store.guilds.unset_naming(role.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._write(lambda store, now: places.channel_gone(store, event.thread_id, now))

    async def _catch_up(self) -> None:
        """No event tells what changed while the bot was down."""
        with suppress(TimeoutError):
            while any(guild.unavailable for guild in self._client.guilds):
                await self._client.wait_for("guild_available", timeout=LATE_SECONDS)
        self._started = True
        servers = {guild.id: _as_seen(guild) for guild in self._client.guilds}
        arrivals = _arrivals(self._client.guilds)

        def catch_up(store: Store, now: int) -> None:
            welcome(store, arrivals, now)
            places.catch_up(store, servers, self._survey, now)

        await self._write(catch_up)

    async def _write(self, use_case: Callable[[Store, int], None]) -> None:
        try:
            _, posts = await self._transactions.write(use_case)
        except StoreUnavailable as error:
            log.warning("A change of servers or channels is noted at the next start: %s", error)
        else:
            self._outbox.dispatch(posts)


def _as_seen(guild: discord.Guild) -> places.Server | None:
    """None during an outage, when nothing is known of it."""
    if guild.unavailable:
        return None
    return places.Server(_language_of(guild), {channel.id for channel in guild.channels})


def _language_of(guild: discord.Guild) -> str:
    return for_locale(guild.preferred_locale.value) or ENGLISH


def _arrivals(guilds: Iterable[discord.Guild]) -> list[Arrival]:
    """Of the servers that have added the bot lately."""
    found = []
    for guild in guilds:
        since = guild.me.joined_at if guild.me else None
        joined_at = round(since.timestamp() * SECOND) if since else 0
        if current_time() - joined_at <= NEW_FOR:
            found.append(Arrival(guild.id, joined_at, _places_to_greet(guild)))
    return found


def _places_to_greet(guild: discord.Guild) -> list[int]:
    """Where the server's notices go, and then the channels in which every member may write."""
    open_to_all = (
        channel
        for channel in guild.text_channels
        if channel.permissions_for(guild.default_role).send_messages
    )
    return [
        channel.id
        for channel in (guild.system_channel, *open_to_all)
        if channel and channel.permissions_for(guild.me).send_messages
    ]
