"""Ending a challenge, so that its message says what became of it."""

from typing import NamedTuple

from bot.service.asking import changed_terms
from bot.service.asking.fates import Fate
from bot.service.request import Person
from bot.store.delivery.posts import Manner, Payload, Post
from bot.store.lobby.challenges import Challenge, ChallengeState
from bot.store.play.games import Place
from bot.store.play.options import encode_options
from bot.store.store import Store


class ClosedChallengePost(Payload, frozen=True):
    topic = "closed_challenge"
    id: int
    fate: Fate
    variant: str


class ClosedChallenge(NamedTuple):
    fate: Fate
    variant_id: str
    challenger: str | None
    """None for somebody who has been erased."""
    by: str | None = None


def challenge_subject(challenge: Challenge) -> str:
    return f"challenge:{challenge.id}"


def terms_of(challenge: Challenge) -> changed_terms.Terms:
    levels = [invitation.level for invitation in challenge.invitations]
    text = f"challenge {encode_options(challenge.options)} {challenge.challenger.seat} {levels}"
    return changed_terms.Terms(challenge.user_id, text, challenge.made_at)


def close_challenge(
    store: Store, challenge: Challenge, fate: Fate, now: int, by: Person | None = None
) -> None:
    """Removes it, and has its messages say why. `by` is whoever ended it."""
    if challenge.state is ChallengeState.DRAFT:  # Nobody has seen it.
        return
    store.challenges.remove(challenge.id)
    terms, channel_id = terms_of(challenge), challenge.place.channel_id
    for guest in challenge.invitations:
        if not guest.accepted and (guest.is_open or guest.user_id != (by and by.id)):
            changed_terms.note_withdrawn(store, terms, guest.user_id, channel_id, now)
    for place in challenge.places:
        post_fate(store, challenge, place, fate, now, by)


def post_fate(
    store: Store, challenge: Challenge, place: Place, fate: Fate, now: int, by: Person | None
) -> None:
    post_id = store.posts.add(
        ClosedChallengePost(challenge.id, fate, challenge.options.variant.id),
        place,
        now,
        subject=challenge_subject(challenge),
        manner=Manner.CLOSE,
    )
    store.posts.add_name(post_id, "challenger", challenge.user_id, challenge.challenger.name)
    if by:
        store.posts.add_name(post_id, "by", by.id, by.name)


def read_closed_challenge(
    store: Store, post: Post[ClosedChallengePost], now: int
) -> ClosedChallenge:
    closed, names = post.payload, store.posts.names(post.id)
    return ClosedChallenge(closed.fate, closed.variant, names.get("challenger"), names.get("by"))
