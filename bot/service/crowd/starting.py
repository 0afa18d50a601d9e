"""Starting a crowd's game, and stopping one before its end."""

from dataclasses import fields, replace

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.game.position import Position
from bot.game.typed.options import RequestedOptions
from bot.game.variants import QUBIC
from bot.service.crowd.board import post_board
from bot.service.crowd.course import begin_turn, finish, others_have_voted
from bot.service.crowd.voting import CROWD_PAD, running_game
from bot.service.play.games import is_playing_here
from bot.service.play.pads import NOTHING, use_pad
from bot.service.request import Request
from bot.store.crowd import CrowdEnding, CrowdGame, Crowds, Member
from bot.store.delivery.posts import Manner
from bot.store.store import Store

GIVES_WAY_AFTER = 10 * MINUTE
_TERMS = ("against", "variant", "control", "level", "casual", "players", "seat")


def start(
    store: Store, request: Request, requested: RequestedOptions, against_computer: bool
) -> CrowdGame | None:
    """Starts a game. If the channel has one, shows that instead, and returns it."""
    if not request.place.in_server:
        raise Refusal("crowd_needs_server")
    _check_terms(requested, against_computer)
    crowds, place, now = store.tables(Crowds), request.place, request.now
    if running := crowds.running_in(place.channel_id):
        if not _gives_way(store, running, now):
            show(store, request, running, running_already=True)
            return running
        finish(store, running, CrowdEnding.LAPSED, now)
    starters = (crowds.starter(game.id) for game in crowds.running_with(request.user.id))
    begun = sum(1 for starter in starters if starter and starter.user_id == request.user.id)
    if begun >= request.limits.challenges_per_user:
        raise Refusal("too_many_crowds")

    usual = store.guilds.settings(place.guild_id).variant
    variant = requested.variant or (QUBIC if usual.scored else usual)
    level = requested.level or crowds.strength(place.guild_id, variant).level
    # The seat is the caller's, who is one of the crowd only against the computer.
    crowd_seat = (requested.seat or 0) if against_computer else int(requested.seat == 0)
    game = CrowdGame(
        place=place,
        position=Position.start(variant),
        crowd_seat=crowd_seat,
        level=level if against_computer else None,
        vote_length=requested.control.allowance if requested.control else None,
        turn_at=now,
    )
    store.guilds.mark_present(place.guild_id)
    game = replace(game, id=crowds.add(game))
    starter = Member(request.user.id, request.user.name, started=True, voted_at=None)
    crowds.save_member(game.id, starter)
    begin_turn(store, game, Manner.UPDATE, now)
    _look_at(store, request, game)
    return None


def game_here(store: Store, request: Request) -> CrowdGame | None:
    return store.tables(Crowds).running_in(request.place.channel_id)


def game_meant(store: Store, request: Request) -> CrowdGame | None:
    """The channel's game, unless the caller has one of their own here, or names one."""
    means_own = request.game_id is not None or is_playing_here(store, request)
    return None if means_own else game_here(store, request)


def show(store: Store, request: Request, game: CrowdGame, running_already: bool = False) -> None:
    post_board(store, game, Manner.UPDATE, request.now, running_already)
    _look_at(store, request, game)


def _look_at(store: Store, request: Request, game: CrowdGame) -> None:
    """So that the caller's next typed cell goes to no other board."""
    use_pad(store, request, CROWD_PAD, (game.id, game.turn), NOTHING, takes_typing=True)


def _check_terms(requested: RequestedOptions, against_computer: bool) -> None:
    unfit = (
        (requested.variant and requested.variant.scored)
        or (requested.control and requested.control.increment is not None)
        or (requested.level and not against_computer)
        or requested.casual is False
        or requested.players not in (None, 2)
        or requested.seat not in (None, 0, 1)
    )
    # Of any other option, only "off" is taken, such as `nothread`.
    others = (part.name for part in fields(requested) if part.name not in _TERMS)
    if unfit or any(getattr(requested, name) for name in others):
        raise Refusal("crowd_terms")


def _gives_way(store: Store, game: CrowdGame, now: int) -> bool:
    """Whether a new game may take its place, so that no one member can block the channel."""
    idle = now - game.turn_at >= GIVES_WAY_AFTER
    return idle and (game.waits_for is not None or not others_have_voted(store, game))


def ending_open_to(store: Store, request: Request, game_id: int, moderates: bool) -> CrowdEnding:
    """How the caller may end the game. Once others have voted, its starter cannot call it off."""
    game = running_game(store, request, game_id)
    member = store.tables(Crowds).member(game.id, request.user.id)
    if member and member.started:
        if not others_have_voted(store, game):
            return CrowdEnding.STOPPED
        if not game.level:
            return CrowdEnding.RESIGNED
    if not moderates:
        raise Refusal("crowd_not_yours_to_end")
    return CrowdEnding.STOPPED


def end(store: Store, request: Request, game_id: int, moderates: bool, ending: CrowdEnding) -> None:
    """Ends the game in the way that the caller's button showed, if that is still open to them."""
    if ending is not ending_open_to(store, request, game_id, moderates):
        raise Refusal("crowd_has_begun")
    finish(store, running_game(store, request, game_id), ending, request.now)
