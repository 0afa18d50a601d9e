"""Ballots and the challenger's moves, tapped or typed."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.game.clock import SECOND
from bot.game.crowd import LONGEST_VOTE, closing_time
from bot.game.errors import Refusal
from bot.game.notation import cell_name, check_on_board
from bot.game.typed.cells import parse_move
from bot.game.variants import QUBIC
from bot.service.crowd.board import post_board
from bot.service.crowd.course import play
from bot.service.people.own_data import RowView
from bot.service.play import pads
from bot.service.play.creation import OtherPlay
from bot.service.play.fair_play import game_helped_by
from bot.service.play.focus import LEFT_AFTER
from bot.service.play.games import load
from bot.service.play.pads import NOTHING, Address
from bot.service.request import Request
from bot.store.crowd import CrowdGame, Crowds, Member
from bot.store.delivery.posts import Manner
from bot.store.store import Store

CROWD_PAD = "crowd"
TYPED_TOO_SOON = 2 * SECOND
"""A cell that comes so soon after a move was typed for the position before."""
_NAMED = re.compile(r"\bcrowd\b", re.IGNORECASE)
# Score Four names its cells as Qubic does.
ROW_VIEW = RowView("crowd_votes", lambda row: row | {"cell": cell_name(QUBIC, row["cell"])})


class Booth(NamedTuple):
    """What a member's private pad shows."""

    game: CrowdGame
    is_challenger: bool
    ballot: int | None

    @property
    def may_choose(self) -> bool:
        return self.game.opponent_to_move if self.is_challenger else self.game.crowd_to_move


def running_game(store: Store, request: Request, game_id: int) -> CrowdGame:
    game = store.tables(Crowds).running_in(request.place.channel_id)
    if game is None or game.id != game_id:
        raise Refusal("crowd_game_over")
    return game


def booth(store: Store, request: Request, game_id: int) -> Booth:
    crowds, game = store.tables(Crowds), running_game(store, request, game_id)
    member = crowds.member(game.id, request.user.id)
    is_challenger = bool(member and member.started and not game.level)
    return Booth(game, is_challenger, crowds.ballot_of(game, request.user.id))


def choose(store: Store, request: Request, game_id: int, turn: int, cell: int) -> Booth:
    """Casts the caller's ballot for this turn; or plays the cell, if they are the challenger."""
    own = booth(store, request, game_id)
    if turn != own.game.turn:
        raise Refusal("vote_closed")
    _check_turn(own)
    position = own.game.position
    with Refusal.about(position.variant, position.legal_moves):
        check_on_board(position.variant, cell)
        after = position.play(cell)
    if helped := game_helped_by(store, [request.user.id], [position, after]):
        raise Refusal("crowd_would_help", number=helped)
    pads.use_pad(store, request, CROWD_PAD, (game_id, turn), NOTHING, takes_typing=True)
    if own.is_challenger:
        play(store, own.game, cell, request.now)
    elif cell != own.ballot:
        _cast(store, request, own, cell)
    return own._replace(ballot=cell)


def _check_turn(own: Booth) -> None:
    if not own.may_choose:
        raise Refusal("challenger_has_no_vote" if own.is_challenger else "vote_closed")


def _cast(store: Store, request: Request, own: Booth, cell: int) -> None:
    crowds, game, user, now = store.tables(Crowds), own.game, request.user, request.now
    known = crowds.member(game.id, user.id)
    crowds.save_member(game.id, Member(user.id, user.name, bool(known and known.started), now))
    crowds.cast(game, user.id, cell)
    if own.ballot is None:  # A changed vote gains no time, or one member could drag it out.
        first = now if game.first_ballot_at is None else game.first_ballot_at
        closes_at = closing_time(first, now, game.vote_length)
        crowds.save(replace(game, first_ballot_at=first), closes_at, now)
    post_board(store, game, Manner.REFRESH, now)
    store.publish(OtherPlay(game.place.guild_id, now))


def choose_typed(store: Store, request: Request, game_id: int, text: str) -> Booth:
    own = booth(store, request, game_id)
    game = own.game
    _check_turn(own)
    if not own.is_challenger and game.turn > 1 and request.now - game.turn_at < TYPED_TOO_SOON:
        raise Refusal("vote_closed")
    with Refusal.about(game.position.variant, game.position.legal_moves):
        cell = parse_move(game.position, _NAMED.sub(" ", text))
    return choose(store, request, game.id, game.turn, cell)


def typed_for_crowd(store: Store, request: Request, text: str) -> Address | None:
    """The crowd's game here, if a typed cell is meant for it. Refuses where in doubt.

    It is, unless the caller is at another pad or has a game here. Whoever has a game must say which
    they mean, unless they are in the middle of it and not with the crowd: a move is final.
    """
    crowds, user_id, channel_id = store.tables(Crowds), request.user.id, request.place.channel_id
    game, named = crowds.running_in(channel_id), _NAMED.search(text)
    if game is None and named:
        raise Refusal("crowd_game_over")
    if game is None or request.game_id is not None:
        return None
    if named:
        return game.id, game.turn
    if own_game := store.running.game_of(channel_id, user_id):
        pad, member = pads.pad_in_sight(store, request), crowds.member(game.id, user_id)
        voted_at = member.voted_at if member else None
        just_voted = voted_at is not None and request.now - voted_at <= LONGEST_VOTE
        if just_voted or (pad and pad.kind == CROWD_PAD) or not _at_own_game(store, request):
            raise Refusal("vote_or_move", number=own_game)
        return None
    pad = pads.pad_in_mind(store, request)
    if pad is None or pad.kind == CROWD_PAD:
        return game.id, game.turn
    if (game.first_ballot_at or game.turn_at) > pad.used_at:  # It may have drawn their eye.
        raise Refusal("vote_or_pad")
    return None


def _at_own_game(store: Store, request: Request) -> bool:
    """Whether the caller has lately begun or touched a game in this channel."""
    return any(
        request.now - (playing.seen_at or load(store, playing.game_id).row.started_at) < LEFT_AFTER
        for playing in store.running.here(request.place.channel_id, request.user.id)
    )
