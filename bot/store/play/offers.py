"""Offers of a draw or an undo in running games."""

from typing import NamedTuple

from bot.game.events import EventKind
from bot.store.table import Tables


class Offer(NamedTuple):
    id: int
    game_id: int
    kind: EventKind
    seat: int
    agreed: tuple[int, ...]
    made_at: int = 0


class Offers(Tables):
    def add(self, game_id: int, kind: EventKind, seat: int, now: int) -> Offer:
        offer_id = self._insert(
            "INSERT INTO offers (game_id, kind, seat, agreed, made_at) VALUES (?, ?, ?, ?, ?)",
            *(game_id, kind.value, seat, b"", now),
        )
        return Offer(offer_id, game_id, kind, seat, (), now)

    def save(self, offer: Offer) -> None:
        self._run("UPDATE offers SET agreed = ? WHERE id = ?", bytes(offer.agreed), offer.id)

    def remove(self, offer_id: int) -> None:
        self._run("DELETE FROM offers WHERE id = ?", offer_id)

    def in_game(self, game_id: int) -> list[Offer]:
        sql = "SELECT id, kind, seat, agreed, made_at FROM offers WHERE game_id = ?"
        return [
            Offer(offer_id, game_id, EventKind(kind), seat, tuple(agreed), made_at)
            for offer_id, kind, seat, agreed, made_at in self._run(sql, game_id)
        ]
