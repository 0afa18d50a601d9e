"""The six whole levels, as data. The chat process reads this, so it holds no search."""

from dataclasses import dataclass

from bot.game.geometry import LineKind

TOP_LEVEL = 6

WITHIN_PLANES = frozenset({LineKind.ROW, LineKind.COLUMN, LineKind.PLANE_DIAGONAL})
EVERY_KIND = frozenset(LineKind)


@dataclass(frozen=True, slots=True)
class Level:
    seconds: float
    """The longest that it thinks. Its budget of nodes normally runs out well before."""
    sight: frozenset[LineKind] = EVERY_KIND
    """The kinds of line that it plays for, blocks and claims."""
    depth: int = 0
    """Moves that it looks ahead, by either side. At 0 it only completes and blocks lines."""
    chain: int = 1
    """The longest win made only of threats that it sees, for either side, in the winner's moves."""
    zugzwang: bool = False
    """Whether it knows which threats win in Score Four when harmless moves run out."""
    ending: int = 0
    """It searches to the very end once that is no more work than filling this many cells."""
    worth: tuple[float, ...] = ()
    """Of a line that lacks none, one, two, three and four counters, if not the game's usual."""
    caution: float = 1
    """How much the rivals' prospects weigh against its own."""
    forks: bool = False
    """Whether it works towards three threats at once."""
    specialist: bool = False
    """Whether the variant's own compiled player moves, and not the shared search."""
    overlooked: int = 0
    """The lines that it does not see on this move, as a bit for each of the geometry's."""


LEVELS = {
    1: Level(0.15, WITHIN_PLANES),
    2: Level(0.15, WITHIN_PLANES | {LineKind.PILLAR}, depth=1),
    3: Level(0.15, depth=1),
    4: Level(0.3, depth=2, chain=3),
    5: Level(0.5, depth=4, chain=5, zugzwang=True, ending=7),
    # Its kernels set their own limits. The rest is for games that began with three players.
    6: Level(1.6, chain=9, ending=9, specialist=True),
}
