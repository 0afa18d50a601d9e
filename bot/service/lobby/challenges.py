"""Making and accepting challenges."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.clock import UNHURRIED
from bot.game.errors import Refusal
from bot.game.options import MAX_PLAYERS, OpeningKind, Options
from bot.game.position import Position
from bot.game.typed.options import RequestedOptions
from bot.service.asking import ask_limits
from bot.service.asking.fates import Fate
from bot.service.lobby import odds, pairing, waiting
from bot.service.lobby.start import check_can_be_played, go_on, start
from bot.service.play.games import Game, visible_game
from bot.service.play.limits import check_not_waiting
from bot.service.request import Person, Request
from bot.service.standings import strengths
from bot.service.standings.ratings import WORLD_CLOCKS
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.play.games import Place
from bot.store.settings import Settings
from bot.store.store import Store


def challenge(
    store: Store,
    request: Request,
    invited: Sequence[Person],
    requested: RequestedOptions,
    opening: tuple[int, ...] | None = None,
) -> Game | Challenge:
    """Starts the game at once if only the computer is invited, or a partner is waiting."""
    _check_invited(request, invited)
    user, now = request.user, request.now
    if requested.world:
        check_world(store, request, invited)
    # The same in every server, so that two who type only `world` meet.
    defaults = Settings() if requested.world else store.guilds.settings(request.place.guild_id)
    options = Options(
        requested.variant or defaults.variant,
        requested.players or max(2, 1 + len(invited)),
        requested.control or defaults.control,
        casual=bool(requested.casual) or request.as_guest,
        auto=bool(requested.auto),
        best_of=requested.best_of or 1,
        opening=requested.opening or OpeningKind.EMPTY,
    )
    _check_terms(request, invited, requested, options)
    _check_opening(invited, requested, options)
    is_solo = sum(person.is_computer for person in invited) == options.players - 1
    if is_solo and requested.control is None:
        options = replace(options, control=UNHURRIED)
    guide = bool(requested.guide)
    if options.allows_guide and is_solo:
        guide = strengths.choose_guide(store, user.id, requested.guide)
    options = options.with_guide(guide)
    if options.opening is OpeningKind.ODDS:
        options = options.with_odds(guide_for_newcomer=requested.guide is None)
    level = requested.level or strengths.strength_of(store, user.id, options).level
    until = now + waiting.stands_for(options.control, is_open=options.players > 1 + len(invited))
    own = own_invitation(request, requested.seat)._replace(
        thread=_thread_wish(store, request, requested.thread), expires_at=None if invited else until
    )
    invitations = (
        own,
        *(
            Invitation(level=level, named=True, accepted=True)
            if person.is_computer
            else Invitation(person.id, person.name, named=True)
            for person in invited
        ),
        *[Invitation()] * (options.players - 1 - len(invited)),
    )
    draft = Challenge(
        place=request.place,
        options=options,
        invitations=invitations,
        made_at=now,
        expires_at=until,
        world=bool(requested.world),
        opening=opening,
    )
    return issue(store, request, draft)


def own_invitation(request: Request, seat: int | None) -> Invitation:
    user = request.user
    return Invitation(user.id, user.name, named=True, accepted=True, seat=seat, seen_at=request.now)


def play_from(
    store: Store, request: Request, position: Position, computer: Person, level: float
) -> Game | Challenge:
    """Starts a game with the computer from a position, with the caller to move.

    3T is scored by the bot, as lines may stand there already.
    """
    variant, players = position.variant, position.players
    terms = RequestedOptions(variant, players, position.turn, auto=variant.scored, level=level)
    return challenge(store, request, [computer] * (players - 1), terms, position.moves)


def played_game(store: Store, request: Request, game_id: int) -> tuple[Game, int]:
    """A game of the caller's, running or ended, and their seat."""
    game = visible_game(store, request, game_id)
    if (seat := game.seat_of(request.user.id)) is None:
        raise Refusal("not_your_game")
    return game, seat


def same_terms(store: Store, request: Request, game_id: int, level: float) -> RequestedOptions:
    """The terms of a game against the computer, for another at this level.

    The seats are drawn anew, or one unlucky draw would last for a whole run of games.
    """
    game, _ = played_game(store, request, game_id)
    old = game.options
    return RequestedOptions(
        old.variant,
        old.players,
        auto=old.auto and not game.set_up,  # There it was not the player's choice.
        control=old.control,
        level=level,
        opening=old.opening,
    )


def standing_challenge(store: Store, request: Request, challenge_id: int) -> Challenge:
    found = store.challenges.get(challenge_id)
    if found is None or all(place.channel_id != request.place.channel_id for place in found.places):
        raise Refusal("challenge_gone")
    return found


def accept(store: Store, request: Request, challenge: Challenge) -> Game | Challenge:
    """Gives the caller a seat, which they play from the channel in which they accept."""
    user = request.user
    own = challenge.invitation_of(user.id)
    if own and own.accepted:
        raise Refusal("own_challenge" if user.id == challenge.user_id else "accepted_already")
    own = own or next((seat for seat in challenge.invitations if seat.is_open), None)
    if own is None:
        raise Refusal("not_invited")
    check_not_waiting(store, request)
    _check_not_blocked(store, request, challenge)
    for asker_id in challenge.user_ids if challenge.is_confirming else [challenge.user_id]:
        ask_limits.note_accepted(store, request, ask_limits.CHALLENGE, asker_id)
    taken = own._replace(user_id=user.id, name=user.name, accepted=True, seen_at=request.now)
    if request.place.channel_id == challenge.place.channel_id:
        place = challenge.place._replace(parent_id=request.place.parent_id)
        challenge = replace(challenge, place=place)  # Format 2 did not store a thread's parent.
    elif own.is_open:
        taken = taken._replace(place=request.place, thread=_thread_wish(store, request))
    challenge = challenge.with_invitation(own, taken)
    check_can_be_played(store, request, challenge)
    store.people.remember(challenge.scope, user.id, user.name)
    return go_on(store, challenge, user.id, request.now, request)


def ask_with_odds(store: Store, request: Request, challenge_id: int) -> Game | Challenge:
    """Replaces a challenge by one with odds. Either player may, and the other is then asked."""
    old = standing_challenge(store, request, challenge_id)
    if old.invitation_of(request.user.id) is None:
        raise Refusal("not_invited")
    if not odds.are_possible(old):
        raise Refusal("odds_not_here")
    (other,) = (player for player in old.invitations if player.user_id != request.user.id)
    elsewhere = old.place_of(other) if old.place_of(other) != request.place else None
    own = own_invitation(request, None)._replace(thread=old.challenger.thread)
    waiting.close(store, old, Fate.REPLACED, request.now)
    draft = Challenge(
        place=request.place,
        options=old.options.with_odds(guide_for_newcomer=not old.options.guide),
        invitations=(own, Invitation(other.user_id, other.name, named=True, place=elsewhere)),
        made_at=request.now,
        expires_at=request.now + waiting.stands_for(old.options.control, is_open=False),
    )
    return issue(store, request, draft)


def issue(store: Store, request: Request, challenge: Challenge) -> Game | Challenge:
    """Starts or pairs a draft if it can, and otherwise stores and announces it."""
    user, now = request.user, request.now
    if challenge.world and challenge.options.control not in WORLD_CLOCKS:
        challenge = replace(challenge, options=replace(challenge.options, casual=True))
    _check_not_blocked(store, request, challenge)
    check_can_be_played(store, request, challenge)
    store.people.remember(challenge.scope, user.id, user.name)
    if not challenge.awaited:
        return start(store, challenge, now, request)
    check_not_waiting(store, request)
    ask_limits.note_asking(store, user.id, ask_limits.CHALLENGE, challenge.invitations, now)
    for earlier in store.challenges.involving(user.id):
        if _replaces(challenge, earlier):
            waiting.close(store, earlier, Fate.REPLACED, now)
    if store.challenges.count_by(user.id) >= request.limits.challenges_per_user:
        raise Refusal("too_many_challenges", limit=request.limits.challenges_per_user)
    if challenge.place.in_server:
        store.guilds.mark_present(challenge.place.guild_id)
    look_at = None
    if challenge.pairs_itself:
        partner, look_at = pairing.find_partner(store, challenge, request.limits, now)
        if partner:
            return pairing.pair(store, challenge, partner, now, request)
    challenge = waiting.stand(store, challenge, look_at)
    waiting.announce(store, challenge, now, role_id=waiting.role_to_ping(store, challenge, now))
    return challenge


def reaches_world(store: Store, place: Place) -> bool:
    return not place.in_server or store.guilds.settings(place.guild_id).world


def _replaces(new: Challenge, earlier: Challenge) -> bool:
    """Whether both ask the same people: in one channel or, in the world, on the same terms."""
    alike = (new.user_id, new.user_ids, new.scope)
    if alike != (earlier.user_id, earlier.user_ids, earlier.scope):
        return False
    return (
        new.options == earlier.options
        if new.world
        else new.place.channel_id == earlier.place.channel_id
    )


def _thread_wish(store: Store, request: Request, said: bool | None = None) -> bool | None:
    """Whether the caller wants a thread. None: only for somebody's second game in the channel."""
    if said is None and not store.guilds.settings(request.place.guild_id).threads:
        return None
    return said is not False and request.may_open_thread


def check_world(store: Store, request: Request, invited: Sequence[Person] = ()) -> None:
    if request.as_guest:
        raise Refusal("world_needs_bot")
    if not reaches_world(store, request.place):
        raise Refusal("world_is_off")
    if invited:
        raise Refusal("world_is_open")


def _check_invited(request: Request, invited: Sequence[Person]) -> None:
    people = [person for person in invited if not person.is_computer]
    if len(invited) >= MAX_PLAYERS:
        raise Refusal("player_count")
    if any(person.id == request.user.id for person in people):
        raise Refusal("challenged_self")
    if any(person.is_bot for person in people):
        raise Refusal("challenged_bot")
    if len({person.id for person in people}) < len(people):
        raise Refusal("named_twice")


def _check_terms(
    request: Request, invited: Sequence[Person], requested: RequestedOptions, options: Options
) -> None:
    computers = sum(person.is_computer for person in invited)
    if options.auto and not options.variant.scored:
        raise Refusal("auto_needs_3t")
    if requested.guide and not options.allows_guide:
        raise Refusal("guide_not_in_3t")
    if requested.guide and requested.casual is False:
        raise Refusal("guide_is_unrated")
    if options.players <= len(invited):
        raise Refusal("too_many_named")
    if (requested.seat or 0) >= options.players:
        raise Refusal("no_third_seat")
    if requested.level and not computers:
        raise Refusal("level_needs_computer")
    if requested.casual is False and request.as_guest:
        raise Refusal("guest_is_unrated")
    if requested.casual is False and requested.world and options.control not in WORLD_CLOCKS:
        raise Refusal("world_clock_is_unrated")
    if requested.casual is False and computers:
        raise Refusal("computer_is_unrated")
    if request.in_dm and not requested.world and computers < options.players - 1:
        raise Refusal("alone_in_dm")


def _check_opening(
    invited: Sequence[Person], requested: RequestedOptions, options: Options
) -> None:
    with_odds = options.opening is OpeningKind.ODDS
    if not options.allows_opening(options.opening):
        raise Refusal("odds_not_here" if with_odds else "balanced_needs_qubic")
    if with_odds and any(person.is_computer for person in invited):
        raise Refusal("odds_need_people")
    if with_odds and requested.casual is False:
        raise Refusal("odds_are_unrated")
    if with_odds and requested.seat is not None:
        raise Refusal("odds_fix_the_order")


def _check_not_blocked(store: Store, request: Request, challenge: Challenge) -> None:
    """Refuses a blocked pair, in the same words whoever blocked whom: others may read them."""
    avoided = store.blocks.avoided_by(request.user.id)
    for invitation in challenge.invitations:
        if invitation.user_id in avoided:
            raise Refusal("cannot_meet", name=invitation.name)
