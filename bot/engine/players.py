"""From a position and a level to a move. Only the top level's specialists load Numba."""

from functools import cache
from importlib import import_module
from random import Random

from bot.engine.choice import Choice
from bot.engine.engines import specialist
from bot.engine.lapses import level_for_move
from bot.engine.lookahead import Lookahead
from bot.game.position import Position


def choose(position: Position, level: float, seed: int, effort: float = 1.0) -> Choice:
    """The move of a level from 1 to 6, in tenths. `effort` scales the thinking."""
    seat, variant = position.turn, position.variant
    if seat is None:
        raise ValueError("the game is over")
    rng, ability = Random(f"{seed} {position.moves}"), level_for_move(position, level, seed)
    if ability.specialist:
        module = specialist(variant, position.players)
        load(module)
        seconds = ability.seconds * effort
        cell, forced_win_in = import_module(module).best_move(position, seconds, rng)
    else:
        cell, forced_win_in = Lookahead(position, ability, effort).best_move(rng), None
    made, lines = position.lines_made(seat, cell) if variant.scored else (), variant.geometry.lines
    claims = tuple(line for line in made if not ability.overlooked >> lines.index(line) & 1)
    return Choice(cell, forced_win_in, claims)


@cache
def load(module: str | None) -> None:
    """Compiles a specialist's kernels, or reads them from the cache."""
    if module is not None:
        import_module(module).warm_up()
