"""The pads that players have used: the plane that each picked, and the one that they look at."""

from typing import NamedTuple

from bot.store.play.games import Place
from bot.store.table import Tables

PADS_KEPT = 50
"""For each user."""


class PadUse(NamedTuple):
    kind: str
    address: tuple[str, ...]
    """The board, and then the position on it."""
    layer: int
    used_at: int


class Pads(Tables):
    def get(self, user_id: int, channel_id: int, kind: str, board: str) -> PadUse | None:
        return self._use("kind = ? AND board = ?", user_id, channel_id, kind, board)

    def in_sight(self, user_id: int, channel_id: int) -> PadUse | None:
        return self._use("in_sight", user_id, channel_id)

    def save(self, user_id: int, place: Place, use: PadUse, in_sight: bool) -> None:
        """Stores the use, and puts the user's other pads in that channel out of sight."""
        self.look_away(user_id, place.channel_id)
        self._run(
            "REPLACE INTO pads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(user_id, place.guild_id, place.channel_id, use.kind, use.address[0]),
            *(":".join(use.address), use.layer, in_sight, use.used_at),
        )
        self._run(
            "DELETE FROM pads WHERE rowid IN"
            " (SELECT rowid FROM pads WHERE user_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            *(user_id, PADS_KEPT),
        )

    def look_away(self, user_id: int, channel_id: int) -> None:
        sql = "UPDATE pads SET in_sight = 0 WHERE user_id = ? AND channel_id = ? AND in_sight"
        self._run(sql, user_id, channel_id)

    def _use(self, condition: str, *values: object) -> PadUse | None:
        row = self._run(
            "SELECT kind, address, layer, used_at FROM pads"
            f" WHERE user_id = ? AND channel_id = ? AND {condition}",
            *values,
        ).fetchone()
        if row is None:
            return None
        kind, address, layer, used_at = row
        return PadUse(kind, tuple(address.split(":")), layer, used_at)
