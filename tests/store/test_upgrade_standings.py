"""A running tournament and an open month, from a database of format 12."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.game.seasons import placings
from bot.service.play import turns
from bot.store.play.games import Place
from bot.store.schema import open_for_writing
from bot.store.seasons import Season, Seasons
from tests.desk import Desk
from tests.service.tournaments.hall import Hall


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(Path(__file__).parent / "released" / "1.1.0.db", tmp_path))


def test_a_running_swiss_is_played_to_its_podium(path):
    with closing(open_for_writing(path)) as connection:
        hall = Hall(desk := Desk(connection))
        sql = "SELECT id, due_at, guild_id, channel_id FROM tournaments"
        hall.id, desk.now, *place = connection.execute(sql).fetchone()
        desk.place = Place(*place)
        while games := hall.games:
            game = hall.move(games[0], 2)
            hall.ask_in(game, max(game.people.values()), turns.resign)
            hall.wait()
        assert (hall.tournament.stage, hall.tournament.round) == ("finished", 3)
        assert [row.entrant.trophy for row in hall.table.rows[:3]] == [1, 2, 3]


def test_an_open_month_keeps_its_points_even_against_a_removed_player(path):
    # 2 has been removed, after games against 1 and 3. 4 has played only 3.
    rows = [(1, 2, 6, 4), (1, 3, 1, 2), (3, 1, 3, 2), (3, 2, 2, 2), (3, 4, 2, 1), (4, 3, 0, 1)]
    with closing(sqlite3.connect(path)) as old, old:
        old.executemany("INSERT INTO season_meetings VALUES (7, '2026-02', ?, ?, ?, ?, 0)", rows)
    with closing(open_for_writing(path)) as connection:
        table = placings(Seasons(connection).totals(Season(7, "2026-02")))
    assert {placing.user_id: placing.points for placing in table} == {3: 18, 1: 10, 4: 0}
