"""The end of 3T: under each player, their own counters and lines, and a tally of those lines."""

from dataclasses import replace
from math import ceil

from renderers.drawing import png
from renderers.drawing.canvas import Canvas
from renderers.drawing.lettering import Font
from renderers.parts.legend import MARGIN, draw_header, header_height
from renderers.parts.lines import coloured, draw_stretch
from renderers.parts.position import draw_position, palette_of
from renderers.parts.views import small_layout_for
from renderers.scene import LineStyle, Scene, Stroke, Theme

SCORE_BYTES = 120_000

_FONT = Font(28)
_WORDS_HEIGHT, _TALLY_HEIGHT, _TALLY_PITCH = 40, 48, 22
_STYLES = LineStyle.CLAIMED, LineStyle.MISSED


def score_png(scene: Scene, theme: Theme) -> bytes:
    """Draws each side's lines in its colour: the claimed solid, and the missed dotted."""
    seats, layout = range(len(scene.players)), small_layout_for(scene.board, len(scene.players))
    sides = [_of_one_side(scene, seat) for seat in seats]
    across = (layout.width - MARGIN) // _TALLY_PITCH
    styles = [style for style in _STYLES if any(line.style is style for line in scene.strokes)]
    rows = ceil(max(len(side.strokes) for side in sides) / across)
    height = layout.height + len(styles) * _WORDS_HEIGHT + rows * _TALLY_HEIGHT + MARGIN
    top, palette = header_height(scene), palette_of(scene, theme)
    size = len(sides) * layout.width + MARGIN, top + height
    canvas = Canvas(size, palette, scene.labels.language)
    draw_header(canvas, scene)
    for seat, side in enumerate(sides):
        column = Canvas((layout.width, height), palette, scene.labels.language)
        readable = scene.board.dimensions == 3  # In 4D a side has dozens: the tally must do.
        draw_position(column, side if readable else replace(side, strokes=()), layout, 0)
        _write_counts(column, side, styles, layout.height)
        _draw_tally(column, side.strokes, layout.height + len(styles) * _WORDS_HEIGHT, across)
        canvas.image.paste(column.image, (MARGIN // 2 + seat * layout.width, top))
    return png.encode(canvas.image, SCORE_BYTES)


def _of_one_side(scene: Scene, seat: int) -> Scene:
    own = [stroke for stroke in scene.strokes if stroke.seat == seat]
    return replace(
        scene,
        owners=tuple(owner if owner == seat else None for owner in scene.owners),
        strokes=tuple(sorted(own, key=lambda stroke: _STYLES.index(stroke.style))),
        last_moves=(),
    )


def _write_counts(column: Canvas, side: Scene, styles: list[LineStyle], top: int) -> None:
    for row, style in enumerate(styles):
        count = sum(stroke.style is style for stroke in side.strokes)
        text = side.labels.line_count[style].format(count=count)
        ink = column.colours.text if style is LineStyle.CLAIMED else column.colours.muted
        point = MARGIN, top + (row + 0.5) * _WORDS_HEIGHT
        column.write(text, _FONT, point, ink, room=column.image.width - 2 * MARGIN)


def _draw_tally(column: Canvas, strokes: tuple[Stroke, ...], top: int, across: int) -> None:
    for index, stroke in enumerate(strokes):
        row, place = divmod(index, across)
        x, y = MARGIN + 8 + place * _TALLY_PITCH, top + row * _TALLY_HEIGHT + 12
        (line,) = coloured([stroke], column.colours)
        pen = 13 if stroke.style is LineStyle.CLAIMED else 6
        draw_stretch(column, (x, y), (x, y + _TALLY_HEIGHT - 18), line, pen)
