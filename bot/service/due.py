"""Work that comes due. All of it is read from the rows, so a restart needs no recovery."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bot.store.asking import ShortLived
from bot.store.deadlines import Deadline, Deadlines
from bot.store.store import Store


class DueJob(NamedTuple):
    deadline: Deadline
    """The column that says when. Whoever writes to it wakes the scheduler in time, by a trigger."""
    run: Callable[[Store, int], None]
    """Called whenever anything is due. Does a bounded share of what is, and leaves the rest."""
    wake_at: Callable[[int, int], int] = lambda moment, now: moment
    """When to run, given the column's earliest moment."""


def expiring(rows: type[ShortLived], after: int) -> DueJob:
    """The job that removes these rows when they are so old."""
    return DueJob(
        Deadline(rows.table, rows.moment),
        run=lambda store, now: store.tables(rows).remove_until(now - after),
        wake_at=lambda made_at, now: made_at + after,
    )


class Agenda:
    """Knows when the jobs must run: from the rows after a run, and then from each write."""

    def __init__(self, jobs: Iterable[DueJob]) -> None:
        self._jobs = tuple(jobs)
        self._reported: dict[Deadline, int] = {}

    def listen(self, store: Store) -> None:
        """Has this connection's writes report their deadlines, once the transaction commits."""
        for deadline in {job.deadline for job in self._jobs}:
            store.tables(Deadlines).report_to(partial(self._note, deadline), deadline)

    def run(self, store: Store, now: int) -> None:
        for job in self._jobs:
            job.run(store, now)

    def read(self, store: Store) -> None:
        """Notes each job's earliest deadline, in place of all that was reported."""
        self._reported.clear()
        for deadline in {job.deadline for job in self._jobs}:
            if (moment := store.tables(Deadlines).earliest(deadline)) is not None:
                self._note(deadline, moment)

    def take_earliest(self, now: int) -> int | None:
        """When to run for what was noted since the last call, if anything was. Runs no SQL."""
        reported, self._reported = self._reported, {}
        jobs = (job for job in self._jobs if job.deadline in reported)
        return min((job.wake_at(reported[job.deadline], now) for job in jobs), default=None)

    def _note(self, deadline: Deadline, moment: int) -> None:
        self._reported[deadline] = min(moment, self._reported.get(deadline, moment))
