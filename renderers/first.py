"""Plain pictures."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from renderers.scene import Card, Scene, Sheet, Theme, View


def _draw(owners: Sequence[int | None], kind: str) -> bytes:
    image, out = Image.new("L", (800, 800), 128), BytesIO()
    for cell, owner in enumerate(owners):
        if owner is not None:
            centre = (cell % 9 * 88 + 44, cell // 9 * 88 + 44)
            ImageDraw.Draw(image).circle(centre, 40, (0, 255, 190)[owner])
    image.save(out, kind, compress_level=1)
    return out.getvalue()


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    return _draw(scene.owners, "PNG")


def replay_gif(scenes: Sequence[Scene], view: View, theme: Theme) -> bytes:
    return _draw(scenes[-1].owners, "GIF")


def sheet_png(sheet: Sheet, theme: Theme) -> bytes:
    return _draw((), "PNG")


def card_png(card: Card, theme: Theme) -> bytes:
    return _draw((), "PNG")
