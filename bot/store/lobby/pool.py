"""Open challenges, ordered so that a partner is found without reading them all."""

from collections.abc import Iterable
from itertools import product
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
        sql = (
            "SELECT abs(rating - ?5), challenge_id FROM pool WHERE challenge_id != ?1"
            " AND scope = ?2 AND terms = ?3 AND seat = ?4 AND rating {0} ?5"
            " ORDER BY rating {1}, challenge_id {1} LIMIT ?6"
        )
        found: list[tuple[int, int]] = []
        for seat, direction in product(seats, ((">=", "ASC"), ("<", "DESC"))):
            found += self._run(sql.format(*direction), *own._replace(seat=seat), limit)
        return sorted(found)[:limit]

    def size(self, scope: int, terms: str) -> int:
        sql = "SELECT count(*) FROM pool WHERE scope = ? AND terms = ?"
        return self._number(sql, scope, terms) or 0

    def due(self, now: int, limit: int) -> list[int]:
        sql = "SELECT challenge_id FROM pool WHERE look_at <= ? ORDER BY look_at LIMIT ?"
        return self._column(sql, now, limit)
