"""A picture in a fixed palette, and the few ways of drawing on it."""

from typing import Literal, NamedTuple

from PIL import Image

from renderers.drawing.colours import Colour
from renderers.drawing.lettering import Font, fit, shrinking, text_mask
from renderers.drawing.palette import Palette, coverage_table
from renderers.drawing.shapes import Point, Size

Align = Literal["left", "centre", "right"]
_ALIGN_SHARES = {"left": 0, "centre": 0.5, "right": 1}


class Placed(NamedTuple):
    """An RGBA sprite, and where its top left corner goes."""

    sprite: Image.Image
    left: int
    top: int


def centred(sprite: Image.Image, point: Point) -> Placed:
    return Placed(sprite, round(point[0] - sprite.width / 2), round(point[1] - sprite.height / 2))


def aligned(mask: Image.Image, point: Point, align: Align) -> tuple[int, int]:
    """The top left corner of text whose line runs through a point."""
    return round(point[0] - mask.width * _ALIGN_SHARES[align]), round(point[1]) - mask.height // 2


class Canvas:
    def __init__(self, size: Size, palette: Palette, language: str = "und") -> None:
        self.language = language
        self.palette = palette
        self.colours = palette.colours
        self.image = Image.new("P", size, palette.page_index)
        self.image.putpalette(palette.shown)

    def blend(self, *pieces: Placed) -> None:
        """Lays sprites that are close together over whatever is there, in full colour."""
        left, top = min(piece.left for piece in pieces), min(piece.top for piece in pieces)
        right = max(piece.left + piece.sprite.width for piece in pieces)
        bottom = max(piece.top + piece.sprite.height for piece in pieces)
        region = self.image.crop((left, top, right, bottom)).convert("RGB")
        for sprite, sprite_left, sprite_top in pieces:
            region.paste(sprite, (sprite_left - left, sprite_top - top), sprite)
        self.image.paste(self.palette.match(region), (left, top))

    def write(
        self,
        text: str,
        font: Font,
        point: Point,
        colour: Colour,
        *,
        ground: Colour | None = None,
        align: Align = "left",
        room: int | None = None,
    ) -> int:
        """Writes on a flat ground, by default the page, shrunk to any `room`. Returns the width."""
        if room is not None:
            text, font = fit(text, shrinking(font), room)
        if not text:
            return 0
        table = coverage_table(self.palette, colour, ground or self.colours.page)
        pixels = text_mask(text, font, table, self.language)
        self.image.paste(pixels, aligned(pixels, point, align))
        return pixels.width
