"""Cells and lines of a board with any size and number of dimensions.

A cell is the integer column + size·row + size²·plane + size³·cube, all from zero.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from itertools import product

COLUMN, ROW, PLANE, CUBE = range(4)

Line = tuple[int, ...]
"""The cells of a line, in ascending order."""


class LineKind(StrEnum):
    """The six kinds of line in three dimensions, from the easiest to see."""

    ROW = "row"
    COLUMN = "column"
    PLANE_DIAGONAL = "plane diagonal"
    PILLAR = "pillar"
    STAIRCASE = "staircase"
    SPACE_DIAGONAL = "space diagonal"


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Geometry:
    """Get one from `geometry()`, which shares it."""

    def __init__(self, size: int, dimensions: int) -> None:
        self.size = size
        self.dimensions = dimensions
        self.cell_count: int = size**dimensions
        self.lines: tuple[Line, ...] = tuple(sorted(self._generate_lines()))
        self.line_masks = tuple(mask_of(line) for line in self.lines)
        self.lines_through: tuple[tuple[tuple[Line, int], ...], ...] = tuple(
            tuple((line, mask_of(line)) for line in self.lines if cell in line)
            for cell in range(self.cell_count)
        )

    def _generate_lines(self) -> set[Line]:
        rising = tuple(range(self.size))
        courses = [rising, rising[::-1], *((fixed,) * self.size for fixed in rising)]
        walks = (
            {self.cell(point) for point in zip(*per_axis, strict=True)}
            for per_axis in product(courses, repeat=self.dimensions)
        )
        return {tuple(sorted(walk)) for walk in walks if len(walk) == self.size}

    def cell(self, coordinates: Iterable[int]) -> int:
        """The cell at (column, row, plane[, cube])."""
        cell = 0
        for value in reversed(tuple(coordinates)):
            cell = cell * self.size + value
        return cell

    def coordinates(self, cell: int) -> tuple[int, ...]:
        """(column, row, plane[, cube])."""
        return tuple(cell // self.size**axis % self.size for axis in range(self.dimensions))

    def line_containing(self, cells: Iterable[int]) -> Line | None:
        """The line through two or more different cells, if there is one."""
        first, *others = cells
        for line, _ in self.lines_through[first]:
            if all(cell in line for cell in others):
                return line
        return None

    def axes(self, line: Line) -> tuple[int, ...]:
        """The axes along which a line moves."""
        start, end = self.coordinates(line[0]), self.coordinates(line[-1])
        return tuple(axis for axis in range(self.dimensions) if start[axis] != end[axis])

    def any_climbs(self, lines: Iterable[Line]) -> bool:
        """Whether one of the lines runs through the planes."""
        return any(PLANE in self.axes(line) for line in lines)

    def kind(self, line: Line) -> LineKind:
        """A line's kind. In 4D, a step through the cubes counts like one through the planes."""
        axes = self.axes(line)
        if axes == (COLUMN,):
            return LineKind.ROW
        if axes == (ROW,):
            return LineKind.COLUMN
        if axes == (COLUMN, ROW):
            return LineKind.PLANE_DIAGONAL
        within_plane = sum(axis < PLANE for axis in axes)
        return (LineKind.PILLAR, LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL)[within_plane]


@cache
def geometry(size: int, dimensions: int) -> Geometry:
    return Geometry(size, dimensions)
