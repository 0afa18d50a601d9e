"""Fixed palettes. A picture is one byte a pixel from the start, so it is quick to compress."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image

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
    mix,
)

UNUSED_INDEX = 255
"""No palette reaches it, so it can stand for "unchanged" in an animation."""


class Range(Enum):
    """What a palette holds after the colours of the empty board, which all begin with."""

    EMPTY_BOARD = auto()
    COUNTERS = auto()
    LETTERED = auto()


class Palette:
    def __init__(self, colours: Colours, entries: Iterable[Colour]) -> None:
        self.colours = colours
        # Pillow matches colours on their upper six bits. Showing the middle of each such step
        # makes that rounding fair, and lets every entry match itself.
        steps = dict.fromkeys(bytes(value & ~3 for value in entry) for entry in entries)
        if len(steps) > UNUSED_INDEX:
            raise ValueError(f"{len(steps)} colours do not fit in a palette")
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(b"".join(steps))
        self.shown = bytes(value + 2 for step in steps for value in step)
        # Pillow sets up its table of matches on first use: do that before threads share it.
        self.page_index = self.index(colours.page)

    def index(self, colour: Colour) -> int:
        return self.match(Image.new("RGB", (1, 1), colour)).tobytes()[0]

    def match(self, picture: Image.Image) -> Image.Image:
        """An RGB picture as indices into this palette."""
        return picture.quantize(palette=self._matcher, dither=Image.Dither.NONE)


@cache
def palette_for(colours: Colours, colour_range: Range) -> Palette:
    entries = list(_empty_board(colours))
    if colour_range is not Range.EMPTY_BOARD:
        entries += _signals(colours)
        entries += _counters(colours) if colour_range is Range.COUNTERS else _lettered(colours)
    return Palette(colours, entries)


@lru_cache(maxsize=256)
def coverage_table(palette: Palette, colour: Colour, ground: Colour) -> bytes:
    """For `bytes.translate`: from how much of a pixel is covered, to its index."""
    ramp = Image.new("RGB", (1, 256), ground)
    ramp.paste(colour, mask=Image.frombytes("L", ramp.size, bytes(range(256))))
    return palette.match(ramp).tobytes()


def _between(start: Colour, end: Colour, count: int) -> list[Colour]:
    return [mix(start, end, (step + 1) / (count + 1)) for step in range(count)]


def _empty_board(colours: Colours) -> Iterator[Colour]:
    page, frame, cell = colours.page, colours.frame, colours.cell
    yield from (page, colours.panel, colours.text, colours.muted, colours.shadow, colours.edge)
    yield from (frame, cell, colours.other_cell, colours.peg, colours.outline, WHITE, INK)
    yield from _between(page, colours.text, 7)
    yield from _between(page, colours.muted, 5)
    yield from _between(page, mix(page, colours.shadow, 0.4), 9)
    yield from _between(page, colours.shadow, 3)
    yield from _between(page, colours.edge, 3)
    yield from _between(colours.edge, frame, 2)
    yield from _between(frame, cell, 3)
    yield from _between(cell, colours.shadow, 13)
    yield from _between(colours.other_cell, colours.shadow, 6)
    yield from _between(cell, WHITE, 6)


def _signals(colours: Colours) -> Iterator[Colour]:
    for signal in (colours.accent, colours.win, colours.threat, colours.hint):
        yield signal
        yield from _between(signal, colours.cell, 4)
        yield from _between(signal, colours.outline, 4)
        yield from _between(signal, colours.panel, 3)


def _tones(body: Colour, light: Colour, steps: int, count: int) -> list[Colour]:
    """Exactly the shades that lighting gives, so that none is matched to a different hue."""
    return [mix(body, light, step / steps) for step in range(count + 1)]


def _counters(colours: Colours) -> Iterator[Colour]:
    black, white, orange = COUNTER_COLOURS
    yield from _tones(black, BLACK, DOME_TONES, 12) + _tones(black, WHITE, DOME_TONES, 25)
    yield from _tones(white, BLACK, DOME_TONES, 16) + _tones(white, WHITE, DOME_TONES, 25)
    yield from _tones(orange, BLACK, 16, 8) + _tones(orange, WHITE, 9, 6)
    yield from _between(orange, colours.cell, 3)


def _lettered(colours: Colours) -> Iterator[Colour]:
    for body in (*LETTERED_COLOURS, INK):
        yield from _tones(body, BLACK, BUTTON_TONES, 4) + _tones(body, WHITE, BUTTON_TONES, 7)
        yield from _between(body, colours.cell, 3) + _between(body, INK, 2)
    for side in colours.sides:
        yield from (side, *_between(side, colours.outline, 2), mix(side, colours.cell, 0.5))
