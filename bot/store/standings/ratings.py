"""Ratings, their history and their order."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.table import Tables

_FIELDS = "user_id, mu, sigma, wins, draws, losses, established"
_LOOKED_BACK = 1000
_LISTED = "guild_id = ? AND variant = ? AND played_at >= ?"


class Rating(NamedTuple):
    user_id: int
    mu: float
    sigma: float
    wins: int = 0
    draws: int = 0
    losses: int = 0
    established: bool = False

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class RatingChange(NamedTuple):
    mu_before: float
    mu_after: float
    established: bool


class Ladder(NamedTuple):
    """One game in one server, or in the world."""

    guild_id: int
    variant_id: str


class Ratings(Tables):
    def get(self, ladder: Ladder, user_id: int) -> Rating | None:
        sql = f"SELECT {_FIELDS} FROM ratings WHERE guild_id = ? AND variant = ? AND user_id = ?"
        row = self._run(sql, *ladder, user_id).fetchone()
        return Rating._make(row) if row else None

    def of_user(self, user_id: int) -> list[tuple[Ladder, Rating]]:
        rows = self._run(
            f"SELECT guild_id, variant, {_FIELDS} FROM ratings WHERE user_id = ?", user_id
        )
        return [(Ladder(*row[:2]), Rating._make(row[2:])) for row in rows]

    def save(self, ladder: Ladder, game_id: int, before: Rating, after: Rating) -> None:
        sql = (
            f"REPLACE INTO ratings (guild_id, variant, {_FIELDS}, played_at) VALUES"
            " (?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce((SELECT ended_at FROM games WHERE id = ?), 0))"
        )
        self._run(sql, *ladder, *after, game_id)
        # A plain INSERT, so that rating a game twice fails.
        sql = "INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._run(sql, after.user_id, *ladder, game_id, before.mu, after.mu, after.established)

    def meet(self, ladder: Ladder, user_id: int, other_ids: Iterable[int]) -> int:
        """Notes rated opponents; returns how many different ones the player has had."""
        for other_id in other_ids:
            sql = "INSERT OR IGNORE INTO rated_opponents VALUES (?, ?, ?, ?)"
            self._run(sql, user_id, *ladder, other_id)
        sql = "SELECT count(*) FROM rated_opponents WHERE user_id=? AND guild_id=? AND variant=?"
        return self._number(sql, user_id, *ladder) or 0

    def times_repeated(
        self, ladder: Ladder, game_id: int, user_id: int, other_id: int, since: int
    ) -> int:
        """How often the user has lately had the result of this game against that opponent.

        Somebody who was erased before the opponent's first game may be the opponent, and counts.
        """
        sql = (
            "WITH recent AS (SELECT game_id FROM rating_changes"
            "  WHERE (user_id, guild_id, variant) = (?4, ?1, ?2) AND game_id != ?3"
            "  ORDER BY game_id DESC LIMIT ?7),"
            " meetings AS (SELECT game_id, other.user_id,"
            "  (own.rank < other.rank) - (own.rank > other.rank) AS result"
            "  FROM (SELECT game_id FROM recent UNION SELECT ?3)"
            "  CROSS JOIN games ON id = game_id"
            "  CROSS JOIN seats AS own USING (game_id) CROSS JOIN seats AS other USING (game_id)"
            "  WHERE +own.user_id = ?4 AND other.seat != own.seat AND ended_at >= ?6)"
            " SELECT count(DISTINCT game_id) FROM meetings WHERE game_id != ?3"
            " AND result = (SELECT result FROM meetings WHERE game_id = ?3 AND user_id = ?5)"
            " AND (user_id = ?5 OR user_id IS NULL AND game_id < coalesce((SELECT min(game_id)"
            "  FROM rating_changes WHERE (user_id, guild_id, variant) = (?5, ?1, ?2)), ?3))"
        )
        return self._number(sql, *ladder, game_id, user_id, other_id, since, _LOOKED_BACK) or 0

    def change(self, ladder: Ladder, user_id: int | None, game_id: int) -> RatingChange | None:
        sql = (
            "SELECT mu_before, mu_after, established FROM rating_changes"
            " WHERE user_id = ? AND guild_id = ? AND variant = ? AND game_id = ?"
        )
        row = self._run(sql, user_id, *ladder, game_id).fetchone()
        return RatingChange._make(row) if row else None

    def history(self, ladder: Ladder, user_id: int, limit: int) -> list[float]:
        """Mu before the latest games, and after each of them."""
        sql = (
            "SELECT mu_before, mu_after FROM rating_changes"
            " WHERE user_id = ? AND guild_id = ? AND variant = ? ORDER BY game_id DESC LIMIT ?"
        )
        rows = self._run(sql, user_id, *ladder, limit).fetchall()[::-1]
        return [row[0] for row in rows[:1]] + [row[1] for row in rows]

    def page(self, ladder: Ladder, since: int, limit: int, offset: int) -> list[Rating]:
        """The best first. Like `count` and `rank`, it leaves out those idle since `since`."""
        sql = (
            f"SELECT {_FIELDS} FROM ratings WHERE {_LISTED}"
            " ORDER BY established DESC, mu DESC, user_id LIMIT ? OFFSET ?"
        )
        rows = self._run(sql, *ladder, since, limit, offset)
        return list(map(Rating._make, rows))

    def count(self, ladder: Ladder, since: int) -> int:
        return self._number(f"SELECT count(*) FROM ratings WHERE {_LISTED}", *ladder, since) or 0

    def rank(self, ladder: Ladder, since: int, rating: Rating) -> int | None:
        sql = f"SELECT count(*) FROM ratings WHERE {_LISTED}"
        if not self._number(f"{sql} AND user_id = ?", *ladder, since, rating.user_id):
            return None
        # Three ranges of the index, so that only those ahead are read.
        ranges = {
            "> ?": (),
            "= ? AND mu > ?": (rating.mu,),
            "= ? AND mu = ? AND user_id < ?": (rating.mu, rating.user_id),
        }
        start = *ladder, since, rating.established
        return 1 + sum(
            self._number(f"{sql} AND established {condition}", *start, *values) or 0
            for condition, values in ranges.items()
        )

    def has_any(self, guild_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM ratings WHERE user_id = ? AND guild_id = ?"
        return bool(self._value(sql, user_id, guild_id))

    def remove(self, guild_id: int, user_id: int) -> None:
        for table in ("rating_changes", "rated_opponents", "ratings"):
            self._run(f"DELETE FROM {table} WHERE user_id = ? AND guild_id = ?", user_id, guild_id)

    def drop_changes(self, guild_id: int, count: int) -> bool:
        """Deletes so many of a server's rating changes, if it has that many."""
        rows = (
            "SELECT user_id, guild_id, variant, game_id FROM ratings CROSS JOIN rating_changes"
            " USING (user_id, guild_id, variant) WHERE guild_id = ? LIMIT ?"
        )
        if self._number(f"SELECT count(*) FROM ({rows})", guild_id, count) != count:
            return False
        sql = f"DELETE FROM rating_changes WHERE (user_id, guild_id, variant, game_id) IN ({rows})"
        self._run(sql, guild_id, count)
        return True

    def reset(self, guild_id: int) -> None:
        for table in ("rating_changes", "rated_opponents"):
            sql = (
                f"DELETE FROM {table} WHERE guild_id = ?"
                " AND user_id IN (SELECT user_id FROM ratings WHERE guild_id = ?)"
            )
            self._run(sql, guild_id, guild_id)
        self._run("DELETE FROM ratings WHERE guild_id = ?", guild_id)
