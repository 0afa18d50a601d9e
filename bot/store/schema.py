"""Opening a database file, and bringing it up to the current format."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from bot.store.errors import DatabaseRefused, StoreUnavailable
from bot.store.integrity import check_briefly

log = logging.getLogger(__name__)

# Every other command waits in line behind one that waits for a lock.
LOCK_WAIT_SECONDS = 1.0
OLDEST_SQLITE = (3, 34)


def migrations() -> list[str]:
    """The scripts in order. Each holds its own BEGIN, user_version and COMMIT."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in scripts if file.name.endswith(".sql")]


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Creates or migrates the file as needed."""
    check_sqlite()
    connection = None
    try:
        check_writable(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            with reading(path) as existing:
                check_briefly(existing)
        connection = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        # Without fullfsync, macOS leaves a synced write in the drive's cache.
        for pragma in ("fullfsync=ON", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        _migrate(connection, path)
        connection.execute("PRAGMA foreign_keys=ON")
    except (sqlite3.Error, OSError) as error:
        if connection:
            connection.close()
        raise unwritable(path, error) from error
    return connection


def check_sqlite() -> None:
    """Refuses an SQLite on which the bot would start, and fail later."""
    with closing(sqlite3.connect(":memory:")) as connection, suppress(sqlite3.OperationalError):
        connection.execute("SELECT json_array()")
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
            return
    raise DatabaseRefused(
        f"This Python has SQLite {sqlite3.sqlite_version}, and qubic-bot needs "
        f"{'.'.join(map(str, OLDEST_SQLITE))} or later, with its JSON functions. "
        "Upgrade the system, use a Python that brings its own SQLite, or use Docker."
    )


def check_writable(path: Path) -> None:
    """Raises OSError unless the file or folder could be written or made. Changes nothing."""
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder")
    for each in [path] if path.is_dir() else [folder, path]:
        if each.exists() and not os.access(each, os.W_OK):
            raise PermissionError(f"{each} is read-only for this user")


def unwritable(path: Path, cause: Exception) -> DatabaseRefused:
    return DatabaseRefused(
        f"Cannot write to the database {path}: {cause}. "
        "Check that it and its folder are writable, and that the disk has room."
    )


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Refuses a file that is damaged, newer or somebody else's, without touching it."""
    check_sqlite()
    try:
        if path.is_dir():
            raise DatabaseRefused(f"{path} is a folder. Name a file, such as {path / 'qubic.db'}.")
        if not path.exists():
            raise DatabaseRefused(
                f"There is no database at {path}. If it is elsewhere, name its config file with "
                "--config. The bot makes a new one when it starts."
            )
        address = f"{path.absolute().as_uri()}?mode=ro"
        connection = sqlite3.connect(
            address, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=True
        )
        with closing(connection):
            _check_format(connection, path)
            yield connection
    except (sqlite3.OperationalError, StoreUnavailable, PermissionError) as error:
        raise DatabaseRefused(f"Cannot read the database {path}: {error}.") from error
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise DatabaseRefused(
            f"The database {path} is damaged ({error}), and has been left as it is. "
            "Put a sound backup in place with: qubic-bot restore FILE"
        ) from error


@contextmanager
def reading_as_current(path: Path) -> Iterator[sqlite3.Connection]:
    """Like `reading`, but a file of an older format is read from a migrated temporary copy."""
    with reading(path) as connection:
        pending = migrations()[format_version(connection) :]
        if not pending:
            yield connection
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            connection.backup(copy)
            for script in pending:
                copy.executescript(script)
            yield copy


def format_version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    version, known = format_version(connection), len(migrations())
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > known:
        raise DatabaseRefused(
            f"The database {path} has format {version}, which is newer than this qubic-bot "
            f"(format {known}). Upgrade qubic-bot, or restore a backup from before the upgrade."
        )
    if (version or tables) and not (version > 0 and {"games", "events", "seats"} <= tables):
        raise DatabaseRefused(f"{path} is not a qubic-bot database. Choose another path.")


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    version = format_version(connection)
    pending = migrations()[version:]
    if pending and version:
        copy = f"{path}.format{version}.bak"
        log.info("Upgrading the database from format %d; the old one is kept as %s", version, copy)
        with closing(sqlite3.connect(copy)) as backup:
            connection.backup(backup)
    for script in pending:
        connection.executescript(script)
