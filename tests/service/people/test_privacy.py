import json
import sqlite3

from bot.game.events import EventKind
from bot.game.typed.options import parse_options
from bot.service.lobby import answers, challenges
from bot.service.people import own_data, privacy
from bot.service.people.data_file import DataFile
from bot.service.people.own_data import RowView
from bot.service.play import offers, turns
from bot.service.standings import leaderboards
from tests.desk import COMPUTER, Desk, person


def stored(desk):
    return desk.run(lambda store: list(store.games.all_ids()))


def test_a_game_is_erased_with_its_last_person(desk):
    desk.beat(1, 2)
    desk.wait(1)
    for user_id in (1, 2):
        desk.ask(user_id, challenges.challenge, [COMPUTER], parse_options("first"))
    desk.ask(1, privacy.forget)
    assert stored(desk) == [1, 3]
    desk.ask(2, privacy.forget)
    for table in ("games", "seats", "events", "posts", "running"):
        assert desk.connection.execute(f"SELECT * FROM {table}").fetchall() == []


def test_unsent_posts_keep_nothing_of_an_erased_user_and_still_close_their_messages(desk):
    leaver = person(1)._replace(id=7001, name="leaver")
    desk.challenge(2, [leaver], "3t")
    desk.ask(leaver, answers.decline, None)
    desk.now += 60_000
    desk.start([leaver, 2])
    desk.ask(leaver, offers.offer, EventKind.DRAW)
    desk.ask(leaver, answers.cancel)
    desk.challenge(leaver)
    desk.ask(leaver, privacy.forget)
    dump = "".join(desk.connection.iterdump())
    assert "leaver" not in dump and "7001" not in dump
    desk.wait(1)
    assert {
        "**Anonymous** declined the 3T challenge from **player2**.",
        "**player2** accepted the Qubic challenge from **Anonymous**.",
        "**Anonymous** cancelled the draw offer.",
        "**Anonymous** cancelled the Qubic challenge.",
    } <= {reply.text for _, reply in desk.told}


def test_the_computer_does_not_move_in_an_erased_game(desk):
    game = desk.ask(1, challenges.challenge, [COMPUTER], parse_options("second"))
    desk.ask(1, privacy.forget)
    desk.run(lambda store: turns.computer_moves(store, game.id, game.state.position, 0, (), 0))
    assert stored(desk) == []


def test_a_feature_says_how_its_rows_are_shown_or_withheld():
    views = [RowView("bets", lambda row: None if row["secret"] else {"mu": row["mu"]})]
    rows = [{"secret": secret, "mu": 25.0} for secret in (1, 0)]
    file = DataFile(7)
    for table in ("bets", "other"):
        file.add_rows(table, [own_data.shown_row(table, views, row) for row in rows])
    assert json.loads(file.finish()[1])["records"] == {
        "bets": [{"rating": 1500}],
        "other": [{"secret": 1, "rating": 1500}, {"secret": 0, "rating": 1500}],
    }


def test_a_file_is_full_by_its_compressed_size(monkeypatch):
    monkeypatch.setattr("bot.service.people.data_file.FULL_AT", 20_000)
    file = DataFile(7)
    file.add_games({"moves": "1a1 " * 100} for _ in range(1000))
    assert not file.full
    file.add_games({"id": number**7} for number in range(20_000))
    assert file.full


def test_an_erasure_in_shares_leaves_what_a_whole_one_does(desk, monkeypatch):
    for _ in range(3):
        desk.beat(1, 2)
        desk.ask(1, challenges.challenge, [COMPUTER], parse_options("first"))
        desk.ask(1, turns.resign)
    desk.start([1, 3])
    desk.play("1a1 1a2", [1, 3])
    whole = Desk(sqlite3.connect(":memory:", isolation_level=None))
    desk.connection.backup(whole.connection)
    whole.connection.execute("PRAGMA foreign_keys=ON")
    whole.ask(1, privacy.forget)

    monkeypatch.setattr(privacy, "ERASED_AT_ONCE", 2)
    assert [desk.ask(1, privacy.forget_old_games) for _ in range(4)] == [True, True, True, False]
    desk.ask(1, privacy.forget)
    assert list(desk.connection.iterdump()) == list(whole.connection.iterdump())


def test_a_reset_in_shares_spares_other_servers(desk, monkeypatch):
    monkeypatch.setattr(leaderboards, "DROPPED_AT_ONCE", 3)
    for guild_id in (5, 1, 1):
        desk.at(guild_id, guild_id + 1).beat(1, 2)
    assert [desk.ask(1, leaderboards.drop_some_history) for _ in range(2)] == [True, False]
    desk.ask(1, leaderboards.reset_leaderboard)
    assert desk.connection.execute("SELECT guild_id FROM rating_changes").fetchall() == [(5,), (5,)]
