"""A challenge while it waits: how long, its messages, its end, and what that leaves standing."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.game.clock import DAY, HOUR, MINUTE, TimeControl
from bot.game.errors import Refusal
from bot.service.asking import changed_terms
from bot.service.asking.fates import Fate
from bot.service.delivery.news import ChallengePost
from bot.service.delivery.places import ChannelGone, GuildLeft
from bot.service.due import DueJob
from bot.service.request import Person
from bot.service.settings import SettingSaved
from bot.service.standings.ratings import START_POINTS, points
from bot.store.delivery.posts import Manner, Payload, Post
from bot.store.lobby.challenges import EXPIRY, Challenge, ChallengeState, Invitation
from bot.store.lobby.pool import ANY_SEAT, Entry
from bot.store.play.games import WORLD, Place
from bot.store.play.options import encode_options
from bot.store.settings import Settings
from bot.store.standings.ratings import Ladder
from bot.store.store import Listener, Store

SHORTEST_WAIT, LONGEST_WAIT, WEEK = 15 * MINUTE, DAY, 7 * DAY
ROLE_PING_EVERY = HOUR
EXPIRED_AT_ONCE = 200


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


def stands_for(control: TimeControl, is_open: bool) -> int:
    if is_open and control.allowance >= DAY:
        return WEEK
    return min(max(control.allowance, SHORTEST_WAIT), LONGEST_WAIT)


def entry_of(store: Store, challenge: Challenge) -> Entry:
    """Its row in the pool. A chat outside a server keeps to itself."""
    rating = 0
    if challenge.world:
        found = store.ratings.get(Ladder(WORLD, challenge.options.variant.id), challenge.user_id)
        rating = points(found.mu) if found else START_POINTS
    scope = challenge.place.channel_id if challenge.scope.is_private else challenge.scope
    seat = ANY_SEAT if challenge.challenger.seat is None else challenge.challenger.seat
    return Entry(challenge.id, scope, encode_options(challenge.options), seat, rating)


def stand(store: Store, challenge: Challenge, look_at: int | None) -> Challenge:
    """Stores it, new or changed. `look_at` is when it next looks for a partner."""
    if challenge.state is ChallengeState.DRAFT:
        challenge = store.challenges.add(replace(challenge, state=ChallengeState.WAITING))
    else:
        store.challenges.save(challenge)
    if challenge.pairs_itself and not challenge.is_confirming:
        store.pool.put(entry_of(store, challenge), look_at)
    else:
        store.pool.remove(challenge.id)
    return challenge


def announce(
    store: Store,
    challenge: Challenge,
    now: int,
    *,
    joined: int | None = None,
    again: bool = False,
    role_id: int | None = None,
) -> None:
    """Posts or updates it wherever it is shown. `joined` has just taken a seat."""
    payload = ChallengePost(challenge.id, accepted=bool(joined), again=again, role=role_id)
    # These get a new post, since an edit pings nobody.
    asked = challenge.awaited if challenge.is_confirming and not again else []
    for place in challenge.places:
        store.posts.add(
            payload,
            place,
            now,
            user_id=None if again else joined or challenge.user_id,
            subject=_subject(challenge),
            manner=Manner.POST if place in map(challenge.place_of, asked) else Manner.UPDATE,
        )


def role_to_ping(store: Store, challenge: Challenge, now: int) -> int | None:
    """The role to ping for an open challenge, if any. Starts the hour's wait."""
    settings = store.guilds.settings(challenge.place.guild_id)
    wanted = challenge.has_open_seat and not challenge.world and settings.role_id and settings.pings
    if wanted and store.guilds.note_role_ping(challenge.place.guild_id, now, ROLE_PING_EVERY):
        return settings.role_id
    return None


def terms_of(challenge: Challenge) -> changed_terms.Terms:
    levels = [invitation.level for invitation in challenge.invitations]
    text = f"challenge {encode_options(challenge.options)} {challenge.challenger.seat} {levels}"
    return changed_terms.Terms(challenge.user_id, text, challenge.made_at)


def _subject(challenge: Challenge) -> str:
    return f"challenge:{challenge.id}"


def close(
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
        _post_fate(store, challenge, place, fate, now, by)


def _post_fate(
    store: Store, challenge: Challenge, place: Place, fate: Fate, now: int, by: Person | None
) -> None:
    post_id = store.posts.add(
        ClosedChallengePost(challenge.id, fate, challenge.options.variant.id),
        place,
        now,
        subject=_subject(challenge),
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


def end(
    store: Store,
    challenge: Challenge,
    fate: Fate,
    now: int,
    by: Person | None = None,
    is_gone: Callable[[Place], bool] = lambda place: False,
) -> None:
    """Closes it. Those who were paired into it, and still want to play, wait again alone."""
    close(store, challenge, fate, now, by)
    for own in challenge.invitations if challenge.pairs_itself else ():
        left = is_gone(challenge.place_of(own)) or (by and by.id == own.user_id)
        if own.accepted and (own.expires_at or 0) > now and not left:
            announce(store, stand(store, _alone(challenge, own), look_at=now), now, again=True)


def _alone(challenge: Challenge, own: Invitation) -> Challenge:
    """The open challenge that a player had before they were paired into this one."""
    assert own.expires_at
    free = [Invitation()] * (challenge.options.players - 1)
    return Challenge(
        place=challenge.place_of(own),
        options=challenge.options,
        invitations=(own._replace(named=True, place=None), *free),
        made_at=own.seen_at,
        expires_at=own.expires_at,
        world=challenge.world,
    )


def leave(
    store: Store, challenge: Challenge, user_id: int, now: int, fate: Fate | None = None
) -> bool:
    """Takes a player out. Returns whether that ends it: one who took an open seat frees it."""
    own = challenge.invitation_of(user_id)
    if own is None:
        raise Refusal("open_to_all" if challenge.has_open_seat else "not_invited")
    by = Person(user_id, own.name)
    if own.named:
        usual = Fate.WITHDRAWN if user_id == challenge.user_id else Fate.DECLINED
        end(store, challenge, fate or usual, now, by)
        return True
    left = challenge.with_invitation(own, Invitation())
    if challenge.is_confirming:
        seats = tuple(seat._replace(accepted=not seat.is_open) for seat in left.invitations)
        until = left.challenger.expires_at or now
        left = replace(left, invitations=seats, state=ChallengeState.WAITING, expires_at=until)
    announce(store, stand(store, left, look_at=now), now, again=True)
    if (place := challenge.place_of(own)) not in left.places:
        _post_fate(store, challenge, place, Fate.LEFT, now, by)
    return False


def _end_in_server(store: Store, guild_id: int, now: int, only_world: bool = False) -> None:
    """Ends a server's challenges. Only their players in other servers wait again."""
    for challenge in store.challenges.in_guild(guild_id):
        if challenge.world or not only_world:
            end(store, challenge, Fate.CLOSED, now, is_gone=lambda at: at.guild_id == guild_id)


def _end_in_gone_channel(store: Store, gone: ChannelGone) -> None:
    for challenge in store.challenges.in_channel(gone.channel_id):
        end(store, challenge, Fate.CLOSED, gone.now, is_gone=lambda at: gone.channel_id in at[1:])


def _leave_world(store: Store, saved: SettingSaved) -> None:
    """Ends the world challenges of a server that no longer plays the world. Its games go on."""
    if saved.key is Settings.world and not saved.value:
        _end_in_server(store, saved.request.place.guild_id, saved.request.now, only_world=True)


def _expire(store: Store, now: int) -> None:
    for challenge in store.challenges.lapsed(now, EXPIRED_AT_ONCE):
        end(store, challenge, Fate.UNANSWERED if challenge.is_confirming else Fate.EXPIRED, now)


DUE = DueJob(EXPIRY, _expire)
LISTENERS = (
    Listener(GuildLeft, lambda store, left: _end_in_server(store, left.guild_id, left.now)),
    Listener(ChannelGone, _end_in_gone_channel),
    Listener(SettingSaved, _leave_world),
)
