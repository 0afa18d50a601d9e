"""The empty board: painted once in full colour, then kept in the palette."""

from functools import cache
from math import isqrt

from PIL import Image, ImageFilter
from zlib_ng import zlib_ng

from renderers.drawing.cache import cached
from renderers.drawing.canvas import aligned
from renderers.drawing.colours import WHITE, Colour, Colours, mix
from renderers.drawing.lettering import Font, fit, shrinking, text_mask, text_width
from renderers.drawing.palette import Range, palette_for
from renderers.drawing.shapes import (
    Mask,
    Point,
    dimmed,
    fill_polygon,
    polygon_mask,
    rounded,
    shifted,
)
from renderers.labels import Labels
from renderers.parts.layout import Label, Layout, Plate, Rod, StackIcon

_ASIDE_FONT = Font(24, bold=False)
_ASIDE_GAP = 12
_QUICK = 3


@cache
def _unlabelled(layout: Layout, colours: Colours) -> bytes:
    """The board without words, compressed. Kept for good, since it takes as long as 20 moves."""
    picture = Image.new("RGB", (layout.width, layout.height), colours.page)
    for chart in layout.charts:
        for post in chart.posts:
            fill_polygon(picture, _rod_outline(post), colours.frame)
        for plate in chart.plates:
            _paint_plate(picture, plate, colours)
        for peg in chart.pegs:
            _paint_peg(picture, peg, colours)
        for icon in chart.icons:
            _paint_icon(picture, icon, colours)
    return zlib_ng.compress(picture.tobytes(), _QUICK)


@cache
def _painted(layout: Layout, colours: Colours, labels: Labels) -> bytes:
    """The board with its words, compressed to about 20 KB and kept for good too."""
    pixels = zlib_ng.decompress(_unlabelled(layout, colours))
    picture = Image.frombytes("RGB", (layout.width, layout.height), pixels)
    for chart in layout.charts:
        for label in chart.labels:
            ink = colours.text if label.strong else colours.muted
            width = _paint_label(picture, label, ink, labels)
            if aside := _aside(label, width, labels):
                _paint_label(picture, aside, colours.muted, labels)
        for name in chart.cell_names:
            _paint_label(picture, name, mix(colours.cell, colours.text, 0.62), labels)
    matched = palette_for(colours, Range.EMPTY_BOARD).match(picture)
    return zlib_ng.compress(matched.tobytes(), _QUICK)


@cached
def backdrop_for(layout: Layout, colours: Colours, labels: Labels) -> Image.Image:
    pixels = zlib_ng.decompress(_painted(layout, colours, labels))
    return Image.frombytes("P", (layout.width, layout.height), pixels)


def _paint_plate(picture: Image.Image, plate: Plate, colours: Colours) -> None:
    thickness = plate.thickness
    mask, (left, top) = polygon_mask(plate.outline, margin=2 * thickness)
    shadow = dimmed(mask.filter(ImageFilter.GaussianBlur(thickness * 0.5)), 0.3)
    picture.paste(colours.shadow, (left, top + thickness * 3 // 2), shadow)
    for down in range(thickness, 0, -2):
        picture.paste(colours.edge, (left, top + down), mask)
    picture.paste(colours.frame, (left, top), mask)
    size = isqrt(len(plate.cells))
    for index, cell in enumerate(plate.cells):
        other = plate.chequered and sum(divmod(index, size)) % 2
        fill_polygon(picture, cell, colours.other_cell if other else colours.cell)


def _rod_outline(rod: Rod) -> list[Point]:
    half = rod.width / 2
    sides = shifted([rod.foot, rod.tip], -half, 0) + shifted([rod.tip, rod.foot], half, 0)
    return rounded(sides, half)


def _paint_peg(picture: Image.Image, peg: Rod, colours: Colours) -> None:
    x, y = round(peg.foot[0]), round(peg.foot[1])
    reach = round(peg.width * 1.7)
    socket = Mask((2 * reach, 2 * reach)).ellipse((reach, reach), reach, reach * 0.55, 90)
    picture.paste(colours.shadow, (x - reach, y - reach - 2), socket.finish())
    fill_polygon(picture, _rod_outline(peg), mix(colours.peg, colours.shadow, 0.3))
    foot, tip = shifted([peg.foot, peg.tip], -peg.width * 0.15, 0)
    fill_polygon(picture, _rod_outline(Rod(foot, tip, peg.width * 0.65)), colours.peg)
    fill_polygon(
        picture, _rod_outline(Rod(foot, tip, peg.width * 0.2)), mix(colours.peg, WHITE, 0.4)
    )


def _paint_icon(picture: Image.Image, icon: StackIcon, colours: Colours) -> None:
    slab = [(-12, -3), (18, -3), (12, 3), (-18, 3)]
    for plane in range(icon.planes):
        y = icon.point[1] + ((icon.planes - 1) / 2 - plane) * 8
        colour = colours.text if plane == icon.lit else colours.other_cell
        fill_polygon(picture, shifted(slab, icon.point[0], y), colour)


def _paint_label(picture: Image.Image, label: Label, colour: Colour, labels: Labels) -> int:
    """Paints a label, and returns its width."""
    text = label.text if isinstance(label.text, str) else label.text(labels)
    mask = text_mask(*fit(text, shrinking(label.font), label.room), language=labels.language)
    if not label.upright:
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    picture.paste(colour, aligned(mask, label.point, label.align), mask)
    return mask.width


def _aside(label: Label, width: int, labels: Labels) -> Label | None:
    text = label.aside(labels) if label.aside else ""
    if not text or width + _ASIDE_GAP + text_width(text, _ASIDE_FONT) > label.room:
        return None
    x, y = label.point
    return Label(text, _ASIDE_FONT, (x + width + _ASIDE_GAP, y + 1), "left")
