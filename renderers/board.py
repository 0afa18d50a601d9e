"""A whole picture of one scene."""

from renderers.drawing import png
from renderers.drawing.canvas import Canvas
from renderers.parts.forecasts import draw_forecast_key, forecast_key_height
from renderers.parts.legend import draw_header, header_height
from renderers.parts.position import draw_position, palette_of
from renderers.parts.views import layout_for
from renderers.scene import Scene, Theme, View

BOARD_BYTES = 60_000


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    layout, top = layout_for(scene.board, view), header_height(scene)
    bottom = top + layout.height
    size = layout.width, bottom + forecast_key_height(scene, layout.width)
    canvas = Canvas(size, palette_of(scene, theme), scene.labels.language)
    draw_header(canvas, scene)
    draw_position(canvas, scene, layout, top)
    if scene.forecasts:
        draw_forecast_key(canvas, scene, bottom)
    return png.encode(canvas.image, BOARD_BYTES)
