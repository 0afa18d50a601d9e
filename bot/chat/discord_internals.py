"""PRIVATE PARTS of discord.py. All uses are here, and its version is pinned for them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route


def limit_each_try(client: discord.Client, seconds: float) -> None:
    """Not around a send: discord.py stalls for good if cancelled within a global rate limit."""
    timeout = aiohttp.ClientTimeout(total=seconds)
    client.http.request = partial(client.http.request, timeout=timeout)  # type: ignore[method-assign]


def wait_before_each_request(
    client: discord.Client, turn: Callable[[int | None], Awaitable[None]]
) -> None:
    """`turn` gets the channel, if the request is about a message."""
    request = client.http.request

    async def in_turn(route: Route, **arguments: Any) -> Any:
        await turn(int(route.channel_id or 0) if "/messages" in route.path else None)
        return await request(route, **arguments)

    client.http.request = in_turn  # type: ignore[method-assign]


async def make_closable(client: discord.AutoShardedClient) -> None:
    """discord.py cannot close shards that it never set up."""
    if not isinstance(client.loop, asyncio.AbstractEventLoop):
        await client.__aenter__()


async def close_requests(client: discord.Client) -> None:
    await client.http.close()


class PlainView(discord.ui.View):
    """Rows as Discord's API has them. An object for each button costs a twentieth of a move."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # Taps are routed by their id alone. A stopped view is not kept in memory by discord.py.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


class PlainModal(discord.ui.Modal):
    """A form as Discord's API has it. Like a `PlainView`, it is not kept in memory."""

    def __init__(self, title: str, custom_id: str, fields: list[dict[str, Any]]) -> None:
        super().__init__(title=title, custom_id=custom_id)
        self._fields = fields
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._fields


class GatewaySocket:
    def __init__(self, socket: DiscordWebSocket) -> None:
        self._socket = socket
        self._keeper: Any = socket._keep_alive

    @property
    def last_heard(self) -> float | None:
        """By `perf_counter`; None before the gateway's hello."""
        return self._keeper._last_recv if self._keeper else None

    async def send_heartbeat(self) -> None:
        await self._socket.send_heartbeat(self._keeper.beat())


def gateway_sockets(client: discord.AutoShardedClient) -> list[GatewaySocket]:
    """None for a simulated Discord, which has no connection to lose."""
    sockets = (shard._parent.ws for shard in client.shards.values())
    return [GatewaySocket(each) for each in sockets if isinstance(each, DiscordWebSocket)]


def drop_guilds_not_renewed(client: discord.Client, before: list[discord.Guild]) -> None:
    """A new session caches each of its servers anew, but a sharded client keeps the lost ones."""
    for guild in before:
        if client.get_guild(guild.id) is guild:
            client._connection._remove_guild(guild)
