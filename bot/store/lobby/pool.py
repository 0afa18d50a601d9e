"""Open challenges, ordered so that a partner is found without reading them all."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.deadlines import Deadline
from bot.store.table import Tables

ANY_SEAT = -1

NEXT_LOOK = Deadline("pool", "look_at")


class Entry(NamedTuple):
    challenge_id: int
    scope: int
    terms: str
    seat: int
    rating: int


class Pool(Tables):
    def put(self, entry: Entry, look_at: int | None) -> None:
        self._run("REPLACE INTO pool VALUES (?, ?, ?, ?, ?, ?)", *entry, look_at)

    def remove(self, challenge_id: int) -> None:
        self._run("DELETE FROM pool WHERE challenge_id = ?", challenge_id)

    def nearest(self, own: Entry, seats: Iterable[int], limit: int) -> list[tuple[int, int]]:
        """(gap in rating, challenge id) for the others on the same terms, the nearest first."""
        found: list[tuple[int, int]] = []
        for seat in seats:
            for side, order in ((">=", "ASC"), ("<", "DESC")):
                found += self._run(
                    "SELECT abs(rating - ?), challenge_id FROM pool"
                    f" WHERE scope = ? AND terms = ? AND seat = ? AND rating {side} ?"
                    f" AND challenge_id != ? ORDER BY rating {order}, challenge_id {order} LIMIT ?",
                    *(own.rating, own.scope, own.terms, seat, own.rating, own.challenge_id, limit),
                )
        return sorted(found)[:limit]

    def due(self, now: int, limit: int) -> list[int]:
        sql = "SELECT challenge_id FROM pool WHERE look_at <= ? ORDER BY look_at LIMIT ?"
        return self._column(sql, now, limit)
