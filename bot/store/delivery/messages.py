"""The messages that the bot keeps up to date, and the chats in which it can only answer."""

from typing import NamedTuple

from bot.store.delivery.posts import Lane
from bot.store.table import Tables, remembered

_LANE = "channel_id = ? AND subject = ?"


class LiveMessage(NamedTuple):
    id: int
    buried: bool
    """Its next version goes to the bottom of the channel."""


class Messages(Tables):
    @remembered("messages")
    def get(self, lane: Lane) -> LiveMessage | None:
        row = self._run(f"SELECT message_id, buried FROM messages WHERE {_LANE}", *lane).fetchone()
        return LiveMessage(row[0], bool(row[1])) if row else None

    def exists_or_is_queued(self, lane: Lane) -> bool:
        sql = f"SELECT 1 FROM messages WHERE {_LANE} UNION ALL SELECT 1 FROM posts WHERE {_LANE}"
        return bool(self._value(sql, *lane, *lane))

    def put(self, lane: Lane, guild_id: int, message_id: int) -> None:
        sql = "REPLACE INTO messages VALUES (?, ?, ?, ?, 0)"
        self._run(sql, *lane, guild_id, message_id)

    def bury(self, lane: Lane) -> None:
        """Has the message's next version posted at the bottom of the channel."""
        self._run(f"UPDATE messages SET buried = 1 WHERE {_LANE}", *lane)

    def remove(self, lane: Lane) -> None:
        self._run(f"DELETE FROM messages WHERE {_LANE}", *lane)

    def remove_in_channel(self, channel_id: int) -> None:
        self._run("DELETE FROM messages WHERE channel_id = ?", channel_id)

    def note_guest_chat(self, channel_id: int, user_id: int) -> None:
        self._run("INSERT OR IGNORE INTO guest_chats VALUES (?, ?)", channel_id, user_id)

    def is_guest_chat(self, guild_id: int, channel_id: int) -> bool:
        sql = "SELECT 1 FROM guest_chats WHERE channel_id = ?"
        return not guild_id and bool(self._value(sql, channel_id))
