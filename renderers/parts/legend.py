"""Above a board: the title, the caption and the players. Below the last board of 3T: the key."""

from math import ceil

from PIL import Image

from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, Placed, centred
from renderers.drawing.colours import Colour
from renderers.drawing.lettering import Font, drawable, drawable_name, fit, shrinking, text_width
from renderers.drawing.palette import Palette
from renderers.drawing.shapes import Mask, layered, polygon_mask, rectangle, rounded
from renderers.labels import Labels
from renderers.naming import cell_name, seat_name, seat_symbol
from renderers.parts.counters import Counter, Look, counter_sprite, gradient_sprite
from renderers.parts.lines import coloured, draw_stretch, gradient
from renderers.parts.position import is_final
from renderers.parts.tags import line_numbers, line_tag
from renderers.scene import LineStyle, Player, Scene

MARGIN = 20

_TITLE_HEIGHT = 56
_BADGE_HEIGHT = 76
_BADGE_GAP = 12
_WIDEST_BADGE = 520
_ICON_RADIUS = 23
_TITLE_FONTS = shrinking(Font(30))
_CAPTION_FONTS = shrinking(Font(28, bold=False))
_NAME_FONTS = Font(28), Font(24), Font(22)
_STATUS_FONT = Font(22)
_SCORE_FONT = Font(38)

_KEY_FONT = Font(24)
_KEY_ROW_HEIGHT = 38
_MOST_KEY_ENTRIES = 20


def header_height(scene: Scene) -> int:
    if not scene.headed:
        return 0
    titled = bool(scene.title or scene.caption)
    return 12 + _TITLE_HEIGHT * titled + (_BADGE_HEIGHT + 6) * bool(scene.players)


def draw_header(canvas: Canvas, scene: Scene) -> None:
    if not scene.headed:
        return
    top = 12
    if scene.title or scene.caption:
        _draw_title(canvas, drawable(scene.title), drawable(scene.caption), top + 24)
        top += _TITLE_HEIGHT
    if scene.players:
        pitch = (canvas.image.width - 2 * MARGIN + _BADGE_GAP) // len(scene.players)
        pitch = min(pitch, _WIDEST_BADGE + _BADGE_GAP)
        for seat in range(len(scene.players)):
            _draw_player(canvas, scene, seat, MARGIN + seat * pitch, top, pitch - _BADGE_GAP)


def _draw_title(canvas: Canvas, title: str, caption: str, y: int) -> None:
    left, right = MARGIN + 4, canvas.image.width - MARGIN - 4
    room = right - left - 24
    title_needs = min(text_width(title, Font(26)), room // 2)
    caption, font = fit(caption, _CAPTION_FONTS, room - title_needs)
    room -= canvas.write(caption, font, (right, y), canvas.colours.muted, align="right")
    canvas.write(*fit(title, _TITLE_FONTS, room), (left, y), canvas.colours.text)


def _status(player: Player, to_move: bool, labels: Labels) -> str:
    if player.winner:
        return f"★ {labels.winner}"
    if player.facts:
        return drawable(player.facts[0])
    if player.dropped:
        return labels.out
    return labels.to_move if to_move else ""


def _draw_player(canvas: Canvas, scene: Scene, seat: int, left: int, top: int, width: int) -> None:
    colours, player, marks = canvas.colours, scene.players[seat], scene.board.marks
    status = _status(player, scene.turn == seat, scene.labels)
    lit = player.winner or scene.turn == seat
    counter = Counter(marks, seat, Look.GREY if is_final(scene) else Look.FULL)
    canvas.image.paste(_badge(canvas.palette, counter, width, lit), (left, top))
    claims = [line.turn for line in coloured(scene.strokes, colours) if line.stroke.seat == seat]
    if turns := [turn for turn in claims if turn is not None]:
        sprite = gradient_sprite(counter, colours, _ICON_RADIUS, _ICON_RADIUS, gradient(turns))
        canvas.blend(centred(sprite, (left + _BADGE_HEIGHT / 2, top + _BADGE_HEIGHT / 2)))

    def write(text: str, font: Font, x: int, down: int, colour: Colour) -> None:
        canvas.write(text, font, (x, top + _BADGE_HEIGHT // 2 + down), colour, ground=colours.panel)

    ink = colours.muted if player.dropped else colours.text
    left, right = left + 74, left + width - 14
    if player.score is not None:
        right -= text_width(str(player.score), _SCORE_FONT)
        write(str(player.score), _SCORE_FONT, right, 0, ink)
        right -= 6
    name, font = fit(
        drawable_name(player.name, seat_name(marks, seat, scene.labels)), _NAME_FONTS, right - left
    )
    if status:
        write(
            *fit(status, shrinking(_STATUS_FONT), right - left),
            left,
            18,
            colours.accent if lit else ink,
        )
    write(name, font, left, -13 if status else 0, ink)


def panel(width: int, height: int, inset: int = 0) -> Image.Image:
    corners = rectangle(inset, inset, width - inset, height - inset)
    return polygon_mask(rounded(corners, 22 - inset), margin=inset)[0]


@cached
def _badge(palette: Palette, counter: Counter, width: int, lit: bool) -> Image.Image:
    """The counter lies on a piece of the board, where each is known to stand out."""
    canvas, colours = Canvas((width, _BADGE_HEIGHT), palette), palette.colours
    middle = _BADGE_HEIGHT / 2, _BADGE_HEIGHT / 2
    seat = Mask(canvas.image.size).polygon(rounded(rectangle(9, 9, 67, 67), 14)).finish()
    plate = layered(
        (colours.accent if lit else colours.panel, panel(width, _BADGE_HEIGHT)),
        (colours.panel, panel(width, _BADGE_HEIGHT, inset=3)),
        (colours.cell, seat),
    )
    canvas.blend(
        Placed(plate, 0, 0),
        centred(counter_sprite(counter, colours, _ICON_RADIUS, _ICON_RADIUS), middle),
    )
    return canvas.image


def _key_columns(scene: Scene, width: int) -> int:
    return (width - 2 * MARGIN) // (262 if scene.board.dimensions == 4 else 186)


def _key_sections(scene: Scene) -> list[tuple[LineStyle, int]]:
    """Each style that is present, with how many of its lines are listed."""
    styles = [stroke.style for stroke in scene.strokes]
    return [
        (style, min(styles.count(style), _MOST_KEY_ENTRIES))
        for style in (LineStyle.CLAIMED, LineStyle.MISSED)
        if style in styles
    ]


def key_height(scene: Scene, width: int) -> int:
    columns = _key_columns(scene, width)
    rows = sum(1 + ceil(listed / columns) for _, listed in _key_sections(scene))
    return rows * _KEY_ROW_HEIGHT + 16 if rows else 0


def draw_key(canvas: Canvas, scene: Scene, top: int, flat: bool) -> None:
    """Names each line by its owner and its two ends, and under `flat` planes by its number."""
    colours, board = canvas.colours, scene.board
    columns = _key_columns(scene, canvas.image.width)
    pitch = (canvas.image.width - 2 * MARGIN) // columns
    numbers = line_numbers(scene) if flat else {}
    y = top + _KEY_ROW_HEIGHT // 2
    for style, listed in _key_sections(scene):
        lines = [line for line in coloured(scene.strokes, colours) if line.stroke.style is style]
        headings = scene.labels.key_some if listed < len(lines) else scene.labels.key_all
        heading = headings[style].format(listed=listed, total=len(lines))
        canvas.write(
            *fit(heading, shrinking(_KEY_FONT), columns * pitch), (MARGIN + 4, y), colours.text
        )
        for index, line in enumerate(lines[:listed]):
            y += _KEY_ROW_HEIGHT * (index % columns == 0)
            x, stroke = MARGIN + 10 + index % columns * pitch, line.stroke
            if stroke in numbers:
                canvas.blend(centred(line_tag(numbers[stroke], line, 15), (x + 11, y)))
            else:
                pen = 14 if style is LineStyle.CLAIMED else 6
                draw_stretch(canvas, (x, y), (x + 22, y), line, pen)
            owner = "" if stroke.seat is None else seat_symbol(board.marks, stroke.seat)
            ends = f"{cell_name(board, stroke.cells[0])}–{cell_name(board, stroke.cells[-1])}"
            canvas.write(owner, _KEY_FONT, (x + 45, y), colours.text, align="centre")
            canvas.write(ends, Font(24, bold=False), (x + 60, y), colours.muted)
        y += _KEY_ROW_HEIGHT
