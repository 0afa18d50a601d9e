"""A crew: a bounded set of worker processes, and the threads that queue for them."""

import heapq
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from time import perf_counter

from bot.engine.process import EngineFailed, WorkerLost, WorkerProcess


class Crew:
    def __init__(self, size: int, idle_seconds: float) -> None:
        self._size = size
        self._idle_seconds = idle_seconds
        self._lock = threading.Condition()
        self._free_places = size
        self._queue: list[tuple[float, int, threading.Event]] = []
        self._arrivals = count()
        self._workers: set[WorkerProcess] = set()
        self._idle_since: dict[WorkerProcess, float] = {}
        self._reaping = False
        self._closed = False

    @property
    def worker_count(self) -> int:
        return sum(worker.alive for worker in tuple(self._workers))

    @property
    def backlog(self) -> float:
        """Waiting jobs for each worker."""
        return len(self._queue) / self._size

    @contextmanager
    def worker(self, due: float) -> Iterator[WorkerProcess]:
        """Blocks until one is free. The earliest `due` goes first, so no job waits for ever."""
        self._take_place(due)
        worker = None
        try:
            worker = self._idle_or_new()
            yield worker
        finally:
            self._give_back(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in tuple(self._workers):
                self._retire(worker)
            self._lock.notify_all()

    def _take_place(self, due: float) -> None:
        with self._lock:
            if self._free_places:
                self._free_places -= 1
                return
            called = threading.Event()
            heapq.heappush(self._queue, (due, next(self._arrivals), called))
        called.wait()

    def _idle_or_new(self) -> WorkerProcess:
        with self._lock:
            if self._closed:
                raise EngineFailed("the pool is closed")
            while self._idle_since:
                worker, _ = self._idle_since.popitem()  # The latest, so that the others lapse.
                if worker.alive:
                    return worker
                self._retire(worker)
            try:
                worker = WorkerProcess()
            except OSError as error:
                raise WorkerLost(f"no worker could be started: {error}") from error
            self._workers.add(worker)
            return worker

    def _give_back(self, worker: WorkerProcess | None) -> None:
        with self._lock:
            if worker is not None and worker.alive:
                self._idle_since[worker] = perf_counter()
                if not self._reaping:
                    self._reaping = True
                    threading.Thread(target=self._reap, name="engine reaper", daemon=True).start()
            elif worker is not None:
                self._retire(worker)
            if self._queue:
                heapq.heappop(self._queue)[-1].set()
            else:
                self._free_places += 1

    def _reap(self) -> None:
        with self._lock:
            while self._idle_since:
                worker, since = next(iter(self._idle_since.items()))
                remaining = since + self._idle_seconds - perf_counter()
                if remaining > 0:
                    self._lock.wait(min(remaining, threading.TIMEOUT_MAX))
                else:
                    self._retire(worker)
            self._reaping = False

    def _retire(self, worker: WorkerProcess) -> None:
        worker.stop()
        self._workers.discard(worker)
        self._idle_since.pop(worker, None)
