"""Single values, such as the heartbeat and what Discord was last told."""

from bot.store.table import Tables

RESTORED = "restored"
"""Set in a backup that has been put back, until its games have been shown again."""
LAST_ERASURE = "last_erasure"
"""When the latest erasure that this database has seen was made."""


class Meta(Tables):
    def number(self, key: str) -> int | None:
        return self._number("SELECT value FROM meta WHERE key = ?", key)

    def text(self, key: str) -> str:
        return str(self._value("SELECT value FROM meta WHERE key = ?", key) or "")

    def others_commits(self) -> int | None:
        """A number that changes whenever another connection has committed."""
        return self._number("PRAGMA data_version")

    def put(self, key: str, value: int | str) -> None:
        self._run("REPLACE INTO meta VALUES (?, ?)", key, value)
