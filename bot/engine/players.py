"""From a position and a level to a move. Only the top level's specialists load Numba."""

from functools import cache
from importlib import import_module
from random import Random

from bot.engine.choice import Choice
from bot.engine.engines import specialist
from bot.engine.lapses import attention
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.lookahead import Lookahead
from bot.game.position import Position


def choose(
    position: Position, level: float, seed: int, effort: float = 1.0, compiled: bool = True
) -> Choice:
    """The move of a level from 1 to 6, in tenths.

    `effort` scales the thinking. Without `compiled`, level 5 stands in for all above it.
    """
    seat, variant = position.turn, position.variant
    if seat is None:
        raise ValueError("the game is over")
    rng, mind = Random(f"{seed} {position.moves}"), attention(position, level, seed)
    if mind.at_top and compiled:
        module = specialist(variant, position.players)
        load(module)
        seconds = LEVELS[TOP_LEVEL].seconds * effort
        cell, forced_win_in = import_module(module).best_move(position, seconds, rng)
    else:
        search = Lookahead(position, mind.level, effort, mind.overlooked)
        cell, forced_win_in = search.best_move(rng), None
    made, lines = position.lines_made(seat, cell) if variant.scored else (), variant.geometry.lines
    claims = tuple(line for line in made if not mind.overlooked >> lines.index(line) & 1)
    return Choice(cell, forced_win_in, claims)


@cache
def load(module: str | None) -> None:
    """Compiles a specialist's kernels, or reads them from the cache."""
    if module is not None:
        import_module(module).warm_up()
