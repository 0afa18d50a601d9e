"""Games as format 12 stored them, before given moves and forfeits were known."""

import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from bot.game.options import Options
from bot.service.play.games import load
from bot.store.play.options import encode_options
from bot.store.schema import open_for_writing
from bot.store.store import Store

PLAYED = [("move", 0, 0), ("move", 1, 1)]
FIRST_WINS, SECOND_WINS = ([*PLAYED, ("resign", seat, None)] for seat in (1, 0))


def add_game(old, events, ranks, source="challenge", best_of=1, series=None, **columns):
    status, ending = ("finished", "last_left") if ranks else ("aborted", "aborted")
    row = {
        **{
            "guild_id": 1,
            "channel_id": 2,
            "ruleset": 1,
            "started_at": 0,
            "ended_at": 1,
            "source": source,
        },
        **{"options": encode_options(Options(best_of=best_of)), "series_id": series},
        **dict(status=status, ending=ending, **columns),
    }
    sql = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    game_id = old.execute(sql, list(row.values())).lastrowid
    for seat in (0, 1):
        old.execute(
            "INSERT INTO seats (game_id, seat, guild_id, channel_id, user_id, rank)"
            " VALUES (?, ?, 1, 2, ?, ?)",
            (game_id, seat, 1 + (seat + row.get("round", 0)) % 2, ranks and ranks[seat]),
        )
    for seq, (kind, seat, cell) in enumerate([("start", None, None), *events]):
        cells = bytes([] if cell is None else [cell])
        old.execute(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, 0)", (game_id, seq, kind, seat, cells)
        )
    return game_id


@pytest.fixture
def store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old:
        old.execute("PRAGMA synchronous = OFF")
        for script in sorted(files("bot.store").joinpath("migrations").glob("*.sql"))[:12]:
            old.executescript(script.read_text(encoding="utf-8"))
        add_game(old, FIRST_WINS, (1, 2), "position", source_id=2)
        add_game(old, [("timeout", 0, None)], None, "tournament", source_id=1, official=1)
        for events, ranks in (
            (SECOND_WINS, (2, 1)),  # 2–0.
            (FIRST_WINS, (1, 2)),  # Stopped at 1–1.
            ([("abort", 1, None)], None),  # Left by the leader.
        ):
            series = add_game(old, FIRST_WINS, (1, 2), best_of=3)
            add_game(old, events, ranks, "match", best_of=3, series=series, round=1)
        add_game(old, [("abort", 0, None)], None)
    with closing(open_for_writing(tmp_path / "old.db")) as connection:
        yield Store(connection)


def test_every_row_agrees_with_its_events(store):
    games = [load(store, game_id) for game_id in store.games.all_ids()]
    for game in games:
        assert [seat.rank for seat in game.seats] == list(game.state.outcome.ranks or [None] * 2)
    assert [game.opening for game in games] == [(0, 1)] + [()] * 8
    assert [game.id for game in games if game.row.ending == "forfeit"] == [2, 8]


def test_forfeits_and_matches_reach_the_profile(store):
    career = store.totals.career(1, 1)
    assert career.by_seat == {0: (0, 0, 1), 1: (0, 0, 1)}
    assert career.matches == store.totals.career(None, 2).matches == (1, 0, 1)
    assert career.uncounted == 2 and store.totals.head_to_head(1, 2, 1) == (2, 0, 0)
