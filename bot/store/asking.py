"""Recent challenges and offers: those not accepted, and those withdrawn."""

from typing import NamedTuple

from bot.store.table import Tables


class ShortLived(Tables):
    """A table whose rows are removed by their age."""

    table: str
    moment: str

    def remove_until(self, moment: int) -> None:
        self._run(f"DELETE FROM {self.table} WHERE {self.moment} <= ?", moment)


class Unaccepted(ShortLived):
    table, moment = "unaccepted", "made_at"

    def add(self, user_id: int, other_id: int, kind: str, now: int) -> None:
        self._run("INSERT INTO unaccepted VALUES (?, ?, ?, ?)", user_id, other_id, kind, now)

    def since(self, user_id: int, other_id: int, kind: str, moment: int) -> list[int]:
        """When each was made, the oldest first."""
        sql = (
            "SELECT made_at FROM unaccepted WHERE user_id = ? AND other_id = ? AND kind = ?"
            " AND made_at > ? ORDER BY made_at"
        )
        return self._column(sql, user_id, other_id, kind, moment)

    def clear(self, user_id: int, other_id: int, kind: str) -> None:
        sql = "DELETE FROM unaccepted WHERE user_id = ? AND other_id = ? AND kind = ?"
        self._run(sql, user_id, other_id, kind)


class Withdrawn(NamedTuple):
    maker_id: int
    terms: str
    withdrawn_at: int


class WithdrawnTerms(ShortLived):
    table, moment = "withdrawn_terms", "withdrawn_at"

    def add(
        self, user_id: int, other_id: int | None, channel_id: int, terms: str, now: int
    ) -> None:
        sql = "INSERT INTO withdrawn_terms VALUES (?, ?, ?, ?, ?)"
        self._run(sql, user_id, other_id, channel_id, terms, now)

    def open_to(self, user_id: int, channel_id: int, since: int) -> list[Withdrawn]:
        """Those that this user could have accepted here."""
        sql = (
            "SELECT user_id, terms, withdrawn_at FROM withdrawn_terms WHERE withdrawn_at > ?"
            " AND channel_id = ? AND user_id != ? AND coalesce(other_id = ?, 1)"
        )
        rows = self._run(sql, since, channel_id, user_id, user_id)
        return list(map(Withdrawn._make, rows))
