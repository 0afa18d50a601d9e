"""Nobody is given a second fast clock: whatever starts a game between people asks here first.

A match's next game need not, as it takes the place of the last in one transaction.
"""

from bot.game.clock import TimeControl
from bot.store.store import Store


def would_be_second(store: Store, user_id: int, control: TimeControl) -> bool:
    return control.is_fast and in_fast_game(store, user_id)


def in_fast_game(store: Store, user_id: int) -> bool:
    """With a person: running out of time against the computer costs nothing."""
    rows = (store.games.get(game_id) for game_id, _ in store.running.of_user(user_id))
    return any(row and not row.is_solo and row.options.control.is_fast for row in rows)
