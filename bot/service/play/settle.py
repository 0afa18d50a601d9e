"""The end of a game: its result, and the signals that tell of it."""

from bot.service.play.games import Game

HIGHEST_GUIDED_LEVEL = 2
"""The highest that can be beaten with the guide."""


def level_met(game: Game) -> float | None:
    """The level that one person plays against, with no other person in the game."""
    levels = [seat.level for seat in game.seats if seat.level]
    return min(levels) if len(levels) == len(game.seats) - 1 and not game.set_up else None


def level_beaten(game: Game) -> float | None:
    """The level that a win here proves: with no hint or undo and, if it is high, no guide."""
    level = level_met(game)
    if level is None or game.row.hinted or game.state.undone:
        return None
    return None if game.state.guided and level > HIGHEST_GUIDED_LEVEL else level
