"""The layout of each board in each view.

Towers are projections, which keep every line straight.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from renderers.drawing.lettering import Font
from renderers.drawing.shapes import Point
from renderers.naming import COLUMN_LETTERS
from renderers.parts.layout import (
    COORDINATES,
    Chart,
    Label,
    Layout,
    Projection,
    Rod,
    Spot,
    StackIcon,
    Words,
)
from renderers.scene import Board, View

SMALL_WIDTH = 310

_HEADING = Font(28)
_QUARTERS = [(left, top) for top in (76, 484) for left in (50, 440)]


class _Views(NamedTuple):
    """What makes each layout of one shape of board."""

    grid: Callable[[], Layout]
    row: Callable[[], Layout]
    tower: Callable[[], Layout]
    abreast: dict[int, Callable[[], Layout]]
    """Smaller boards, by how many stand side by side."""


def _views(board: Board) -> _Views:
    return _VIEWS[board.size, board.dimensions, board.pegs]


def layout_for(board: Board, view: View) -> Layout:
    """The board in one view. The text view has no picture of its own, and gets the grid."""
    views = _views(board)
    return {View.ROW: views.row, View.TOWER: views.tower}.get(view, views.grid)()


def small_layout_for(board: Board, abreast: int = 3) -> Layout:
    """One of several boards side by side: on a sheet, or with one player's counters each."""
    return _views(board).abreast[abreast]()


@cache
def _side_tower() -> Layout:
    chart = Chart(line_width=8)
    _SIDE_TOWER.add_to(chart, 3)
    _SIDE_TOWER.add_plane_numbers(chart, 3, COORDINATES)
    return Layout(390, _SIDE_TOWER.front_edge(3) + 14, (chart,))


@cache
def _small_cubes(pitch: int) -> Layout:
    chart, step = Chart(), 3 * pitch + 12
    for cube in range(3):
        for plane in range(3):
            _add_flat_plane(chart, 3, 26 + cube * step, 12 + (2 - plane) * step, pitch)
    return Layout(3 * step + 40, 3 * step + 18, (chart,))


@cache
def stacking_layouts(board: Board) -> tuple[Layout, Layout]:
    """The flat planes alone, and the tower that they become."""
    grid = layout_for(board, View.GRID)
    return replace(grid, charts=grid.charts[:1]), _tower(board.size)


def _plane(index: int) -> Words:
    return lambda labels: labels.plane.format(number=index + 1)


def _cube(index: int) -> Words:
    return lambda labels: labels.cube.format(number=index + 1)


def _add_flat_plane(chart: Chart, size: int, left: int, top: int, pitch: int) -> Projection:
    def project(column: float, row: float) -> Point:
        return left + (column + 0.5) * pitch, top + (row + 0.5) * pitch

    radius = min(int(pitch * 0.405), 41)
    for row in range(size):
        for column in range(size):
            x, y = project(column, row)
            chart.spots.append(Spot(round(x), round(y), radius, radius))
    chart.add_plate(
        size, project, thickness=pitch // 14, gap=4 / pitch if pitch > 60 else 2 / pitch
    )
    return project


def _add_coordinates(chart: Chart, size: int, project: Projection) -> None:
    chart.add_coordinates(size, project, edges=(-0.57, -0.57), nudge=(-16, -17))


def _planes(corners: Sequence[tuple[int, int]], pitch: int) -> Chart:
    """Flat planes under their headings, from the top left corner of each."""
    chart, size = Chart(flat=True), len(corners)
    for plane, (left, top) in enumerate(corners):
        _add_coordinates(chart, size, _add_flat_plane(chart, size, left, top, pitch))
        chart.icons.append(StackIcon((left + 16, top - 53), size, plane))
        aside = {0: attrgetter("bottom"), size - 1: attrgetter("top")}.get(plane)
        point, room = (left + 46, top - 53), size * pitch - 40
        chart.labels.append(
            Label(_plane(plane), _HEADING, point, "left", strong=True, room=room, aside=aside)
        )
    return chart


@cache
def _grid_of_four() -> Layout:
    return Layout(790, 824, (_planes(_QUARTERS, 80),))


@cache
def _grid_of_three() -> Layout:
    """A small tower in the spare quarter shows lines through the planes, straight."""
    inset = Chart(line_width=7)
    _INSET_TOWER.add_to(inset, 3)
    _INSET_TOWER.add_plane_numbers(inset, 3, _HEADING)
    return Layout(790, 824, (_planes([*_QUARTERS[:2], _QUARTERS[3]], 106), inset))


@cache
def _row(size: int, pitch: int) -> Layout:
    corners = [(50 + plane * (size * pitch + 52), 88) for plane in range(size)]
    width, height = corners[-1][0] + size * pitch + 26, size * pitch + 120
    return Layout(width, height, (_planes(corners, pitch),))


@cache
def _cube_grid() -> Layout:
    """Cubes across and planes upwards, at an even pitch: every line takes equal steps."""
    left, top, pitch, across, down = 86, 84, 72, 260, 266
    chart = Chart(line_width=10, flat=True)
    for cube in range(3):
        for plane in range(3):
            project = _add_flat_plane(
                chart, 3, left + cube * across, top + (2 - plane) * down, pitch
            )
            _add_coordinates(chart, 3, project)
    for index in range(3):
        x, y = left + index * across + 1.5 * pitch, top + (2 - index) * down + 1.5 * pitch
        heading = partial(Label, font=_HEADING, strong=True, room=3 * pitch)
        chart.labels.append(heading(_cube(index), point=(x, _HEADING.size - 6)))
        chart.labels.append(heading(_plane(index), point=(_HEADING.size, y), upright=False))
    return Layout(846, 862, (chart,))


@dataclass(frozen=True)
class _Camera:
    """Looks down on a stack of planes from the front right. Steps are in pixels.

    Rows slant by a simple fraction, so that edges repeat and cost few bytes.
    """

    middle: Point
    column_step: float
    row_step: Point
    plane_step: float
    counter: Point
    """Half the width and half the height."""
    thickness: int
    depth: float = 0
    """How much smaller each plane looks than the one above it."""
    apron: Point = (0, 0)
    """More rim on the left and in front, for coordinates, as shares of a cell."""
    off_centre: float = 0
    """How far right of its cell's middle a counter lies, as a share of the cell."""

    def project(self, size: int, plane: float, column: float, row: float) -> Point:
        half = (size - 1) / 2
        x = (column - half) * self.column_step + (row - half) * self.row_step[0]
        y = (row - half) * self.row_step[1] - (plane - half) * self.plane_step
        scale = self._scale(size, plane)
        return self.middle[0] + x * scale, self.middle[1] + y * scale

    def _scale(self, size: int, plane: float) -> float:
        return 1 / (1 + (size - 1 - plane) * self.depth)

    def plane(self, size: int, plane: float) -> Projection:
        return partial(self.project, size, plane)

    def front_edge(self, size: int, plane: float = 0) -> int:
        return round(self.project(size, plane, 0, size - 0.4 + self.apron[1])[1]) + self.thickness

    def add_spots(self, chart: Chart, size: int) -> None:
        for cell in range(size**3):
            plane = cell // size**2
            x, y = self.project(size, plane, cell % size + self.off_centre, cell // size % size)
            half_width, half_height = (
                round(half * self._scale(size, plane)) for half in self.counter
            )
            chart.spots.append(Spot(round(x), round(y) - 1, half_width, half_height))

    def add_to(self, chart: Chart, size: int) -> None:
        self.add_spots(chart, size)
        for plane in range(size):
            chart.add_plate(size, self.plane(size, plane), self.thickness, apron=self.apron)
        left, front, right = -0.4 - self.apron[0], size - 0.6 + self.apron[1], size - 0.6
        for corner in ((left, front), (right, front), (right, -0.4)):
            foot, tip = (self.project(size, plane, *corner) for plane in (0, size - 1))
            chart.posts.append(Rod(foot, tip, self.thickness))

    def add_coordinates(self, chart: Chart, size: int) -> None:
        left, front = self.apron
        edges = -0.5 - left / 2, size - 0.5 + front / 2
        for plane in range(size):
            chart.add_coordinates(size, self.plane(size, plane), edges, nudge=(-2, 2), strong=True)

    def add_cell_names(self, chart: Chart, size: int, font: Font) -> None:
        """On the cells, since letters along the edge would stand under other columns.

        A counter hides its cell's name, unless it lies off centre.
        """
        for cell, spot in enumerate(chart.spots):
            name = f"{COLUMN_LETTERS[cell % size]}{cell // size % size + 1}"
            beside = spot.half_width + font.size if self.off_centre else 0
            chart.cell_names.append(Label(name, font, (spot.x - beside, spot.y + 1)))

    def add_plane_numbers(self, chart: Chart, size: int, font: Font) -> None:
        for plane in range(size):
            # Between the front left post and the pillar next to it.
            x = self.project(size, plane, -0.5, size - 0.5)[0] + self.column_step * 0.3
            y = self.project(size, plane, 0, -0.2)[1]
            chart.labels.append(Label(str(plane + 1), font, (x, y), strong=True))


_INSET_TOWER = _Camera((204, 614), 80, (-36, 34), 132, (24, 17), 6, depth=0.03)
_SIDE_TOWER = _Camera((200, 232), 84, (-32, 38), 158, (20, 14), 6, depth=0.03)
_TOWERS = {
    # These steps keep the thirteen directions of a line apart by some degrees.
    3: _Camera((412, 390), 176, (-66, 66), 256, (44, 29), 10, depth=0.03, off_centre=0.1),
    # At 40 pixels or less, the compressor can still see the row above and reuse its counters.
    4: _Camera((414, 408), 134, (-40, 40), 204, (31, 20), 9, depth=0.015),
}
_SMALL_TOWERS = {
    3: _Camera((160, 172), 64, (-28, 32), 120, (21, 15), 6, depth=0.03),
    4: _Camera((160, 198), 51, (-17, 21), 102, (15, 10), 5, depth=0.02),
}


@cache
def _tower(size: int) -> Layout:
    camera, chart = _TOWERS[size], Chart(line_width=10)
    camera.add_to(chart, size)
    camera.add_cell_names(chart, size, Font(24))
    for plane in range(size):
        y = camera.project(size, plane, 0, (size - 1) / 2 - 0.3)[1]
        heading = Label(_plane(plane), _HEADING, (32, y), strong=True, upright=False, room=180)
        chart.labels.append(heading)
    return Layout(800, camera.front_edge(size) + 20, (chart,))


@cache
def _small_tower(size: int) -> Layout:
    camera, chart = _SMALL_TOWERS[size], Chart(line_width=7)
    camera.add_to(chart, size)
    camera.add_plane_numbers(chart, size, Font(26))
    return Layout(SMALL_WIDTH, camera.front_edge(size) + 14, (chart,))


@cache
def _cube_towers() -> Layout:
    """The rows slant so little that each cell stands over its own letter."""
    chart = Chart(line_width=9)
    first = _Camera((204, 362), 69, (-9, 49), 216, (25, 21), 6, apron=(0.36, 0.54))
    for cube in range(3):
        camera = replace(first, middle=(first.middle[0] + 266 * cube, first.middle[1]))
        camera.add_to(chart, 3)
        camera.add_coordinates(chart, 3)
        chart.labels.append(
            Label(_cube(cube), Font(32), (camera.middle[0] + 4, 36), strong=True, room=250)
        )
    for plane in range(3):
        y = first.project(3, plane, 0, 0.8)[1]
        chart.labels.append(
            Label(_plane(plane), _HEADING, (30, y), strong=True, upright=False, room=210)
        )
    return Layout(880, first.front_edge(3) + 22, (chart,))


@cache
def _peg_board(size: int) -> Layout:
    """Beads on pegs, as the game is sold. Each row is set off so that none hides another."""
    chart, base = Chart(line_width=10), -0.4
    camera = _Camera((432, 398), 140, (-60, 180), 48, (32, 24), 14)
    camera.add_spots(chart, size)
    chart.add_plate(size, camera.plane(size, base), camera.thickness)
    for row in range(size):
        for column in range(size):
            foot, tip = (camera.project(size, plane, column, row) for plane in (base, size - 0.25))
            chart.pegs.append(Rod(foot, tip, camera.counter[0] * 0.3))
            point = foot[0] + 2, foot[1] + _HEADING.size * 1.2
            name = f"{COLUMN_LETTERS[column]}{row + 1}"
            chart.labels.append(Label(name, _HEADING, point, strong=True))
    for cell in range(size**2, size**3):
        plane, peg = divmod(cell, size**2)
        if peg < size or (peg % size == 0 and plane > 1):
            chart.overhanging.add(cell)
    for plane in range(size):  # Heights are marked beside the back left peg, clear of the rest.
        x, y = camera.project(size, plane, 0, 0)
        chart.labels += [
            Label(_plane(plane), COORDINATES, (x - 112, y), "right", strong=True, room=180),
            Label("·····", COORDINATES, (x - 102, y), "left"),
        ]
    height = camera.front_edge(size, base) + 10
    return Layout(860, height, (chart,))


_CUBE_OF_FOUR = _Views(
    _grid_of_four, partial(_row, 4, pitch=84), partial(_tower, 4), {3: partial(_small_tower, 4)}
)
# By size, dimensions and whether there are pegs.
_VIEWS = {
    (4, 3, False): _CUBE_OF_FOUR,
    (4, 3, True): _CUBE_OF_FOUR._replace(tower=partial(_peg_board, 4)),
    (3, 3, False): _Views(
        grid=_grid_of_three,
        row=partial(_row, 3, pitch=96),
        tower=partial(_tower, 3),
        abreast={2: _side_tower, 3: partial(_small_tower, 3)},
    ),
    (3, 4, False): _Views(
        grid=_cube_grid,
        row=_cube_towers,
        tower=_cube_towers,
        abreast={2: partial(_small_cubes, pitch=35), 3: partial(_small_cubes, pitch=26)},
    ),
}
