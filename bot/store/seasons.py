"""Each month's results, and who holds the champion's role."""

from typing import NamedTuple

from bot.game.seasons import MonthTotal, Placing
from bot.store.deadlines import Deadline
from bot.store.people.erasure import FINGERPRINTS
from bot.store.table import Tables

_SEASON = "guild_id = ? AND month = ?"

SEASON_END = Deadline("open_seasons", "ends_at")


class Season(NamedTuple):
    guild_id: int
    month: str


class Holder(NamedTuple):
    user_id: int
    role_id: int


class Seasons(Tables):
    def open(self, season: Season, ends_at: int) -> None:
        self._run("REPLACE INTO open_seasons VALUES (?, ?, ?)", *season, ends_at)

    def open_in(self, guild_id: int) -> list[Season]:
        rows = self._run("SELECT guild_id, month FROM open_seasons WHERE guild_id = ?", guild_id)
        return list(map(Season._make, rows))

    def ended(self, now: int, limit: int) -> list[Season]:
        sql = "SELECT guild_id, month FROM open_seasons WHERE ends_at <= ? ORDER BY ends_at LIMIT ?"
        return list(map(Season._make, self._run(sql, now, limit)))

    def add_meeting(
        self, season: Season, user_id: int, other_id: int, halves: int, now: int
    ) -> None:
        self._run(
            "INSERT INTO season_meetings VALUES (?, ?, ?, ?, ?, 1, ?, 0)"
            " ON CONFLICT (guild_id, month, user_id, opponent) DO UPDATE SET"
            " halves = halves + excluded.halves, games = games + 1, played_at = excluded.played_at",
            *(*season, user_id, other_id % FINGERPRINTS, halves, now),
        )

    def count_in_full(self, season: Season, user_id: int) -> None:
        """Makes the games against the user count in full, if the user has met two opponents."""
        month = "guild_id = ?1 AND month = ?2"
        # Either side's rows may have been erased.
        self._run(
            "UPDATE season_meetings INDEXED BY season_meetings_opponent SET in_full = 1"
            f" WHERE {month} AND opponent = ?3 % ?4 AND NOT in_full AND 1 < (SELECT count(*) FROM"
            f" (SELECT opponent FROM season_meetings WHERE {month} AND user_id = ?3"
            " UNION SELECT user_id % ?4 FROM season_meetings INDEXED BY season_meetings_opponent"
            f" WHERE {month} AND opponent = ?3 % ?4))",
            *season,
            user_id,
            FINGERPRINTS,
        )

    def totals(self, season: Season) -> list[MonthTotal]:
        rows = self._run(
            "SELECT user_id, sum(halves * (1 + in_full) / (4.0 * games)), count(*), max(played_at)"
            f" FROM season_meetings WHERE {_SEASON} GROUP BY user_id",
            *season,
        )
        return list(map(MonthTotal._make, rows))

    def drop_meetings(self, guild_id: int, user_id: int | None) -> None:
        """One player's, or everybody's."""
        sql = "DELETE FROM season_meetings WHERE guild_id = ? AND user_id = coalesce(?, user_id)"
        self._run(sql, guild_id, user_id)

    def close(self, season: Season, placings: list[Placing]) -> None:
        for placing in placings:
            self._run("INSERT INTO season_places VALUES (?, ?, ?, ?, ?, ?)", *season, *placing)
        for table in ("open_seasons", "season_meetings"):
            self._run(f"DELETE FROM {table} WHERE {_SEASON}", *season)

    def placings(self, season: Season) -> list[Placing]:
        sql = f"SELECT {', '.join(Placing._fields)} FROM season_places WHERE {_SEASON} ORDER BY 1"
        return list(map(Placing._make, self._run(sql, *season)))

    def last_closed(self, guild_id: int) -> str:
        sql = "SELECT max(month) FROM season_places WHERE guild_id = ?"
        return str(self._value(sql, guild_id) or "")

    def titles(self, guild_id: int, user_id: int) -> list[str]:
        """The months that the player has won, the latest first."""
        rows = self._run(
            "SELECT month FROM season_places WHERE user_id = ? AND guild_id = ? AND rank = 1"
            " AND points ORDER BY month DESC",
            *(user_id, guild_id),
        )
        return [month for (month,) in rows]

    def holder(self, guild_id: int) -> Holder | None:
        sql = "SELECT user_id, role_id FROM role_holders WHERE guild_id = ?"
        return next(map(Holder._make, self._run(sql, guild_id).fetchall()), None)

    def save_holder(self, guild_id: int, holder: Holder | None) -> None:
        self._run("DELETE FROM role_holders WHERE guild_id = ?", guild_id)
        if holder:
            self._run("INSERT INTO role_holders VALUES (?, ?, ?)", guild_id, *holder)

    def held_by(self, user_id: int) -> list[int]:
        """The servers in which the user has the role."""
        return self._column("SELECT guild_id FROM role_holders WHERE user_id = ?", user_id)
