"""A whole picture of one scene."""

from renderers import png
from renderers.canvas import Canvas
from renderers.legend import draw_header, draw_key, header_height, key_height
from renderers.position import draw_position, is_final, palette_of
from renderers.scene import Scene, Theme, View
from renderers.views import layout_for

BOARD_BYTES = 60_000
FINAL_BYTES = 3 * BOARD_BYTES


def board_png(scene: Scene, view: View, theme: Theme) -> bytes:
    final = is_final(scene)
    if final and view is not View.ROW and scene.board.dimensions == 3:
        view = View.TOWER  # In the grid lines bend, and a dozen of them make a tangle.
    layout, top = layout_for(scene.board, view), header_height(scene)
    bottom = top + layout.height
    size = layout.width, bottom + (key_height(scene, layout.width) if final else 0)
    canvas = Canvas(size, palette_of(scene, theme))
    draw_header(canvas, scene)
    draw_position(canvas, scene, layout, top)
    if final:
        draw_key(canvas, scene, bottom)
    return png.encode(canvas.image, FINAL_BYTES if final else BOARD_BYTES)
