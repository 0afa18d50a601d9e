"""Numbers that stand in for a line where the planes lie side by side, and it would bend."""

from collections import defaultdict
from collections.abc import Sequence
from math import cos, sin, tau

from PIL import Image

from renderers.drawing.canvas import Canvas, centred
from renderers.drawing.colours import INK
from renderers.parts.layout import Spot
from renderers.parts.lines import Line
from renderers.parts.markers import tag
from renderers.scene import Board, LineStyle, Stroke

_UPPER_LEFT = tau * 5 / 8


def leaves_plane(board: Board, stroke: Stroke) -> bool:
    return len({cell // board.size**2 for cell in stroke.cells}) > 1


def _line_tag(number: int, line: Line, radius: int) -> Image.Image:
    """A numbered disc in the line's colour; hollow if the line was missed."""
    if line.stroke.style is LineStyle.MISSED:
        return tag(number, line.outline, line.colour, radius)
    return tag(number, line.colour, INK, radius)


def number_cells(canvas: Canvas, lines: Sequence[Line], spots: Sequence[Spot]) -> None:
    """Numbers the cells of one line after another, around each rim and clear of the last dot."""
    tags = defaultdict(list)
    steps = [(cell, line) for line in lines for cell in line.stroke.cells]
    for number, (cell, line) in enumerate(steps, 1):
        tags[cell].append((number, line))
    for cell, numbered in tags.items():
        x, y, reach, _ = spots[cell]
        radius = max(12, round(reach * 0.4))
        step = min(2.1 * radius / reach, tau / len(numbered))
        for index, (number, line) in enumerate(numbered):
            angle = _UPPER_LEFT - index * step
            point = x + reach * cos(angle), y + reach * sin(angle)
            canvas.blend(centred(_line_tag(number, line, radius), point))
