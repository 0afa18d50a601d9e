"""One bot to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.store.errors import DatabaseRefused
from bot.store.schema import LOCK_WAIT_SECONDS, check_writable, unwritable


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Holds an SQLite lock on an empty file beside the database.

    That is the operating system's own lock on every platform, so it ends with the process
    however the process ends. The file itself means nothing, and stays.
    """
    with ExitStack() as stack:
        try:
            path = Path(f"{database.resolve()}.lock")
            check_writable(path)  # SQLite would quietly take a shared lock on a read-only file.
            path.parent.mkdir(parents=True, exist_ok=True)
            holder = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
            stack.enter_context(closing(holder))
            holder.execute("PRAGMA journal_mode=MEMORY")
            holder.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise DatabaseRefused(
                    f"Another qubic-bot is already running on the database {database}. "
                    "Stop that one first, or give this one a database of its own."
                ) from None
            raise unwritable(database, error) from error
        yield
