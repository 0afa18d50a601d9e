"""A database written by each release, with its export. Add a pair for each; never change one.

To make one, play through `tests.club` until every table has rows (a rare one through its
store), then `VACUUM INTO` and export.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.config import Limits
from bot.engine.coach.review import review
from bot.engine.coach.values import Value
from bot.game.clock import DAY
from bot.service import seasons
from bot.service.coach import analysis, daily, reviews
from bot.service.delivery.news import read_challenge
from bot.service.people.export import all_games
from bot.service.play import turns
from bot.service.play.games import load
from bot.service.request import Person, Request
from bot.store.database import transact
from bot.store.delivery.displays import Displays, Note
from bot.store.delivery.posts import Lane, Posts
from bot.store.schema import open_for_writing
from bot.store.store import Store
from bot.ui.coach.review import overview
from tests.desk import Desk

FOLDER = Path(__file__).parent / "released"
RESHAPED = ["1.0.0", "1.1.0"]
"""Those whose rows a later migration has given another shape."""
RELEASES = [*RESHAPED, "1.2.0"]
SETTINGS_TABLES = ("guilds", "lobbies", "season_settings", "time_zones")
every_release = pytest.mark.parametrize("release", RELEASES)
first_release = pytest.mark.parametrize("release", ["1.0.0"])


@pytest.fixture
def opened(release, tmp_path):
    path = Path(shutil.copy(FOLDER / f"{release}.db", tmp_path))
    with closing(open_for_writing(path)) as connection:
        yield connection


def test_the_version_has_its_database():
    project = tomllib.loads((FOLDER.parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["project"]["version"] in RELEASES


@pytest.mark.parametrize("release", [*RELEASES, "1.0.0-busy"])
def test_every_game_exports_as_it_did(release, opened):
    then = [json.loads(line) for line in (FOLDER / f"{release}.jsonl").read_text().splitlines()]
    now = transact(opened, lambda store: list(all_games(store)))
    assert [{key: new[key] for key in old} for old, new in zip(then, now, strict=True)] == then


@pytest.mark.parametrize("release", ["1.2.0"])
def test_every_row_is_kept(release, opened):
    for (table,) in original_rows(release, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = original_rows(release, f"SELECT name FROM pragma_table_info('{table}')")
        sql = f"SELECT {', '.join(name for (name,) in columns)} FROM {table}"
        assert set() < set(original_rows(release, sql)) <= set(opened.execute(sql)), table


@pytest.mark.parametrize("release", RESHAPED)
def test_every_row_is_kept_in_its_new_shape(release, opened):
    uri = f"{(FOLDER / f'{release}.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as original:
        for (table,) in original.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table in (*SETTINGS_TABLES, "challenges"):  # These have tests of their own.
                continue
            if table in ("reviews", "hints", "evaluations"):  # The engine can find these again.
                continue
            rows = original.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column[0] for column in rows.description)
            if table == "season_meetings":  # An opponent's id has become its fingerprint.
                rows = original.execute(
                    f"SELECT {columns.replace('other_id', 'other_id % 2147483647')} FROM {table}"
                )
                columns = columns.replace("other_id", "opponent")
            if table == "posts":  # Their payloads have been reshaped: see the tests below.
                columns = columns.replace(" data,", "")
                rows = original.execute(f"SELECT {columns} FROM {table}")
            if table == "displays":
                columns = columns.replace(", notes", "")
                rows = original.execute(f"SELECT {columns} FROM {table}")
            if table == "puzzle_attempts":  # An order has two more parts, and a daily a tier.
                columns = columns.replace(", interrupted", "")
                rows = original.execute(f"SELECT {columns} FROM {table}")
                columns = columns.replace("slipped", "slips").replace(
                    "deck", "replace(deck, 'hard', '')"
                )
                columns = columns.replace("request", "substr(request, 1, length(request) - 2)")
            kept = set(opened.execute(f"SELECT {columns} FROM {table}"))
            if table == "events":  # The start of a match's or a tournament's game says so now.
                kept = {(*row[:2], row[2].removeprefix("binding_"), *row[3:]) for row in kept}
            assert set() < set(rows) <= kept, table


def original_rows(release, sql):
    uri = f"{(FOLDER / f'{release}.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as original:
        return original.execute(sql).fetchall()


@pytest.mark.parametrize("release", [*RESHAPED, "1.0.0-busy"])
def test_every_unsent_post_says_what_it_did(release, opened):
    posts = Posts(opened)
    for post_id, data in original_rows(release, "SELECT id, data FROM posts ORDER BY id"):
        lane = opened.execute("SELECT channel_id, subject FROM posts WHERE id = ?", [post_id])
        payload = posts.first_in(Lane(*lane.fetchone())).payload
        for name, value in json.loads(data).items():
            holder = payload if hasattr(payload, name) else payload.note
            assert json.loads(json.dumps(getattr(holder, name))) == value
        posts.remove(post_id)


@pytest.mark.parametrize("release", ["1.1.0"])
def test_every_note_on_a_board_is_kept(release, opened):
    rows = original_rows(release, "SELECT game_id, channel_id, notes FROM displays")
    assert any(notes != "{}" for *_, notes in rows)
    for game_id, channel_id, notes in rows:
        then = [Note(seq, **{name: value}) for name, (seq, value) in json.loads(notes).items()]
        assert list(Displays(opened).get(game_id, channel_id).notes) == then


def old_settings_rows(store, guild_id):
    """What the four tables of settings would hold, read from where it is now."""
    now, sql = store.guilds.settings(guild_id), store.guilds._value
    state = "SELECT {} FROM {} WHERE guild_id = ?".format
    return {
        "guilds": {
            "prefix": now.prefix,
            "channels": json.dumps(now.channels),
            "variant": now.variant.id,
            "allowance": now.control.allowance,
            "increment": now.control.increment,
            "threads": now.threads,
            "pings": now.pings,
            "keep_boards": now.keep_boards,
            "language": now.language,
            "removed_at": sql(state("removed_at", "guilds"), guild_id),
            "daily_channel_id": now[daily.CHANNEL],
            "daily_due_at": sql(state("due_at", "daily_posts"), guild_id) or 0,
        },
        "lobbies": {
            "world": now.world,
            "role_id": now.role_id,
            "pinged_at": sql(state("role_pinged_at", "guilds"), guild_id),
        },
        "season_settings": {"channel_id": now[seasons.CHANNEL], "role_id": now[seasons.ROLE]},
        "time_zones": {"zone": now.zone.key},
    }


ALL_CHANGED = """
    UPDATE guilds SET prefix = '"', channels = '[1456074443980800042, 7]', variant = '3t',
        allowance = 300000, increment = 0, threads = 1, pings = 0, removed_at = 5;
"""
ALL_CHANGED_SINCE = """
    UPDATE guilds SET keep_boards = 1;
    UPDATE lobbies SET role_id = 1456074443980800045, pinged_at = 9;
"""


@pytest.mark.parametrize(
    ("release", "changes"),
    [
        ("1.0.0", ""),
        ("1.0.0", ALL_CHANGED),
        ("1.1.0", ""),
        ("1.1.0", ALL_CHANGED + ALL_CHANGED_SINCE),
    ],
    ids=["1.0.0", "1.0.0 changed", "1.1.0", "1.1.0 changed"],
)
def test_every_setting_is_kept(release, changes, tmp_path):
    path = Path(shutil.copy(FOLDER / f"{release}.db", tmp_path))
    with closing(sqlite3.connect(path)) as original:
        original.executescript(changes)
        tables = {name for (name,) in original.execute("SELECT name FROM sqlite_master")}
        original.row_factory = sqlite3.Row
        then = [
            (table, dict(row))
            for table in tables.intersection(SETTINGS_TABLES)
            for row in original.execute(f"SELECT * FROM {table}")
        ]
    assert then
    with closing(open_for_writing(path)) as upgraded:
        for table, row in then:
            guild_id = row.pop("guild_id")
            assert Store(upgraded).guilds._value(
                "SELECT 1 FROM guilds WHERE guild_id = ?", guild_id
            )
            assert row.items() <= old_settings_rows(Store(upgraded), guild_id)[table].items()


@first_release
def test_its_rated_games_count_for_their_month_and_as_recent_play(opened):
    rated = "SELECT count(*) FROM rating_changes JOIN seats USING (game_id)"
    (meetings,) = opened.execute(
        f"{rated} WHERE seats.user_id != rating_changes.user_id"
    ).fetchone()
    counted = opened.execute("SELECT sum(games), sum(halves) FROM season_meetings").fetchone()
    assert counted == (meetings, meetings) > (0, 0)
    assert opened.execute("SELECT min(played_at) FROM ratings").fetchone() > (0,)


@first_release
def test_its_waiting_post_can_be_read_and_its_running_game_won(opened):
    def carry_on(store):
        (post,) = store.posts.take_due(0, everything=True)
        assert read_challenge(store, post, 0).challenge.options.players == 3
        ((game_id, place, *_),) = store.displays.everywhere()
        game = load(store, game_id)
        mover = Person(game.seats[0].user_id, "alice")
        return turns.move(store, Request(mover, place, game.row.started_at, Limits()), "1a4")

    assert Desk(opened).run(carry_on).state.outcome.ranks == (1, 2)


@first_release
def test_its_stored_review_is_worked_out_again(opened):
    def read(store):
        game = load(store, 2)
        reader = Person(game.seats[0].user_id, "alice")
        return reviews.lesson(store, Request(reader, game.row.place, 0, Limits()), game.id)

    lesson = transact(opened, read)
    assert lesson.found is None
    found = review(lesson.positions, lesson.loser, seconds=0.5)
    assert "Review of game 2" in overview(lesson._replace(found=found)).text


@every_release
def test_left_alone_it_posts_what_waits_and_ends_what_runs(opened):
    def count(rows):
        return opened.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    desk = Desk(opened)
    (desk.now,) = opened.execute("SELECT max(created_at) FROM posts").fetchone()
    waiting = {post_id for (post_id,) in opened.execute("SELECT id FROM posts")}
    for _ in range(30):
        desk.wait(0)
        desk.now += DAY
    assert waiting & {post.id for post, _ in desk.told}
    unfinished = ("posts", "running", "challenges", "tournaments WHERE stage = 'running'")
    assert [count(each) for each in unfinished] == [0] * len(unfinished)


@pytest.mark.parametrize("release", ["1.1.0"])
def test_its_analysis_board_opens_with_what_was_proved(opened):
    user_id, guild_id = opened.execute("SELECT user_id, guild_id FROM analyses").fetchone()
    study = Desk(opened).at(guild_id, 1).ask(user_id, analysis.look, analysis.BoardNode(1, 0, 8))
    assert study.found.value is study.found.values[3] is Value.WINNING
