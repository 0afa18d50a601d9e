"""Counts of how the bot is used. Each reads whole tables, so they are for a snapshot."""

from bot.game.clock import DAY
from bot.store.play.games import WORLD
from bot.store.table import Tables

_VISITS = (
    "SELECT user_id, started_at AS at FROM seats JOIN games ON id = game_id WHERE user_id NOT NULL"
)


class Usage(Tables):
    def players(self, since: int, until: int) -> int:
        """How many people had a game that began or ended in this span."""
        sql = (
            "SELECT count(DISTINCT user_id) FROM games JOIN seats ON id = game_id"
            " WHERE started_at BETWEEN ?1 AND ?2 OR ended_at BETWEEN ?1 AND ?2"
        )
        return self._number(sql, since, until - 1) or 0

    def games(self, since: int) -> list[tuple[str, str, int, int, int]]:
        """For each variant and kind of opponent: games in all, begun since then, and running."""
        return self._run(
            "SELECT json_extract(options, '$.variant'), CASE"
            " WHEN official THEN 'tournament'"
            f" WHEN guild_id = {WORLD} THEN 'world'"
            " WHEN EXISTS (SELECT 1 FROM seats WHERE game_id = id AND level) THEN 'computer'"
            " ELSE 'people' END, count(*), sum(started_at >= ?), sum(ended_at IS NULL)"
            " FROM games GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2",
            since,
        ).fetchall()

    def newcomers(self, since: int, until: int, within: int) -> tuple[int, int]:
        """How many first played in this span, and how many of them began a game again between a
        day and `within` later."""
        new, back = self._run(
            f"WITH firsts AS (SELECT user_id, min(at) AS first FROM ({_VISITS}) GROUP BY 1)"
            f" SELECT count(*), total(EXISTS (SELECT 1 FROM ({_VISITS})"
            " WHERE user_id = firsts.user_id AND at - first BETWEEN ? AND ?))"
            " FROM firsts WHERE first >= ? AND first < ?",
            DAY,
            within,
            since,
            until,
        ).fetchone()
        return new, int(back)
