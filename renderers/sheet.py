"""Several small towers in one picture, three abreast so that six fit a phone's screen."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from renderers.drawing.canvas import Canvas
from renderers.drawing.colours import THEMES, Colour
from renderers.drawing.lettering import Font, drawable, wrap
from renderers.drawing.palette import Range, palette_for
from renderers.parts.legend import MARGIN
from renderers.parts.position import draw_position, palette_of
from renderers.parts.views import SMALL_WIDTH, small_layout_for
from renderers.scene import Scene, Sheet, Theme

ABREAST = 3
WIDTH = ABREAST * SMALL_WIDTH + MARGIN
TITLE_HEIGHT = 72
NOTE_FONT = Font(26, bold=False)
TEXT_ROOM = SMALL_WIDTH - 16
MOST_LINES = 2

_CAPTION_FONT = Font(30)
_GAP = 12


def sheet_png(sheet: Sheet, theme: Theme) -> bytes:
    notes = sheet.notes or ("",) * len(sheet.scenes)
    rows = [
        _tiles(sheet.scenes[first : first + ABREAST], notes[first : first + ABREAST], theme)
        for first in range(0, len(notes), ABREAST)
    ]
    heights = [max(tile.height for tile in row) + _GAP for row in rows]
    colours = THEMES[theme]
    language = sheet.scenes[0].labels.language if sheet.scenes else "und"
    heading = Canvas((WIDTH, TITLE_HEIGHT), palette_for(colours, Range.EMPTY_BOARD), language)
    title, middle = drawable(sheet.title), (WIDTH / 2, TITLE_HEIGHT / 2)
    heading.write(title, Font(40), middle, colours.text, align="centre", room=WIDTH - 2 * MARGIN)
    # Boards may differ in palette, so the sheet is put together in full colour.
    picture = Image.new("RGB", (WIDTH, TITLE_HEIGHT + sum(heights)), colours.page)
    picture.paste(heading.image)
    for index, row in enumerate(rows):
        left, top = (WIDTH - len(row) * SMALL_WIDTH) // 2, TITLE_HEIGHT + sum(heights[:index])
        for column, tile in enumerate(row):
            picture.paste(tile, (left + column * SMALL_WIDTH, top))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _tiles(scenes: Sequence[Scene], notes: Sequence[str], theme: Theme) -> list[Image.Image]:
    """The boards of a row start at the same height, however long their words are."""
    captions = [
        wrap(drawable(scene.caption), _CAPTION_FONT, TEXT_ROOM, MOST_LINES) for scene in scenes
    ]
    remarks = [wrap(drawable(note), NOTE_FONT, TEXT_ROOM, MOST_LINES) for note in notes]
    notes_top = max(map(len, captions)) * _CAPTION_FONT.height
    top = notes_top + max(map(len, remarks)) * NOTE_FONT.height + 10
    tiles = []
    for scene, caption, remark in zip(scenes, captions, remarks, strict=True):
        layout = small_layout_for(scene.board)
        size = layout.width, top + layout.height
        canvas = Canvas(size, palette_of(scene, theme), scene.labels.language)
        caption_top = notes_top - len(caption) * _CAPTION_FONT.height
        _write(canvas, caption, _CAPTION_FONT, caption_top, canvas.colours.text)
        _write(canvas, remark, NOTE_FONT, notes_top, canvas.colours.muted)
        draw_position(canvas, scene, layout, top)
        tiles.append(canvas.image)
    return tiles


def _write(canvas: Canvas, lines: Sequence[str], font: Font, top: int, colour: Colour) -> None:
    for index, line in enumerate(lines):
        point = SMALL_WIDTH / 2, top + (index + 0.5) * font.height
        canvas.write(line, font, point, colour, align="centre", room=TEXT_ROOM)
