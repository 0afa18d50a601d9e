"""Private pads, menus and refusals, which would pile up under a board and push it out of sight."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.failures import REQUEST_SECONDS, SEND_ERRORS, TOKEN_SECONDS
from bot.store.delivery.posts import Lane

_OWNERS = 10_000

Owner = tuple[int, int]
"""A channel's id and a user's."""


class Asides:
    """Those that can still be deleted. After a restart, their reader has to dismiss them."""

    def __init__(self) -> None:
        # Only the interaction that sent a private message can delete it.
        self._open: TTLCache[Owner, dict[int, discord.Webhook]] = TTLCache(_OWNERS, TOKEN_SECONDS)
        self._passing: TTLCache[Lane, dict[Owner, list[int]]] = TTLCache(_OWNERS, TOKEN_SECONDS)

    def note(self, owner: Owner, message_id: int, sender: discord.Webhook) -> None:
        self._open[owner] = self._open.get(owner, {}) | {message_id: sender}

    def forget(self, owner: Owner, message_id: int) -> None:
        self._open.get(owner, {}).pop(message_id, None)

    def of(self, owner: Owner) -> list[int]:
        return list(self._open.get(owner, ()))

    def tie_latest(self, owner: Owner, lane: Lane) -> None:
        """Has the owner's latest aside go with the lane's next post."""
        self._passing[lane] = self._passing.get(lane, {}) | {owner: self.of(owner)[-1:]}

    def outdated_by(self, lane: Lane) -> dict[Owner, list[int]]:
        return self._passing.pop(lane, {})

    async def delete(self, owner: Owner, message_ids: Iterable[int]) -> None:
        for message_id in message_ids:
            if sender := self._open.get(owner, {}).pop(message_id, None):
                with suppress(*SEND_ERRORS):
                    async with asyncio.timeout(REQUEST_SECONDS):
                        await sender.delete_message(message_id)
