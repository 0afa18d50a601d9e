"""Offering a draw, an undo or a switch of the guide, and agreeing to one."""

from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.service.asking import ask_limits, changed_terms
from bot.service.asking.fates import Fate
from bot.service.play.changes import add_events, close_offer, terms_of
from bot.service.play.games import Game, own_game
from bot.service.request import Request
from bot.store.play.offers import Offer
from bot.store.standings.strengths import Strengths
from bot.store.store import Store


class OfferAgreed(NamedTuple):
    """A signal that an offer has been made or agreed to, and still waits for somebody."""

    offer: Offer
    now: int


def switch_guide(store: Store, request: Request, game_id: int, on: bool) -> None:
    """Between people it is an offer. With the computer it also holds for the next games."""
    game, _ = own_game(store, request, game_id)
    if not game.may_have_guide:
        raise Refusal("no_guide_here")
    if game.row.is_solo:
        store.tables(Strengths).want_guide(request.user.id, on)
    if game.state.guide != on:
        offer(store, request, EventKind.GUIDE_ON if on else EventKind.GUIDE_OFF, game_id)


def offer(
    store: Store,
    request: Request,
    kind: EventKind,
    game_id: int | None = None,
    turn_id: int | None = None,
) -> Game:
    """Makes the offer, or agrees if somebody else has made it."""
    game, seat = own_game(store, request, game_id)
    if turn_id not in (None, game.state.turn_id):
        raise Refusal("stale_board")
    if game.official and kind is EventKind.UNDO:
        raise Refusal("official_game")
    if game.official and not game.state.everyone_moved:
        raise Refusal("draw_too_early")
    for standing in store.offers.in_game(game.id):
        if standing.kind is kind:
            if seat not in standing.agreed:
                check_terms(store, request, game, standing, kind_named=True)
            return agree(store, request, game, standing)
    if kind is EventKind.UNDO:
        game.state.check_may_undo(seat)
    elif kind is EventKind.DRAW and len(game.active_people) < len(game.state.position.active_seats):
        raise Refusal("computer_plays_on")
    asked = [game.seats[other] for other in game.active_people]
    ask_limits.note_asking(store, request.user.id, kind.value, asked, request.now)
    return agree(store, request, game, store.offers.add(game.id, kind, seat, request.now))


def standing_offer(
    store: Store, request: Request, game_id: int, offer_id: int
) -> tuple[Game, Offer]:
    game, _ = own_game(store, request, game_id)
    for standing in store.offers.in_game(game_id):
        if standing.id == offer_id:
            return game, standing
    raise Refusal("offer_lapsed")


def agree(store: Store, request: Request, game: Game, offer: Offer) -> Game:
    """Adds the caller to those who agree, and carries the offer out once all have."""
    seat = game.seat_of(request.user.id)
    assert seat is not None
    if seat in offer.agreed:
        raise Refusal("agreed_already")
    offer = offer._replace(agreed=(*offer.agreed, seat))
    ask_limits.note_accepted(store, request, offer.kind.value, game.people.get(offer.seat))
    if set(game.active_people) <= set(offer.agreed):
        close_offer(store, game, offer, Fate.ACCEPTED, request.now, request.user)
        stands = game.state.everyone_moved or game.state.binding
        too_early = offer.kind is EventKind.DRAW and not stands
        event = Event(EventKind.ABORT) if too_early else Event(offer.kind, offer.seat)
        return add_events(store, game, [event], request.now)
    store.offers.save(offer)
    store.publish(OfferAgreed(offer, request.now))
    return game


def check_terms(
    store: Store,
    request: Request,
    game: Game,
    offer: Offer,
    within: int = changed_terms.TYPING_TIME,
    kind_named: bool = False,
) -> None:
    """Refuses an offer that has just replaced another; of its kind, if the caller named that."""
    among = offer.kind.value if kind_named else ""
    if changed_terms.are_changed(store, request, terms_of(game, offer), within, among):
        codes = {EventKind.DRAW: "changed_to_draw", EventKind.UNDO: "changed_to_undo"}
        code = codes.get(offer.kind, "changed_to_guide")
        raise Refusal(code, name=game.seats[offer.seat].name)
