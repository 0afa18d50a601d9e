"""When each server next gets the daily puzzle."""

from bot.store.deadlines import Deadline
from bot.store.table import Tables

DAILY_POST = Deadline("daily_posts", "due_at")


class DailyPosts(Tables):
    def due(self, now: int, limit: int) -> list[int]:
        """The ids of servers whose post is due."""
        sql = "SELECT guild_id FROM daily_posts WHERE due_at <= ? ORDER BY due_at LIMIT ?"
        return self._column(sql, now, limit)

    def start(self, guild_id: int, now: int) -> None:
        self._run("INSERT OR IGNORE INTO daily_posts VALUES (?, ?)", guild_id, now)

    def put_off(self, guild_id: int, until: int) -> None:
        self._run("REPLACE INTO daily_posts VALUES (?, ?)", guild_id, until)

    def stop(self, guild_id: int) -> None:
        self._run("DELETE FROM daily_posts WHERE guild_id = ?", guild_id)
