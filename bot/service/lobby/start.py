"""Turning an accepted challenge into a game."""

import random

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.service.asking import ask_limits
from bot.service.asking.fates import Fate
from bot.service.delivery.displays import AWAY_AFTER
from bot.service.lobby import waiting
from bot.service.lobby.closings import close_challenge
from bot.service.play.creation import create_game
from bot.service.play.fast_clocks import would_be_second
from bot.service.play.focus import games_with_people
from bot.service.play.games import SET_UP, Game, load
from bot.service.request import Request, ThreadWanted
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.play.games import WORLD, Place, Seat, Source
from bot.store.store import Store

TIME_TO_ANSWER = 2 * MINUTE


def check_can_be_played(store: Store, request: Request, challenge: Challenge) -> None:
    solo = _is_solo(challenge)
    for invitation in challenge.invitations:
        if invitation.user_id is None:
            continue
        who = "you" if invitation.user_id == request.user.id else "they"
        user_id = invitation.user_id
        running = len(store.running.of_user(user_id)) if solo else games_with_people(store, user_id)
        if running >= request.limits.games_per_user:
            raise Refusal(f"{who}_have_too_many", name=invitation.name, limit=running)
        control = challenge.options.control
        if invitation.accepted and not solo and would_be_second(store, user_id, control):
            raise Refusal(f"{who}_play_fast", name=invitation.name)
    if store.running.count() >= request.limits.running_games:
        raise Refusal("bot_is_full")
    if solo and not _wants_thread(store, challenge, request.place, request):
        # More likely a second tap, or a game forgotten, than a wish for two boards alike.
        for each in store.running.here(request.place.channel_id, request.user.id):
            row = store.games.get(each.game_id)
            if row and row.is_solo and row.options.variant == challenge.options.variant:
                raise Refusal("you_are_playing", number=row.id)


def go_on(
    store: Store, challenge: Challenge, joined: int, now: int, request: Request | None = None
) -> Game | Challenge:
    """After a user has taken a seat: starts the game, unless somebody is still awaited."""
    if not all(each.accepted for each in challenge.invitations):
        waiting.stand(store, challenge, look_at=now)
        waiting.announce(store, challenge, now, joined=joined, again=challenge.asking)
        return challenge
    away = [each for each in challenge.invitations if now - each.seen_at > AWAY_AFTER]
    must_ask = challenge.pairs_itself and waiting.is_short(challenge.options.control)
    if challenge.asking or not (away and must_ask):
        return start(store, challenge, now, request)
    ask_limits.note_asking(store, joined, ask_limits.CHALLENGE, away, now)
    seats = tuple(each._replace(accepted=each not in away) for each in challenge.invitations)
    challenge = challenge._replace(invitations=seats, asking=True, expires_at=now + TIME_TO_ANSWER)
    waiting.announce(store, waiting.stand(store, challenge, None), now, joined=joined)
    return challenge


def start(store: Store, challenge: Challenge, now: int, request: Request | None = None) -> Game:
    """A thread in the caller's channel is opened first; those elsewhere are opened afterwards."""
    order = _seating(challenge)
    threads = [each for each in challenge.places if _wants_thread(store, challenge, each, request)]
    opened = {}
    if request and request.place in threads:
        if request.thread_id is None:
            raise ThreadWanted(challenge.options.variant.id, [each.name for each in order])
        guild_id, channel_id, _ = request.place
        opened[request.place] = thread = Place(guild_id, request.thread_id, channel_id)
        store.lobbies.note_public(thread)
        threads.remove(request.place)
    places = {each.user_id: challenge.place_of(each) for each in order if each.user_id}
    paired = sum(each.expires_at is not None for each in order) > 1 or challenge.asking
    by = request.user if request else None
    close_challenge(store, challenge, Fate.PAIRED if paired else Fate.ACCEPTED, now, by)
    _close_others(store, challenge, now)
    previous = store.games.get(challenge.rematch_of) if challenge.rematch_of else None
    source = Source("rematch" if previous else "pool" if paired else "challenge")
    opening = load(store, previous.id).opening if previous else challenge.opening or ()
    if challenge.opening is not None or (previous and previous.source.name == SET_UP):
        source = Source(SET_UP)
    return create_game(
        store,
        challenge.options,
        [Seat(each.user_id, each.level) for each in order],
        Place(WORLD, 0) if challenge.world else opened.get(challenge.place, challenge.place),
        source,
        now,
        previous if challenge.options.best_of == 1 else None,  # Each match has its own score.
        places={user_id: opened.get(place, place) for user_id, place in places.items()},
        threads=threads,
        seen_at=challenge.made_at,
        opening=opening,
    )


def _wants_thread(
    store: Store, challenge: Challenge, place: Place, request: Request | None
) -> bool:
    if not place.in_server or place.parent_id:
        return False
    if request and place == request.place and not request.may_open_thread:
        return False
    here = [each for each in challenge.invitations if challenge.place_of(each) == place]
    wishes = {each.thread for each in here} - {None}
    if wishes or (challenge.thread and place == challenge.place):
        return wishes != {False}
    return any(store.running.here(place.channel_id, each.user_id or 0) for each in here)


def _close_others(store: Store, started: Challenge, now: int) -> None:
    """Each player gets one game, however many challenges of theirs are taken at once."""
    for user_id in () if _is_solo(started) else started.user_ids:
        for other in store.challenges.involving(user_id):
            same_people = {each.user_id for each in other.invitations} <= started.user_ids
            if same_people and other.channel_id == started.channel_id:
                close_challenge(store, other, Fate.REPLACED, now)
            elif other.pairs_itself and _rules_out(started, other):
                waiting.end_as_user(store, other, user_id, now)


def _rules_out(started: Challenge, other: Challenge) -> bool:
    both_short = all(waiting.is_short(each.options.control) for each in (started, other))
    same_server = other.scope == started.scope != WORLD
    return both_short or (same_server and started.pairs_itself)


def _is_solo(challenge: Challenge) -> bool:
    return all(each.level for each in challenge.invitations[1:])


def _seating(challenge: Challenge) -> list[Invitation]:
    challenger, *others = challenge.invitations
    if challenge.seat is not None and all(each.seat is None for each in others):
        others.insert(challenge.seat, challenger)
        return others
    free = [each for each in challenge.invitations if each.seat is None]
    order = random.sample(free, len(free))
    wishes = {each.seat: each for each in challenge.invitations if each.seat is not None}
    for seat in sorted(wishes):
        order.insert(seat, wishes[seat])
    return order
