"""Work with Discord other than posting. It waits in the outbox, so it outlives a restart."""

from typing import Any

from bot.store.store import Store

NO_CHANNEL = 0


def send_errand(
    store: Store, guild_id: int, name: str, subject: int, now: int, data: dict[str, Any]
) -> None:
    """Those of one name and subject are run in order."""
    store.posts.add(guild_id, NO_CHANNEL, name, now, data, subject=f"{name}:{subject}")
