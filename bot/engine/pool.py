"""The chat process's way to the engine. All search happens in other processes.

Every wait is a blocking one in a thread, and is timed by `perf_counter`: the simulated Discord
of the demo and the tests follows executor jobs, but freezes the other clocks.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from math import ceil
from time import perf_counter
from typing import Any, TypeVar

from bot.engine.choice import Choice
from bot.engine.crew import Crew
from bot.engine.engines import SPECIALISTS, has_proof, specialist
from bot.engine.job import Job
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.process import EngineFailed, WorkerLost
from bot.game.position import Position
from bot.game.strength import in_tenths
from bot.game.variants import Variant

__all__ = ["EngineFailed", "EnginePool"]

log = logging.getLogger(__name__)
Result = TypeVar("Result")

ATTEMPTS = 3
STAND_IN = 5
"""The highest level that needs no kernels. It plays when they fail, or are slow to load."""
COLD_SECONDS = 3.0
LOAD_SECONDS = 30.0
LEAST_EFFORT = 0.05
PLAYERS = "bot.engine.players"


class EnginePool:
    """Up to `workers` processes search for the top level and for `run`.

    One more, which never loads Numba, plays the lower levels, so they wait for no slow job.
    """

    def __init__(self, workers: int, idle_seconds: float) -> None:
        if workers < 1:
            raise ValueError("a pool needs at least one worker")
        self.workers = workers
        self._deep = Crew(workers, idle_seconds)
        self._quick = Crew(1, idle_seconds)
        self._threads = _DaemonThreads()
        self._loaded = {module: threading.Event() for module in SPECIALISTS}
        self._warming: set[str | None] = set()
        self._closed = False
        self.pending = 0
        """Moves and jobs that are waiting or running."""

    @property
    def worker_count(self) -> int:
        return self._deep.worker_count + self._quick.worker_count

    def warm(self, variant: Variant, players: int, level: float) -> None:
        """Starts the worker that a new game will need, without waiting for it."""
        module = specialist(variant, players) if level > STAND_IN else None
        if module not in self._warming:  # A race only loads it twice.
            self._warming.add(module)
            self._threads.submit(self._warm, module)

    async def choose(self, position: Position, level: float, seed: int) -> Choice:
        """The move of a level from 1 to 6, in tenths.

        It is always legal, unless the pool is closed first: that raises `EngineFailed`.
        """
        if position.turn is None:
            raise ValueError(f"there is no move after {position.moves}")
        return await self._in_thread(self._choose, position, in_tenths(level) / 10, seed)

    async def run(self, job: Job[Result], seconds: float) -> Result:
        """`seconds` leaves out queueing, importing and compiling. A dead worker earns a retry."""
        result: Result = await self._in_thread(self._run, *job, seconds)
        return result

    async def close(self) -> None:
        self._closed = True
        await asyncio.get_running_loop().run_in_executor(self._threads, self._close)

    def _close(self) -> None:
        self._deep.close()
        self._quick.close()

    async def _in_thread(self, function: Callable[..., Result], *args: object) -> Result:
        abandoned = threading.Event()
        self.pending += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, function, abandoned, *args)
        finally:
            abandoned.set()
            self.pending -= 1

    def _warm(self, module: str | None) -> None:
        try:
            with (self._deep if module else self._quick).worker(perf_counter()) as worker:
                worker.call(f"{PLAYERS}:load", (module,), LOAD_SECONDS)
        except EngineFailed as failure:
            if not self._closed:
                log.warning("The engine could not warm up: %s", failure)
        finally:
            self._warming.discard(module)
            if module:
                self._loaded[module].set()

    def _run(
        self, abandoned: threading.Event, job: str, args: tuple[object, ...], seconds: float
    ) -> Any:
        due = perf_counter() + seconds

        def attempt() -> Any:
            with self._deep.worker(due) as worker:
                return None if abandoned.is_set() else worker.call(job, args, seconds)

        with suppress(WorkerLost):
            return attempt()
        return attempt()

    def _choose(
        self, abandoned: threading.Event, position: Position, level: float, seed: int
    ) -> Choice:
        seconds = LEVELS[ceil(level)].seconds
        due = perf_counter() + seconds
        stand_in = level if level == TOP_LEVEL and has_proof(position) else min(level, STAND_IN)
        if level > stand_in and not self._kernels_ready(position):
            level = stand_in
        for attempt in range(1, ATTEMPTS + 1):
            playing = stand_in if attempt == ATTEMPTS else level
            crew = self._deep if playing > STAND_IN else self._quick
            try:
                with crew.worker(due) as worker:
                    if abandoned.is_set():
                        break
                    effort = max(LEAST_EFFORT, 1 / (1 + crew.backlog))
                    arguments = (position, playing, seed, effort)
                    limit = seconds * attempt**2  # The machine may just be busy.
                    choice: Choice = worker.call(f"{PLAYERS}:choose", arguments, limit)
                    return choice
            except EngineFailed as failure:
                if self._closed:
                    raise
                log.warning("Attempt %d at a level %g move failed: %s", attempt, level, failure)
        else:
            log.error("No worker found a level %g move after %s", level, position.moves)
        return _last_resort(position)

    def _kernels_ready(self, position: Position) -> bool:
        """Waits a little for the top level's kernels, whose first compilation is slow."""
        loaded = self._loaded[specialist(position.variant, position.players)]
        if not loaded.is_set():
            self.warm(position.variant, position.players, TOP_LEVEL)
        return loaded.wait(COLD_SECONDS)


def _last_resort(position: Position) -> Choice:
    """Completes a line, else blocks one, so that a game goes on even with no worker at all."""
    seat = position.turn
    assert seat is not None
    seats = (seat, *position.active_seats)
    cell = max(
        position.legal_moves(),
        key=lambda cell: [len(position.lines_made(owner, cell)) for owner in seats],
    )
    return Choice(cell, None, position.lines_made(seat, cell) if position.variant.scored else ())


class _DaemonThreads(Executor):
    """A thread for each job. A `ThreadPoolExecutor` would hold up the exit until a search ends."""

    def submit(
        self, function: Callable[..., Result], /, *args: Any, **kwargs: Any
    ) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(function(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=work, name="engine job", daemon=True).start()
        return future
