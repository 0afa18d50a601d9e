"""Above a board: the title, the caption and the players."""

from functools import partial

from PIL import Image

from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, Placed, centred
from renderers.drawing.lettering import Font, drawable, drawable_name, fit, shrinking, text_width
from renderers.drawing.palette import Palette
from renderers.drawing.shapes import Mask, layered, polygon_mask, rectangle, rounded
from renderers.labels import Labels
from renderers.naming import seat_name
from renderers.parts.counters import Counter, counter_sprite
from renderers.scene import Player, Scene

MARGIN = 20

_TITLE_HEIGHT = 56
_BADGE_HEIGHT = 76
_BADGE_GAP = 12
_WIDEST_BADGE = 520
_ICON_RADIUS = 23
_CAPTION_FONTS = shrinking(Font(28, bold=False))
_NAME_FONTS = Font(28), Font(24), Font(22)
_STATUS_FONT = Font(22)
_SCORE_FONT = Font(38)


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
    canvas.write(title, Font(30), (left, y), canvas.colours.text, room=room)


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
    counter = Counter(marks, seat)
    canvas.image.paste(_badge(canvas.palette, counter, width, lit), (left, top))

    write, middle = partial(canvas.write, ground=colours.panel), top + _BADGE_HEIGHT // 2
    ink = colours.muted if player.dropped else colours.text
    left, right = left + 74, left + width - 14
    if player.score is not None:
        right -= text_width(str(player.score), _SCORE_FONT)
        write(str(player.score), _SCORE_FONT, (right, middle), ink)
        right -= 6
    room = right - left
    name = drawable_name(player.name, seat_name(marks, seat, scene.labels))
    name, font = fit(name, _NAME_FONTS, room)
    write(status, _STATUS_FONT, (left, middle + 18), colours.accent if lit else ink, room=room)
    write(name, font, (left, middle - 13 * bool(status)), ink)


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
