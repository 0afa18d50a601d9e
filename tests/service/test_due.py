"""Writers report their deadlines, so no write asks what is due."""

import re

import pytest

from bot.game.clock import DAY
from bot.service.due import Agenda, DueJob
from bot.store.deadlines import POST_RETRY, Deadlines
from bot.store.play.running import GAME_CLOCK
from tests.registered import REGISTERED


def listening(desk, deadline):
    agenda = Agenda([DueJob(deadline, run=lambda store, now: None)])
    desk.run(agenda.listen)
    return agenda


def test_a_deadline_is_reported_when_it_is_set_or_brought_forward(desk):
    desk.start([1, 2])
    agenda = listening(desk, GAME_CLOCK)
    for due_at, reported in (None, None), (900, 900), (950, None), (100, 100), (100, None):
        desk.connection.execute("UPDATE running SET due_at = ?", (due_at,))
        assert agenda.take_earliest(now=0) == reported


def test_the_earliest_of_several_new_rows_is_reported(desk):
    agenda = listening(desk, POST_RETRY)
    for user_id, desk.now in (1, DAY), (3, 0), (5, 2 * DAY):
        desk.at(1, user_id).challenge(user_id, [user_id + 1])
    earliest = desk.run(lambda store: store.tables(Deadlines).earliest(POST_RETRY))
    assert agenda.take_earliest(now=0) == earliest < DAY


@pytest.mark.parametrize("deadline", [job.deadline for job in REGISTERED.due])
def test_the_earliest_deadline_is_found_by_an_index(desk, deadline):
    asked = []
    desk.connection.set_trace_callback(asked.append)
    Deadlines(desk.connection).earliest(deadline)
    plan = str(desk.connection.execute(f"EXPLAIN QUERY PLAN {asked[0]}").fetchall())
    (index,) = re.findall(r"INDEX (\w+)", plan)
    assert desk.connection.execute(f"PRAGMA index_info({index})").fetchone()[2] == deadline.column
