"""A transaction asks a table once, and never gets an answer that it has itself outdated."""

import sqlite3

import pytest

from bot.service.play import turns
from bot.service.play.games import load
from bot.store.delivery.posts import Lane


def test_a_game_is_not_loaded_again_after_its_move(desk):
    desk.start([1, 2])

    def move_and_load(store, request):
        moved, asked = turns.move(store, request, "1a1"), []
        desk.connection.set_trace_callback(asked.append)
        loaded = load(store, moved.id)
        desk.connection.set_trace_callback(None)
        return moved, loaded, asked

    moved, loaded, asked = desk.ask(1, move_and_load)
    assert asked == []
    assert moved == loaded == desk.run(lambda store: load(store, 1))


def test_an_update_and_a_deletion_that_cascades_are_seen(desk):
    desk.start([1, 2])

    def change(store):
        assert store.games.get(1).seats[0].name and store.running.channels(1)
        store.erasure.erase_games(1, last_id=1)
        assert store.games.get(1).seats[0].name == ""
        store.running.remove(1)
        assert store.running.channels(1) == {}

    desk.run(change)


@pytest.mark.parametrize(
    "read",
    [
        lambda store: store.games.get(1),
        lambda store: store.games.events(1),
        lambda store: store.running.channels(1),
        lambda store: store.running.timer(1, 1),
        lambda store: store.displays.of_game(1),
        lambda store: store.messages.get(Lane(1)),
        lambda store: store.guilds.settings(1),
    ],
)
def test_a_read_names_every_table_that_it_depends_on(desk, read):
    desk.start([1, 2])
    tables = set()

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            tables.add(table)
        return sqlite3.SQLITE_OK

    def named(store):
        desk.connection.set_authorizer(note)
        read(store)
        return {table for key in store._known for table in key[0]}

    assert desk.run(named) == tables
