"""Taps: a move, which its player may want to confirm, and a sign of life."""

from bot.game.errors import Refusal
from bot.game.notation import check_on_board
from bot.service.play import turns
from bot.service.play.games import Game
from bot.service.play.settle import GameEnded
from bot.service.request import Request
from bot.store.play.pads import Pads
from bot.store.store import Store


def place_or_ask(
    store: Store, request: Request, game_id: int, turn_id: int, cell: int
) -> Game | None:
    """Makes the move; or returns the game, unchanged, if a legal move must be confirmed."""
    if not store.people.preferences(request.user.id).confirm:
        turns.place(store, request, game_id, turn_id, cell)
        return None
    game, _ = turns.game_to_move_in(store, request, game_id, turn_id)
    position = game.state.position
    with Refusal.about(position.variant, position.legal_moves):
        check_on_board(position.variant, cell)
        position.play(cell)
    return game


def note_presence(store: Store, request: Request, game_id: int) -> None:
    """Somebody who taps on another's turn is at the board, and needs no ping at once."""
    store.running.note_seen(game_id, request.user.id, request.now)


def put_pads_away(store: Store, signal: GameEnded) -> None:
    """A move that comes too late for its game must not answer a puzzle."""
    for user_id in signal.game.people.values():
        store.tables(Pads).look_away(user_id, signal.game.place_of(user_id).channel_id)
