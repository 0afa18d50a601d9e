"""How work with Discord other than posting is done. `Posts.add_errand` queues it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

import discord

from bot.chat.sending.destination import Destination
from bot.chat.sending.threads import NEEDED, Threads
from bot.chat.transactions import Transactions
from bot.engine.pool import EnginePool
from bot.store.delivery.posts import Errand, Post
from bot.store.play.games import Place


class Tools(NamedTuple):
    """What an errand works with."""

    client: discord.Client
    transactions: Transactions
    threads: Threads
    engine: EnginePool

    async def open_thread(self, place: Place, name: str) -> int | None:
        """None where there can be none."""
        channel = self.client.get_channel(place.channel_id)
        may = Destination.find(self.client, place.guild_id, place.channel_id).permissions
        if isinstance(channel, discord.TextChannel) and all(getattr(may, each) for each in NEEDED):
            return await self.threads.open(channel, name)
        return None


class ErrandRunner(NamedTuple):
    errand: type[Errand]
    run: Callable[[Tools, Any], Awaitable[Iterable[Post] | None]]
    """May be run twice. Like a post, it is retried after a fault and given up after a refusal.

    Returns any posts that it has queued."""
