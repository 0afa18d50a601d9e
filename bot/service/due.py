"""Work that comes due. All of it is read from the rows, so a restart needs no recovery."""

from collections.abc import Callable
from typing import NamedTuple

from bot.store.asking import ShortLived
from bot.store.store import Store


class DueJob(NamedTuple):
    next_at: Callable[[Store, int], int | None]
    """Asked after every write, so it must be one look at an index."""
    run: Callable[[Store, int], None]
    """Called whenever anything is due. Does a bounded share of what is, and leaves the rest."""


def expiring(rows: type[ShortLived], after: int) -> DueJob:
    def next_at(store: Store, now: int) -> int | None:
        oldest = store.tables(rows).oldest()
        return None if oldest is None else oldest + after

    return DueJob(next_at, lambda store, now: store.tables(rows).remove_until(now - after))
