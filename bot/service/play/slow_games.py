"""What games over days need: giving time, and finding the next game that waits."""

from bot.game.clock import MOST_GIFTS
from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.service.play.changes import add_events
from bot.service.play.games import Game, load, own_game
from bot.service.request import Request
from bot.store.store import Store


def gifts_so_far(game: Game, seat: int) -> int | None:
    """How often the mover has been given time for this move; None if this seat may not do so.

    With a third person in the game it may not, as the wait would be theirs too.
    """
    turn = game.state.turn
    if turn is None or game.official or game.options.control.is_fast:
        return None
    if sorted(game.active_people) != sorted((seat, turn)):
        return None
    gifts = game.state.clock.gifts[turn]
    return gifts if gifts < MOST_GIFTS else None


def give_time(store: Store, request: Request, game_id: int, turn_id: int, gifts: int) -> Game:
    """Gives the mover one more allowance. The button's turn and count make a double tap one."""
    game, seat = own_game(store, request, game_id)
    if (game.state.turn_id, gifts_so_far(game, seat)) != (turn_id, gifts):
        raise Refusal("no_time_given")
    assert game.timer is not None
    game = game._replace(timer=game.timer._replace(pinged_turn=None, reminded_turn=None))
    return add_events(store, game, [Event(EventKind.GIVE_TIME, seat)], request.now)


def awaiting(store: Store, request: Request) -> list[int]:
    """The games that wait for the caller and may be shown here, the most urgent first."""
    games = [
        load(store, game_id)
        for game_id, place in store.running.of_user(request.user.id)
        if request.in_dm
        or place == request.place
        or (place.in_server and place.scope == request.place.scope)
    ]
    due = sorted(
        (game.deadline(request.now) or 0, game.id)
        for game in games
        if game.seat_of(request.user.id) in game.state.awaited and not game.is_pending
    )
    return [game_id for _, game_id in due]


def next_awaiting(store: Store, request: Request, after: int) -> int:
    """The id of the next such game. They go round, so that one can be left for later."""
    ids = awaiting(store, request)
    if after in ids:
        ids = ids[ids.index(after) + 1 :] + ids[: ids.index(after)]
    if not ids:
        raise Refusal("no_next_game")
    return ids[0]
