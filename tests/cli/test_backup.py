import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.serving.backups import expire_erasure_notes, is_due
from bot.config import load_config
from bot.store.backup import backups_of, make_backup
from bot.store.people.erasure_notes import ErasureNotes
from tests.cli.commands import SPOILERS, damage_events, demo, sql

NOW = datetime.now(UTC).replace(microsecond=0)
DAY = timedelta(days=1)


def test_a_restored_game_plays_on(cli, folder, database):
    before = cli("export")
    status, said = cli("backup")
    assert status == 0
    assert list((folder / "backups").iterdir()) == [backup := Path(said.strip())]
    damage_events(database)
    damaged = database.read_bytes()

    assert cli("restore", backup)[0] == 0
    assert cli("export") == before
    assert [path.read_bytes() for path in folder.glob("qubic.db.replaced-*.bak")] == [damaged]
    assert "played 4d4" in demo(folder, "player2: !move 4d4", "--config", "config.toml")


def test_a_backup_has_what_is_committed_and_nothing_else(cli, folder, database):
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("INSERT INTO meta VALUES ('only in the log', 1)")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("INSERT INTO meta VALUES ('uncommitted', 1)")
        assert cli("backup", "copy.db")[0] == 0
    keys = sql(folder / "copy.db", "SELECT key FROM meta")
    assert ("only in the log",) in keys and ("uncommitted",) not in keys
    assert "exists already" in cli("backup", "copy.db")[1]


def test_a_killed_bots_log_does_not_get_into_a_restore(cli, folder, database):
    before = cli("export")
    cli("backup", "copy.db")
    with closing(sqlite3.connect(database, isolation_level=None)) as bot:
        bot.execute("DELETE FROM events")
        left_behind = (folder / "qubic.db-wal").read_bytes()
    (folder / "qubic.db-wal").write_bytes(left_behind)
    assert cli("restore", "copy.db")[0] == 0
    assert cli("export") == before


@pytest.mark.parametrize("how", [*SPOILERS, "empty", "missing"])
def test_a_bad_backup_is_not_restored(cli, folder, database, how):
    others = {"empty": (lambda path: os.truncate(path, 0), "empty"), "missing": (os.remove, "no ")}
    spoil, named = (SPOILERS | others)[how]
    spoil(shutil.copyfile(database, folder / "copy.db"))
    before = database.read_bytes()
    status, said = cli("restore", "copy.db")
    assert status == 78 and named in said
    assert database.read_bytes() == before


def test_copies_of_every_kind_expire_and_other_files_stay(folder, database):
    settings = load_config(None).backups
    for age in (15, 13):
        make_backup(database, settings, NOW - age * DAY)
    ours = ["qubic.db.format1.bak", "qubic.db.replaced-1.bak-wal", "backups/qubic-1.db.a.partial"]
    theirs = ["qubic.db.bak", "backups/qubic-mine.db", "backups/other-20200101T000000Z.db"]
    for name in ours + theirs:
        (folder / name).touch()
        os.utime(folder / name, ((NOW - 15 * DAY).timestamp(),) * 2)
    (folder / "qubic.db.format2.bak").touch()

    make_backup(database, settings, NOW)
    assert list(backups_of(database, settings.folder)) == [NOW - 13 * DAY, NOW]
    assert [name for name in ours + theirs if (folder / name).exists()] == theirs
    assert (folder / "qubic.db.format2.bak").exists()


@pytest.mark.parametrize("fault", ["is damaged", "too little room"])
def test_a_failed_backup_costs_no_good_one(cli, folder, database, monkeypatch, fault):
    good = make_backup(database, load_config(None).backups, NOW - 99 * DAY)
    if fault == "is damaged":
        damage_events(database)
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    status, said = cli("backup")
    assert status == 78 and fault in said
    assert list((folder / "backups").iterdir()) == [good]


def test_the_schedule_is_read_from_the_folder(folder, database):
    config = load_config(None)
    assert is_due(config, NOW)
    make_backup(database, config.backups, NOW)
    due = [is_due(config, NOW + timedelta(hours=hours)) for hours in (-1, 0, 23, 24)]
    assert due == [True, False, False, True]


@pytest.mark.parametrize("lose", [os.remove, lambda path: os.truncate(path, 0)])
def test_a_lost_database_costs_no_backup(cli, folder, database, lose):
    good = make_backup(database, load_config(None).backups, NOW - 99 * DAY)
    lose(database)
    assert cli("backup")[0] == 78
    status, said = cli("check")
    assert status == 78 and f"qubic-bot restore {good}" in said
    assert list((folder / "backups").iterdir()) == [good]
    assert cli("restore", good)[0] == cli("check")[0] == 0


def test_a_folder_is_no_name_for_a_backup(cli, folder, database):
    assert "out/copy.db" in cli("backup", "out/")[1]
    assert not (folder / "out").exists()


def test_an_erasure_outlives_the_loss_of_the_database(cli, folder, database):
    backup = cli("backup")[1].strip()
    ((erased,),) = sql(database, "SELECT user_id FROM seats WHERE game_id = 1 AND seat = 0")
    ErasureNotes(load_config(None)).add(erased, erased_at=1)
    assert not any(str(erased) in path.name for path in (folder / "backups").iterdir())
    database.unlink()
    assert "are erased again: 1." in cli("restore", backup)[1]
    assert str(erased) not in cli("export")[1]
    assert b"player1" not in database.read_bytes() and b"player2" in database.read_bytes()


def test_an_erasure_is_noted_only_as_long_as_a_backup_could_undo_it(folder, database):
    config = load_config(None)
    notes = ErasureNotes(config)
    moments = [int((NOW - age * DAY).timestamp() * 1000) for age in (30, 16, 13)]
    for user_id, moment in enumerate(moments):
        notes.add(user_id, moment)
    for age, kept in ((20, moments[1:]), (0, moments[2:])):
        make_backup(database, config.backups, NOW - age * DAY)
        expire_erasure_notes(config, NOW)
        assert [note.erased_at for note in notes.all()] == kept
