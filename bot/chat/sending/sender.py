"""Puts a post into its channel: as a new message, an edit or a deletion."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import discord

from bot.chat.failures import MISSING_PERMISSIONS, SEND_ERRORS, UNKNOWN_CHANNEL, is_refusal
from bot.chat.sending import early_notice
from bot.chat.sending.destination import Destination
from bot.chat.sending.outgoing import Composer, as_edit, button_ids
from bot.chat.sending.scroll import Scroll
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service.delivery.posting import Sent
from bot.store.delivery.messages import LiveMessage
from bot.store.delivery.posts import Manner, Post
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

# Discord caps edits of messages over an hour old, and discord.py would sleep the cap out.
EDITABLE_FOR = timedelta(minutes=59)
SEARCHED_FOR_STRAYS = 100


class Parcel(NamedTuple):
    """A post in words."""

    post: Post
    reply: Reply
    old: LiveMessage | None
    """The message that its channel has on its subject."""
    marks: Collection[str]
    to_bottom: bool


class Sender:
    def __init__(self, client: discord.Client, composer: Composer, scroll: Scroll) -> None:
        self._client = client
        self._composer = composer
        self._scroll = scroll
        self._started_at = current_time()

    def goes_to_bottom(self, post: Post, old: LiveMessage | None) -> bool:
        if post.manner is Manner.UPDATE:
            return bool(
                old and (old.buried or self._scroll.is_out_of_sight(post.channel_id, old.id))
            )
        return post.manner is not Manner.CLOSE

    async def send(self, parcel: Parcel) -> Sent | None:
        post, old = parcel.post, parcel.old
        to = Destination.find(self._client, post.guild_id, post.channel_id)
        if to.missing_to_post:
            log.warning("Cannot post in channel %d without %s", post.channel_id, to.missing_to_post)
            return None
        if post.manner is Manner.CLOSE:
            return await self._edit(parcel, old.id, to) if old else None
        copies = await self._earlier_copies(parcel, to)
        in_place = old and not (copies or parcel.to_bottom or _is_too_old(old))
        if old and in_place and (edited := await self._edit(parcel, old.id, to)):
            return edited
        message, notified = await self._post(parcel, to), True
        tried_before = post.attempts or post.created_at < self._started_at
        if tried_before and post.manner is Manner.UPDATE and _differs(message, parcel.reply):
            # Discord has answered with an earlier try's message, and the game has moved on.
            await self._edit(parcel, message.id, to)
            notified = all(f"<@{user_id}>" in message.content for user_id in parcel.reply.pings)
        return Sent(message.id, notified, tuple(each for each in copies if each != message.id))

    async def delete(self, post: Post, message_id: int) -> None:
        if Destination.find(self._client, post.guild_id, post.channel_id).permissions.view_channel:
            with suppress(discord.NotFound):
                await self._channel(post).get_partial_message(message_id).delete()

    async def _edit(self, parcel: Parcel, message_id: int, to: Destination) -> Sent | None:
        arguments = as_edit(await self._composer.compose(parcel.reply, to))
        message = self._channel(parcel.post).get_partial_message(message_id)
        try:
            await early_notice.of(message.edit(**arguments))
        except discord.HTTPException as error:
            if error.code == UNKNOWN_CHANNEL or not is_refusal(error):
                raise
            return None
        return Sent(message_id, notified=False)

    async def _post(self, parcel: Parcel, to: Destination) -> early_notice.Taken:
        post, reply, channel = parcel.post, parcel.reply, self._channel(parcel.post)
        # Discord drops a repeat of this nonce, so a retry after a lost answer posts nothing twice.
        nonce = f"{post.id:x}.{post.created_at:x}"
        arguments = await self._composer.compose(reply, to)
        if reply.refers_to and to.permissions.read_message_history:
            board = channel.get_partial_message(reply.refers_to)
            arguments["reference"] = board.to_reference(fail_if_not_exists=False)
        try:
            return await early_notice.of(channel.send(**arguments, nonce=nonce))
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or not {"files", "reference"} & set(arguments):
                raise
        # The cache does not know an archived thread's permissions. Text needs fewer.
        plain = replace(to, permissions=discord.Permissions.none())
        arguments = await self._composer.compose(reply, plain)
        return await early_notice.of(channel.send(**arguments, nonce=nonce))

    async def _earlier_copies(self, parcel: Parcel, to: Destination) -> list[int]:
        """The last run may have sent it and died. A nonce lasts minutes, and an answer has none."""
        post = parcel.post
        in_doubt = post.created_at < self._started_at and post.manner is not Manner.KEEP
        if not (in_doubt and parcel.marks and to.permissions.read_message_history):
            return []
        since = datetime.fromtimestamp(post.created_at / SECOND - 60, UTC)
        after = discord.Object(parcel.old.id) if parcel.old else since
        with suppress(*SEND_ERRORS):
            return [
                message.id
                async for message in self._channel(post).history(
                    limit=SEARCHED_FOR_STRAYS, after=after
                )
                if message.author == self._client.user
                and button_ids(message).intersection(parcel.marks)
            ]
        return []

    def _channel(self, post: Post) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(post.channel_id)


def _differs(message: early_notice.Taken, reply: Reply) -> bool:
    """Notes and a board in text may follow the reply's own words."""
    return bool(reply.title) or not message.content.startswith(reply.text)


def _is_too_old(message: LiveMessage) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message.id) > EDITABLE_FOR
