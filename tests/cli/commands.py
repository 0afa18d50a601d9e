"""The command as a process, and ways to spoil its database."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

COMMAND = (sys.executable, "-m", "bot")
PAGE = 4096
WINNING_MOVES = ["1a1", "1b1", "2a1", "2b1", "3a1", "3b1", "4a1"]
WON_GAME = [
    "player1: !challenge @player2 first",
    "player2: !accept",
    *(f"player{1 + turn % 2}: !move {cell}" for turn, cell in enumerate(WINNING_MOVES)),
]


def environment(folder):
    """With no token, and with temporary files in the folder."""
    kept = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    return kept | {"TMPDIR": str(folder), "PYTHONUTF8": "1"}


def demo(folder, script, *options):
    done = subprocess.run(
        [*COMMAND, "demo", "--terminal", *options],
        input=script if isinstance(script, bytes) else script.encode(),
        cwd=folder,
        env=environment(folder),
        capture_output=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode()


def python(program):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def damage_events(path):
    ((root,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    overwrite_page(path, root)


def make_foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


SPOILERS = {
    "noise": (lambda path: path.write_bytes(b"not a database" * 999), "damaged"),
    "cut short": (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
    "deep damage": (damage_events, "damaged"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 999"), "newer"),
    "foreign": (make_foreign, "not a qubic-bot database"),
}
