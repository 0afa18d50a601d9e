"""Several small boards in one picture, two abreast so that they read on a phone."""

from io import BytesIO

from PIL import Image

from renderers.canvas import Canvas
from renderers.colours import THEMES
from renderers.legend import MARGIN
from renderers.lettering import Font, drawable, fit, wrap
from renderers.palette import Range, palette_for
from renderers.position import draw_position, palette_of
from renderers.scene import Scene, Sheet, Theme
from renderers.views import SMALL_WIDTH, small_layout_for

WIDTH = 2 * SMALL_WIDTH + MARGIN
_TITLE_HEIGHT = 88
_CAPTION_FONT = Font(30)
_CAPTION_LINES = 3
_NOTE_FONT = Font(30, bold=False)
_GAP = 20


def sheet_png(sheet: Sheet, theme: Theme) -> bytes:
    captions = [
        wrap(drawable(scene.caption), _CAPTION_FONT, SMALL_WIDTH - 2 * MARGIN, _CAPTION_LINES)
        for scene in sheet.scenes
    ]
    # Two boards in a row start at the same height, however long their captions are.
    lines_by_row = [
        max(map(len, captions[first : first + 2])) for first in range(0, len(captions), 2)
    ]
    notes = sheet.notes or ("",) * len(captions)
    tiles = [
        _tile(scene, captions[index], lines_by_row[index // 2], notes[index], theme)
        for index, scene in enumerate(sheet.scenes)
    ]
    heights = [
        max(tile.height for tile in tiles[first : first + 2]) + _GAP
        for first in range(0, len(tiles), 2)
    ]
    # Boards may differ in palette, so the sheet is put together in full colour.
    colours = THEMES[theme]
    heading = Canvas((WIDTH, _TITLE_HEIGHT), palette_for(colours, Range.EMPTY_BOARD))
    title, font = fit(drawable(sheet.title), [Font(40), Font(32)], WIDTH - 2 * MARGIN)
    heading.write(title, font, (WIDTH / 2, _TITLE_HEIGHT / 2), colours.text, align="centre")
    picture = Image.new("RGB", (WIDTH, _TITLE_HEIGHT + sum(heights)), colours.page)
    picture.paste(heading.image)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, 2)
        alone = column == 0 and index == len(tiles) - 1
        left = (WIDTH - SMALL_WIDTH) // 2 if alone else MARGIN // 2 + column * SMALL_WIDTH
        picture.paste(tile, (left, _TITLE_HEIGHT + sum(heights[:row])))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _tile(
    scene: Scene, caption: list[str], caption_lines: int, note: str, theme: Theme
) -> Image.Image:
    layout, line_height = small_layout_for(scene.board), _CAPTION_FONT.height
    top = (caption_lines + bool(note)) * line_height + 12
    canvas = Canvas((layout.width, top + layout.height), palette_of(scene, theme))
    for index, line in enumerate(caption):
        y = (caption_lines - len(caption) + index + 0.5) * line_height
        canvas.write(
            line, _CAPTION_FONT, (layout.width / 2, y), canvas.colours.text, align="centre"
        )
    note, font = fit(drawable(note), [_NOTE_FONT], SMALL_WIDTH - MARGIN)
    point = layout.width / 2, (caption_lines + 0.5) * line_height
    canvas.write(note, font, point, canvas.colours.muted, align="centre")
    draw_position(canvas, scene, layout, top)
    return canvas.image
