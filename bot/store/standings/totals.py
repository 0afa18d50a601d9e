"""Running totals over all finished games, rated or not."""

from operator import add
from typing import NamedTuple

from bot.game.outcome import Result
from bot.store.play.games import WORLD
from bot.store.table import Tables

_ADD_RESULT = (
    "wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses"
)
# Seats in a server's own games and the world's that it hosted; or with no server, in all.
_SEATS_THERE = (
    "user_id = ?1 AND (?2 IS NULL OR guild_id = ?2"
    f" OR (guild_id = {WORLD} AND host_id = ?2 AND ?2))"
)


class WinsDrawsLosses(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @staticmethod
    def of(result: Result) -> "WinsDrawsLosses":
        return WinsDrawsLosses(result is Result.WIN, result is Result.DRAW, result is Result.LOSS)


class Career(NamedTuple):
    by_seat: dict[int, WinsDrawsLosses]
    lines_claimed: int
    lines_missed: int
    streak: int
    best_streak: int
    matches: WinsDrawsLosses = WinsDrawsLosses()
    uncounted: int = 0
    """Games that were aborted, or began from a chosen position."""


class Totals(Tables):
    def add_game(
        self, guild_id: int, user_id: int, seat: int, result: Result, claimed: int, missed: int
    ) -> None:
        sql = (
            "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            f" ON CONFLICT (user_id, guild_id, seat) DO UPDATE SET {_ADD_RESULT},"
            " lines_claimed = lines_claimed + excluded.lines_claimed,"
            " lines_missed = lines_missed + excluded.lines_missed"
        )
        self._run(sql, user_id, guild_id, seat, *WinsDrawsLosses.of(result), claimed, missed)
        won = result is Result.WIN
        sql = (
            "UPDATE members SET streak = (streak + 1) * ?,"
            " best_streak = max(best_streak, (streak + 1) * ?) WHERE guild_id = ? AND user_id = ?"
        )
        self._run(sql, won, won, guild_id, user_id)

    def add_meeting(self, guild_id: int, user_id: int, other_id: int, result: Result) -> None:
        sql = (
            "INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?)"
            f" ON CONFLICT (user_id, guild_id, other_id) DO UPDATE SET {_ADD_RESULT}"
        )
        self._run(sql, user_id, guild_id, other_id, *WinsDrawsLosses.of(result))

    def add_uncounted(self, game_id: int) -> None:
        self._run("UPDATE seats SET uncounted = 1 WHERE game_id = ?", game_id)

    def add_match(self, last_game_id: int, seat: int, result: Result) -> None:
        sql = "UPDATE seats SET match_result = ? WHERE game_id = ? AND seat = ?"
        self._run(sql, result.value, last_game_id, seat)

    def add_level_beaten(self, user_id: int, variant_id: str, level: float) -> None:
        sql = (
            "INSERT INTO levels_beaten VALUES (?, ?, ?)"
            " ON CONFLICT (user_id, variant) DO UPDATE SET level = max(level, excluded.level)"
        )
        self._run(sql, user_id, variant_id, level)

    def career(self, guild_id: int | None, user_id: int) -> Career:
        """A player's totals over the games that a server's history lists, or over all.

        Streaks are kept by server, so over all they are the best.
        """
        whose = "user_id = ? AND guild_id = coalesce(?, guild_id)"
        sql = (
            "SELECT seat, sum(wins), sum(draws), sum(losses), sum(lines_claimed),"
            f" sum(lines_missed) FROM totals WHERE {whose} GROUP BY seat ORDER BY seat"
        )
        rows = self._run(sql, user_id, guild_id).fetchall()
        sql = (
            f"SELECT ifnull(max(streak), 0), ifnull(max(best_streak), 0) FROM members WHERE {whose}"
        )
        streak, best = self._run(sql, user_id, guild_id).fetchone()
        by_seat = {row[0]: WinsDrawsLosses(*row[1:4]) for row in rows}
        for seat, *hosted in self._in_the_world(guild_id, user_id) if guild_id else ():
            own = by_seat.get(seat, WinsDrawsLosses())
            by_seat[seat] = WinsDrawsLosses(*map(add, own, hosted))
        sql = (
            "SELECT match_result, count(*) FROM seats INDEXED BY seats_matches"
            f" WHERE match_result NOT NULL AND {_SEATS_THERE} GROUP BY 1"
        )
        matches = dict(self._run(sql, user_id, guild_id))
        sql = (
            "SELECT count(*) FROM seats INDEXED BY seats_uncounted"
            f" WHERE uncounted AND {_SEATS_THERE}"
        )
        return Career(
            by_seat=dict(sorted(by_seat.items())),
            lines_claimed=sum(row[4] for row in rows),
            lines_missed=sum(row[5] for row in rows),
            streak=streak,
            best_streak=best,
            matches=WinsDrawsLosses(*(matches.get(result.value, 0) for result in Result)),
            uncounted=self._value(sql, user_id, guild_id),
        )

    def _in_the_world(self, host_id: int, user_id: int) -> list[tuple[int, int, int, int]]:
        """Seat, wins, draws and losses in the world games that were played from this server."""
        return self._run(
            "SELECT seat, sum(rank = 1 AND firsts = 1), sum(rank = 1 AND firsts > 1), sum(rank > 1)"
            " FROM (SELECT seat, rank, (SELECT count(*) FROM seats"
            " WHERE game_id = own.game_id AND rank = 1) AS firsts FROM seats AS own"
            " WHERE user_id = ? AND guild_id = ? AND +host_id = ? AND rank NOT NULL) GROUP BY seat",
            user_id,
            WORLD,
            host_id,
        ).fetchall()

    def head_to_head(self, guild_id: int, user_id: int, other_id: int) -> WinsDrawsLosses:
        sql = (
            "SELECT wins, draws, losses FROM rivals"
            " WHERE user_id = ? AND guild_id = ? AND other_id = ?"
        )
        row = self._run(sql, user_id, guild_id, other_id).fetchone()
        return WinsDrawsLosses(*row or ())

    def levels_beaten(self, user_id: int) -> dict[str, float]:
        return dict(
            self._run("SELECT variant, level FROM levels_beaten WHERE user_id = ?", user_id)
        )
