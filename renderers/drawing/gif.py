"""Animated GIFs, written a frame at a time so that only two are ever in memory."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

from renderers.drawing.canvas import Canvas
from renderers.drawing.palette import UNUSED_INDEX, Palette

Frame = tuple[Canvas, int]
"""A picture, and for how many milliseconds it is shown."""

_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
_UNCHANGED = [255] + [0] * 255


def encode(frames: Iterable[Frame]) -> bytes:
    """The frames as a GIF that loops for ever."""
    parts: list[bytes] = []
    previous: Canvas | None = None
    first_palette: Palette | None = None
    for canvas, milliseconds in frames:
        frame, corner = canvas.image.copy(), (0, 0)
        if previous is not None and previous.palette is canvas.palette:
            frame, corner = _changes(previous.image, canvas.image)
        frame.putpalette(canvas.palette.shown.ljust(3 * 256, b"\0"))
        if previous is None:
            first_palette = canvas.palette
            parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        parts += GifImagePlugin.getdata(
            frame,
            corner,
            duration=milliseconds,
            disposal=_KEEP_PREVIOUS_FRAME,
            include_color_table=canvas.palette is not first_palette,
            **({} if previous is None else {"transparency": UNUSED_INDEX}),
        )
        previous = canvas
    return b"".join([*parts, _TRAILER])


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The box that changed, transparent where it did not, and its top left corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    frame = after.crop(box)
    frame.paste(UNUSED_INDEX, mask=difference.crop(box).point(_UNCHANGED, "1"))
    return frame, box[:2]
