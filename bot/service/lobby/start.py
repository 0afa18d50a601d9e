"""Turning an accepted challenge into a game."""

import random
from dataclasses import replace

from bot.engine.openings import Opening
from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.game.options import OpeningKind, Options
from bot.service.asking import ask_limits
from bot.service.asking.fates import Fate
from bot.service.delivery.displays import AWAY_AFTER
from bot.service.lobby import meanwhile, waiting
from bot.service.lobby.odds import odds_for
from bot.service.play.creation import create_game
from bot.service.play.focus import games_with_people
from bot.service.play.games import SET_UP, Game, load
from bot.service.play.limits import has_room_for_people, make_room_for_computer, would_be_second
from bot.service.play.openings import new_opening, opening_after
from bot.service.request import Request, ThreadWanted
from bot.store.lobby.bans import Bans
from bot.store.lobby.challenges import Challenge, ChallengeState, Invitation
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
        if challenge.world and store.tables(Bans).has(user_id):
            raise Refusal("banned" if who == "you" else "cannot_meet", name=invitation.name)
        running = len(store.running.of_user(user_id)) if solo else games_with_people(store, user_id)
        if running >= request.limits.games_per_user:
            raise Refusal(f"{who}_have_too_many", name=invitation.name, limit=running)
        control = challenge.options.control
        if invitation.accepted and not solo and would_be_second(store, user_id, control):
            raise Refusal(f"{who}_play_fast", name=invitation.name)
    limits, now = request.limits, request.now
    if not (
        make_room_for_computer(store, limits, now) if solo else has_room_for_people(store, limits)
    ):
        raise Refusal("bot_is_full")
    if solo and not _wants_thread(store, challenge, request.place, request):
        # More likely a second tap, or a game forgotten, than a wish for two boards alike.
        for playing in store.running.here(request.place.channel_id, request.user.id):
            row = store.games.get(playing.game_id)
            if row and row.is_solo and row.options.variant == challenge.options.variant:
                raise Refusal("you_are_playing", number=row.id)


def go_on(
    store: Store, challenge: Challenge, joined: int, now: int, request: Request | None = None
) -> Game | Challenge:
    """After a user has taken a seat: starts the game, unless somebody is still awaited."""
    if challenge.awaited:
        waiting.stand(store, challenge, look_at=now)
        waiting.announce(store, challenge, now, joined=joined, again=challenge.is_confirming)
        return challenge
    if challenge.is_confirming or not challenge.pairs_itself:
        return start(store, challenge, now, request)
    busy = meanwhile.with_computer(store, challenge, request)
    away = [own for own in challenge.invitations if own in busy or now - own.seen_at > AWAY_AFTER]
    if not (away and challenge.options.control.is_fast):
        game = start(store, challenge, now, request)
        meanwhile.call(store, challenge, busy, game, now)
        return game
    ask_limits.note_asking(store, joined, ask_limits.CHALLENGE, away, now)
    seats = tuple(own._replace(accepted=own not in away) for own in challenge.invitations)
    challenge = replace(
        challenge,
        invitations=seats,
        state=ChallengeState.CONFIRMING,
        expires_at=now + TIME_TO_ANSWER,
    )
    waiting.announce(store, waiting.stand(store, challenge, None), now, joined=joined)
    return challenge


def start(store: Store, challenge: Challenge, now: int, request: Request | None = None) -> Game:
    """Creates the game. A thread in the caller's channel is opened first, any other afterwards."""
    previous = load(store, challenge.rematch_of) if challenge.rematch_of else None
    order, options, opening = _set_out(store, challenge, previous)
    threads = [at for at in challenge.places if _wants_thread(store, challenge, at, request)]
    opened = {}
    if request and request.place in threads:
        if request.thread_id is None:
            raise ThreadWanted(challenge.options.variant.id, [player.name for player in order])
        guild_id, channel_id, _ = request.place
        opened[request.place] = thread = Place(guild_id, request.thread_id, channel_id)
        store.displays.note_public(thread)
        threads.remove(request.place)
    places = {player.user_id: challenge.place_of(player) for player in order if player.user_id}
    paired = sum(player.expires_at is not None for player in order) > 1 or challenge.is_confirming
    by = request.user if request else None
    waiting.close(store, challenge, Fate.PAIRED if paired else Fate.ACCEPTED, now, by)
    _close_others(store, challenge, now)
    source = Source("rematch" if previous else "pool" if paired else "challenge")
    if challenge.opening is not None or (previous and previous.set_up):
        source = Source(SET_UP)
    return create_game(
        store,
        options,
        [Seat(player.user_id, player.level) for player in order],
        Place(WORLD, 0) if challenge.world else opened.get(challenge.place, challenge.place),
        source,
        now,
        previous.row if previous and options.best_of == 1 else None,  # A match scores anew.
        places={user_id: opened.get(place, place) for user_id, place in places.items()},
        threads=threads,
        seen_at=challenge.made_at,
        opening=opening,
    )


def _set_out(
    store: Store, challenge: Challenge, previous: Game | None
) -> tuple[list[Invitation], Options, Opening]:
    """The players by seat, the terms as they now stand, and the given moves."""
    order, options = _seating(challenge), challenge.options
    if options.opening is OpeningKind.ODDS:
        return order, *odds_for(store, challenge, order)
    if previous and options.best_of == 1:
        return order, options, opening_after(previous)
    if challenge.opening is not None:
        return order, options, challenge.opening
    opening = new_opening(options)
    # After an odd number of counters, whoever was to move first needs the second seat.
    return order[::-1] if len(opening) % 2 else order, options, opening


def _wants_thread(
    store: Store, challenge: Challenge, place: Place, request: Request | None
) -> bool:
    if not place.in_server or place.parent_id:
        return False
    if request and place == request.place and not request.may_open_thread:
        return False
    here = [player for player in challenge.invitations if challenge.place_of(player) == place]
    wishes = {player.thread for player in here} - {None}
    if wishes:
        return wishes != {False}
    return any(store.running.here(place.channel_id, player.user_id or 0) for player in here)


def _close_others(store: Store, started: Challenge, now: int) -> None:
    """Closes the players' rival challenges, so that each gets one game if several are taken."""
    for user_id in () if _is_solo(started) else started.user_ids:
        for other in store.challenges.involving(user_id):
            same_people = {player.user_id for player in other.invitations} <= started.user_ids
            if same_people and other.place.channel_id == started.place.channel_id:
                waiting.close(store, other, Fate.REPLACED, now)
            elif other.pairs_itself and _rules_out(started, other):
                waiting.leave(store, other, user_id, now, Fate.CLOSED)


def _rules_out(started: Challenge, other: Challenge) -> bool:
    both_fast = started.options.control.is_fast and other.options.control.is_fast
    same_server = other.scope == started.scope and not started.world
    return both_fast or (same_server and started.pairs_itself)


def _is_solo(challenge: Challenge) -> bool:
    return all(player.level for player in challenge.invitations[1:])


def _seating(challenge: Challenge) -> list[Invitation]:
    challenger, *others = challenge.invitations
    if challenger.seat is not None and all(player.seat is None for player in others):
        others.insert(challenger.seat, challenger)
        return others
    free = [player for player in challenge.invitations if player.seat is None]
    order = random.sample(free, len(free))
    wishes = {player.seat: player for player in challenge.invitations if player.seat is not None}
    for seat in sorted(wishes):
        order.insert(seat, wishes[seat])
    return order
