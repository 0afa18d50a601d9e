"""The one rule on help: none in a position that holds that of the player's own game that counts.

It stops hints, the guide, reviews, analysis and the computer's moves alike.
"""

from collections.abc import Collection, Sequence

from bot.game.likeness import holds
from bot.game.position import Position
from bot.service.play.games import Game
from bot.store.store import Store

OPENING_MOVES = 4
"""Too many games begin alike for these to be guarded."""
MOST_ADDED = 4


def game_helped_by(
    store: Store, user_ids: Collection[int], positions: Sequence[Position]
) -> int | None:
    """A running rated or official game of these users in which advice on these positions helps."""
    for game_id, contested in store.running.that_count(user_ids):
        if contested.total > OPENING_MOVES and any(
            holds(position, contested, MOST_ADDED) for position in positions
        ):
            return game_id
    return None


def guide_waits_for(store: Store, game: Game) -> int | None:
    """The game in which one of the players could use what the guide would show here."""
    if game.state.outcome or not game.state.guide:
        return None
    return game_helped_by(store, game.people.values(), [game.state.position])


def computer_waits_for(store: Store, game: Game) -> int | None:
    """The game into which one of the players could copy the move that the computer is to make."""
    if game.level_to_move is None:
        return None
    return game_helped_by(store, game.people.values(), [game.state.position])
