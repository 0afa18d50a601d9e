"""A whole picture of one scene."""

from renderers.canvas import QUICK_LEVEL, Canvas
from renderers.layout import Layout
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
        return canvas.png(QUICK_LEVEL, FINAL_BYTES)
    return canvas.png(_compression_level(scene, layout), BOARD_BYTES)


def _compression_level(scene: Scene, layout: Layout) -> int:
    """The quickest that should keep to the limit. Each step costs a quarter and saves a twelfth.

    The estimate is fitted to measurements; where it is too low, the canvas compresses again.
    """
    empty = scene.owners.count(None) / len(scene.owners)
    kilobytes = layout.full_kilobytes * (1 - 0.45 * empty**3)
    if 2 in scene.owners:
        kilobytes *= 1.13 - 0.13 * empty
    if scene.board.dimensions == 3:
        kilobytes += 6 * len(scene.strokes) + len(scene.numbers) / 3
    elif scene.strokes:  # The other counters turn pale, which saves bytes.
        kilobytes += 2.5 * len(scene.strokes) - 6
    return QUICK_LEVEL + (kilobytes > 58) + (kilobytes > 63.5)
