"""The rearrangements of a board that turn every line into a line."""

from functools import cache
from itertools import permutations, product

from bot.game.geometry import PLANE
from bot.game.variants import Variant

Symmetry = tuple[int, ...]
"""For each cell, where it goes."""


@cache
def symmetries(variant: Variant) -> tuple[Symmetry, ...]:
    """The identity comes first. Qubic has 192; under gravity, the 8 that keep every height."""
    geometry, last = variant.geometry, variant.size - 1
    points = [geometry.coordinates(cell) for cell in range(geometry.cell_count)]
    # Renumbering every axis alike keeps the diagonals if it keeps opposite ends opposite.
    renumberings = [
        order
        for order in permutations(range(variant.size))
        if all(order[last - value] == last - order[value] for value in order)
    ]
    strides = [variant.size**axis for axis in range(variant.dimensions)]
    found = set()
    for order, axes in product(renumberings, permutations(strides)):
        for courses in product((order, order[::-1]), repeat=variant.dimensions):
            pairs = zip(axes, courses, strict=True)
            offsets = [[stride * value for value in course] for stride, course in pairs]
            found.add(tuple(map(sum, product(*offsets))))
    if variant.gravity:
        found = {
            symmetry
            for symmetry in found
            if all(points[to][PLANE] == points[cell][PLANE] for cell, to in enumerate(symmetry))
        }
    return tuple(sorted(found))
