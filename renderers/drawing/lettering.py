"""Text as coverage masks, put together from cached glyphs, or from shaped runs of other scripts."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from renderers.drawing.cache import cached
from renderers.drawing.scripts import FONT_FOLDER, font_files
from renderers.drawing.shapes import stepped
from renderers.naming import NON_JOINER, RIGHT_TO_LEFT, plain

MAX_CHARACTERS = 120

_EDGE_STEPS = 4
_FONT_LOCK = Lock()  # A FreeType face serves one thread at a time.
_UNASSIGNED = "\U0010ffff"
_FIRST_FANCY = "\ufb00"  # Ligatures, full-width forms and mathematical alphabets follow.
_KANA = re.compile("[ぁ-ヿ]")
# A line may break at a space, or after a Chinese or Japanese character that no stop follows.
_BREAKABLE = re.compile(r"\s*\S+?(?:(?<=[、-鿿])(?![、。ー，！？）」])|(?=\s|$))")


class Font(NamedTuple):
    size: int
    bold: bool = True

    @property
    def height(self) -> int:
        """Of a line, with capitals and digits in its middle."""
        return round(self.size * 1.26)


_PROBES = Font(12), Font(12, bold=False)


@lru_cache(maxsize=12)
def _face(font: Font) -> ImageFont.FreeTypeFont:
    file = FONT_FOLDER / ("DejaVuSans-Bold.ttf" if font.bold else "DejaVuSans.ttf")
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
    return _sideways(mask)


def _sideways(mask: Image.Image) -> bytes:
    return stepped(mask, _EDGE_STEPS).transpose(Image.Transpose.TRANSPOSE).tobytes()


@lru_cache(maxsize=4096)
def _noto_file(char: str) -> Path | None:
    if not (files := font_files(char)):
        return None
    from renderers.drawing.shaping import has_ink

    return next((file for file in files if has_ink(file, char)), None)


@cached
def _shaped(text: str, font: Font, language: str) -> bytes:
    from renderers.drawing.shaping import run_mask, runs_of

    language = "ja" if _KANA.search(text) else language
    return b"".join(
        _sideways(run_mask(run, font.size, font.height, language))
        if run.file
        else b"".join([_glyph(font, char) for char in run.text if char != NON_JOINER])
        for run in runs_of(text, _noto_file)
    )


def _columns(text: str, font: Font, language: str) -> bytes:
    if not text.isascii() and any(map(_noto_file, text)):
        return _shaped(text, font, language)
    return b"".join([_glyph(font, char) for char in text])


def text_width(text: str, font: Font) -> int:
    return len(_columns(text, font, "und")) // font.height


def text_mask(
    text: str, font: Font, table: bytes | None = None, language: str = "und"
) -> Image.Image:
    """Coverage, or with a palette's `coverage_table`, the finished pixels.

    The language chooses between the Chinese and the Japanese form of a character.
    """
    columns = _columns(text, font, language).translate(table)
    size = font.height, len(columns) // font.height
    sideways = Image.frombytes("L" if table is None else "P", size, columns)
    return sideways.transpose(Image.Transpose.TRANSPOSE)


@lru_cache(maxsize=4096)
def _can_draw(char: str) -> bool:
    """DejaVu's glyphs are set left to right and unjoined, so its marks and Arabic are no use."""
    if char == " " or _noto_file(char):
        return True
    if unicodedata.category(char)[0] == "M" or unicodedata.bidirectional(char) in RIGHT_TO_LEFT:
        return False
    glyphs = [(_glyph(font, char), _glyph(font, _UNASSIGNED)) for font in _PROBES]
    return all(any(glyph) and glyph != missing for glyph, missing in glyphs)


def _simplified(text: str) -> str:
    """Fancy letters become plain ones. Thai vowels and signs such as ½ must stay as they are."""
    chars = (
        char if char < _FIRST_FANCY and _can_draw(char) else unicodedata.normalize("NFKC", char)
        for char in plain(text, MAX_CHARACTERS)
    )
    return unicodedata.normalize("NFC", "".join(chars))


def drawable(text: str) -> str:
    """The text without what the fonts lack, such as most emoji."""
    if text.isascii():
        return plain(text, MAX_CHARACTERS)
    kept = " "
    for char in _simplified(text):
        if char == NON_JOINER or unicodedata.category(char)[0] == "M":
            # Only on a letter of its own font: elsewhere it is an ornament.
            if (file := _noto_file(kept[-1])) and (char == NON_JOINER or _noto_file(char) == file):
                kept += char
        elif _can_draw(char):
            kept += char
    return plain(kept, MAX_CHARACTERS)


def drawable_name(name: str, fallback: str) -> str:
    """A name without what the fonts lack, or `fallback` if it would lose a letter."""
    letters = filter(str.isalnum, _simplified(name))
    return (drawable(name) if all(map(_can_draw, letters)) else "") or fallback


def fit(text: str, fonts: Sequence[Font], width: int) -> tuple[str, Font]:
    """The text in the first font in which it fits, or else cut short in the last."""
    for font in fonts:
        if text_width(text, font) <= width:
            return text, font

    def cut(length: int) -> str:
        return text[:length].rstrip() + "…" * (length > 0)

    fitting = bisect_right(range(1, len(text)), width, key=lambda n: text_width(cut(n), font))
    return cut(fitting), font


def shrinking(font: Font) -> list[Font]:
    """For `fit`: this font, then smaller ones down to two thirds of its size."""
    return [font._replace(size=size) for size in range(font.size, font.size * 2 // 3 - 1, -2)]


def wrap(text: str, font: Font, width: int, most_lines: int) -> list[str]:
    """Breaks text into lines. A long word, or the last line, may still need `fit`."""
    lines: list[str] = []
    for word in _BREAKABLE.findall(text):
        if lines and (len(lines) == most_lines or text_width(lines[-1] + word, font) <= width):
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    return lines
