"""A scene's counters, lines and markers, laid on the empty board."""

from collections import defaultdict
from collections.abc import Sequence

from PIL import Image

from renderers import markers
from renderers.backdrop import backdrop_for
from renderers.cache import cached
from renderers.canvas import Canvas, Placed, centred
from renderers.colours import THEMES, Colours, is_pale
from renderers.counters import Counter, Look, counter_sprite, gradient_sprite
from renderers.layout import Chart, Layout, Spot
from renderers.lines import Line, coloured, draw_lines, gradient
from renderers.palette import Palette, Range, palette_for
from renderers.scene import LineStyle, Marks, Scene, Theme

_RING_SHARES = {LineStyle.THREAT: 0.12, LineStyle.WIN: 0.2}


def is_final(scene: Scene) -> bool:
    """Whether this is the last picture of 3T, in which colour belongs to the lines."""
    return any(stroke.style in (LineStyle.CLAIMED, LineStyle.MISSED) for stroke in scene.strokes)


def palette_of(scene: Scene, theme: Theme) -> Palette:
    if is_final(scene):
        return palette_for(THEMES[theme], Range.WHEEL)
    lettered = scene.board.marks is not Marks.COUNTERS
    return palette_for(THEMES[theme], Range.LETTERED if lettered else Range.COUNTERS)


def draw_position(canvas: Canvas, scene: Scene, layout: Layout, top: int) -> None:
    backdrop = backdrop_for(layout, canvas.colours)
    canvas.image.paste(backdrop.image, (0, top))
    lines, counters = coloured(scene.strokes, canvas.colours), _counters(scene)
    for chart, patches in zip(layout.charts, backdrop.patches, strict=True):
        spots = [Spot(x, y + top, wide, high) for x, y, wide, high in chart.spots]
        pieces: dict[int, Counter | None] = {**dict.fromkeys(scene.landings), **counters}
        # From the top down, so that a counter covers the shadow of the one behind it.
        for cell in sorted(pieces, key=lambda cell: spots[cell].y):
            x, y, half_width, half_height = spots[cell]
            piece = pieces[cell]
            tile = _tile(patches[cell], piece, canvas.palette, half_width, half_height)
            mask = (
                _outline(piece, canvas.colours, half_width, half_height) if chart.crowded else None
            )
            canvas.image.paste(tile, (x - tile.width // 2, y - tile.height // 2), mask)
        _colour_claimed_counters(canvas, lines, counters, spots)
        _mark(canvas, scene, chart, spots, lines)


def _counters(scene: Scene) -> dict[int, Counter]:
    board = scene.board
    by_seat = [Counter(board.marks, seat, edged=board.pegs) for seat in range(3)]
    counters = {cell: by_seat[seat] for cell, seat in enumerate(scene.owners) if seat is not None}
    if board.centre is not None:
        counters[board.centre] = Counter(board.marks, None)
    if is_final(scene):
        return {cell: counter._replace(look=Look.GREY) for cell, counter in counters.items()}
    if board.dimensions == 4 and scene.strokes:  # Here a line crosses many cells on its way.
        on_line = {cell for stroke in scene.strokes for cell in stroke.cells}
        for cell in counters.keys() - on_line:
            counters[cell] = Counter(board.marks, counters[cell].seat, Look.PALE)
    return counters


def _sprite(
    counter: Counter | None, colours: Colours, half_width: int, half_height: int
) -> Image.Image:
    """None stands for the mark where the next counter would land."""
    if counter is None:
        return markers.landing(colours, half_width, half_height)
    return counter_sprite(counter, colours, half_width, half_height)


@cached
def _outline(
    counter: Counter | None, colours: Colours, half_width: int, half_height: int
) -> Image.Image:
    alpha = _sprite(counter, colours, half_width, half_height).getchannel("A")
    return alpha.point(lambda cover: 255 * (cover > 6), "1")


@cached
def _tile(
    patch: bytes, counter: Counter | None, palette: Palette, half_width: int, half_height: int
) -> Image.Image:
    """A sprite already blended with its patch of the board, so that placing it is a plain copy."""
    sprite = _sprite(counter, palette.colours, half_width, half_height)
    canvas = Canvas(sprite.size, palette)
    canvas.image.frombytes(patch)
    canvas.blend(Placed(sprite, 0, 0))
    return canvas.image


def _colour_claimed_counters(
    canvas: Canvas, lines: Sequence[Line], counters: dict[int, Counter], spots: Sequence[Spot]
) -> None:
    turns = defaultdict(list)
    for line in lines:
        if line.turn is not None:
            for cell in line.stroke.cells:
                turns[cell].append(line.turn)
    for cell in sorted(turns.keys() & counters.keys()):
        x, y, half_width, half_height = spots[cell]
        stops = gradient(turns[cell])
        sprite = gradient_sprite(counters[cell], canvas.colours, half_width, half_height, stops)
        canvas.blend(centred(sprite, (x, y)))


def _mark(
    canvas: Canvas, scene: Scene, chart: Chart, spots: Sequence[Spot], lines: Sequence[Line]
) -> None:
    colours, numbers = canvas.colours, dict(scene.numbers)
    last_moves = () if is_final(scene) else scene.last_moves
    bare = scene.board.marks is Marks.COUNTERS

    rings = dict.fromkeys(last_moves, (colours.accent, 0.17))
    for stroke, colour, _ in lines:
        if stroke.style in _RING_SHARES:
            rings |= dict.fromkeys(stroke.cells, (colour, _RING_SHARES[stroke.style]))
        elif stroke.style is LineStyle.MISSED:
            rings |= dict.fromkeys(stroke.cells, (colour, 0.08))
    for cell, (colour, share) in rings.items():
        x, y, half_width, half_height = spots[cell]
        pen = max(2, round(min(half_width, 38) * share))
        canvas.blend(
            centred(markers.ring(colour, colours.outline, half_width, half_height, pen), (x, y))
        )

    draw_lines(
        canvas,
        lines,
        spots,
        chart.line_width,
        over_counters=bare and not numbers and spots[0].half_height > 16,
    )

    for cell in last_moves:
        x, y, half_width, half_height = spots[cell]
        if not bare or cell in numbers:  # The middle is taken, so the dot sits on the rim.
            x, y = x + round(half_width * 0.76), y - round(half_height * 0.76)
        canvas.blend(
            centred(markers.dot(colours.accent, colours.outline, half_height // 2), (x, y))
        )
    for cell, number in numbers.items():
        x, y, _, half_height = spots[cell]
        seat = scene.owners[cell]
        pale = is_pale(colours.cell if seat is None else Counter(scene.board.marks, seat).colour)
        canvas.blend(centred(markers.numeral(number, half_height, pale), (x, y)))
    for cell in scene.highlights:
        x, y, half_width, half_height = spots[cell]
        canvas.blend(centred(markers.brackets(colours, half_width, half_height), (x, y)))
