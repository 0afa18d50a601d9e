"""Open challenges on the same terms find each other: in a server, or in the world."""

from typing import NamedTuple

from bot.config import Limits
from bot.game.clock import MINUTE, SECOND
from bot.service.asking import ask_limits
from bot.service.asking.fates import Fate
from bot.service.due import DueJob
from bot.service.lobby import waiting
from bot.service.lobby.start import go_on
from bot.service.play.focus import games_with_people
from bot.service.play.games import Game
from bot.service.play.limits import has_room_for_people, would_be_second
from bot.service.request import Request
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.lobby.pool import ANY_SEAT, NEXT_LOOK
from bot.store.store import Store

FIRST_REACH = 200
"""The gap in rating that is paired at once."""
WAIT_PER_POINT = 3 * SECOND // 10
"""Beyond that, the reach grows by 100 points every 30 seconds."""
CANDIDATES = 20
"""How many of the nearest are looked at, besides those whom the challenger must not meet."""
LOOK_AGAIN_AFTER = 10 * MINUTE
"""If some could not be met: a block may be lifted, and a game in the way may end."""
LOOKS_AT_ONCE = 50


class Found(NamedTuple):
    partner: Challenge | None
    look_at: int | None = None
    """If there is none yet: when there may be."""


def find_partner(store: Store, challenge: Challenge, limits: Limits, now: int) -> Found:
    """The nearest in rating that is within reach; among equals, the one who has waited longest."""
    entry, avoided = waiting.entry_of(store, challenge), set[int]()
    for user_id in challenge.user_ids:
        avoided |= store.blocks.avoided_by(user_id)
    seats = [
        ANY_SEAT,
        *(n for n in range(challenge.options.players) if n != challenge.challenger.seat),
    ]
    moments = []
    for gap, other_id in store.pool.nearest(entry, seats, CANDIDATES + len(avoided)):
        other = store.challenges.get(other_id)
        assert other is not None
        since = min(challenge.made_at, other.made_at)
        in_reach_at = since + (gap - FIRST_REACH) * WAIT_PER_POINT
        if avoided & other.user_ids or not _fit(challenge, other):
            moments.append(now + LOOK_AGAIN_AFTER)
        elif in_reach_at > now:
            moments.append(in_reach_at)
        elif _may_start(store, challenge, other, limits, now):
            return Found(other)
        else:
            moments.append(now + LOOK_AGAIN_AFTER)
    return Found(None, min(moments, default=None))


def pair(
    store: Store, one: Challenge, other: Challenge, now: int, request: Request | None = None
) -> Game | Challenge:
    """Seats a lone player in the fuller or earlier challenge. `one` may be a draft."""
    host, guest = sorted((one, other), key=lambda c: (-len(c.user_ids), not c.id, c.id))
    waiting.close(store, guest, Fate.PAIRED, now)
    place = None if guest.place.channel_id == host.place.channel_id else guest.place
    joined = host.with_invitation(Invitation(), guest.challenger._replace(named=False, place=place))
    return go_on(store, joined, guest.user_id, now, request)


def _fit(one: Challenge, other: Challenge) -> bool:
    wishes = [own.seat for own in one.invitations + other.invitations if own.seat is not None]
    return (
        one.user_ids.isdisjoint(other.user_ids)
        and min(len(one.user_ids), len(other.user_ids)) == 1
        and len(set(wishes)) == len(wishes)
    )


def _may_start(store: Store, one: Challenge, other: Challenge, limits: Limits, now: int) -> bool:
    user_ids = one.user_ids | other.user_ids
    busy = not has_room_for_people(store, limits) or any(
        would_be_second(store, user_id, one.options.control)
        or games_with_people(store, user_id) >= limits.games_per_user
        for user_id in user_ids
    )
    return not busy and ask_limits.may_pair(store, user_ids, now)


def looking(limits: Limits) -> DueJob:
    """The job that looks for partners for those whose reach has grown, or who wait again."""

    def run(store: Store, now: int) -> None:
        for challenge_id in store.pool.due(now, LOOKS_AT_ONCE):
            challenge = store.challenges.get(challenge_id)
            if challenge is None or challenge.is_confirming:  # Paired by an earlier look.
                continue
            partner, look_at = find_partner(store, challenge, limits, now)
            if partner:
                pair(store, challenge, partner, now)
            else:
                store.pool.put(waiting.entry_of(store, challenge), look_at)

    return DueJob(NEXT_LOOK, run)
