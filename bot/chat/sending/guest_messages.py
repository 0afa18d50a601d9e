"""Where the bot is a guest, it reaches a message only through a recent tap on it."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.failures import SEND_ERRORS, TOKEN_SECONDS
from bot.chat.sending.destination import Destination
from bot.chat.sending.outgoing import Composer, as_edit
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.ui.reply import Reply

_REMEMBERED = 1_000


class GuestMessages:
    """The latest tap on each message. One that is out of reach is followed by a new one."""

    def __init__(self) -> None:
        self._taps: TTLCache[int, discord.Interaction] = TTLCache(
            _REMEMBERED, TOKEN_SECONDS * SECOND, current_time
        )

    def note(self, tap: discord.Interaction) -> None:
        """Keeps a tap that was answered with an edit: the tapped message is then its original."""
        assert tap.message is not None
        self._taps[tap.message.id] = tap

    async def edit(
        self, message_id: int, reply: Reply, composer: Composer, to: Destination
    ) -> bool:
        """False if it is out of reach, or Discord refuses it."""
        if (tap := self._taps.get(message_id)) is None:
            return False
        try:
            await composer.send(
                reply, to, lambda arguments: tap.edit_original_response(**as_edit(arguments))
            )
        except discord.HTTPException:
            return False
        return True

    async def delete(self, message_id: int) -> None:
        if tap := self._taps.pop(message_id, None):
            with suppress(*SEND_ERRORS):
                await tap.delete_original_response()
