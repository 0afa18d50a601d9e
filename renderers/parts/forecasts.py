"""What each move would lead to: a shape on its cell, and a key to the shapes."""

from collections.abc import Sequence

from PIL import Image, ImageFilter

from renderers.drawing.cache import cached
from renderers.drawing.canvas import Canvas, aligned, centred
from renderers.drawing.colours import Colours
from renderers.drawing.lettering import Font, text_mask, text_width
from renderers.drawing.shapes import Mask, layered
from renderers.naming import signed
from renderers.parts.layout import Chart, Spot
from renderers.parts.markers import OUTLINE
from renderers.scene import Prospect, Scene

_KEY_FONT = Font(24, bold=False)
_KEY_ROW_HEIGHT = 42
_KEY_MARGIN = 24
_KEY_REACH = 14
_KEY_INDENT = 38
_KEY_GAP = 22


@cached
def _shape(prospect: Prospect, colours: Colours, reach: int) -> Image.Image:
    """Up, level, down or a question: none is round like a counter, and none relies on colour."""
    x = y = reach + 6
    size = 2 * x, 2 * y

    def mask(grown: float) -> Image.Image:
        shape = Mask(size)
        if prospect is Prospect.DRAW:
            for down in (y - reach * 0.38, y + reach * 0.38):
                shape.path([(x - reach * 0.7, down), (x + reach * 0.7, down)], reach * 0.4 + grown)
            return shape.finish()
        rise = reach * (0.78 if prospect is Prospect.WIN else -0.78)
        corners = [(x - reach * 0.9, y + rise), (x + reach * 0.9, y + rise), (x, y - rise)]
        return shape.polygon(corners).path([*corners, corners[0]], 3 + grown).finish()

    if prospect is Prospect.UNKNOWN:
        text, question = text_mask("?", Font(round(reach * 2.1))), Image.new("L", size)
        question.paste(text, aligned(text, (x, y), "centre"))
        edge = question.filter(ImageFilter.MaxFilter(5))  # Parts it from a peg behind it.
        return layered((colours.cell, edge), (colours.text, question))
    fills = {Prospect.WIN: colours.hint, Prospect.DRAW: colours.text, Prospect.LOSS: colours.threat}
    return layered((colours.outline, mask(2 * OUTLINE)), (fills[prospect], mask(0)))


def draw_forecasts(canvas: Canvas, scene: Scene, chart: Chart, spots: Sequence[Spot]) -> None:
    for cell, prospect, lead in scene.forecasts:
        x, y, half_width, half_height = spots[cell]
        reach = round(min(half_width * 0.52, half_height * 0.68))
        if chart.cell_names and chart.cell_names[cell].point[0] == x:
            x += half_width + 8  # Clear of the cell's name.
        if lead is not None and half_height > 20:  # A small tower has no room for it.
            digits = text_mask(signed(lead), Font(round(reach * 1.45)))
            point = x + reach + 2, y
            if chart.flat:
                point, y = (x, y + reach + 4), y - reach + 2
            else:
                x -= reach + 4
            canvas.blend(centred(layered((canvas.colours.text, digits)), point))
        canvas.blend(centred(_shape(prospect, canvas.colours, reach), (x, y)))


def _key_rows(scene: Scene, width: int) -> list[list[tuple[Prospect | None, str, int]]]:
    """The shapes in use, each with its meaning and its left edge. None stands for the numbers."""
    shown = {forecast.prospect for forecast in scene.forecasts}
    entries: list[tuple[Prospect | None, str]] = [
        (prospect, scene.labels.means_prospect[prospect])
        for prospect in Prospect
        if prospect in shown
    ]
    if any(forecast.lead is not None for forecast in scene.forecasts):
        entries.append((None, scene.labels.means_lead))
    rows: list[list[tuple[Prospect | None, str, int]]] = []
    left = width
    for prospect, meaning in entries:
        needed = _KEY_INDENT + text_width(meaning, _KEY_FONT)
        if left + needed > width - _KEY_MARGIN:
            rows.append([])
            left = _KEY_MARGIN
        rows[-1].append((prospect, meaning, left))
        left += needed + _KEY_GAP
    return rows


def forecast_key_height(scene: Scene, width: int) -> int:
    return len(_key_rows(scene, width)) * _KEY_ROW_HEIGHT + 8 if scene.forecasts else 0


def draw_forecast_key(canvas: Canvas, scene: Scene, top: int) -> None:
    colours, width = canvas.colours, canvas.image.width
    for index, row in enumerate(_key_rows(scene, width)):
        y = top + (index + 0.5) * _KEY_ROW_HEIGHT
        for prospect, meaning, left in row:
            point = left + _KEY_REACH, y
            if prospect is None:
                canvas.write(signed(1), Font(24), point, colours.text, align="centre")
            else:
                canvas.blend(centred(_shape(prospect, colours, _KEY_REACH), point))
            left += _KEY_INDENT
            room = width - _KEY_MARGIN - left
            canvas.write(meaning, _KEY_FONT, (left, y), colours.text, room=room)
