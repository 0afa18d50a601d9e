"""Keeps all requests under Discord's 50 a second, and lets the most urgent go first.

discord.py paces each channel, but learns of this limit only from a 429, which stops every server
and counts towards a ban. Answers to interactions do not count, and never wait here.
"""

import asyncio
import heapq
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count

import aiohttp
import discord
from cachetools import LRUCache

from bot.store.delivery.posts import Priority

# Requests a second, and how many may go at once. Discord counts on arrival, so room is left.
OF_THE_BOT, OF_A_SERVER = (45, 3), (24, 6)
# A turn that is used later than this could crowd the turns after it.
TURN_SECONDS = 0.05
_MESSAGES = re.compile(r"/channels/(\d+)/messages")


class Turnstile:
    """Lets tasks through at an even rate: by priority, and then in the order of their coming."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._gap, self._head_start = 1 / per_second, (burst - 1) / per_second
        self._opens_at = -math.inf
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def wait(self, priority: Priority) -> None:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._arrivals), turn))
        if len(self._waiting) == 1:
            self._let_through()
        await turn

    def _let_through(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting and loop.time() >= self._opens_at:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                self._opens_at = max(self._opens_at, loop.time() - self._head_start) + self._gap
        if self._waiting:
            loop.call_at(self._opens_at, self._let_through)


@dataclass
class _Ticket:
    priority: Priority
    turn_until: float = -math.inf
    """Until then, its next request has had its turn already."""


_ticket: ContextVar[_Ticket | None] = ContextVar("ticket", default=None)


@contextmanager
def with_priority(priority: Priority) -> Iterator[None]:
    """For the requests made meanwhile. Any other request is an answer."""
    token = _ticket.set(_Ticket(priority))
    try:
        yield
    finally:
        _ticket.reset(token)


class Pace:
    def __init__(self, client: discord.Client, trace: aiohttp.TraceConfig) -> None:
        self._client = client
        self._whole = Turnstile(*OF_THE_BOT)
        self._servers = LRUCache[int, Turnstile](1024)
        self._limited: bool | None = None
        """From the login on, unless the answers about messages name no limit, as in a demo."""
        trace.on_request_start.append(self._before_request)
        trace.on_request_end.append(self._after_request)

    async def take_turn_early(self, guild_id: int) -> None:
        """Waits for the next request's turn, so that a backlog is not drawn long before it goes."""
        if ticket := _ticket.get():
            await self._wait(ticket.priority, guild_id)
            ticket.turn_until = asyncio.get_running_loop().time() + TURN_SECONDS

    async def _wait(self, priority: Priority, guild_id: int) -> None:
        if self._limited:
            if guild_id:
                await self._servers.setdefault(guild_id, Turnstile(*OF_A_SERVER)).wait(priority)
            await self._whole.wait(priority)

    async def _before_request(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" not in request.headers:  # An answer to an interaction.
            return
        ticket = _ticket.get() or _Ticket(Priority.ANSWER)
        turn_until, ticket.turn_until = ticket.turn_until, -math.inf
        if asyncio.get_running_loop().time() > turn_until:
            # Only messages wait for their server's share: a thread that comes late is given up.
            about = _MESSAGES.search(request.url.path)
            guild = about and getattr(self._client.get_channel(int(about[1])), "guild", None)
            # Bulk has queued already. To queue again would hold up its lane and its channel.
            await self._wait(min(ticket.priority, Priority.ANSWER), guild.id if guild else 0)

    async def _after_request(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if request.method == "POST" and request.response.ok and _MESSAGES.search(request.url.path):
            self._limited = "X-RateLimit-Limit" in request.response.headers
        elif self._limited is None:
            self._limited = True
