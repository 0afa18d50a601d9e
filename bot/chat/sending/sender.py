"""Puts a post into its channel: as a new message, an edit or a deletion."""

import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import discord

from bot.chat.failures import SEND_ERRORS, UNKNOWN_CHANNEL, is_refusal
from bot.chat.sending import early_notice
from bot.chat.sending.destination import Destination
from bot.chat.sending.outgoing import Composer, as_edit, button_ids
from bot.chat.sending.scroll import Scroll
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service.delivery.plan import Old, Step, Surface, plan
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
    old: Old | None
    marks: Collection[str]
    """The ids of buttons by which a message on its subject is known."""


class Sender:
    def __init__(self, client: discord.Client, composer: Composer, scroll: Scroll) -> None:
        self._client = client
        self._composer = composer
        self._scroll = scroll
        self._started_at = current_time()

    def describe(self, channel_id: int, message: LiveMessage) -> Old:
        """A stored message, with what is known of it outside the database."""
        out_of_sight = message.buried or self._scroll.is_out_of_sight(channel_id, message.id)
        age = discord.utils.utcnow() - discord.utils.snowflake_time(message.id)
        return Old(message.id, in_sight=not out_of_sight, editable=age <= EDITABLE_FOR)

    async def send(self, parcel: Parcel, as_guest: bool) -> Sent | None:
        """Takes the plan's steps until one works. None if none does."""
        post, old = parcel.post, parcel.old
        to = Destination.find(self._client, post.guild_id, post.channel_id)
        if to.missing_to_post:
            log.warning("Cannot post in channel %d without %s", post.channel_id, to.missing_to_post)
        surface = Surface(as_guest, may_post=not (as_guest or to.missing_to_post))
        may_have_posted = Step.POST in plan(post.manner, old, surface)
        copies = await self._earlier_copies(parcel, to) if may_have_posted else []
        if old and copies:
            old = old._replace(editable=False)
        for step in plan(post.manner, old, surface):
            if step is Step.POST:
                return await self._post_over(copies, parcel, to)
            if old and (edited := await self._edit(parcel, old.id, to)):
                return edited
        return None

    async def _post_over(self, copies: list[int], parcel: Parcel, to: Destination) -> Sent:
        """Posts it, and reckons with earlier tries: their copies, or their nonce."""
        post, message, notified = parcel.post, await self._post(parcel, to), True
        tried_before = post.attempts or post.created_at < self._started_at
        if tried_before and post.manner is Manner.UPDATE and _differs(message, parcel.reply):
            # Discord has answered with an earlier try's message, and the game has moved on.
            await self._edit(parcel, message.id, to)
            notified = all(f"<@{user_id}>" in message.content for user_id in parcel.reply.pings)
        return Sent(message.id, notified, tuple(copy for copy in copies if copy != message.id))

    async def delete(self, post: Post, old: Old | None, as_guest: bool) -> None:
        may = Destination.find(self._client, post.guild_id, post.channel_id).permissions
        if old and may.view_channel and Step.DELETE in plan(post.manner, old, Surface(as_guest)):
            with suppress(discord.NotFound):
                await self._channel(post).get_partial_message(old.id).delete()

    async def _edit(self, parcel: Parcel, message_id: int, to: Destination) -> Sent | None:
        """None if Discord refuses it, as for a message that somebody has deleted."""
        message = self._channel(parcel.post).get_partial_message(message_id)
        try:
            await self._composer.send(
                parcel.reply,
                to,
                lambda arguments: early_notice.when_taken(message.edit(**as_edit(arguments))),
            )
        except discord.HTTPException as error:
            if error.code == UNKNOWN_CHANNEL or not is_refusal(error):
                raise
            return None
        return Sent(message_id, notified=False)

    async def _post(self, parcel: Parcel, to: Destination) -> early_notice.Taken:
        post, reply, channel = parcel.post, parcel.reply, self._channel(parcel.post)
        # Discord drops a repeat of this nonce, so a retry after a lost answer posts nothing twice.
        nonce = f"{post.id:x}.{post.created_at:x}"
        quoted = channel.get_partial_message(reply.refers_to) if reply.refers_to else None
        return await self._composer.send(
            reply,
            to,
            lambda arguments: early_notice.when_taken(channel.send(**arguments, nonce=nonce)),
            quoting=quoted.to_reference(fail_if_not_exists=False) if quoted else None,
        )

    async def _earlier_copies(self, parcel: Parcel, to: Destination) -> list[int]:
        """Finds what the last run sent before it died: a nonce is brief, and an answer has none."""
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
                    limit=SEARCHED_FOR_STRAYS, after=after, oldest_first=False
                )
                if message.author == self._client.user
                and button_ids(message).intersection(parcel.marks)
            ]
        return []

    def _channel(self, post: Post) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(post.channel_id)


def _differs(message: early_notice.Taken, reply: Reply) -> bool:
    """Whether it shows something else. Notes and a board in text may follow a reply's words."""
    return bool(reply.title) or not message.content.startswith(reply.text)
