"""Smooth-edged masks, and layers of colour laid through them."""

from collections.abc import Sequence
from functools import cache
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from renderers.drawing.colours import Colour

Point = tuple[float, float]
Size = tuple[int, int]

OVERSAMPLING = 4
_CORNER_STEPS = 8
_EDGE_STEPS = 3
_BAND_HEIGHT = 64


class Mask:
    """Shapes are drawn large and shrunk, since Pillow does not smooth their edges."""

    def __init__(self, size: Size) -> None:
        self._large = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._large)

    def ellipse(
        self, centre: Point, half_width: float, half_height: float, cover: int = 255
    ) -> "Mask":
        x, y = centre
        corners = [(x - half_width, y - half_height), (x + half_width, y + half_height)]
        (left, top), (right, bottom) = _enlarged(corners)
        self._draw.ellipse((left, top, right - 1, bottom - 1), cover)
        return self

    def polygon(self, points: Sequence[Point], cover: int = 255) -> "Mask":
        self._draw.polygon(_enlarged(points), cover)
        return self

    def path(self, points: Sequence[Point], width: float) -> "Mask":
        """Draws a line through the points, with round ends and joints."""
        self._draw.line(_enlarged(points), 255, round(width * OVERSAMPLING))
        for point in points:
            self.ellipse(point, width / 2, width / 2)
        return self

    def finish(self) -> Image.Image:
        return stepped(self._large.reduce(OVERSAMPLING), _EDGE_STEPS)


def stepped(mask: Image.Image, steps: int) -> Image.Image:
    """The mask with only a few levels of coverage: as smooth to the eye, and far fewer bytes."""
    return mask.point(_step_table(steps))


@cache
def _step_table(steps: int) -> list[int]:
    return [round(round(cover * steps / 255) * 255 / steps) for cover in range(256)]


def _enlarged(points: Sequence[Point]) -> list[tuple[int, int]]:
    return [(round(x * OVERSAMPLING), round(y * OVERSAMPLING)) for x, y in points]


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def shifted(points: Sequence[Point], right: float, down: float) -> list[Point]:
    return [(x + right, y + down) for x, y in points]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rounded(corners: Sequence[Point], radius: float) -> list[Point]:
    points = []
    for index, corner in enumerate(corners):
        before, after = (
            towards(corner, neighbour, min(0.5, radius / dist(corner, neighbour)))
            for neighbour in (corners[index - 1], corners[(index + 1) % len(corners)])
        )
        for step in range(_CORNER_STEPS + 1):
            share = step / _CORNER_STEPS
            points.append(
                towards(towards(before, corner, share), towards(corner, after, share), share)
            )
    return points


def polygon_mask(points: Sequence[Point], margin: int = 0) -> tuple[Image.Image, tuple[int, int]]:
    """A mask just large enough, and where its top left corner belongs."""
    across, down = zip(*points, strict=True)
    left, top = floor(min(across)) - margin, floor(min(down)) - margin
    size = ceil(max(across)) + margin - left, ceil(max(down)) + margin - top
    mask = Image.new("L", size)
    for start in range(0, size[1], _BAND_HEIGHT):  # In bands, or a large shape would take 10 MB.
        band = Mask((size[0], _BAND_HEIGHT)).polygon(shifted(points, -left, -top - start))
        mask.paste(band.finish(), (0, start))
    return mask, (left, top)


def dimmed(mask: Image.Image, opacity: float) -> Image.Image:
    return mask.point(lambda cover: round(cover * opacity))


def layered(*layers: tuple[Colour | Image.Image, Image.Image]) -> Image.Image:
    """An RGBA sprite from (paint, mask) pairs, the lowest first."""
    size = layers[0][1].size
    sprite = Image.new("RGBA", size)
    for paint, mask in layers:
        layer = (
            Image.new("RGBA", size, paint) if isinstance(paint, tuple) else paint.convert("RGBA")
        )
        layer.putalpha(mask)
        sprite = Image.alpha_composite(sprite, layer)
    return sprite


def fill_polygon(picture: Image.Image, outline: Sequence[Point], colour: Colour) -> None:
    mask, corner = polygon_mask(outline)
    picture.paste(colour, corner, mask)


def smooth_step(value: float, start: float, end: float) -> float:
    share = max(0.0, min(1.0, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)
