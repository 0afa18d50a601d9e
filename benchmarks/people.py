"""Simulated people of five strengths and styles. They use the rules, and none of the engine."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random

from bot.game.geometry import Geometry, LineKind, cells_of
from bot.game.position import Position

WIN, BLOCK, LIFT, FORK, FORK_BLOCK = 1e6, 1e5, -1e4, 1e3, 300
"""What a move is worth where the first line wins."""


@dataclass(frozen=True)
class Person:
    notices: tuple[float, float, float]
    """The chance of seeing a line on one move: within a plane, a pillar, and a slanted one."""
    builds: tuple[float, float, float]
    """The worth of joining a line that holds none, one and two of their own counters."""
    spoils: tuple[float, float, float]
    """The same for a line of the rival's."""
    sees_forks: float = 0
    """The chance of looking for two threats at once, for either side."""
    looks_above: float = 0
    """The chance of checking, in Score Four, what a counter lets the rival do on top of it."""

    def __call__(self, position: Position, seed: int) -> int:
        assert position.turn is not None
        variant, rng = position.variant, Random(f"person {seed} {position.moves}")
        own, rivals = position.boards[position.turn], position.boards[1 - position.turn]
        sees_forks = rng.random() < self.sees_forks and not variant.scored
        looks_above = rng.random() < self.looks_above and variant.gravity
        merit = {cell: rng.random() for cell in position.legal_moves()}
        for mover, board, blockers in (True, own, rivals), (False, rivals, own):
            pairs: Counter[int] = Counter()
            for line, slant in _lines(variant.geometry):
                if line & blockers or rng.random() >= self.notices[slant]:
                    continue
                empty = line & ~board & ~variant.shared_mask
                held = variant.size - empty.bit_count()
                for cell in cells_of(empty):
                    if cell in merit:
                        pairs[cell] += held == 2
                        weights = (*self.builds, WIN) if mover else (*self.spoils, BLOCK)
                        merit[cell] += weights[held]
                    elif looks_above and held == 3 and not mover and cell - 16 in merit:
                        merit[cell - 16] += LIFT
            for cell, count in pairs.items():
                if sees_forks and count > 1:
                    merit[cell] += FORK if mover else FORK_BLOCK
        return max(merit, key=merit.__getitem__)


# Neither the levels nor the rule that chooses among them were tuned on these.
PEOPLE = {
    "novice, who thinks in planes": Person((0.8, 0.3, 0), (0, 0.5, 2), (0, 0, 1)),
    "schemer, who sees only slanted lines": Person((0, 0, 1), (0.01, 10, 100), (0, 0, 0)),
    "defender, who spoils pairs": Person(
        (0.98, 0.9, 0.75), (0, 0.3, 2), (0.4, 3, 4), looks_above=0.4
    ),
    "attacker, who hunts forks": Person(
        (0.97, 0.95, 0.9), (0.6, 4, 3), (0, 0.5, 3), sees_forks=0.9, looks_above=0.7
    ),
    "club player, who seldom slips": Person(
        (1, 1, 0.99), (0.8, 3, 5), (0.6, 2.5, 5), sees_forks=0.8, looks_above=1
    ),
}


@cache
def _lines(geometry: Geometry) -> list[tuple[int, int]]:
    """Each line's cells, and its place in `Person.notices`."""
    slants = {LineKind.PILLAR: 1, LineKind.STAIRCASE: 2, LineKind.SPACE_DIAGONAL: 2}
    lines = zip(geometry.lines, geometry.line_masks, strict=True)
    return [(cells, slants.get(geometry.kind(line), 0)) for line, cells in lines]
