"""What the game commands need to know of puzzles. It must not import their modules."""

from bot.store.puzzles import Status
from bot.store.store import Store


def has_open_puzzle(store: Store, user_id: int) -> bool:
    """Whether `solve` would make a move."""
    attempt = store.puzzles.at_hand(user_id)
    return attempt is not None and attempt.status is Status.OPEN
