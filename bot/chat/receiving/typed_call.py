"""Answering a typed command."""

import asyncio
import logging
import secrets

import discord

from bot.chat.failures import SEND_ERRORS, is_refusal
from bot.chat.handling.call import Backend, Call, person_of
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

# An answer, unlike news, is worth nothing later, so it is not kept in the outbox.
RETRY_AFTER_SECONDS = (1, 4)


class TypedCall(Call):
    def __init__(self, backend: Backend, message: discord.Message) -> None:
        super().__init__(backend, message.id, message.author, message.channel)
        self._message = message
        self.people = {user.id: person_of(user, backend.client) for user in message.mentions}

    @property
    def permissions(self) -> discord.Permissions:
        if isinstance(self.author, discord.Member):
            return self._message.channel.permissions_for(self.author)
        return discord.Permissions.none()

    async def _send(self, reply: Reply, private: bool) -> bool:
        to = self.destination
        if to.missing_to_post:
            log.warning("Cannot answer in channel %d without %s", to.channel_id, to.missing_to_post)
            return False
        nonce = secrets.token_hex(12)
        for wait in RETRY_AFTER_SECONDS:
            try:
                return await self._send_once(reply, nonce)
            except SEND_ERRORS as error:
                if is_refusal(error):
                    raise
            await asyncio.sleep(wait)
        return await self._send_once(reply, nonce)

    async def _send_once(self, reply: Reply, nonce: str) -> bool:
        await self.backend.composer.send(
            reply,
            self.destination,
            lambda arguments: self._message.channel.send(**arguments, nonce=nonce),
            quoting=self._message.to_reference(fail_if_not_exists=False),
        )
        return True
