"""The one way in which a game changes: its events are stored, and the change is published."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.game.likeness import Counters
from bot.service.asking import changed_terms
from bot.service.asking.fates import Fate
from bot.service.play import focus
from bot.service.play.games import Game
from bot.service.play.timers import paused, scheduled
from bot.service.request import Person
from bot.store.play.offers import Offer
from bot.store.store import Store

_UPSETS = (EventKind.UNDO, EventKind.RESIGN, EventKind.TIMEOUT)


class GameChanged(NamedTuple):
    """A signal that a game has new events. If they end it, `GameEnded` follows."""

    before: Game
    game: Game
    now: int
    newcomer: bool
    """It has just begun, and one of its players has never played this game."""
    refused: Refusal | None
    """Why claims that came with the events were not judged."""


class ResultStored(NamedTuple):
    """A signal for the standings, which count a result before anybody hears of `GameEnded`."""

    game: Game


class GameEnded(NamedTuple):
    """A signal, also for a game that was aborted. Its ratings and totals are stored by then."""

    game: Game
    now: int


class OfferClosed(NamedTuple):
    """A signal that an offer no longer stands."""

    offer: Offer
    fate: Fate
    by_seat: int
    now: int


def add_events(
    store: Store,
    game: Game,
    events: Sequence[Event],
    now: int,
    *,
    newcomer: bool = False,
    refused: Refusal | None = None,
) -> Game:
    """Adds events to a running game, and stops its clock until they are shown."""
    timer, before = game.timer, game
    assert timer is not None
    # A system clock that is set back must not give a player extra time.
    at = max(timer.reading(now), game.events[-1].at if game.events else 0)
    for event in events:
        game = _with_event(game, event._replace(at=at))
    if game.state.outcome is None and not game.active_people:
        game = _with_event(game, Event(EventKind.ABANDON, at=at))
    if game.state.closing:  # The computer claims as it moves, so nobody waits for it.
        for seat in set(game.state.still_claiming) - set(game.active_people):
            game = _with_event(game, Event(EventKind.DONE, seat, at=at))
    store.games.append(game.id, len(before.events), game.events)
    store.publish(GameChanged(before, game, now, newcomer, refused))
    _close_outdated_offers(store, before, game, events, now)

    dropped = game.state.position.dropped
    if game.state.outcome or dropped:
        for user_id, channel_id in store.running.channels(game.id).items():
            if game.state.outcome or game.seat_of(user_id) in dropped:
                focus.leave(store, game.id, user_id, channel_id, now)
                store.running.release(game.id, user_id)
    if game.state.outcome:
        store.running.remove(game.id)
        store.games.finish(game.id, game.state.outcome, game.state.scores, now)
        store.publish(ResultStored(game))
        store.publish(GameEnded(game, now))
        return game._replace(timer=None)
    timer, counters = scheduled(game, paused(timer, now)), Counters.of(game.state.position)
    store.running.set_position(game.id, counters, timer, counts=game.rated or game.official)
    return game._replace(timer=timer)


def close_offer(
    store: Store, game: Game, offer: Offer, fate: Fate, now: int, by: Person | None = None
) -> None:
    """Ends an offer. `game` is as it was while the offer stood."""
    store.offers.remove(offer.id)
    for user_id, channel_id in store.running.channels(game.id).items():
        if not (by and by.id == user_id) and game.seat_of(user_id) not in offer.agreed:
            changed_terms.note_withdrawn(store, terms_of(game, offer), user_id, channel_id, now)
    seat = game.seat_of(by.id) if by else offer.seat
    assert seat is not None
    store.publish(OfferClosed(offer, fate, seat, now))


def terms_of(game: Game, offer: Offer) -> changed_terms.Terms:
    detail = game.state.turn_id if offer.kind is EventKind.UNDO else game.state.everyone_moved
    text = f"{offer.kind.value} {game.id} {detail}"
    return changed_terms.Terms(game.people.get(offer.seat), text, offer.made_at)


def _with_event(game: Game, event: Event) -> Game:
    return game._replace(events=(*game.events, event), state=game.state.apply(event))


def _close_outdated_offers(
    store: Store, before: Game, game: Game, events: Sequence[Event], now: int
) -> None:
    movers = {event.seat for event in events if event.kind is EventKind.MOVE}
    upset = game.state.outcome or any(event.kind in _UPSETS for event in events)
    # Until then a draw would have been an abort, so its terms have changed.
    upset = upset or game.state.everyone_moved != before.state.everyone_moved
    for offer in store.offers.in_game(game.id):
        if upset or movers - (set() if offer.kind is EventKind.UNDO else {offer.seat}):
            close_offer(store, before, offer, Fate.EXPIRED, now)
