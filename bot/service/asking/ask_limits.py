"""Nobody is asked again and again by the same person."""

from collections.abc import Iterable
from itertools import permutations

from bot.game.clock import HOUR
from bot.game.errors import Refusal
from bot.service.due import expiring
from bot.service.request import Request
from bot.store.asking import Unaccepted
from bot.store.lobby.challenges import Invitation
from bot.store.play.games import Seat
from bot.store.store import Store

ALLOWED, WITHIN = 3, HOUR
CHALLENGE = "challenge"
"""The kind of challenges and rematches alike. An offer's kind is that of its event."""


def note_asking(
    store: Store, user_id: int, kind: str, asked: Iterable[Seat | Invitation], now: int
) -> None:
    """Counts the asking until it is accepted, and refuses one too many."""
    for other in asked:
        if other.user_id is None or other.user_id == user_id:
            continue
        if until := _wait_until(store, user_id, other.user_id, kind, now):
            raise Refusal("asked_too_often", name=other.name, until=until)
        store.tables(Unaccepted).add(user_id, other.user_id, kind, now)


def may_pair(store: Store, user_ids: set[int], now: int) -> bool:
    """Whether each may still ask the others: pairing may ask either side if they are there."""
    pairs = permutations(user_ids, 2)
    return not any(_wait_until(store, *pair, CHALLENGE, now) for pair in pairs)


def _wait_until(store: Store, user_id: int, other_id: int, kind: str, now: int) -> int | None:
    earlier = store.tables(Unaccepted).since(user_id, other_id, kind, now - WITHIN)
    return earlier[-ALLOWED] + WITHIN if len(earlier) >= ALLOWED else None


def note_accepted(store: Store, request: Request, kind: str, maker_id: int | None) -> None:
    if maker_id is not None:
        store.tables(Unaccepted).clear(maker_id, request.user.id, kind)


DUE = expiring(Unaccepted, WITHIN)
