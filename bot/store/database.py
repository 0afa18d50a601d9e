"""The bot's connection: each use case runs whole, as one transaction, on aiosqlite's thread."""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

from bot.store.errors import StoreUnavailable
from bot.store.schema import open_for_writing
from bot.store.store import Store

T = TypeVar("T")

_DISK_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
}


class _Connection(aiosqlite.Connection):
    """Sends whole functions to the thread rather than single statements.

    The thread's queue then keeps transactions apart without a lock, a cancelled task cannot
    leave one half done, and a move crosses between threads once instead of a dozen times.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(open_for_writing, path), iter_chunk_size=64)
        # What was answered is on disk already, so the thread need not hold up an exit.
        self._thread.daemon = True

    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: _Connection | None = None

    async def open(self) -> None:
        if self._connection is None:
            connection = _Connection(self.path)
            await connection
            self._connection = connection

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def read(self, use_case: Callable[[Store], T]) -> T:
        return await self._run("BEGIN", use_case)

    async def write(self, use_case: Callable[[Store], T]) -> T:
        return await self._run("BEGIN IMMEDIATE", use_case)

    async def _run(self, begin: str, use_case: Callable[[Store], T]) -> T:
        if self._connection is None:
            raise StoreUnavailable("the database is closed")
        return await self._connection.call(partial(transact, begin=begin, use_case=use_case))


def transact(
    connection: sqlite3.Connection, use_case: Callable[[Store], T], begin: str = "BEGIN"
) -> T:
    try:
        connection.execute(begin)
        result = use_case(Store(connection))
        connection.execute("COMMIT")
    except BaseException as error:
        connection.rollback()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS:
            raise StoreUnavailable(str(error)) from error
        raise
    return result
