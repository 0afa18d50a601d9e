import pytest

from bot.service.play import turns
from bot.service.play.games import load
from bot.store.standings.ratings import Ladder, Rating


def test_a_move_that_was_rolled_back_is_not_remembered(desk):
    game_id = desk.start([1, 2]).id

    def move_then_fail(store, request):
        turns.move(store, request, "1a1")
        assert load(store, game_id).state.position.moves == (0,)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        desk.ask(1, move_then_fail)
    desk.ask(1, turns.move, "1b1")
    assert desk.run(lambda store: load(store, game_id)).state.position.moves == (1,)
    assert desk.run(lambda store: load(store, game_id, 1)).state.position.moves == ()


def test_a_rank_is_the_place_on_the_leaderboard(desk):
    def ranks(store):
        ladder = Ladder(1, "qubic")
        for user_id in range(1, 25):
            rating = Rating(user_id, 20 + user_id % 5, 3, established=user_id % 3 == 0)
            store.ratings.save(ladder, 1, rating, rating)
        return [store.ratings.rank(ladder, 0, r) for r in store.ratings.page(ladder, 0, 99, 0)]

    assert desk.run(ranks) == list(range(1, 25))
