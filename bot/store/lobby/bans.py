"""Those whom the operator has put out of the world, and players' reports of their opponents."""

from typing import NamedTuple

from bot.store.asking import ShortLived
from bot.store.play.games import WORLD
from bot.store.table import Tables


class Report(NamedTuple):
    made_at: int
    game_id: int
    reported_id: int
    name: str
    reporter_id: int


class Bans(Tables):
    def add(self, user_id: int, now: int) -> bool:
        """Says whether the ban is new."""
        return self._run("INSERT OR IGNORE INTO bans VALUES (?, ?)", user_id, now).rowcount > 0

    def remove(self, user_id: int) -> bool:
        return self._run("DELETE FROM bans WHERE user_id = ?", user_id).rowcount > 0

    def has(self, user_id: int) -> bool:
        return bool(self._value("SELECT 1 FROM bans WHERE user_id = ?", user_id))

    def all(self) -> list[tuple[int, int]]:
        """Each user's id and when they were banned, the oldest first."""
        return self._run("SELECT user_id, banned_at FROM bans ORDER BY banned_at").fetchall()

    def hide(self, user_id: int) -> None:
        """Takes the user's name out of the world's games, and their ratings off its leaderboard."""
        theirs = f"user_id = ? AND guild_id = {WORLD}"
        self._run(f"UPDATE seats SET name = '' WHERE {theirs}", user_id)
        self._run(f"UPDATE members SET name = '' WHERE {theirs}", user_id)
        self._run(f"UPDATE ratings SET played_at = -1 << 62 WHERE {theirs}", user_id)


class Reports(ShortLived):
    table, moment = "reports", "made_at"

    def add(self, game_id: int, user_id: int, other_id: int, now: int) -> bool:
        """Says whether the report is new."""
        sql = "INSERT OR IGNORE INTO reports VALUES (?, ?, ?, ?)"
        return self._run(sql, game_id, user_id, other_id, now).rowcount > 0

    def open(self) -> list[Report]:
        """Those of people who are not banned, the oldest first."""
        rows = self._run(
            "SELECT made_at, reports.game_id, other_id, name, reports.user_id FROM reports"
            " JOIN seats ON (seats.game_id, seats.user_id) = (reports.game_id, other_id)"
            " WHERE other_id NOT IN (SELECT user_id FROM bans) ORDER BY made_at"
        )
        return list(map(Report._make, rows))
