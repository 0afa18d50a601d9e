"""The idea of the game in motion: flat planes tilt and stack, and a scattered line is straight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from PIL import ImageDraw

from renderers.drawing import gif
from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, centred
from renderers.drawing.shapes import Point, shifted, smooth_step, towards
from renderers.parts.counters import Counter, counter_sprite
from renderers.parts.layout import Chart, Layout, Plate
from renderers.parts.markers import ring, tag
from renderers.parts.position import draw_position, palette_of
from renderers.parts.views import stacking_layouts
from renderers.scene import Scene, Theme

FLAT_MILLISECONDS = 2200
STEP_MILLISECONDS = 60
STACKED_MILLISECONDS = 700
END_MILLISECONDS = 3500
_STEPS = 34


@cached
def stacking_gif(scene: Scene, theme: Theme) -> bytes:
    """From the grid, where the scene's strokes are only ringed, to the tower, where they are drawn.

    Kept in the cache, since every newcomer sees the same.
    """
    if scene.board.dimensions != 3:
        raise ValueError("Only three dimensions stack into one tower")
    return gif.encode(_frames(replace(scene, last_moves=(), landings=()), theme))


def _frames(scene: Scene, theme: Theme) -> Iterator[gif.Frame]:
    grid, tower = stacking_layouts(scene.board)

    def blank() -> Canvas:
        size = max(grid.width, tower.width), max(grid.height, tower.height)
        return Canvas(size, palette_of(scene, theme))

    def still(layout: Layout) -> Canvas:
        canvas = blank()
        draw_position(canvas, scene, layout, 0)
        return canvas

    yield still(grid), FLAT_MILLISECONDS
    for step in range(1, _STEPS + 1):
        canvas = blank()
        for plane in range(scene.board.size):
            _draw_plane(canvas, scene, plane, grid.charts[0], tower.charts[0], step / _STEPS)
        yield canvas, STACKED_MILLISECONDS if step == _STEPS else STEP_MILLISECONDS
    yield still(tower), END_MILLISECONDS


def _middle(plate: Plate) -> Point:
    return fmean(x for x, _ in plate.outline), fmean(y for _, y in plate.outline)


def _draw_plane(
    canvas: Canvas, scene: Scene, plane: int, flat: Chart, stacked: Chart, time: float
) -> None:
    """It tilts, finds its height, then slides in: so it hides another only for a moment."""
    colours, size = canvas.colours, scene.board.size
    before, after = flat.plates[plane], stacked.plates[plane]
    start, end = _middle(before), _middle(after)
    tilt, rise, widening = (
        smooth_step(time, 0, 0.3),
        smooth_step(time, 0.25, 0.65),
        smooth_step(time, 0.6, 1),
    )
    middle = towards(start, end, widening)[0], towards(start, end, rise)[1]

    def moved(first: Point, last: Point) -> Point:
        across = (first[0] - start[0]) * (1 - widening) + (last[0] - end[0]) * widening
        down = (first[1] - start[1]) * (1 - tilt) + (last[1] - end[1]) * tilt
        return middle[0] + across, middle[1] + down

    def shape(first: Sequence[Point], last: Sequence[Point]) -> list[Point]:
        return [moved(*pair) for pair in zip(first, last, strict=True)]

    # Hard edges do not show in motion, and cost a tenth of the time.
    pen, index = ImageDraw.Draw(canvas.image), canvas.palette.index
    outline = shape(before.outline, after.outline)
    pen.polygon(shifted(outline, 0, after.thickness), index(colours.edge))
    pen.polygon(outline, index(colours.frame))
    for number, pair in enumerate(zip(before.cells, after.cells, strict=True)):
        other = sum(divmod(number, size)) % 2 and tilt > 0.3
        pen.polygon(shape(*pair), index(colours.other_cell if other else colours.cell))
    left = towards(outline[0], outline[-1], 0.5)
    canvas.blend(centred(tag(plane + 1, colours.text, colours.page, 18), (left[0] - 21, left[1])))

    on_line = {cell for stroke in scene.strokes for cell in stroke.cells}
    for cell in range(plane * size**2, (plane + 1) * size**2):
        first, last = flat.spots[cell], stacked.spots[cell]
        point = moved(first[:2], last[:2])
        wide, high = (round(half) for half in towards(first[2:], last[2:], tilt))
        if scene.owners[cell] is not None or cell == scene.board.centre:
            counter = Counter(scene.board.marks, scene.owners[cell])
            canvas.blend(centred(counter_sprite(counter, colours, wide, high), point))
        if cell in on_line:
            canvas.blend(centred(ring(colours.win, colours.outline, wide, high, 6), point))
