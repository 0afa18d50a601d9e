"""From a position and a level to a move. Only the top level loads Numba."""

from functools import cache
from importlib import import_module
from random import Random

from bot.engine.choice import Choice
from bot.engine.engines import level_in, specialist
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.lookahead import Lookahead
from bot.game.position import Position


def choose(
    position: Position, level: int, seed: int, effort: float = 1.0, compiled: bool = True
) -> Choice:
    """`effort` scales the thinking. Without `compiled`, level 5 stands in for level 6."""
    seat, variant, ability = position.turn, position.variant, LEVELS[level]
    if seat is None:
        raise ValueError("the game is over")
    rng = Random(f"{seed} {position.moves}")
    if level == TOP_LEVEL and compiled:
        module = specialist(variant, position.players)
        load(module)
        seconds = ability.seconds * effort
        cell, forced_win_in = import_module(module).best_move(position, seconds, rng)
    else:
        search = Lookahead(position, level_in(position, min(level, TOP_LEVEL - 1)), effort)
        cell, forced_win_in = search.best_move(rng), None
    made = position.lines_made(seat, cell) if variant.scored else ()
    claims = tuple(line for line in made if variant.geometry.kind(line) in ability.sight)
    return Choice(cell, forced_win_in, claims)


@cache
def load(module: str | None) -> None:
    """Compiles a specialist's kernels, or reads them from the cache."""
    if module is not None:
        import_module(module).warm_up()
