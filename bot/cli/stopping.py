"""SIGTERM and Ctrl-C: finish what is in flight, but always be gone within five seconds."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

log = logging.getLogger(__name__)

GRACE_SECONDS = 4.5


@contextmanager
def on_stop_signals(handler: Callable[[int, FrameType | None], Any]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """The first signal cancels `work`, so that its `finally` clauses run. Later ones do nothing."""
    deadline = threading.Timer(GRACE_SECONDS, _leave)
    runner = asyncio.Runner()
    loop = runner.get_loop()
    task = loop.create_task(work)

    def stop(number: int, frame: FrameType | None) -> None:
        if deadline.ident is None:
            deadline.start()
            with suppress(RuntimeError):  # The loop has closed already.
                loop.call_soon_threadsafe(task.cancel)

    try:
        with on_stop_signals(stop), runner, suppress(asyncio.CancelledError):
            loop.run_until_complete(task)
    finally:
        deadline.cancel()


def _leave() -> None:
    # Safe: what was answered is on disk, and what was not yet posted is found at the next start.
    log.warning("Stopping took more than %g s, so the rest is cut short", GRACE_SECONDS)
    os._exit(0)
