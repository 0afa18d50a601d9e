"""The openings that a game may be given, from `openings.txt`: a grade and a record on each line."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from random import Random

from bot.game.notation import cell_name
from bot.game.symmetry import symmetries
from bot.game.variants import Variant

Opening = tuple[int, ...]

BALANCED = 0
"""The grade of an opening that favours nobody."""
GRADES = range(1, 6)
"""Of odds. The higher it is, the more an opening favours the side to move."""
POINTS_PER_GRADE, POINTS_PER_GRADE_IF_SKILLED = 130, 325
SKILLED_LEVEL = 3.5
"""From here on a player finds chains of threats, and so makes far more of the same head start."""


def counters_in(grade: int, seat: int) -> int:
    """How many counters odds have, so that the favoured seat is to move."""
    return 2 * (grade + 2) + seat


def grade_of(odds: Opening) -> int:
    return len(odds) // 2 - 2


def grade_for(rating_gap: int, level: float) -> int:
    """For a weaker player who is as strong as this level. 0 if the gap is too small for odds."""
    step = POINTS_PER_GRADE if level < SKILLED_LEVEL else POINTS_PER_GRADE_IF_SKILLED
    return min(round(rating_gap / step), GRADES[-1])


@cache
def openings(variant: Variant) -> dict[int, list[Opening]]:
    """By grade."""
    cells = {cell_name(variant, cell): cell for cell in range(variant.geometry.cell_count)}
    found = defaultdict(list)
    for line in files(__package__).joinpath("openings.txt").read_text("ascii").splitlines():
        grade, variant_id, *names = line.split()
        if variant_id == variant.id:
            found[int(grade)].append(tuple(cells[name] for name in names))
    return dict(found)


def draw_balanced(variant: Variant, rng: Random) -> Opening:
    return turned(variant, rng.choice(openings(variant)[BALANCED]), rng)


def draw_odds(variant: Variant, grade: int, seat: int, rng: Random) -> Opening:
    """An opening that favours this seat; at grade 0, the empty board."""
    if grade not in GRADES:
        return ()
    fitting = [odds for odds in openings(variant)[grade] if len(odds) == counters_in(grade, seat)]
    return turned(variant, rng.choice(fitting), rng)


def turned(variant: Variant, opening: Opening, rng: Random) -> Opening:
    """Under a random symmetry."""
    symmetry = rng.choice(symmetries(variant))
    return tuple(symmetry[cell] for cell in opening)
