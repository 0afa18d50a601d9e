"""Where things go: the parts from which every view of a board is described."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from renderers.drawing.canvas import Align
from renderers.drawing.lettering import Font
from renderers.drawing.shapes import Point, rectangle, rounded
from renderers.labels import Labels
from renderers.naming import COLUMN_LETTERS

COORDINATES = Font(26)

Projection = Callable[[float, float], Point]
"""From (column, row) on one plane to the picture. Cells have their middles at whole numbers."""
Words = Callable[[Labels], str]
"""Finds a phrase in the reader's language."""


class Spot(NamedTuple):
    """The middle of a counter, and its size."""

    x: int
    y: int
    half_width: int
    half_height: int


class Label(NamedTuple):
    text: str | Words
    font: Font
    point: Point
    align: Align = "centre"
    strong: bool = False
    upright: bool = True
    room: int = 1000
    """Longer words shrink to this width."""
    aside: Words | None = None
    """Follows in small type, if there is room."""


class Plate(NamedTuple):
    outline: list[Point]
    cells: list[list[Point]]
    thickness: int
    chequered: bool


class Rod(NamedTuple):
    foot: Point
    tip: Point
    width: float


class StackIcon(NamedTuple):
    """A tiny tower with one plane lit."""

    point: Point
    planes: int
    lit: int


@dataclass(eq=False)
class Chart:
    """One drawing of the whole board. A layout may hold a second, smaller one."""

    spots: list[Spot] = field(default_factory=list)
    """By cell."""
    plates: list[Plate] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    posts: list[Rod] = field(default_factory=list)
    """Behind the plates."""
    pegs: list[Rod] = field(default_factory=list)
    icons: list[StackIcon] = field(default_factory=list)
    overhanging: set[int] = field(default_factory=set)
    """Cells whose counters stand against the page rather than against the board."""
    line_width: int = 12
    flat: bool = False
    """The planes lie side by side, so a line through them is ringed and numbered, not drawn."""
    cell_names: list[Label] = field(default_factory=list)
    """Printed faintly on the cells themselves."""

    def add_plate(
        self, size: int, project: Projection, thickness: int, gap: float = 0, apron: Point = (0, 0)
    ) -> None:
        """Cells lie a `gap` apart, or else are chequered.

        The `apron` is more rim on the left and in front. Both are shares of a cell.
        """
        (left, top), (right, _), (_, bottom) = project(0, 0), project(1, 0), project(0, 1)
        across, down = right - left, bottom - top
        rim = min(across, down, 84) * 0.085

        def patch(corners: list[Point], radius: float) -> list[Point]:
            return rounded([project(*corner) for corner in corners], radius)

        reach = (1 - gap) / 2
        cells = [
            patch(
                rectangle(column - reach, row - reach, column + reach, row + reach),
                1.5 * rim * bool(gap),
            )
            for row in range(size)
            for column in range(size)
        ]
        side, end = 0.5 + rim / across, 0.5 + rim / down
        outline = rectangle(-side - apron[0], -end, size - 1 + side, size - 1 + end + apron[1])
        self.plates.append(Plate(patch(outline, 2.4 * rim), cells, thickness, chequered=not gap))

    def add_coordinates(
        self, size: int, project: Projection, edges: Point, nudge: Point, strong: bool = False
    ) -> None:
        """Row numbers and letters, along the column and the row `edges`; `nudge` is in pixels."""
        for index, letter in enumerate(COLUMN_LETTERS[:size]):
            x, y = project(index, edges[1])
            self.labels.append(Label(letter, COORDINATES, (x, y + nudge[1]), strong=strong))
        for index in range(size):
            x, y = project(edges[0], index)
            self.labels.append(Label(str(index + 1), COORDINATES, (x + nudge[0], y), strong=strong))


@dataclass(frozen=True, eq=False)
class Layout:
    width: int
    height: int
    charts: tuple[Chart, ...]
