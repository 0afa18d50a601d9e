"""A whole picture of one scene."""

from renderers.canvas import Canvas
from renderers.legend import draw_header, draw_key, header_height, key_height
from renderers.position import draw_position, is_final, palette_of
from renderers.scene import Scene, Theme, View
from renderers.views import layout_for

BOARD_BYTES = 60_000
FINAL_BYTES = 3 * BOARD_BYTES


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    layout, top = layout_for(scene.board, view, is_final(scene)), header_height(scene)
    bottom = top + layout.height
    size = layout.width, bottom + key_height(scene, layout.width)
    canvas = Canvas(size, palette_of(scene, theme))
    draw_header(canvas, scene)
    draw_position(canvas, scene, layout, top)
    draw_key(canvas, scene, bottom)
    return canvas.png(FINAL_BYTES if is_final(scene) else BOARD_BYTES)
