"""A challenge while it waits: how long, its messages, and what its end leaves standing."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.game.clock import DAY, HOUR, MINUTE, TimeControl
from bot.service.asking.fates import Fate
from bot.service.delivery.news import ChallengePost
from bot.service.delivery.places import ChannelGone, GuildLeft
from bot.service.due import DueJob
from bot.service.lobby.closed_challenges import challenge_subject, close_challenge, post_fate
from bot.service.request import Person
from bot.service.settings import SettingSaved
from bot.service.standings.ratings import START_POINTS, points
from bot.store.delivery.posts import Manner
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


def stands_for(control: TimeControl, is_open: bool) -> int:
    if is_open and control.allowance >= DAY:
        return WEEK
    return min(max(control.allowance, SHORTEST_WAIT), LONGEST_WAIT)


def is_short(control: TimeControl) -> bool:
    """Whether its players must stay at the board."""
    return control.increment is not None or control.allowance < HOUR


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
    asked = {
        challenge.place_of(invitation)
        for invitation in challenge.invitations
        if not invitation.accepted
    }
    for place in challenge.places:
        must_ping = (
            challenge.is_confirming and not again and place in asked
        )  # An edit pings nobody.
        store.posts.add(
            payload,
            place,
            now,
            user_id=None if again else joined or challenge.user_id,
            subject=challenge_subject(challenge),
            manner=Manner.POST if must_ping else Manner.UPDATE,
        )


def role_to_ping(store: Store, challenge: Challenge, now: int) -> int | None:
    """The role to ping for an open challenge, if any. Starts the hour's wait."""
    settings = store.guilds.settings(challenge.place.guild_id)
    wanted = challenge.has_open_seat and not challenge.world and settings.role_id and settings.pings
    if wanted and store.guilds.note_role_ping(challenge.place.guild_id, now, ROLE_PING_EVERY):
        return settings.role_id
    return None


def end(
    store: Store,
    challenge: Challenge,
    fate: Fate,
    now: int,
    by: Person | None = None,
    is_gone: Callable[[Place], bool] = lambda place: False,
) -> None:
    """Closes it. Those who were paired into it, and still want to play, wait again alone."""
    close_challenge(store, challenge, fate, now, by)
    for invitation in challenge.invitations if challenge.pairs_itself else ():
        place, until = challenge.place_of(invitation), invitation.expires_at or 0
        left = is_gone(place) or (by is not None and by.id == invitation.user_id)
        if invitation.user_id and invitation.accepted and until > now and not left:
            announce(
                store, stand(store, _alone(challenge, invitation), look_at=now), now, again=True
            )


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


def leave(store: Store, challenge: Challenge, own: Invitation, now: int) -> bool:
    """Takes a player out. Returns whether that ends it: one who took an open seat frees it."""
    assert own.user_id is not None
    by = Person(own.user_id, own.name)
    if own.named:
        fate = Fate.WITHDRAWN if own.user_id == challenge.user_id else Fate.DECLINED
        end(store, challenge, fate, now, by)
    else:
        _reopen(store, challenge, own, by, now)
    return own.named


def _reopen(store: Store, challenge: Challenge, own: Invitation, by: Person, now: int) -> None:
    seats = [
        Invitation() if invitation == own else invitation for invitation in challenge.invitations
    ]
    reopened = replace(challenge, invitations=tuple(seats))
    if challenge.is_confirming:
        seats = [invitation._replace(accepted=not invitation.is_open) for invitation in seats]
        until = seats[0].expires_at or now
        reopened = replace(
            reopened, invitations=tuple(seats), state=ChallengeState.WAITING, expires_at=until
        )
    announce(store, stand(store, reopened, look_at=now), now, again=True)
    if (place := challenge.place_of(own)) not in reopened.places:
        post_fate(store, challenge, place, Fate.LEFT, now, by)


def drop_player(store: Store, challenge: Challenge, user_id: int, now: int) -> None:
    """Takes out a player who has found another game."""
    own = challenge.invitation_of(user_id)
    assert own is not None
    if own.named:
        end(store, challenge, Fate.CLOSED, now, Person(user_id, own.name))
    else:
        leave(store, challenge, own, now)


def _end_in_server(store: Store, guild_id: int, challenges: Iterable[Challenge], now: int) -> None:
    """Ends these challenges. Only their players in other servers wait again."""
    for challenge in challenges:
        end(store, challenge, Fate.CLOSED, now, is_gone=lambda at: at.guild_id == guild_id)


def _end_in_left_server(store: Store, left: GuildLeft) -> None:
    _end_in_server(store, left.guild_id, store.challenges.in_guild(left.guild_id), left.now)


def _end_in_gone_channel(store: Store, gone: ChannelGone) -> None:
    for challenge in store.challenges.in_channel(gone.channel_id):
        end(store, challenge, Fate.CLOSED, gone.now, is_gone=lambda at: gone.channel_id in at[1:])


def _leave_world(store: Store, saved: SettingSaved) -> None:
    """Ends the world challenges of a server that no longer plays the world. Its games go on."""
    if saved.key is not Settings.world or saved.value:
        return
    guild_id = saved.request.place.guild_id
    in_world = [challenge for challenge in store.challenges.in_guild(guild_id) if challenge.world]
    _end_in_server(store, guild_id, in_world, saved.request.now)


def _expire(store: Store, now: int) -> None:
    for challenge in store.challenges.lapsed(now, EXPIRED_AT_ONCE):
        end(store, challenge, Fate.UNANSWERED if challenge.is_confirming else Fate.EXPIRED, now)


DUE = DueJob(EXPIRY, _expire)
LISTENERS = (
    Listener(GuildLeft, _end_in_left_server),
    Listener(ChannelGone, _end_in_gone_channel),
    Listener(SettingSaved, _leave_world),
)
