"""Who does not want to play whom."""

from typing import NamedTuple

from bot.store.table import Tables


class Block(NamedTuple):
    id: int
    blocked_id: int
    name: str
    """Empty once that person has been erased."""


class Blocks(Tables):
    def between(self, one: int, other: int) -> bool:
        """Whether either has blocked the other."""
        return self.has_blocked(one, other) or self.has_blocked(other, one)

    def avoided_by(self, user_id: int) -> set[int]:
        """All whom the user has blocked, and all who have blocked the user."""
        sql = (
            "SELECT blocked_id FROM blocks WHERE user_id = ?"
            " UNION SELECT user_id FROM blocks WHERE blocked_id = ?"
        )
        return set(self._column(sql, user_id, user_id))

    def has_blocked(self, user_id: int, blocked_id: int) -> bool:
        sql = "SELECT 1 FROM blocks WHERE user_id = ? AND blocked_id = ?"
        return bool(self._value(sql, user_id, blocked_id))

    def made_by(self, user_id: int) -> list[Block]:
        """The latest first."""
        sql = "SELECT id, blocked_id, name FROM blocks WHERE user_id = ? ORDER BY id DESC"
        return list(map(Block._make, self._run(sql, user_id)))

    def add(self, user_id: int, blocked_id: int, name: str) -> Block:
        sql = "REPLACE INTO blocks (user_id, blocked_id, name) VALUES (?, ?, ?)"
        return Block(self._insert(sql, user_id, blocked_id, name), blocked_id, name)

    def remove(self, block_id: int) -> None:
        self._run("DELETE FROM blocks WHERE id = ?", block_id)

    def forget_name(self, blocked_id: int) -> None:
        self._run("UPDATE blocks SET name = '' WHERE blocked_id = ?", blocked_id)
