"""Text as coverage masks, put together from cached glyphs without calling the font."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from renderers.naming import plain
from renderers.shapes import stepped

MAX_CHARACTERS = 120

_FONT_FOLDER = Path(__file__).with_name("fonts")
_EDGE_STEPS = 4
_FONT_LOCK = Lock()  # A FreeType face serves one thread at a time.
_UNASSIGNED = "\U0010ffff"
_RIGHT_TO_LEFT = ("R", "AL")


class Font(NamedTuple):
    size: int
    bold: bool = True

    @property
    def height(self) -> int:
        """Of a line, with capitals and digits in its middle."""
        return round(self.size * 1.26)


_PROBES = Font(12), Font(12, bold=False)


@lru_cache(maxsize=8)
def _face(font: Font) -> ImageFont.FreeTypeFont:
    file = _FONT_FOLDER / ("DejaVuSans-Bold.ttf" if font.bold else "DejaVuSans.ttf")
    return ImageFont.truetype(file, font.size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1200)
def _glyph(font: Font, char: str) -> bytes:
    """Column by column, so that joining the bytes of glyphs sets them side by side."""
    with _FONT_LOCK:
        face = _face(font)
        left, _, right, _ = face.getbbox(char, anchor="ls")
        overhang = max(0, -int(left))
        width = overhang + max(1, round(face.getlength(char)), int(right))
        mask = Image.new("L", (width, font.height))
        ImageDraw.Draw(mask).text((overhang, font.size), char, 255, face, anchor="ls")
    return stepped(mask, _EDGE_STEPS).transpose(Image.Transpose.TRANSPOSE).tobytes()


def text_width(text: str, font: Font) -> int:
    return sum([len(_glyph(font, char)) for char in text]) // font.height


def text_mask(text: str, font: Font, table: bytes | None = None) -> Image.Image:
    """Coverage, or with a palette's `coverage_table`, the finished pixels."""
    columns = b"".join([_glyph(font, char) for char in text]).translate(table)
    size = font.height, len(columns) // font.height
    sideways = Image.frombytes("L" if table is None else "P", size, columns)
    return sideways.transpose(Image.Transpose.TRANSPOSE)


@lru_cache(maxsize=4096)
def _can_draw(char: str) -> bool:
    """Glyphs are set left to right and unjoined, which would garble Arabic and Hebrew."""
    if char == " ":
        return True
    if unicodedata.category(char)[0] == "M" or unicodedata.bidirectional(char) in _RIGHT_TO_LEFT:
        return False
    glyphs = [(_glyph(font, char), _glyph(font, _UNASSIGNED)) for font in _PROBES]
    return all(any(glyph) and glyph != missing for glyph, missing in glyphs)


def drawable(text: str) -> str:
    """The text without what the font lacks, such as most emoji."""
    text = plain(text, MAX_CHARACTERS)
    if text.isascii():
        return text
    kept = "".join(filter(_can_draw, unicodedata.normalize("NFKC", text)))
    return plain(kept, MAX_CHARACTERS)


def drawable_name(name: str, fallback: str) -> str:
    """A name may lose its ornaments, but one that would lose a letter gives way to `fallback`."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", plain(name, MAX_CHARACTERS)))
    return (drawable(name) if all(map(_can_draw, letters)) else "") or fallback


def fit(text: str, fonts: Sequence[Font], width: int) -> tuple[str, Font]:
    """The text in the first font in which it fits, or else cut short in the last."""
    for font in fonts:
        if text_width(text, font) <= width:
            return text, font
    room = width - text_width("…", font)
    for length, char in enumerate(text):
        room -= text_width(char, font)
        if room < 0:
            return text[:length].rstrip() + "…" * (length > 0), font
    return text, font


def wrap(text: str, font: Font, width: int, most_lines: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most_lines or text_width(f"{lines[-1]} {word}", font) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fit(line, [font], width)[0] for line in lines]
