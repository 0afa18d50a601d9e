"""The bot's connection: each use case runs whole, as one transaction, on aiosqlite's thread."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bot.store.aiosqlite_internals import FunctionConnection
from bot.store.errors import StoreUnavailable
from bot.store.schema import LOCK_WAIT_SECONDS, open_for_writing
from bot.store.store import Listener, Store

log = logging.getLogger(__name__)
T = TypeVar("T")

_DISK_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_WRITE = "BEGIN IMMEDIATE"


class _Connection(FunctionConnection):
    def __init__(self, path: Path, listeners: Sequence[Listener[Any]]) -> None:
        super().__init__(partial(open_for_writing, path))
        self._listeners = listeners
        self._waits_for_locks = self._waits_for_disk = True
        self._log_holds_erased = True  # A bot that was killed may have left some.

    async def run(self, begin: str, use_case: Callable[[Store], T], durable: bool) -> T:
        return await self.call(partial(self._transact, begin, use_case, durable))

    def _transact(self, begin: str, use_case: Callable[[Store], T], durable: bool) -> T:
        def watched(store: Store) -> T:
            result = use_case(store)
            self._log_holds_erased |= store.erasure.happened
            return result

        if begin == _WRITE and durable != self._waits_for_disk:
            self.sqlite.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            self._waits_for_disk = durable
        try:
            result = transact(self.sqlite, watched, begin, self._listeners)
        except StoreUnavailable:
            # If each command waited its turn for a lock, the queue would grow without end.
            self._wait_for_locks(False)
            raise
        except sqlite3.DatabaseError as error:
            if _result_code(error) not in _DAMAGE:
                raise
            log.error("The database is damaged (%s). Stop the bot and restore a backup.", error)
            self.sqlite.execute("PRAGMA query_only=ON")  # Writing on could spread the damage.
            raise StoreUnavailable(str(error)) from error
        if begin == _WRITE:
            if self._log_holds_erased:
                self._empty_log()
            self._wait_for_locks(True)
        return result

    def _empty_log(self) -> None:
        """Empties the write-ahead log, where erased rows live on. If a reader is in the way, a
        later write tries again."""
        with suppress(sqlite3.Error):
            self._wait_for_locks(False)
            busy, *_ = self.sqlite.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._log_holds_erased = bool(busy)

    def _wait_for_locks(self, wanted: bool) -> None:
        if wanted != self._waits_for_locks:
            self._waits_for_locks = wanted
            self.sqlite.execute(f"PRAGMA busy_timeout={int(wanted * LOCK_WAIT_SECONDS * 1000)}")


class Database:
    def __init__(self, path: Path, listeners: Sequence[Listener[Any]] = ()) -> None:
        self.path = path
        self._listeners = listeners
        self.writable = True
        """Whether the latest write got through to the disk."""
        self._connection: _Connection | None = None

    async def open(self) -> None:
        if self._connection is None:
            connection = _Connection(self.path, self._listeners)
            await connection
            self._connection = connection

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def read(self, use_case: Callable[[Store], T]) -> T:
        return await self._opened().run("BEGIN", use_case, durable=True)

    async def write(self, use_case: Callable[[Store], T], durable: bool = True) -> T:
        """Commits the use case, and waits for the disk. If not `durable`, it does not wait, and
        a power cut may undo it whole."""
        try:
            result = await self._opened().run(_WRITE, use_case, durable)
        except StoreUnavailable:
            self.writable = False
            raise
        self.writable = True
        return result

    def _opened(self) -> _Connection:
        if self._connection is None:
            raise StoreUnavailable("the database is closed")
        return self._connection


def transact(
    connection: sqlite3.Connection,
    use_case: Callable[[Store], T],
    begin: str = "BEGIN",
    listeners: Sequence[Listener[Any]] = (),
) -> T:
    """Runs a use case and commits it, or rolls it back if it raises."""
    try:
        connection.execute(begin)
        result = use_case(Store(connection, listeners))
        connection.execute("COMMIT")
    except BaseException as error:
        connection.rollback()
        if _result_code(error) in _DISK_FAULTS:
            raise StoreUnavailable(str(error)) from error
        raise
    return result


def _result_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
