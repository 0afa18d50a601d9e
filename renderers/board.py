"""A whole picture of one scene."""

from renderers.drawing import png
from renderers.drawing.canvas import Canvas
from renderers.parts.forecasts import draw_forecast_key, forecast_key_height
from renderers.parts.legend import draw_header, draw_key, header_height, key_height
from renderers.parts.position import draw_position, is_final, palette_of
from renderers.parts.views import layout_for
from renderers.scene import Scene, Theme, View

BOARD_BYTES = 60_000
FINAL_BYTES = 3 * BOARD_BYTES


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    final = is_final(scene)
    layout, top = layout_for(scene.board, view), header_height(scene)
    bottom = top + layout.height
    below = (key_height if final else forecast_key_height)(scene, layout.width)
    canvas = Canvas((layout.width, bottom + below), palette_of(scene, theme), scene.labels.language)
    draw_header(canvas, scene)
    draw_position(canvas, scene, layout, top)
    if final:
        draw_key(canvas, scene, bottom, layout.charts[0].flat)
    elif scene.forecasts:
        draw_forecast_key(canvas, scene, bottom)
    return png.encode(canvas.image, FINAL_BYTES if final else BOARD_BYTES)
