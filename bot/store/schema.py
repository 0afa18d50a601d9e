"""Opening a database file, and bringing it up to the current format."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.store.errors import DatabaseRefused

# Every other command waits in line behind one that waits for a lock.
LOCK_WAIT_SECONDS = 1.0


def migrations() -> list[str]:
    """The scripts in order. Each holds its own BEGIN, user_version and COMMIT."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in scripts if file.name.endswith(".sql")]


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Creates or migrates the file as needed."""
    connection = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            open_for_reading(path).close()
        connection = sqlite3.connect(path, LOCK_WAIT_SECONDS, isolation_level=None)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        _migrate(connection, path)
        connection.execute("PRAGMA foreign_keys=ON")
    except (sqlite3.Error, OSError) as error:
        if connection:
            connection.close()
        raise unwritable(path, error) from error
    return connection


def unwritable(path: Path, cause: Exception) -> DatabaseRefused:
    return DatabaseRefused(
        f"Cannot write to the database {path}: {cause}. "
        "Check that it and its folder are writable, and that the disk has room."
    )


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Refuses a file that is damaged, newer or somebody else's, without touching it."""
    if not path.is_file():
        raise DatabaseRefused(f"There is no database at {path}. The bot makes it when it starts.")
    connection = None
    try:
        connection = sqlite3.connect(
            f"{path.absolute().as_uri()}?mode=ro", LOCK_WAIT_SECONDS, isolation_level=None, uri=True
        )
        _check_format(connection, path)
    except BaseException as error:
        if connection:
            connection.close()
        if isinstance(error, sqlite3.OperationalError):
            raise DatabaseRefused(f"Cannot read the database {path}: {error}.") from error
        if isinstance(error, sqlite3.Error):
            raise DatabaseRefused(
                f"The database {path} is damaged ({error}). Restore a backup in its place."
            ) from error
        raise
    return connection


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
    if (version or tables) and not (version > 0 and {"games", "events"} <= tables):
        raise DatabaseRefused(f"{path} is not a qubic-bot database. Choose another path.")


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    version = format_version(connection)
    pending = migrations()[version:]
    if pending and version:
        with closing(sqlite3.connect(f"{path}.format{version}.bak")) as backup:
            connection.backup(backup)
    for script in pending:
        connection.executescript(script)
