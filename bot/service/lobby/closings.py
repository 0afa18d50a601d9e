"""Ending a challenge or an offer, so that its message says what became of it."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.events import EventKind
from bot.service.asking import changed_terms
from bot.service.delivery.displays import post_everywhere
from bot.service.play.games import Game, load
from bot.service.request import Person
from bot.store.delivery.posts import Manner, Post
from bot.store.lobby.challenges import Challenge
from bot.store.play.games import Place, Seat
from bot.store.play.offers import Offer
from bot.store.store import Store

OFFER_TOPIC = "offer"
CLOSED_CHALLENGE_TOPIC, CLOSED_OFFER_TOPIC = "closed_challenge", "closed_offer"
LAPSED_TOPIC = "lapsed"
"""Of format 2, whose unsent posts are still delivered."""


class Fate(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    EXPIRED = "expired"
    PAIRED = "paired"
    UNANSWERED = "unanswered"
    """Somebody who may have gone did not say that they were there."""
    LEFT = "left"
    """By the only one who played from that channel; it stands elsewhere."""
    CLOSED = "closed"
    """A player found another game, or can no longer play from their channel."""


class ClosedChallenge(NamedTuple):
    fate: Fate
    variant_id: str
    challenger: str | None
    """None for somebody who has been erased."""
    by: str | None = None


class ClosedOffer(NamedTuple):
    fate: Fate
    kind: EventKind
    by: Seat


def challenge_subject(challenge: Challenge) -> str:
    return f"challenge:{challenge.id}"


def offer_subject(offer: Offer) -> str:
    return f"offer:{offer.id}"


def close_challenge(
    store: Store, challenge: Challenge, fate: Fate, now: int, by: Person | None = None
) -> None:
    store.challenges.remove(challenge.id)
    if not challenge.id:  # Against the computer, it began at once.
        return
    changed_terms.note_challenge_gone(store, challenge, now, by.id if by else None)
    for place in challenge.places:
        post_fate(store, challenge, place, fate, now, by)


def post_fate(
    store: Store, challenge: Challenge, place: Place, fate: Fate, now: int, by: Person | None
) -> None:
    post_id = store.posts.add(
        *(place.guild_id, place.channel_id, CLOSED_CHALLENGE_TOPIC, now),
        {"id": challenge.id, "fate": fate, "variant": challenge.options.variant.id},
        subject=challenge_subject(challenge),
        manner=Manner.CLOSE,
    )
    store.posts.add_name(post_id, "challenger", challenge.user_id, challenge.invitations[0].name)
    if by:
        store.posts.add_name(post_id, "by", by.id, by.name)


def close_offer(
    store: Store, game: Game, offer: Offer, fate: Fate, now: int, by: Person | None = None
) -> None:
    """`game` is as it was while the offer stood."""
    store.offers.remove(offer.id)
    changed_terms.note_offer_gone(store, game, offer, now, by.id if by else None)
    seat = game.seat_of(by.id) if by else offer.seat
    data = {"id": offer.id, "fate": fate, "kind": offer.kind, "seat": seat}
    post_everywhere(store, game, CLOSED_OFFER_TOPIC, now, data, offer_subject(offer), Manner.CLOSE)


def read_closed_challenge(store: Store, post: Post, now: int) -> ClosedChallenge:
    fate, names = Fate(post.data["fate"]), store.posts.names(post.id)
    return ClosedChallenge(fate, post.data["variant"], names.get("challenger"), names.get("by"))


def read_closed_offer(store: Store, post: Post, now: int) -> ClosedOffer:
    assert post.game_id is not None
    by = load(store, post.game_id).seats[post.data["seat"]]
    return ClosedOffer(Fate(post.data["fate"]), EventKind(post.data["kind"]), by)


def read_lapsed(store: Store, post: Post, now: int) -> ClosedChallenge:
    assert post.user_id is not None
    name = store.people.name(post.guild_id, post.user_id)
    return ClosedChallenge(Fate.EXPIRED, post.data["variant"], name)
