"""The end of a game: its result, and the signals that tell of it."""

from typing import NamedTuple

from bot.service.play.games import Game
from bot.store.store import Store

HIGHEST_GUIDED_LEVEL = 2
"""The highest that can be beaten with the guide."""


class ResultStored(NamedTuple):
    """A signal for the standings, which count a result before anybody hears of `GameEnded`."""

    game: Game


class GameEnded(NamedTuple):
    """A signal, also for a game that was aborted. Its ratings and totals are stored by then."""

    game: Game
    now: int


def settle(store: Store, game: Game, now: int) -> None:
    outcome = game.state.outcome
    assert outcome is not None
    store.games.finish(game.id, outcome, game.state.scores, now)
    store.publish(ResultStored(game))
    store.publish(GameEnded(game, now))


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
