"""From a position and a level to a move."""

from random import Random

from bot.engine.choice import Choice
from bot.engine.levels import LEVELS
from bot.game.position import Position


def choose(
    position: Position, level: int, seed: int, effort: float = 1.0, compiled: bool = True
) -> Choice:
    rng = Random(f"{seed} {position.moves}")
    seat, geometry = position.turn, position.variant.geometry
    assert seat is not None

    def seen(owner: int, cell: int) -> tuple[tuple[int, ...], ...]:
        lines = position.lines_made(owner, cell)
        return tuple(line for line in lines if geometry.kind(line) in LEVELS[level].sight)

    cell = max(
        position.legal_moves(),
        key=lambda cell: (
            len(seen(seat, cell)),
            sum(len(seen(other, cell)) for other in position.active_seats),
            rng.random(),
        ),
    )
    return Choice(cell, None, seen(seat, cell) if position.variant.scored else ())


def load(module: str | None) -> None:
    """Compiles a specialist's kernels, or reads them from the cache."""
