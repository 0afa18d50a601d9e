"""A scene's counters, lines and markers, laid on the empty board."""

from collections.abc import Iterable, Sequence

from PIL import Image

from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, centred
from renderers.drawing.colours import THEMES, Colours, is_pale
from renderers.drawing.palette import Palette, Range, palette_for
from renderers.parts import markers
from renderers.parts.backdrop import backdrop_for
from renderers.parts.counters import Counter, counter_sprite
from renderers.parts.forecasts import draw_forecasts
from renderers.parts.layout import Chart, Layout, Spot
from renderers.parts.lines import Line, coloured, draw_lines, leaves_plane, number_cells
from renderers.scene import LineStyle, Marks, Scene, Theme

# The pen of a ring, as a share of its counter's half width.
_LAST_RING_SHARE = 0.17
_RING_SHARES = {
    LineStyle.OPEN: 0.12,
    LineStyle.THREAT: 0.12,
    LineStyle.WIN: 0.2,
}


def palette_of(scene: Scene, theme: Theme) -> Palette:
    lettered = scene.board.marks is not Marks.COUNTERS
    return palette_for(THEMES[theme], Range.LETTERED if lettered else Range.COUNTERS)


def draw_position(canvas: Canvas, scene: Scene, layout: Layout, top: int) -> None:
    canvas.image.paste(backdrop_for(layout, canvas.colours, scene.labels), (0, top))
    lines, counters = coloured(scene.strokes, canvas.colours), _counters(scene)
    foreseen = {forecast.cell for forecast in scene.forecasts} | dict(scene.votes).keys()
    landings = [cell for cell in scene.landings if cell not in foreseen]
    pieces: dict[int, Counter | None] = {**dict.fromkeys(landings), **counters}
    for chart in layout.charts:
        spots = [Spot(x, y + top, wide, high) for x, y, wide, high in chart.spots]
        # From the top down, so that a counter covers the shadow of the one behind it.
        for cell in sorted(pieces, key=lambda cell: spots[cell].y):
            _place(canvas, pieces[cell], spots[cell], cell in chart.overhanging)
        _mark(canvas, scene, chart, spots, lines, counters)
        draw_forecasts(canvas, scene, chart, spots)


def _place(canvas: Canvas, counter: Counter | None, spot: Spot, overhanging: bool) -> None:
    """Draws a counter or, for None, the mark where the next one would land."""
    x, y, half_width, half_height = spot
    if overhanging:
        edged = counter and counter._replace(edged=True)
        canvas.blend(centred(_kept_sprite(edged, canvas.colours, half_width, half_height), (x, y)))
    else:
        tile, mask = _tile(counter, canvas.palette, half_width, half_height)
        canvas.image.paste(tile, (x - tile.width // 2, y - tile.height // 2), mask)


def _counters(scene: Scene) -> dict[int, Counter]:
    board = scene.board
    by_seat = [Counter(board.marks, seat) for seat in range(3)]
    counters = {cell: by_seat[seat] for cell, seat in enumerate(scene.owners) if seat is not None}
    if board.centre is not None:
        counters[board.centre] = Counter(board.marks, None)
    for cell in counters.keys() & dict(scene.numbers).keys():
        counters[cell] = counters[cell]._replace(blank=True)
    return counters


def _sprite(
    counter: Counter | None, colours: Colours, half_width: int, half_height: int
) -> Image.Image:
    if counter is None:
        return markers.landing(colours, half_width, half_height)
    return counter_sprite(counter, colours, half_width, half_height)


_kept_sprite = cached(_sprite)


@cached
def _tile(
    counter: Counter | None, palette: Palette, half_width: int, half_height: int
) -> tuple[Image.Image, Image.Image]:
    """A sprite blended with the colour of a cell once and for all, and which pixels to copy."""
    sprite = _sprite(counter, palette.colours, half_width, half_height)
    on_cell = Image.new("RGB", sprite.size, palette.colours.cell)
    on_cell.paste(sprite, mask=sprite)
    covered = sprite.getchannel("A").point(lambda cover: 255 * (cover > 0), "1")
    return palette.match(on_cell), covered


def _mark(
    canvas: Canvas,
    scene: Scene,
    chart: Chart,
    spots: Sequence[Spot],
    lines: Sequence[Line],
    counters: Iterable[int],
) -> None:
    colours, numbers = canvas.colours, dict(scene.numbers)
    bare = scene.board.marks is Marks.COUNTERS
    apart = [line for line in lines if chart.flat and leaves_plane(scene.board, line.stroke)]

    rings = dict.fromkeys(scene.last_moves, (colours.accent, _LAST_RING_SHARE))
    for stroke, colour, _outline in lines:
        if stroke.style in _RING_SHARES:
            rings |= dict.fromkeys(stroke.cells, (colour, _RING_SHARES[stroke.style]))

    # A line breaks off short of a counter that it only passes, so that they do not look joined.
    margins = {cell: spots[cell].half_height // 10 for cell in counters}
    for cell, (colour, share) in rings.items():
        x, y, half_width, half_height = spots[cell]
        pen = round(min(max(half_width, 24), 38) * share)
        if cell in margins:
            margins[cell] += pen
        canvas.blend(
            centred(markers.ring(colour, colours.outline, half_width, half_height, pen), (x, y))
        )

    draw_lines(
        canvas,
        [line for line in lines if line not in apart],
        spots,
        chart.line_width,
        beneath=margins,
        over_own=bare and not numbers and spots[0].half_height > 16,
    )

    for cell in scene.last_moves[-1:]:
        x, y, half_width, half_height = spots[cell]
        if not bare or cell in numbers:  # The middle is taken, so the dot sits on the rim.
            x, y = x + round(half_width * 0.76), y - round(half_height * 0.76)
        canvas.blend(
            centred(markers.dot(colours.accent, colours.outline, half_height // 2), (x, y))
        )
    for cell, number in numbers.items():
        x, y, half_width, half_height = spots[cell]
        seat = scene.owners[cell]
        pale = is_pale(colours.cell if seat is None else Counter(scene.board.marks, seat).colour)
        canvas.blend(
            centred(markers.numeral(number, (half_width + half_height) // 2, pale), (x, y))
        )
    for cell in scene.highlights:
        x, y, half_width, half_height = spots[cell]
        colour = colours.threat if cell in scene.dangers else colours.hint
        brackets = markers.brackets(colour, colours.outline, half_width, half_height)
        canvas.blend(centred(brackets, (x, y)))
    for place, (cell, count) in enumerate(scene.votes):
        x, y, half_width, half_height = spots[cell]
        ballot = markers.ballot(colours, count, place == 0, half_width, half_height)
        canvas.blend(centred(ballot, (x, y)))
    if not numbers:  # Two sets of numbers would be taken for one.
        number_cells(canvas, apart, spots)
