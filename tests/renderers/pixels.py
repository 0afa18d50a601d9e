"""Reads a picture back, as an eye would."""

from io import BytesIO
from itertools import product
from math import dist

import pytest
from PIL import Image, ImageChops, ImageStat

from renderers import Theme, View, board_png
from renderers.drawing.colours import THEMES
from renderers.parts.legend import header_height
from renderers.parts.views import layout_for
from tests.renderers.scenes import GAMES, PICTURE_VIEWS

DARK = THEMES[Theme.DARK]
every_board = pytest.mark.parametrize(("game", "view"), list(product(GAMES, PICTURE_VIEWS)))


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def spots_of(scene, view, chart=0):
    top = header_height(scene)
    spots = layout_for(scene.board, view).charts[chart].spots
    return [spot._replace(y=spot.y + top) for spot in spots]


def face_colour(picture, spot):
    """Right of the middle: clear of the glint, of a letter, and of the last move's dot."""
    return picture.getpixel((round(spot.x + spot.half_width * 0.64), spot.y - 2))


def nearest(colour, choices):
    return min(choices, key=lambda name: dist(colour, choices[name]))


def count_of(picture, colour):
    return sum(count for count, found in picture.getcolors(2**16) if found == colour)


def changed_box(before, after):
    return ImageChops.difference(before, after).getbbox()


def box_of(spot, margin=0):
    wide, high = spot.half_width + margin, spot.half_height + margin
    return spot.x - wide, spot.y - high, spot.x + wide, spot.y + high


def phone_contrast(first, second, spot):
    """The mean difference in grey at one spot, with both pictures shrunk to 350 px."""
    scale = 350 / first.width
    size = 350, round(first.height * scale)
    small = [
        picture.convert("L").resize(size, Image.Resampling.LANCZOS) for picture in (first, second)
    ]
    box = tuple(round(edge * scale) for edge in box_of(spot))
    return ImageStat.Stat(ImageChops.difference(*small).crop(box)).mean[0]


every_theme = pytest.mark.parametrize("theme", Theme)


def picture_of(scene, view=View.GRID, theme=Theme.DARK):
    return opened(board_png(scene, view, theme))
