"""Learns that a message has appeared, when discord.py is about to keep that to itself.

Once a rate limit is used up, counting requests on their way, it sleeps out the window inside
`send`. Meanwhile a player would think for free, and the old board would stand beside the new.
"""

import asyncio
import json
from collections.abc import Coroutine
from contextvars import ContextVar
from typing import Any, NamedTuple

import aiohttp
import discord

_answer: ContextVar[asyncio.Future[bytes] | None] = ContextVar("answer", default=None)


class Taken(NamedTuple):
    id: int
    content: str


async def when_taken(request: Coroutine[Any, Any, discord.Message]) -> Taken:
    """Sends or edits a message, and returns as soon as Discord has taken it."""
    answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
    token = _answer.set(answer)
    sending = asyncio.create_task(request)
    _answer.reset(token)
    try:
        await asyncio.wait((sending, answer), return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        sending.cancel()
        raise
    if sending.done():
        return Taken(sending.result().id, sending.result().content)
    # It is left to sleep, since its waking is what lets the channel's next messages go.
    message = json.loads(answer.result())
    return Taken(int(message["id"]), message["content"])


async def on_answer(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    """For aiohttp to call at the end of each request."""
    answer = _answer.get()
    if answer and not answer.done() and request.response.ok:
        answer.set_result(await request.response.read())
