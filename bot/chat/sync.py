"""Telling Discord about the slash commands, which it allows only so often."""

from __future__ import annotations

import hashlib
import json
import logging
from typing import TYPE_CHECKING

from bot.chat.outgoing import SEND_ERRORS
from bot.store.errors import StoreUnavailable

if TYPE_CHECKING:
    from bot.chat.client import QubicBot

log = logging.getLogger(__name__)

_KEY = "slash_commands"


async def sync_if_changed(bot: QubicBot) -> None:
    payload = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    try:
        if await bot.database.read(lambda store: store.meta.text(_KEY)) == digest:
            # The database may have moved to another application since.
            known = {command.name for command in await bot.tree.fetch_commands()}
            if known == {command["name"] for command in payload}:
                return
        await bot.tree.sync()
        await bot.database.write(lambda store: store.meta.put(_KEY, digest))
    except (*SEND_ERRORS, StoreUnavailable) as error:
        log.warning("Could not update the slash commands; the next start tries again: %s", error)
        return
    log.info("Updated %d slash commands", len(payload))
