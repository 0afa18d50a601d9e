"""The servers that get the daily puzzle, who solved it there, and who is reminded of it."""

from typing import NamedTuple

from bot.store.coach.puzzles import Streak
from bot.store.deadlines import Deadline
from bot.store.table import Tables

DAILY_POST = Deadline("daily_posts", "due_at")
DAILY_REMINDER = Deadline("daily_reminders", "due_at")


class DailyServer(NamedTuple):
    guild_id: int
    due_at: int | None = None
    """None while it is quiet, or has removed the bot."""
    posted_day: int = 0
    ignored: int = 0
    """The posts since somebody last played there."""
    streak: Streak = Streak()


class Reminder(NamedTuple):
    user_id: int
    guild_id: int
    """Where it was asked for."""
    channel_id: int
    """The player's direct message."""
    due_at: int
    ignored: int = 0
    """Those sent since the player last opened a daily puzzle."""


class DailyPosts(Tables):
    def due(self, now: int, limit: int) -> list[int]:
        """The ids of servers whose post is due."""
        sql = "SELECT guild_id FROM daily_posts WHERE due_at <= ? ORDER BY due_at LIMIT ?"
        return self._column(sql, now, limit)

    def get(self, guild_id: int) -> DailyServer | None:
        row = self._run("SELECT * FROM daily_posts WHERE guild_id = ?", guild_id).fetchone()
        return DailyServer._make((*row[:4], Streak._make(row[4:]))) if row else None

    def save(self, server: DailyServer) -> None:
        sql = "REPLACE INTO daily_posts VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._run(sql, *server[:-1], *server.streak)

    def stop(self, guild_id: int) -> None:
        self._run("DELETE FROM daily_posts WHERE guild_id = ?", guild_id)
        self._run("DELETE FROM daily_solvers WHERE guild_id = ?", guild_id)

    def add_solver(self, guild_id: int, day: int, tier: str, user_id: int) -> bool:
        """False if they were listed already."""
        sql = "INSERT OR IGNORE INTO daily_solvers VALUES (?, ?, ?, ?)"
        return bool(self._run(sql, guild_id, day, tier, user_id).rowcount)

    def solvers(self, guild_id: int, day: int, tier: str) -> list[int]:
        """The first to solve it comes first."""
        sql = "SELECT user_id FROM daily_solvers WHERE guild_id = ? AND day = ? AND tier = ?"
        return self._column(f"{sql} ORDER BY rowid", guild_id, day, tier)

    def forget_solvers(self, guild_id: int, before_day: int) -> None:
        self._run("DELETE FROM daily_solvers WHERE guild_id = ? AND day < ?", guild_id, before_day)


class Reminders(Tables):
    def due(self, now: int, limit: int) -> list[Reminder]:
        sql = "SELECT * FROM daily_reminders WHERE due_at <= ? ORDER BY due_at LIMIT ?"
        return list(map(Reminder._make, self._run(sql, now, limit)))

    def get(self, user_id: int) -> Reminder | None:
        row = self._run("SELECT * FROM daily_reminders WHERE user_id = ?", user_id).fetchone()
        return Reminder._make(row) if row else None

    def save(self, reminder: Reminder) -> None:
        self._run("REPLACE INTO daily_reminders VALUES (?, ?, ?, ?, ?)", *reminder)

    def note_heeded(self, user_id: int) -> None:
        self._run("UPDATE daily_reminders SET ignored = 0 WHERE user_id = ? AND ignored", user_id)

    def stop(self, user_id: int) -> None:
        self._run("DELETE FROM daily_reminders WHERE user_id = ?", user_id)
