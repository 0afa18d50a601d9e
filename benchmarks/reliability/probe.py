"""Runs `qubic-bot` like `tests.wire.launcher`, counting SQL statements and timing each hold."""

import asyncio
import json
import re
import signal
import sqlite3
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from time import perf_counter, thread_time
from typing import Any

from bot.store.aiosqlite_internals import FunctionConnection
from tests.wire import launcher

_noted: Counter[str] = Counter()


async def read(bot: Any) -> Counter[str]:
    """What a probed bot has noted since the last reading.

    `statements`; and the longest holds in milliseconds: `loop`, `database`, and each with `_cpu`.
    """
    seen = len(bot.log)
    bot.send_signal(signal.SIGUSR1)
    found = await bot.discord.until(lambda: re.search(r"PROBE (.*)\n", bot.log[seen:]))
    return Counter(json.loads(found[1]))


class _Counting(sqlite3.Connection):
    def execute(self, *arguments: Any) -> sqlite3.Cursor:
        _noted["statements"] += 1
        return super().execute(*arguments)


def _timed(name: str, work: Callable[..., Any], *arguments: Any) -> Any:
    began, used = perf_counter(), thread_time()
    try:
        return work(*arguments)
    finally:
        _noted[name] = max(_noted[name], 1000 * (perf_counter() - began))
        _noted[f"{name}_cpu"] = max(_noted[f"{name}_cpu"], 1000 * (thread_time() - used))


def _report(*_: object) -> None:
    print("PROBE", json.dumps(_noted), flush=True)
    _noted.clear()


def main(*arguments: str) -> int:
    sqlite3.connect = partial(sqlite3.connect, factory=_Counting)
    run, call = asyncio.Handle._run, FunctionConnection.call
    asyncio.Handle._run = lambda handle: _timed("loop", run, handle)
    FunctionConnection.call = lambda self, work: call(self, partial(_timed, "database", work))
    signal.signal(signal.SIGUSR1, _report)
    return launcher.main(*arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
