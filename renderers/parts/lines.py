"""Lines through a board: their colours and lanes, or numbers where flat planes would bend them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise
from math import ceil, cos, dist, floor, hypot, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, Placed, centred
from renderers.drawing.colours import INK, Colour, Colours, mix
from renderers.drawing.shapes import Point, shifted, towards
from renderers.parts.layout import Spot
from renderers.parts.markers import OUTLINE, dot, tag
from renderers.scene import Board, LineStyle, Stroke

_PROFILE_STEPS = 8
# A slanting line is blended in short pieces, since the box around it is mostly empty.
_PIECE_LENGTH = 96
_DOTS_AT_ONCE = 4
_THREAD = 3
_WIDTH_SHARES = {
    LineStyle.MISSED: 0.6,
    LineStyle.OPEN: 0.55,
    LineStyle.THREAT: 0.55,
    LineStyle.CLAIMED: 1.0,
    LineStyle.WIN: 1.0,
}
_UPPER_LEFT = tau * 5 / 8


class Line(NamedTuple):
    stroke: Stroke
    colour: Colour
    outline: Colour


def coloured(strokes: Sequence[Stroke], colours: Colours) -> list[Line]:
    """Gives strokes their colours, in the order of drawing. In 3T each has its owner's."""
    plain = {
        LineStyle.OPEN: colours.hint,
        LineStyle.THREAT: colours.threat,
        LineStyle.WIN: colours.win,
    }
    return [
        Line(stroke, plain.get(stroke.style, colours.sides[stroke.seat or 0]), colours.outline)
        for stroke in sorted(strokes, key=lambda stroke: list(_WIDTH_SHARES).index(stroke.style))
    ]


def draw_lines(
    canvas: Canvas,
    lines: Sequence[Line],
    spots: Sequence[Spot],
    width: int,
    beneath: Mapping[int, int],
    over_own: bool,
) -> None:
    """A line stops at the rims of its own counters, unless it wins and may run `over_own`.

    It passes `beneath` the counters on these cells, and keeps so many pixels clear of each.
    """
    taken: list[tuple[Point, Point, int]] = []
    # The lines on top choose first, so that they keep the middle lane.
    lanes = [_take_lane(line.stroke, spots, taken) for line in reversed(lines)][::-1]
    for line, lane in zip(lines, lanes, strict=True):
        style, aside = line.stroke.style, lane * (width + 1)
        pen = round(width * _WIDTH_SHARES[style])
        own = [spots[cell] for cell in line.stroke.cells]
        crossed = [
            _cut_out(canvas, spots[cell], beneath[cell])
            for cell in _near(own, spots, beneath, abs(aside) + pen)
            if cell not in line.stroke.cells
        ]
        if over_own and style is LineStyle.WIN:
            _draw_solid(canvas, [spot[:2] for spot in own], line, pen)
        else:
            for first, second in pairwise(own):
                draw_stretch(canvas, *_ends(first, second, aside), line, pen)
        for pixels, corner, mask in crossed:
            canvas.image.paste(pixels, corner, mask)


def _near(
    path: Sequence[Spot], spots: Sequence[Spot], margins: Mapping[int, int], reach: int
) -> Iterator[int]:
    """The cells whose counters a line along this path may touch."""
    for start, end in pairwise(path):
        length = dist(start[:2], end[:2])
        right, down = (end.x - start.x) / length, (end.y - start.y) / length
        for cell, margin in margins.items():
            x, y = spots[cell].x - start.x, spots[cell].y - start.y
            along, across = x * right + y * down, abs(x * down - y * right)
            if across < spots[cell].half_width + margin + reach and 0 < along < length:
                yield cell


def _cut_out(
    canvas: Canvas, spot: Spot, margin: int
) -> tuple[Image.Image, tuple[int, int], Image.Image]:
    """A counter as it looks now, to be pasted back over a line."""
    mask = _oval(spot.half_width + margin, spot.half_height + margin)
    left, top = spot.x - mask.width // 2, spot.y - mask.height // 2
    return canvas.image.crop((left, top, left + mask.width, top + mask.height)), (left, top), mask


@cached
def _oval(half_width: int, half_height: int) -> Image.Image:
    mask = Image.new("1", (2 * half_width, 2 * half_height))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 1)
    return mask


def _take_lane(stroke: Stroke, spots: Sequence[Spot], taken: list[tuple[Point, Point, int]]) -> int:
    """Lines that would lie on top of each other run side by side: in lane 0, 1, -1, 2 and so on."""
    steps = list(pairwise(spots[cell][:2] for cell in stroke.cells))
    busy = {lane for *other, lane in taken if any(_overlap(*step, *other) for step in steps)}
    lanes = (lane for distance in count() for lane in (distance, -distance))
    lane = next(lane for lane in lanes if lane not in busy)
    taken += [(*step, lane) for step in steps]
    return lane


def _overlap(start: Point, end: Point, other_start: Point, other_end: Point) -> bool:
    length, along = dist(start, end), []
    right, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for x, y in (other_start, other_end):
        if abs((x - start[0]) * down - (y - start[1]) * right) > 4:
            return False
        along.append((x - start[0]) * right + (y - start[1]) * down)
    return min(along) < length - 4 and max(along) > 4


def _ends(first: Spot, second: Spot, aside: float) -> tuple[Point, Point]:
    first, second = sorted((first, second))  # So that a lane is the same side in both directions.
    length = dist(first[:2], second[:2])
    right, down = (second.x - first.x) / length, (second.y - first.y) / length
    start, end = shifted([first[:2], second[:2]], -down * aside, right * aside)

    def inset(spot: Spot) -> float:
        rim = 0.92 / hypot(right / spot.half_width, down / spot.half_height)
        return min(0.45, max(0.0, rim**2 - aside**2) ** 0.5 / length)

    return towards(start, end, inset(first)), towards(end, start, inset(second))


def draw_stretch(canvas: Canvas, start: Point, end: Point, line: Line, pen: int) -> None:
    """A missed line is dots on a thread, by which the eye can follow it through a crowd."""
    if line.stroke.style is not LineStyle.MISSED:
        _draw_solid(canvas, [start, end], line, pen)
        return
    for piece in _pieces(_profile(line.colour, line.outline, _THREAD), start, end):
        canvas.blend(piece)
    sprite = dot(line.colour, line.colour, pen)
    gaps = max(1, round(dist(start, end) / (pen * 3)))
    dots = [centred(sprite, towards(start, end, step / gaps)) for step in range(gaps + 1)]
    for first in range(0, len(dots), _DOTS_AT_ONCE):
        canvas.blend(*dots[first : first + _DOTS_AT_ONCE])


def _draw_solid(canvas: Canvas, points: Sequence[Point], line: Line, pen: int) -> None:
    for point in points:
        canvas.blend(centred(dot(line.colour, line.outline, pen), point))
    for start, end in pairwise(points):
        for piece in _pieces(_profile(line.colour, line.outline, pen), start, end):
            canvas.blend(piece)
    for point in points[1:-1]:  # At a bend, one stretch's outline has cut into the other.
        canvas.blend(centred(dot(line.colour, line.colour, pen - 3), point))


@cached
def _profile(colour: Colour, outline: Colour, pen: int) -> Image.Image:
    """A finely sampled cut across a line: its colour between two outlines."""
    half = pen / 2 + OUTLINE + 0.5
    samples = bytearray()
    for step in range(round(2 * half * _PROFILE_STEPS)):
        off_middle = abs((step + 0.5) / _PROFILE_STEPS - half)

        samples += bytes(mix(outline, colour, _clamp(pen / 2 + 0.5 - off_middle)))
        samples.append(round(255 * _clamp(half - off_middle)))
    return Image.frombytes("RGBA", (1, len(samples) // 4), bytes(samples))


def _clamp(share: float) -> float:
    return round(3 * max(0.0, min(1.0, share))) / 3


def _pieces(profile: Image.Image, start: Point, end: Point) -> Iterator[Placed]:
    """Sweeps the profile from start to end, which gives smooth edges without oversampling."""
    length = dist(start, end)
    right, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    margin = profile.height / _PROFILE_STEPS / 2 + 1
    pieces = ceil(length / _PIECE_LENGTH) if min(abs(right), abs(down)) > 0.05 else 1
    piece_length = length / pieces
    for index in range(pieces):
        (x, y), (far_x, far_y) = (towards(start, end, at / pieces) for at in (index, index + 1))
        left, top = floor(min(x, far_x) - margin), floor(min(y, far_y) - margin)
        size = ceil(max(x, far_x) + margin) - left, ceil(max(y, far_y) + margin) - top
        along = (left - x) * right + (top - y) * down
        across = (top - y) * right - (left - x) * down
        # A hair more than the piece, so that rounding leaves no pixel out between two pieces.
        scale = 1 / (piece_length + 0.1)
        matrix = (
            *(right * scale, down * scale, (along + 0.05) * scale),
            *(-down * _PROFILE_STEPS, right * _PROFILE_STEPS),
            across * _PROFILE_STEPS + profile.height / 2,
        )
        yield Placed(profile.transform(size, Image.Transform.AFFINE, matrix), left, top)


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
