"""The six levels, as data. The chat process reads this, so it holds no search."""

from dataclasses import dataclass

from bot.game.geometry import LineKind
from bot.game.variants import Variant

TOP_LEVEL = 6

WITHIN_PLANES = frozenset({LineKind.ROW, LineKind.COLUMN, LineKind.PLANE_DIAGONAL})
EVERY_KIND = frozenset(LineKind)


@dataclass(frozen=True, slots=True)
class Level:
    seconds: float
    """The longest that it thinks."""
    sight: frozenset[LineKind] = EVERY_KIND
    """The kinds of line that it plays for, blocks and claims."""


LEVELS = {
    1: Level(0.15, WITHIN_PLANES),
    2: Level(0.15, WITHIN_PLANES | {LineKind.PILLAR}),
    3: Level(0.15),
    4: Level(0.3),
    5: Level(0.5),
    6: Level(1.6),
}


def specialist(variant: Variant, players: int) -> str:
    """The module that plays the top level of a game, with `best_move` and `warm_up`."""
    if players > 2 or variant.scored:
        return "bot.engine.playouts.player"
    return "bot.engine.scorefour.player" if variant.gravity else "bot.engine.qubic.player"
