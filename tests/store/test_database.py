import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.game.events import Event, EventKind
from bot.game.options import Options
from bot.store import schema
from bot.store.play.games import Place, Seat, Source


async def test_a_failed_use_case_writes_nothing(database):
    def fail(store):
        store.meta.put("key", 1)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await database.write(fail)
    assert await database.read(lambda store: store.meta.number("key")) is None


async def test_a_cancelled_task_leaves_all_or_nothing(database):
    def two_writes(store):
        store.meta.put("first", 1)
        store.meta.put("second", 1)

    task = asyncio.create_task(database.write(two_writes))
    await asyncio.sleep(0)
    task.cancel()
    found = await database.write(lambda store: [store.meta.number(k) for k in ("first", "second")])
    assert found in ([1, 1], [None, None])


async def test_the_key_makes_a_doubled_move_impossible(database):
    seats = [Seat(1), Seat(2)]
    game_id = await database.write(
        lambda s: s.games.add(Place(1, 1), Options(), seats, Source("challenge"), 0)
    )
    move = [Event(EventKind.MOVE, 0, (5,))]
    await database.write(lambda store: store.games.append(game_id, 0, tuple(move)))
    with pytest.raises(sqlite3.IntegrityError):
        await database.write(lambda store: store.games.append(game_id, 0, tuple(move)))


def test_each_migration_sets_its_own_number():
    with closing(sqlite3.connect(":memory:")) as connection:
        for number, script in enumerate(schema.migrations(), 1):
            connection.executescript(script)
            assert schema.format_version(connection) == number
            assert not connection.in_transaction


def test_an_older_file_is_backed_up_and_migrated(tmp_path, monkeypatch):
    path, current = tmp_path / "qubic.db", schema.migrations()
    with closing(schema.open_for_writing(path)) as connection:
        connection.execute("INSERT INTO meta VALUES ('kept', 7)")
    later = f"BEGIN; CREATE TABLE later (x); PRAGMA user_version = {len(current) + 1}; COMMIT;"
    monkeypatch.setattr(schema, "migrations", lambda: [*current, later])
    with closing(schema.open_for_writing(path)) as connection:
        assert schema.format_version(connection) == len(current) + 1
        assert connection.execute("SELECT value FROM meta").fetchall() == [(7,)]
    (backup,) = tmp_path.rglob("*.bak")
    with closing(sqlite3.connect(backup)) as connection:
        assert schema.format_version(connection) == len(current)


def test_a_sync_reaches_the_drive_on_macos_too(desk):
    assert desk.connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_sqlite_that_is_too_old_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(schema.DatabaseRefused, match=r"needs 3\.34 or later"):
        schema.open_for_writing(tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()
