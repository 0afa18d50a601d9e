"""The one way in which a game changes: its events are stored with all that follows from them."""

from collections.abc import Sequence
from typing import Any

from bot.game.events import Event, EventKind
from bot.game.likeness import Counters
from bot.service.delivery.boards import is_deserted
from bot.service.delivery.displays import board_lane, post_board, post_last_edit, remove_ping
from bot.service.lobby.closings import Fate, close_offer
from bot.service.play import focus
from bot.service.play.games import Game
from bot.service.play.settle import settle
from bot.service.play.timers import paused, set_timer
from bot.store.store import Store

_UPSETS = (EventKind.UNDO, EventKind.RESIGN, EventKind.TIMEOUT)


def record(store: Store, game: Game, events: Sequence[Event], now: int, **notes: Any) -> Game:
    """Also queues the boards that announce the events; `notes` go to them."""
    timer, before = game.timer, game
    assert timer is not None
    first_seq = len(game.events)
    # A system clock that is set back must not give a player extra time.
    at = max(timer.reading(now), game.events[-1].at if game.events else 0)
    for event in events:
        game = _with_event(game, event._replace(at=at))
    if game.state.outcome is None and not game.active_people:
        game = _with_event(game, Event(EventKind.ABANDON, at=at))
    if game.state.closing:  # The computer claims as it moves, so nobody waits for it.
        for seat in set(game.state.still_claiming) - set(game.active_people):
            game = _with_event(game, Event(EventKind.DONE, seat, at=at))
    store.games.append(game.id, first_seq, game.events[first_seq:])

    displays = store.displays.of_game(game.id)
    for display in displays:
        if game.state.outcome and len(displays) > 1 and is_deserted(store, display, now):
            store.messages.bury(board_lane(display))  # Or nothing new there would tell the result.
        if events[-1].kind is EventKind.EXPIRE:
            post_last_edit(store, display, now, {"first": first_seq})
            continue
        post_board(store, display, now, {"first": first_seq, "count": len(game.events), **notes})
        if notes:
            noted = {name: [first_seq, note] for name, note in notes.items()}
            store.displays.save(display._replace(notes=display.notes | noted))
        if game.state.outcome or game.state.turn_id != before.state.turn_id:
            remove_ping(store, display, now)
    _end_offers(store, before, game, events, now)

    for user_id, channel_id in store.running.channels(game.id).items():
        if game.state.outcome or game.seat_of(user_id) in game.state.position.dropped:
            focus.leave(store, game.id, user_id, channel_id, now)
    if game.state.outcome:
        store.running.remove(game.id)
        settle(store, game, now)
        return game._replace(timer=None)
    for seat in game.state.position.dropped:
        store.running.release(game.id, game.seats[seat].user_id)
    counters = Counters.of(game.state.position)
    store.running.set_position(game.id, counters, counts=game.rated or game.official)
    return set_timer(store, game, paused(timer, now))


def _with_event(game: Game, event: Event) -> Game:
    return game._replace(events=(*game.events, event), state=game.state.apply(event))


def _end_offers(store: Store, before: Game, game: Game, events: Sequence[Event], now: int) -> None:
    movers = {event.seat for event in events if event.kind is EventKind.MOVE}
    upset = game.state.outcome or any(event.kind in _UPSETS for event in events)
    # Until then a draw would have been an abort, so its terms have changed.
    upset = upset or game.state.everyone_moved != before.state.everyone_moved
    for offer in store.offers.in_game(game.id):
        if upset or movers - ({offer.seat} if offer.kind is EventKind.DRAW else set()):
            close_offer(store, before, offer, Fate.EXPIRED, now)
