"""Joins, orders and draws text with HarfBuzz. Imported only when such text is first drawn."""

import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import uharfbuzz
from bidi.algorithm import get_display
from PIL import Image

from renderers.naming import NON_JOINER, RIGHT_TO_LEFT

# Reordering drops a non-joiner, which Persian needs. This letter mark goes through in its place.
_STAND_IN = "\u061c"


class Run(NamedTuple):
    """Text of one font and direction, in the order of reading. Without a file, it is DejaVu's."""

    text: str
    file: Path | None
    right_to_left: bool


@cache
def _font(file: Path) -> uharfbuzz.Font:
    """The file is mapped, not read, so only the glyphs that are used take memory."""
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file))))


def has_ink(file: Path, char: str) -> bool:
    glyph = _font(file).get_nominal_glyph(ord(char))
    return bool(glyph and _font(file).get_glyph_extents(glyph).width)


def runs_of(text: str, file_of: Callable[[str], Path | None]) -> list[Run]:
    """Splits text into runs of one font and direction, from left to right."""
    kinds: dict[str, tuple[Path | None, bool]] = {}
    kind: tuple[Path | None, bool] = None, False
    for char in text:  # A mark goes the way of the letter that it follows.
        direction = unicodedata.bidirectional(char)
        if direction != "NSM" and char != NON_JOINER:
            kind = file_of(char), direction in RIGHT_TO_LEFT
        kinds[char] = kind if char == NON_JOINER else (file_of(char), kind[1])
    if any(right_to_left for _, right_to_left in kinds.values()):
        text = get_display(text.replace(NON_JOINER, _STAND_IN)).replace(_STAND_IN, NON_JOINER)
    groups = groupby(text, lambda char: kinds.get(char) or (file_of(char), False))
    return [
        Run("".join(chars)[:: -1 if file and right_to_left else 1], file, right_to_left)
        for (file, right_to_left), chars in groups
    ]


def run_mask(run: Run, size: int, height: int, language: str) -> Image.Image:
    """Draws a run with its baseline `size` down, moved or shrunk if marks or tails need room."""
    assert run.file is not None
    font, buffer = _font(run.file), uharfbuzz.Buffer()
    buffer.add_str(run.text)
    buffer.direction = "rtl" if run.right_to_left else "ltr"
    buffer.language = language
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)

    placed, pen, left, right, lowest, highest = [], 0, 0, 0, 0, 1
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        x, y, ink = (
            pen + position.x_offset,
            position.y_offset,
            font.get_glyph_extents(info.codepoint),
        )
        placed.append((info.codepoint, x, y))
        pen += position.x_advance
        left, right = min(left, x + ink.x_bearing), max(right, pen, x + ink.x_bearing + ink.width)
        lowest = min(lowest, y + ink.y_bearing + ink.height)
        highest = max(highest, y + ink.y_bearing)
    scale = min(size / font.face.upem, height / (highest - lowest))
    baseline = min(max(size, highest * scale), height + lowest * scale)
    width = max(1, ceil((right - left) * scale))

    raster = uharfbuzz.RasterDraw()
    raster.extents = uharfbuzz.RasterExtents(0, 0, width, height, width)
    for glyph, x, y in placed:  # Upside down, since HarfBuzz stores the bottom row first.
        raster.transform = scale, 0, 0, -scale, (x - left) * scale, baseline - y * scale
        raster.draw_glyph(font, glyph)
    image = raster.render()
    return Image.frombytes("L", (width, height), image.buffer, "raw", "L", image.extents.stride)
