"""PRIVATE PARTS of discord.py. All uses are here, and its version is pinned for them."""

import asyncio
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params


def limit_each_try(client: discord.Client, seconds: float) -> None:
    """Fails a request after so long a silence; its wait for a turn does not count.

    A timeout around a send will not do: cancelled within a global rate limit, discord.py stalls
    for good."""
    timeout = aiohttp.ClientTimeout(total=20 * seconds, connect=seconds, sock_read=seconds)
    client.http.request = partial(client.http.request, timeout=timeout)  # type: ignore[method-assign]


def skip_own_edits(client: discord.Client) -> None:
    """Drops the gateway's echo of each edit by the bot, which would be parsed for nobody."""
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_UPDATE"]

    def parse_others(data: dict[str, Any]) -> None:
        if not client.user or data.get("author", {}).get("id") != str(client.user.id):
            parse(data)

    parsers["MESSAGE_UPDATE"] = parse_others


async def edit_tapped(tap: discord.Interaction, arguments: dict[str, Any]) -> None:
    """Like `tap.response.edit_message`, which asks for the whole message back and parses it."""
    kind = discord.InteractionResponseType.message_update
    payload, multipart, files = interaction_message_response_params(
        type=kind.value, previous_allowed_mentions=tap.client.allowed_mentions, **arguments
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=tap.id, webhook_token=tap.token)
    await async_context.get().request(
        route, tap._session, payload=payload, multipart=multipart, files=files
    )
    tap.response._response_type = kind


async def make_closable(client: discord.AutoShardedClient) -> None:
    """Sets the client up if it never logged in, since discord.py cannot close it otherwise."""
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
    """One for each shard. A simulated Discord has none, and no connection to lose."""
    sockets = (shard._parent.ws for shard in client.shards.values())
    return [GatewaySocket(socket) for socket in sockets if isinstance(socket, DiscordWebSocket)]


def drop_guilds_not_renewed(client: discord.Client, before: list[discord.Guild]) -> None:
    """Forgets the servers that a new session has not cached anew. A sharded client keeps them."""
    for guild in before:
        if client.get_guild(guild.id) is guild:
            client._connection._remove_guild(guild)
