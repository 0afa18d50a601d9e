"""A transaction asks a table once, and never gets an answer that it has itself outdated."""

from bot.service.play import turns
from bot.service.play.games import load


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
