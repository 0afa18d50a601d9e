"""A game as an animated GIF, written a frame at a time so that only two are ever in memory."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import GifImagePlugin, Image, ImageChops

from renderers.canvas import Canvas
from renderers.legend import draw_header, header_height
from renderers.palette import UNUSED_INDEX
from renderers.position import draw_position, palette_of
from renderers.scene import Scene, Theme, View
from renderers.views import layout_for

REPLAY_BYTES = 1_000_000
MOVE_MILLISECONDS = 800
LINE_MILLISECONDS = 1600
END_MILLISECONDS = 5000

_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"
_UNCHANGED = [255] + [0] * 255


def replay_gif(scenes: Sequence[Scene], view: View, theme: Theme) -> bytes:
    """Loops for ever. It lingers on scenes with a line, and longest on the last.

    If the lines along the way make it too large, only the last scene keeps its own.
    """
    if not scenes:
        raise ValueError("A replay needs at least one scene")
    # A legend that flips at every move would draw the eye from the board, and cost a third more.
    calm = [replace(scene, turn=None, last_moves=scene.last_moves[-1:]) for scene in scenes]
    animation = _animate(calm, view, theme)
    if len(animation) >= REPLAY_BYTES:
        without_lines = [replace(scene, strokes=()) for scene in calm[:-1]]
        animation = _animate([*without_lines, calm[-1]], view, theme)
    return animation


def _animate(scenes: Sequence[Scene], view: View, theme: Theme) -> bytes:
    layout, top = layout_for(scenes[0].board, view), max(map(header_height, scenes))
    first_palette = palette_of(scenes[0], theme)
    parts: list[bytes] = []
    previous: Canvas | None = None
    for number, scene in enumerate(scenes, start=1):
        canvas = Canvas((layout.width, top + layout.height), palette_of(scene, theme))
        draw_header(canvas, scene)
        draw_position(canvas, scene, layout, top, spotlight=False)
        frame, corner = canvas.image.copy(), (0, 0)
        if previous is not None and previous.palette is canvas.palette:
            frame, corner = _changes(previous.image, canvas.image)
        frame.putpalette(canvas.palette.shown.ljust(3 * 256, b"\0"))
        if previous is None:
            parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        pause = LINE_MILLISECONDS if scene.strokes else MOVE_MILLISECONDS
        parts += GifImagePlugin.getdata(
            frame,
            corner,
            duration=END_MILLISECONDS if number == len(scenes) else pause,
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
