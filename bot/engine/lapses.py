"""What the computer misses on one move, which is what makes the tenths between two levels.

A tenth has all that the level below has. What the level above adds, it has only by chance on each
move: a line that it may overlook, a longer chain. It always plays the best move that it can see.
"""

from dataclasses import replace
from functools import cache
from random import Random

from bot.engine.engines import ENGINES, level_in
from bot.engine.levels import Level
from bot.game.geometry import Geometry, LineKind, mask_of
from bot.game.position import Position
from bot.game.strength import in_tenths

HARDNESS = {
    LineKind.ROW: 1.0,
    LineKind.COLUMN: 1.1,
    LineKind.PLANE_DIAGONAL: 1.2,
    LineKind.PILLAR: 1.3,
    LineKind.STAIRCASE: 1.4,
    LineKind.SPACE_DIAGONAL: 2.0,
}
"""The chance of noticing a line is raised to this power."""
OPENING_MOVES = 4


def level_for_move(position: Position, level: float, seed: int) -> Level:
    """How a level, whole or not, thinks about this move."""
    whole, tenths = divmod(in_tenths(level), 10)
    lower, upper = level_in(position, whole), level_in(position, whole + bool(tenths))
    rng = Random(f"attention {seed} {position.moves}")
    # Twelfths, because the steps at either end are the gentlest and can be longer.
    chance = _form(position, share=(tenths + 1) / 12) if tenths else 0
    drawn = upper if rng.random() < chance else lower
    if tenths and not upper.specialist:
        chain = lower.chain + sum(rng.random() < chance for _ in range(lower.chain, upper.chain))
        drawn = replace(drawn, depth=max(drawn.depth, 1), chain=chain, seconds=upper.seconds)
    return replace(drawn, overlooked=_overlooked(position, lower, upper, chance, rng))


def _form(position: Position, share: float) -> float:
    """The chance of having what the level above adds: about `share`, more on a good day.

    The day is drawn from the opening, so it lasts for the game with nothing stored. Without it, a
    long game would average the lapses out, and each tenth would nearly always beat the one below.
    """
    day = Random(f"{position.turn} {position.moves[:OPENING_MOVES]}").random()
    return min(max(share + ENGINES[position.variant].unevenness * (share - day), 0), 1)


def _overlooked(position: Position, lower: Level, upper: Level, chance: float, rng: Random) -> int:
    """Lines that the upper level never sees, and some of those that the lower one does not use."""
    geometry, free = position.variant.geometry, ~position.occupied
    last_cells = {1 << cell for cell in position.legal_moves()}

    def is_seen(kind: LineKind, cells: int) -> bool:
        if kind in lower.sight and (lower.depth or cells & free in last_cells):
            return True
        return kind in upper.sight and rng.random() < chance ** HARDNESS[kind]

    lines = zip(_kinds(geometry), geometry.line_masks, strict=True)
    return mask_of(index for index, (kind, cells) in enumerate(lines) if not is_seen(kind, cells))


@cache
def _kinds(geometry: Geometry) -> tuple[LineKind, ...]:
    return tuple(map(geometry.kind, geometry.lines))
