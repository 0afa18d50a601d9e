"""The games, as data."""

from dataclasses import dataclass

from bot.game.geometry import Geometry, geometry


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    size: int
    dimensions: int
    gravity: bool = False
    centre: int | None = None
    """A cell that cannot be played and counts as everyone's counter."""
    scored: bool = False
    """Most lines win, rather than the first."""

    @property
    def geometry(self) -> Geometry:
        return geometry(self.size, self.dimensions)

    @property
    def shared_mask(self) -> int:
        return 0 if self.centre is None else 1 << self.centre

    def counters(self, players: int) -> int:
        return (self.geometry.cell_count - self.shared_mask.bit_count()) // players


QUBIC = Variant("qubic", 4, 3)
SCORE_FOUR = Variant("scorefour", 4, 3, gravity=True)
THREE_T = Variant("3t", 3, 3, centre=13, scored=True)
THREE_T_4D = Variant("3t-4d", 3, 4, centre=40, scored=True)

VARIANTS = {variant.id: variant for variant in (QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D)}
