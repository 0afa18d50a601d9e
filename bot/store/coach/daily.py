"""Where and when each server gets the daily puzzle."""

from bot.store.deadlines import Deadline
from bot.store.table import Tables

_WANTED = "daily_channel_id IS NOT NULL AND removed_at IS NULL"

DAILY_POST = Deadline("guilds", "daily_due_at", _WANTED)


class DailyPosts(Tables):
    def channel(self, guild_id: int) -> int | None:
        return self._number("SELECT daily_channel_id FROM guilds WHERE guild_id = ?", guild_id)

    def set_channel(self, guild_id: int, channel_id: int | None) -> None:
        self._run("UPDATE guilds SET daily_channel_id = ? WHERE guild_id = ?", channel_id, guild_id)

    def due(self, now: int, limit: int) -> list[tuple[int, int]]:
        """(server, channel)."""
        return self._run(
            f"SELECT guild_id, daily_channel_id FROM guilds WHERE {_WANTED}"
            " AND daily_due_at <= ? ORDER BY daily_due_at LIMIT ?",
            *(now, limit),
        ).fetchall()

    def put_off(self, guild_id: int, until: int) -> None:
        self._run("UPDATE guilds SET daily_due_at = ? WHERE guild_id = ?", until, guild_id)

    def stop_in(self, channel_id: int) -> None:
        sql = "UPDATE guilds SET daily_channel_id = NULL WHERE daily_channel_id = ?"
        self._run(sql, channel_id)
