"""A whole picture of one scene, and a game as an animation of such pictures.

`parts/views.py` says where things go, and `parts/backdrop.py` paints the empty board once for each
language. That is copied onto a canvas of one byte a pixel, in a fixed palette. Counters are shaded
once, and text is joined from cached glyphs, so a new name costs no font rendering. Rings and lines
are blended in full colour, a small box at a time, and matched back to the palette. Edges and
shading use few levels, because each further one costs bytes on every counter. `drawing/png.py`
compresses only the bands that it has not kept; a picture that is too large is compressed again,
whole and harder.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from renderers.drawing import gif, png
from renderers.drawing.canvas import Canvas
from renderers.parts.forecasts import draw_forecast_key, forecast_key_height
from renderers.parts.legend import draw_header, header_height
from renderers.parts.position import draw_position, palette_of
from renderers.parts.views import layout_for
from renderers.scene import Scene, Theme, View

BOARD_BYTES = 60_000
REPLAY_BYTES = 1_000_000
MOVE_MILLISECONDS = 800
LINE_MILLISECONDS = 1600
END_MILLISECONDS = 5000


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    return png.encode(_picture(scene, view, theme, header_height(scene)).image, BOARD_BYTES)


def _picture(scene: Scene, view: View, theme: Theme, top: int) -> Canvas:
    layout = layout_for(scene.board, view)
    bottom = top + layout.height
    size = layout.width, bottom + forecast_key_height(scene, layout.width)
    canvas = Canvas(size, palette_of(scene, theme), scene.labels.language)
    draw_header(canvas, scene)
    draw_position(canvas, scene, layout, top)
    if scene.forecasts:
        draw_forecast_key(canvas, scene, bottom)
    return canvas


def replay_gif(scenes: Sequence[Scene], view: View, theme: Theme) -> bytes:
    """A GIF that loops for ever. It lingers on scenes with a line, and longest on the last.

    If the lines along the way make it too large, only the last scene keeps its own.
    """
    if not scenes:
        raise ValueError("A replay needs at least one scene")
    # A legend that flips at every move would draw the eye from the board, and cost a third more.
    calm = [replace(scene, turn=None, last_moves=scene.last_moves[-1:]) for scene in scenes]
    animation = gif.encode(_frames(calm, view, theme))
    if len(animation) >= REPLAY_BYTES:
        without_lines = [replace(scene, strokes=()) for scene in calm[:-1]]
        animation = gif.encode(_frames([*without_lines, calm[-1]], view, theme))
    return animation


def _frames(scenes: Sequence[Scene], view: View, theme: Theme) -> Iterator[gif.Frame]:
    top = max(map(header_height, scenes))
    for number, scene in enumerate(scenes, start=1):
        pause = LINE_MILLISECONDS if scene.strokes else MOVE_MILLISECONDS
        picture = _picture(scene, view, theme, top)
        yield picture, END_MILLISECONDS if number == len(scenes) else pause
