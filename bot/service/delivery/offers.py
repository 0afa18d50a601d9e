"""The messages of offers of a draw or an undo, at each of their game's displays."""

from typing import NamedTuple

from bot.game.events import EventKind
from bot.service.asking.fates import Fate
from bot.service.delivery.news import pingable
from bot.service.play.changes import OfferClosed
from bot.service.play.games import Game, load
from bot.service.play.offers import OfferAgreed
from bot.store.delivery.posts import Manner, Payload, Post
from bot.store.play.games import Place, Seat
from bot.store.play.offers import Offer
from bot.store.store import Listener, Store


class OfferPost(Payload, frozen=True):
    topic = "offer"
    id: int
    seat: int
    """The latest to agree to it, or the one who closed it."""


class ClosedOfferPost(OfferPost, frozen=True):
    topic = "closed_offer"
    fate: Fate
    kind: EventKind


class OfferNews(NamedTuple):
    game: Game
    offer: Offer
    latest_seat: int
    pingable: frozenset[int]
    may_accept: bool = True
    """Whether anybody in this channel can."""
    among_several: bool = False
    """Whether one of its players has another game in this channel."""


class ClosedOffer(NamedTuple):
    fate: Fate
    kind: EventKind
    by: Seat


def offer_subject(offer: Offer) -> str:
    return f"offer:{offer.id}"


def post_offer(store: Store, offer: Offer, place: Place, now: int) -> None:
    _post(store, offer, OfferPost(offer.id, offer.agreed[-1]), Manner.UPDATE, place, now)


def read_offer(store: Store, post: Post[OfferPost], now: int) -> OfferNews | None:
    assert post.game_id is not None
    for offer in store.offers.in_game(post.game_id):
        if offer.id == post.payload.id:
            game = load(store, post.game_id)
            channels = store.running.channels(game.id).items()
            here = [user for user, channel_id in channels if channel_id == post.channel_id]
            may_accept = any(game.seat_of(user) not in offer.agreed for user in here)
            allowed = pingable(store, post.guild_id, here)
            several = any(len(store.running.here(post.channel_id, user)) > 1 for user in here)
            return OfferNews(game, offer, post.payload.seat, allowed, may_accept, several)
    return None


def read_closed_offer(store: Store, post: Post[ClosedOfferPost], now: int) -> ClosedOffer:
    assert post.game_id is not None
    closed = post.payload
    return ClosedOffer(closed.fate, closed.kind, load(store, post.game_id).seats[closed.seat])


def _show_agreed(store: Store, agreed: OfferAgreed) -> None:
    for display in store.displays.of_game(agreed.offer.game_id):
        post_offer(store, agreed.offer, display.place, agreed.now)


def _show_closed(store: Store, closed: OfferClosed) -> None:
    offer, fate, seat, now = closed
    payload = ClosedOfferPost(offer.id, seat, fate, offer.kind)
    for display in store.displays.of_game(offer.game_id):
        _post(store, offer, payload, Manner.CLOSE, display.place, now)


def _post(
    store: Store, offer: Offer, payload: OfferPost, manner: Manner, place: Place, now: int
) -> None:
    subject = offer_subject(offer)
    store.posts.add(payload, place, now, game_id=offer.game_id, subject=subject, manner=manner)


LISTENERS = (Listener(OfferAgreed, _show_agreed), Listener(OfferClosed, _show_closed))
