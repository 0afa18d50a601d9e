"""Empties the outbox, in order for each channel: commit first, then post, then mark as posted."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord

from bot.chat.outgoing import SEND_ERRORS, Destination, prepare
from bot.chat.timekeeper import current_time
from bot.service import delivery
from bot.service.games import Game
from bot.service.news import GameNews, read_news
from bot.store.errors import StoreUnavailable
from bot.store.posts import Post
from bot.store.store import Store
from bot.ui.news import news_reply
from bot.ui.refusals import unexpected
from bot.ui.reply import Reply

if TYPE_CHECKING:
    from bot.chat.client import QubicBot

log = logging.getLogger(__name__)

Carrier = Callable[[Reply], Awaitable[bool]]
"""Sends a post as the answer to an interaction, and says whether it did."""

UNKNOWN_CHANNEL, MISSING_PERMISSIONS = 10003, 50013
_WORTH_ANOTHER_TRY = (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)


class Courier:
    def __init__(self, bot: QubicBot) -> None:
        self._bot = bot
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unmarked: set[int] = set()
        """Posts that were sent while the database could not be written."""

    def dispatch(self, deliveries: Iterable[tuple[int, int]]) -> None:
        """Delivers in the background: to each channel, up to a post."""
        for channel_id, last_id in deliveries:
            self._bot.spawn(self.deliver(channel_id, last_id))

    async def deliver(self, channel_id: int, last_id: int, carrier: Carrier | None = None) -> None:
        """Later posts are left to those who queued them. What fails here is retried by the loop."""
        try:
            async with self._locks.setdefault(channel_id, asyncio.Lock()):
                while await self._deliver_next(channel_id, last_id, carrier):
                    pass
        except StoreUnavailable as error:
            log.warning("Posts for channel %d wait for the database: %s", channel_id, error)
        except Exception:
            log.exception("Could not deliver to channel %d", channel_id)

    async def _deliver_next(self, channel_id: int, last_id: int, carrier: Carrier | None) -> bool:
        """Whether there may be more to deliver."""
        found = await self._bot.database.read(
            partial(self._compose, channel_id, last_id, current_time())
        )
        if found is None:
            return False
        post, reply, game = found
        try:
            if reply is not None and post.id not in self._unmarked:
                carried = carrier is not None and post.id == last_id and await carrier(reply)
                if not (carried or await self._send(post, reply)):
                    game = None  # Nobody was told, so the clock stays paused.
        except SEND_ERRORS as error:
            return await self._after_failure(post, error)
        self._unmarked.add(post.id)
        await self._bot.timekeeper.write(lambda store, now: delivery.posted(store, post, game, now))
        self._unmarked.discard(post.id)
        return post.id < last_id

    def _compose(
        self, channel_id: int, last_id: int, now: int, store: Store
    ) -> tuple[Post, Reply | None, Game | None] | None:
        post = store.posts.first_in_channel(channel_id)
        if post is None or post.id > last_id:
            return None
        prefix = self._bot.shown_prefix(store.guilds.settings(post.guild_id))
        try:
            news = read_news(store, post, now)
            reply = None if news is None else news_reply(news, prefix)
        except Exception:  # One post that cannot be worded must not block its channel for ever.
            log.exception("Could not word post %d (%s, game %s)", post.id, post.topic, post.game_id)
            return post, unexpected(prefix), None
        return post, reply, news.game if isinstance(news, GameNews) else None

    async def _send(self, post: Post, reply: Reply) -> bool:
        to = Destination.find(self._bot, post.guild_id, post.channel_id)
        if to.missing_to_post:
            log.warning("Cannot post in channel %d without %s", post.channel_id, to.missing_to_post)
            return False
        channel = self._bot.get_partial_messageable(post.channel_id)
        # Discord drops a repeat of this nonce, so a retry after a lost answer posts nothing twice.
        nonce = f"{post.id:x}.{post.created_at:x}"
        arguments = await prepare(self._bot, reply, to)
        try:
            await channel.send(**arguments, nonce=nonce)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or "files" not in arguments:
                raise
            # The cache does not know an archived thread's permissions. Text needs fewer.
            plain = replace(to, permissions=discord.Permissions.none())
            await channel.send(**await prepare(self._bot, reply, plain), nonce=nonce)
        return True

    async def _after_failure(self, post: Post, error: Exception) -> bool:
        write = self._bot.timekeeper.write
        refused = isinstance(error, discord.HTTPException) and (
            error.status < HTTPStatus.INTERNAL_SERVER_ERROR
            and error.status not in _WORTH_ANOTHER_TRY
        )
        if not refused:
            log.warning(
                "Post %d to channel %d will be retried: %r", post.id, post.channel_id, error
            )
            await write(lambda store, now: delivery.failed(store, post, now))
        elif isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
            log.info("Channel %d is gone; its games are aborted", post.channel_id)
            await write(lambda store, now: delivery.channel_gone(store, post.channel_id, now))
        else:
            log.warning(
                "Discord refused post %d to channel %d: %s", post.id, post.channel_id, error
            )
            await write(lambda store, now: delivery.posted(store, post, None, now))
        return refused
