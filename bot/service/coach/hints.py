"""Hints in unrated games."""

from typing import NamedTuple

from bot.engine.coach.findings import Hint
from bot.game.errors import Refusal
from bot.service.coach import stored
from bot.service.coach.embargo import check_may_advise
from bot.service.play.games import Game, own_game
from bot.service.play.turns import game_to_move_in
from bot.service.request import Request
from bot.store.coach.findings import Findings
from bot.store.people.users import Preferences
from bot.store.store import Store


class Advice(NamedTuple):
    game: Game
    preferences: Preferences
    hint: Hint | None
    """None if none has been given in this turn."""


def advice_so_far(
    store: Store, request: Request, game_id: int | None = None, turn_id: int | None = None
) -> Advice:
    """The hint already given in this turn, if any. Refuses where the caller may have none."""
    game, _ = own_game(store, request, game_id)
    if game.official:
        raise Refusal("official_game")
    if game.rated:
        raise Refusal("hint_in_rated_game")
    game, _ = game_to_move_in(store, request, game.id, turn_id)
    check_may_advise(store, request, [game.state.position])
    hint = None
    if findings := store.tables(Findings).hint(game.id, game.state.turn_id):
        hint = stored.hint_from(findings)
    return Advice(game, store.people.preferences(request.user.id), hint)


def give(store: Store, request: Request, asked_in: Game, hint: Hint) -> Advice:
    """Keeps the hint that the engine found, unless the game has changed since it was asked."""
    turn_id = asked_in.state.turn_id
    if own_game(store, request, asked_in.id)[0].state.turn_id != turn_id:
        raise Refusal("hint_too_late")
    advice = advice_so_far(store, request, asked_in.id, turn_id)
    if advice.hint is not None:  # Asked twice at once: both answers are about the same move.
        return advice
    store.games.mark_hinted(asked_in.id)
    store.tables(Findings).keep_hint(asked_in.id, turn_id, stored.named(hint))
    return advice._replace(hint=hint)
