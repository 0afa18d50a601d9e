"""The challenges of released databases, whose table has been rebuilt."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.play.options import decode_options
from bot.store.schema import open_for_writing
from bot.store.store import Store
from tests.desk import Desk
from tests.store.test_released import FOLDER

WISHES = "UPDATE challenges SET seat = 1, thread = 1"
CASES = [("1.0.0", ""), ("1.0.0", WISHES), ("1.0.0-busy", ""), ("1.1.0", "")]


def changed_copy(release, change, folder):
    path = folder / "qubic.db"
    shutil.copy(FOLDER / f"{release}.db", path)
    with closing(sqlite3.connect(path)) as original:
        original.executescript(change)
        original.row_factory = sqlite3.Row
        return path, list(map(dict, original.execute("SELECT * FROM challenges")))


@pytest.mark.parametrize(
    ("release", "change"), [*CASES, ("1.1.0", "UPDATE challenges SET asking = 1, parent_id = 5")]
)
def test_every_value_of_a_challenge_is_kept(release, change, tmp_path):
    path, rows = changed_copy(release, change, tmp_path)
    assert rows
    with closing(open_for_writing(path)) as upgraded:
        assert upgraded.execute("PRAGMA foreign_key_check").fetchall() == []
        for row in rows:
            challenge = Store(upgraded).challenges.get(row["id"])
            assert decode_options(row.pop("options")) == challenge.options
            now = vars(challenge) | challenge.place._asdict()
            now["user_id"], now["asking"] = challenge.user_id, challenge.is_confirming
            now["seat"], now["thread"] = (
                challenge.challenger.seat,
                bool(challenge.challenger.thread),
            )
            assert row.items() <= now.items()


@pytest.mark.parametrize("change", ["", "DELETE FROM challenges; DELETE FROM invitations"])
def test_no_id_that_an_old_button_may_hold_is_used_again(change, tmp_path):
    used = "UPDATE sqlite_sequence SET seq = 70 WHERE name = 'challenges'"
    path, _ = changed_copy("1.0.0", f"{used}; {change}", tmp_path)
    with closing(open_for_writing(path)) as upgraded:
        assert Desk(upgraded).challenge(1, [2]).id == 71
