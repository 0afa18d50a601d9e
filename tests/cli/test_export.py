import json
import os
import subprocess
from pathlib import Path

import pytest

from bot.store import schema
from tests.cli.commands import COMMAND, WINNING_MOVES, python, sql


def test_every_game_is_a_line_oldest_first(cli, database):
    status, said = cli("export", "--config", "config.toml")
    won, running = map(json.loads, said.splitlines())
    assert status == 0
    assert (won["moves"], won["status"], won["ranks"]) == (WINNING_MOVES, "finished", [1, 2])
    assert (running["moves"], running["status"], running["ranks"]) == (["1a1"], "playing", None)


def test_a_missing_database_is_named_and_not_made(cli, folder):
    status, said = cli("export")
    assert status == 78 and f"no database at {folder / 'qubic.db'}" in said
    assert not (folder / "qubic.db").exists()


def test_an_older_format_is_read_without_upgrading_it(cli, database, monkeypatch):
    expected, known = cli("export"), schema.migrations()
    sql(database, "ALTER TABLE events RENAME COLUMN cells TO old_name")
    upgrade = f"ALTER TABLE events RENAME old_name TO cells; PRAGMA user_version = {len(known) + 1}"
    monkeypatch.setattr(schema, "migrations", lambda: [*known, upgrade])
    before = database.read_bytes()
    assert cli("export") == expected
    assert database.read_bytes() == before


def test_a_reader_that_leaves_is_no_error(database):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "export"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs Linux")
def test_a_full_disk_is_named(database):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "export"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 78
    assert done.stderr == b"The disk is full, so the output is incomplete.\n"


def test_light_commands_load_nothing_heavy():
    done = python(
        "import sys, bot.cli.export, bot.cli.engine, bot.cli.health, bot.cli.backup, bot.cli.run\n"
        "print({'discord', 'numba', 'simcord'} & set(sys.modules))"
    )
    assert done.stdout == "set()\n"
