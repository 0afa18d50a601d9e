"""Sprites that point at a cell. Each has a shape of its own, so none relies on colour."""

from math import cos, sin, tau

from PIL import Image, ImageFilter

from renderers.drawing.cache import cached
from renderers.drawing.canvas import aligned
from renderers.drawing.colours import INK, WHITE, Colour, Colours, is_pale
from renderers.drawing.lettering import Font, text_mask
from renderers.drawing.shapes import Mask, layered, rectangle, rounded
from renderers.parts.counters import sprite_size

OUTLINE = 1.5


@cached
def ring(
    colour: Colour, outline: Colour, half_width: int, half_height: int, pen: int
) -> Image.Image:
    """Around a counter of this size."""
    x, y = middle = half_width + pen + 2, half_height + pen + 2

    def band(inside: float, outside: float) -> Image.Image:
        mask = Mask((2 * x, 2 * y)).ellipse(middle, half_width + outside, half_height + outside)
        return mask.ellipse(middle, half_width + inside, half_height + inside, 0).finish()

    return layered((outline, band(-1 - OUTLINE, pen - 1 + OUTLINE)), (colour, band(-1, pen - 1)))


@cached
def dot(colour: Colour, outline: Colour, diameter: int) -> Image.Image:
    half = diameter // 2 + 3

    def disc(radius: float) -> Image.Image:
        return Mask((2 * half, 2 * half)).ellipse((half, half), radius, radius).finish()

    return layered((outline, disc(diameter / 2 + OUTLINE)), (colour, disc(diameter / 2)))


@cached
def brackets(colour: Colour, outline: Colour, half_width: int, half_height: int) -> Image.Image:
    """Four corners, like a viewfinder."""
    pen = max(3, half_width // 5)
    x, y = half_width + pen + 4, half_height + pen + 4

    def corners(width: float) -> Image.Image:
        mask = Mask((2 * x, 2 * y))
        for across in (-half_width - 3, half_width + 3):
            for down in (-half_height - 3, half_height + 3):
                shares = ((0.45, 1), (1, 1), (1, 0.45))
                mask.path([(x + across * wide, y + down * high) for wide, high in shares], width)
        return mask.finish()

    return layered((outline, corners(pen + 2 * OUTLINE)), (colour, corners(pen)))


def landing(colours: Colours, half_width: int, half_height: int) -> Image.Image:
    """The dashed ghost of a counter, with an arrow that points down."""
    size = sprite_size(half_width, half_height)
    x, y, mask = size[0] / 2, size[1] / 2, Mask(size)
    for dash in range(10):
        angles = [tau * (dash + step / 8) / 10 for step in range(5)]
        arc = [(x + half_width * 0.8 * cos(at), y + half_height * 0.8 * sin(at)) for at in angles]
        mask.path(arc, max(1.5, half_width / 12))
    reach = half_height * 0.36
    arrow = [(x - reach, y - reach * 0.6), (x + reach, y - reach * 0.6), (x, y + reach)]
    return layered((colours.text, mask.polygon(rounded(arrow, 3)).finish()))


@cached
def tag(number: int, fill: Colour, rim: Colour, radius: int) -> Image.Image:
    """A small numbered disc."""
    size = 2 * radius + 4, 2 * radius + 4
    middle = radius + 2, radius + 2
    text = text_mask(str(number), Font(round(radius * (1.5 if number < 10 else 1.15))))
    digits = Image.new("L", size)
    digits.paste(text, aligned(text, middle, "centre"))
    return layered(
        (rim, Mask(size).ellipse(middle, radius + OUTLINE, radius + OUTLINE).finish()),
        (fill, Mask(size).ellipse(middle, radius - 0.5, radius - 0.5).finish()),
        (INK if is_pale(fill) else WHITE, digits),
    )


@cached
def numeral(number: int, radius: int, on_pale: bool) -> Image.Image:
    """A number for a counter, edged so that it also reads over a glint or a line."""
    text = text_mask(str(number), Font(round(radius * (1.25 if number < 10 else 1.05))))
    mask = Image.new("L", (text.width + 4, text.height + 4))
    mask.paste(text, (2, 2))
    ink, edge = (INK, WHITE) if on_pale else (WHITE, INK)
    return layered((edge, mask.filter(ImageFilter.MaxFilter(3))), (ink, mask))


@cached
def ballot(
    colours: Colours, count: int, leads: bool, half_width: int, half_height: int
) -> Image.Image:
    """A number of votes on a square, which no counter is. Only the leader's is filled."""
    x, y = middle = half_width + 3, half_height + 3
    size = 2 * x, 2 * y

    def square(inset: float) -> Image.Image:
        corners = rectangle(3 + inset, 3 + inset, size[0] - 3 - inset, size[1] - 3 - inset)
        return Mask(size).polygon(rounded(corners, half_height / 3)).finish()

    inset = half_height * (0.05 if leads else 0.16)
    share = {1: 1.4, 2: 1.1}.get(len(str(count)), 2.7 / len(str(count)))
    text = text_mask(str(count), Font(round((half_height - inset) * share)))
    digits = Image.new("L", size)
    digits.paste(text, aligned(text, middle, "centre"))
    return layered(
        (colours.outline, square(inset - OUTLINE)),
        (colours.hint, square(inset)),
        (colours.hint if leads else colours.frame, square(inset + 3)),
        (colours.page if leads else colours.text, digits),
    )
