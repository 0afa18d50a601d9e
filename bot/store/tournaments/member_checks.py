"""A slow Swiss waits between its rounds to hear from Discord who is still in the server."""

from bot.store.table import Tables


class MemberChecks(Tables):
    def begin(self, tournament_id: int, after_round: int, until: int) -> None:
        self._run("REPLACE INTO member_checks VALUES (?, ?, ?)", tournament_id, after_round, until)

    def until(self, tournament_id: int, after_round: int) -> int | None:
        """When the wait ends, or ended. None if it has not begun."""
        sql = "SELECT until FROM member_checks WHERE tournament_id = ? AND after_round = ?"
        return self._number(sql, tournament_id, after_round)

    def finish(self, tournament_id: int, now: int) -> bool:
        """Says whether the tournament was waiting."""
        sql = "UPDATE member_checks SET until = ?2 WHERE tournament_id = ?1 AND until > ?2"
        return bool(self._run(sql, tournament_id, now).rowcount)
