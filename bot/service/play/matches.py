"""Matches: a series of games with rotating seats, until one player cannot be caught."""

from bot.game.clock import SECOND
from bot.game.events import Event, EventKind
from bot.service.play.changes import GameEnded, add_events
from bot.service.play.creation import create_game
from bot.service.play.games import Game, load
from bot.service.play.openings import opening_after
from bot.service.play.series import match_of
from bot.store.play.games import Seat, Source
from bot.store.store import Listener, Store

PAUSE = 8 * SECOND
"""Between games, so that the result is seen, and a late tap or move is not played in the next.

The next game is stored at once, so all that can befall a game is dealt with during the pause too.
"""


def concede_to(store: Store, user_id: int, other_id: int, now: int) -> None:
    """Gives up the rest of each match between the two. A game that is in play goes on."""
    # With three players, either may have dropped out of the game that is running.
    for game in _match_games(store, user_id, other_id):
        seat = game.seat_of(user_id)
        if seat is None or game.seat_of(other_id) is None:
            continue
        store.games.concede(game.id, seat)
        if game.state.binding and not game.state.everyone_moved and seat in game.active_people:
            add_events(store, game, [Event(EventKind.RESIGN, seat)], now)


def concede_all(store: Store, user_id: int) -> None:
    """Gives up the rest of each of the user's matches."""
    for game in _match_games(store, user_id):
        seat = game.seat_of(user_id)
        assert seat is not None
        store.games.concede(game.id, seat)


def _match_games(store: Store, *user_ids: int) -> list[Game]:
    ids = {game_id for user_id in user_ids for game_id, _ in store.running.of_user(user_id)}
    games = (load(store, game_id) for game_id in sorted(ids))
    return [game for game in games if game.options.best_of > 1]


def _play_on(store: Store, ended: GameEnded) -> None:
    game, now = ended
    if game.options.best_of == 1 or game.state.outcome is None or not game.state.outcome.ranks:
        return
    for number, seat in enumerate(game.seats):
        if seat.user_id is None and not seat.level:  # Erased after dropping out.
            store.games.concede(game.id, number)
    match = match_of(store, game)
    assert match is not None
    if match.winners:
        for number in game.people:
            store.totals.add_match(game.id, number, match.result_for(number))
        return
    places = {user_id: game.seats[seat].place for seat, user_id in game.people.items()}
    # A guest can only answer, so could not post the next board after a pause.
    as_guest = any(
        store.messages.is_guest_chat(at.guild_id, at.channel_id) for at in places.values()
    )
    create_game(
        store,
        game.options,
        [Seat(seat.user_id, seat.level) for seat in (*game.seats[1:], game.seats[0])],
        game.row.place,
        Source("match"),
        now,
        previous=game.row,
        places=places,
        opening=opening_after(game),
        pending_until=None if as_guest else now + PAUSE,
    )


LISTENER = Listener(GameEnded, _play_on)
