"""Sprites of the counters, lit from the upper left."""

from functools import cache
from math import hypot, sqrt
from typing import NamedTuple

from PIL import Image, ImageFilter

from renderers.drawing.cache import cached
from renderers.drawing.colours import (
    BLACK,
    BUTTON_TONES,
    COUNTER_COLOURS,
    DOME_TONES,
    INK,
    LETTERED_COLOURS,
    WHITE,
    Colour,
    Colours,
    is_pale,
    mix,
)
from renderers.drawing.lettering import Font, text_mask
from renderers.drawing.shapes import (
    Mask,
    Point,
    Size,
    dimmed,
    layered,
    rounded,
    smooth_step,
    stepped,
    towards,
)
from renderers.naming import CENTRE_MARK, seat_symbol
from renderers.scene import Marks

DIAMOND_SEAT = 2
_LIGHTING_SIZE = 96


class Counter(NamedTuple):
    marks: Marks
    seat: int | None
    """None for the shared centre."""
    blank: bool = False
    """Without its letter, to make room for a number."""
    edged: bool = False
    """With a rim of the board's colour, for a bead that may stand against the page."""

    @property
    def colour(self) -> Colour:
        if self.seat is None:
            return INK
        return (COUNTER_COLOURS if self.marks is Marks.COUNTERS else LETTERED_COLOURS)[self.seat]

    @property
    def symbol(self) -> str:
        if self.seat is None:
            return CENTRE_MARK
        bare = self.marks is Marks.COUNTERS or self.blank
        return "" if bare else seat_symbol(self.marks, self.seat)


def sprite_size(half_width: int, half_height: int) -> Size:
    """The size of a counter's sprite, with room for the shadow."""
    margin = round(half_height * 0.22)
    return 2 * (half_width + margin), 2 * (half_height + margin)


def counter_sprite(
    counter: Counter, colours: Colours, half_width: int, half_height: int
) -> Image.Image:
    if counter.marks is Marks.COUNTERS and counter.seat == DIAMOND_SEAT:
        return _diamond(colours, half_width, half_height)
    symbol = _symbol(counter.symbol, half_width, half_height)
    ink = INK if is_pale(counter.colour) else WHITE
    under, over = _finish(colours, half_width, half_height, domed=counter.marks is Marks.COUNTERS)
    body = layered((counter.colour, _disc(half_width, half_height)))
    if counter.edged:
        under = _stacked(layered((colours.cell, _disc(half_width, half_height, grown=2))), under)
    return _stacked(under, body, over, layered((ink, symbol)))


def _stacked(lowest: Image.Image, *others: Image.Image) -> Image.Image:
    for layer in others:
        lowest = Image.alpha_composite(lowest, layer)
    return lowest


def _middle(size: Size) -> Point:
    return size[0] / 2, size[1] / 2


@cached
def _disc(half_width: int, half_height: int, grown: int = 0) -> Image.Image:
    size = sprite_size(half_width, half_height)
    return Mask(size).ellipse(_middle(size), half_width + grown, half_height + grown).finish()


def _shadow(body: Image.Image, half_height: int) -> Image.Image:
    moved = Image.new("L", body.size)
    moved.paste(body, (round(half_height * 0.04), round(half_height * 0.11)))
    return dimmed(stepped(moved.filter(ImageFilter.GaussianBlur(half_height * 0.045)), 3), 0.45)


@cached
def _finish(
    colours: Colours, half_width: int, half_height: int, domed: bool
) -> tuple[Image.Image, Image.Image]:
    """What lies under a counter's colour, and what lies over it."""
    disc = _disc(half_width, half_height)
    corner = disc.width // 2 - half_width, disc.height // 2 - half_height
    layers = []
    for colour, strength in zip((BLACK, WHITE), _lighting(domed), strict=True):
        spread, clipped = Image.new("L", disc.size), Image.new("L", disc.size)
        spread.paste(
            strength.resize((2 * half_width, 2 * half_height), Image.Resampling.BILINEAR), corner
        )
        clipped.paste(stepped(spread, DOME_TONES if domed else BUTTON_TONES), mask=disc)
        layers.append((colour, clipped))
    return layered((colours.shadow, _shadow(disc, half_height))), layered(*layers)


@cache
def _lighting(domed: bool) -> tuple[Image.Image, Image.Image]:
    """How much to darken and how much to lighten each point of a round counter."""
    tone_at = _dome_tone if domed else _button_tone
    steps = [(step + 0.5) * 2 / _LIGHTING_SIZE - 1 for step in range(_LIGHTING_SIZE)]
    tones = [max(-255, min(255, round(255 * tone_at(x, y)))) for y in steps for x in steps]
    size = _LIGHTING_SIZE, _LIGHTING_SIZE
    return (
        Image.frombytes("L", size, bytes(max(0, -tone) for tone in tones)),
        Image.frombytes("L", size, bytes(max(0, tone) for tone in tones)),
    )


def _dome_tone(x: float, y: float) -> float:
    """A polished stone. The light thrown back on its lower rim parts it from a dark board."""
    height = sqrt(max(0.0, 1 - x * x - y * y))
    diffuse = -0.3 * x - 0.5 * y + 0.81 * height
    sheen = smooth_step(hypot(x + 0.27, (y + 0.42) * 1.15), 0.75, 0.0)
    glint = smooth_step(hypot(x + 0.3, (y + 0.48) * 1.4), 0.27, 0.04)
    return 0.36 * min(0.0, diffuse - 0.82) + 0.2 * sheen + 0.55 * glint


def _button_tone(x: float, y: float) -> float:
    """A flat face for the letter, inside a bevel that shines above and is shaded below."""
    reach = max(hypot(x, y), 0.01)
    facing_light = (-0.45 * x - 0.89 * y) / reach
    bevel = smooth_step(reach, 0.74, 0.9)
    rim = smooth_step(reach, 0.9, 1.0)
    lit = 0.5 * facing_light if facing_light > 0 else 0.24 * facing_light
    return bevel * lit * (1 - rim) + rim * (0.12 * facing_light - 0.2)


@cached
def _symbol(symbol: str, half_width: int, half_height: int) -> Image.Image:
    size = sprite_size(half_width, half_height)
    x, y = _middle(size)
    mask, pen = Mask(size), (half_width + half_height) * 0.11
    if symbol == "X":
        across, down = half_width * 0.36, half_height * 0.36
        for side in (-across, across):
            mask.path([(x - side, y - down), (x + side, y + down)], pen)
    elif symbol == "O":
        across, down = half_width * 0.53, half_height * 0.53
        mask.ellipse((x, y), across, down).ellipse((x, y), across - pen, down - pen * 0.85, 0)
    sprite = mask.finish()
    if symbol not in ("", "X", "O"):
        glyph = text_mask(symbol, Font(96))
        glyph = glyph.crop(glyph.getbbox())
        height = round(half_height * (0.72 if symbol == CENTRE_MARK else 1.2))
        width = round(height * glyph.width / glyph.height * sqrt(half_width / half_height))
        glyph = stepped(glyph.resize((width, height), Image.Resampling.LANCZOS), 3)
        sprite.paste(glyph, (round(x - width / 2), round(y - height / 2)))
    return sprite


def _diamond(colours: Colours, half_width: int, half_height: int) -> Image.Image:
    """A cut stone: four slopes around a flat top."""
    size, colour = sprite_size(half_width, half_height), COUNTER_COLOURS[DIAMOND_SEAT]
    x, y = middle = _middle(size)
    across, down = half_width * 1.1, half_height * 1.1
    tips = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]
    body = Mask(size).polygon(rounded(tips, half_height * 0.25)).finish()
    paint = Image.new("RGB", size, colour)
    slopes = [(WHITE, 0.55), (WHITE, 0.22), (BLACK, 0.3), (BLACK, 0.12)]
    for index, (light, share) in enumerate(slopes):
        ends = [towards(middle, tips[tip % 4], 1.2) for tip in (index, index + 1)]
        paint.paste(mix(colour, light, share), mask=Mask(size).polygon([middle, *ends]).finish())
    top = Mask(size).polygon([towards(middle, tip, 0.6) for tip in tips])
    paint.paste(colour, mask=top.finish())
    return layered((colours.shadow, _shadow(body, half_height)), (paint, body))
