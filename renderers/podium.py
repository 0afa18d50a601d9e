"""The end of a tournament: names on steps, under a trophy. Drawn once, so in full colour."""

from collections.abc import Sequence
from io import BytesIO
from math import cos, pi, sin, tau
from random import Random

from PIL import Image, ImageDraw

from renderers.drawing.canvas import aligned
from renderers.drawing.colours import BLACK, INK, THEMES, WHITE, Colour, Colours, mix
from renderers.drawing.lettering import Font, drawable, drawable_name, fit, shrinking, text_mask
from renderers.drawing.shapes import Mask, Point, fill_polygon, layered, rectangle, rounded
from renderers.scene import Finisher, Podium, Theme

WIDTH = 1000
MOST_NAMES = 4
"""On one step. Of a larger tie, the last line counts those left out."""
METALS: tuple[Colour, ...] = ((250, 198, 54), (198, 206, 222), (214, 138, 78))

_MARGIN = 30
_HEADER_HEIGHT = 180
_TROPHY_SIZE = 200, 190
_STEP_HEIGHTS = 260, 210, 165
_STEP_GAP = 12
_WIDEST_STEP = 440
_FLOOR_HEIGHT = 40
_NAME_HEIGHT = 58
_SCORE_HEIGHT = 36
_CONFETTI = 70

Row = tuple[str, Font, int]
"""Text over a step, with the height of its line."""
_CONFETTI_COLOURS = (250, 74, 86), (254, 210, 54), (38, 202, 126), (62, 138, 254), (242, 98, 218)


def podium_png(podium: Podium, theme: Theme) -> bytes:
    colours, steps = THEMES[theme], podium.steps
    if not steps:
        raise ValueError("A podium needs at least one finisher")
    rows = [_rows(podium, step) for step in steps]
    heights = [_STEP_HEIGHTS[_metal(step)] for step in steps]
    peaks = [height + sum(row[2] for row in own) for height, own in zip(heights, rows, strict=True)]
    floor = _HEADER_HEIGHT + max(peaks[0] + _TROPHY_SIZE[1], *peaks) + 24
    pitch = min((WIDTH - 2 * _MARGIN) // len(steps), _WIDEST_STEP)
    order = [place for place in (1, 0, 2) if place < len(steps)]
    middles = [
        WIDTH / 2 + (order.index(place) - (len(steps) - 1) / 2) * pitch
        for place in range(len(steps))
    ]
    cup = middles[0], floor - peaks[0] - 16 - _TROPHY_SIZE[1] / 2
    picture = _stage((WIDTH, floor + _FLOOR_HEIGHT), cup, colours)
    taken = [
        (x - pitch / 2, floor - peak - 30, x + pitch / 2)
        for x, peak in zip(middles, peaks, strict=True)
    ]
    _scatter_confetti(picture, Random(podium.title), taken)

    def write(text: str, font: Font, point: Point, colour: Colour, room: int) -> None:
        if text:
            mask = text_mask(*fit(text, shrinking(font), room), language=podium.labels.language)
            picture.paste(colour, aligned(mask, point, "centre"), mask)

    room = WIDTH - 2 * _MARGIN
    write(drawable(podium.title), Font(60), (WIDTH / 2, 70), colours.text, room)
    write(drawable(podium.subtitle), Font(34, bold=False), (WIDTH / 2, 134), colours.muted, room)
    for step, own, x, height, peak in zip(steps, rows, middles, heights, peaks, strict=True):
        top, room = floor - height, pitch - _STEP_GAP - 12
        _draw_step(picture, x, top, floor, pitch - _STEP_GAP, METALS[_metal(step)])
        write(str(step[0].rank), Font(84), (x, top + height / 2 - 10), INK, room)
        if _share_a_score(step):
            write(drawable(step[0].score), Font(32), (x, top + height / 2 + 46), INK, room)
        y = floor - peak - 10
        for text, font, line in own:
            write(text, font, (x, y + line / 2), colours.text if font.bold else colours.muted, room)
            y += line
    picture.paste(colours.frame, (0, floor, WIDTH, picture.height))
    trophy = _trophy()
    picture.paste(trophy, aligned(trophy, cup, "centre"), trophy)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _metal(step: Sequence[Finisher]) -> int:
    return step[0].rank - 1


def _share_a_score(step: Sequence[Finisher]) -> bool:
    return len({finisher.score for finisher in step}) == 1


def _rows(podium: Podium, step: Sequence[Finisher]) -> list[Row]:
    named = step if len(step) <= MOST_NAMES else step[: MOST_NAMES - 1]
    font, small = Font(46 if step[0].rank == 1 else 40), Font(30, bold=False)
    rows: list[Row] = []
    for finisher in named:
        rows.append((drawable_name(finisher.name, podium.labels.unnamed), font, _NAME_HEIGHT))
        if not _share_a_score(step):
            rows.append((drawable(finisher.score), small, _SCORE_HEIGHT))
    if len(named) < len(step):
        rows.append((podium.labels.more(len(step) - len(named)), small, _NAME_HEIGHT))
    return rows


def _stage(size: tuple[int, int], cup: Point, colours: Colours) -> Image.Image:
    """Rays that spread from the trophy and fade."""
    x, y = cup
    rays = Image.new("L", (2 * size[0], 2 * size[1]))
    for ray in range(18):
        edges = (tau * (ray + share) / 18 for share in (0, 0.5))
        far = [(2 * x + 4000 * cos(angle), 2 * y + 4000 * sin(angle)) for angle in edges]
        ImageDraw.Draw(rays).polygon([(2 * x, 2 * y), *far], 255)
    glow, reach = Image.new("L", size), 800
    fading = Image.radial_gradient("L").point(lambda far: max(0, 64 - far * 64 // 170))
    fading = fading.resize((2 * reach, 2 * reach), Image.Resampling.BILINEAR)
    glow.paste(fading, (round(x) - reach, round(y) - reach))
    picture = Image.new("RGB", size, colours.page)
    lit = Image.composite(glow, glow.point(lambda light: light // 2), rays.reduce(2))
    picture.paste(METALS[0], mask=lit)
    return picture


def _scatter_confetti(
    picture: Image.Image, chance: Random, taken: Sequence[tuple[float, float, float]]
) -> None:
    """Scatters it below the heading, clear of the names `taken` as left, top and right."""
    for _ in range(_CONFETTI):
        x, y = chance.uniform(0, WIDTH), chance.uniform(_HEADER_HEIGHT, picture.height * 0.8)
        angle, colour = chance.uniform(0, pi), chance.choice(_CONFETTI_COLOURS)
        if not any(left - 12 < x < right + 12 and y > top for left, top, right in taken):
            turns = (angle + turn for turn in (-0.45, 0.45, pi - 0.45, pi + 0.45))
            fill_polygon(picture, [(x + 11 * cos(at), y + 11 * sin(at)) for at in turns], colour)


def _draw_step(
    picture: Image.Image, x: float, top: int, floor: int, width: int, metal: Colour
) -> None:
    left, right = x - width / 2, x + width / 2
    fill_polygon(
        picture, rounded(rectangle(left, top, right, floor + 20), 18), mix(metal, WHITE, 0.5)
    )
    for y in range(top + 16, floor):
        shade = mix(metal, BLACK, 0.2 * (y - top) / (floor - top))
        picture.paste(shade, (round(left), y, round(right), y + 1))


def _trophy() -> Image.Image:
    gold, x = METALS[0], _TROPHY_SIZE[0] / 2
    dark = mix(gold, (150, 80, 0), 0.45)

    def mask() -> Mask:
        return Mask(_TROPHY_SIZE)

    handles = mask()
    for side in (x - 60, x + 60):
        handles.ellipse((side, 52), 34, 34).ellipse((side, 52), 23, 23, 0)
    stem = handles.polygon([(x - 9, 110), (x + 9, 110), (x + 16, 160), (x - 16, 160)])
    bowl = [(x + 60 * cos(pi * step / 24), 44 + 78 * sin(pi * step / 24)) for step in range(25)]
    body = mask().polygon([(x - 60, 12), (x + 60, 12), *bowl])
    body.polygon(rounded(rectangle(x - 48, 156, x + 48, 182), 8))
    shine = mask().polygon(rounded(rectangle(x - 68, 4, x + 68, 18), 7))
    points = [(pi * tip / 5, 13 if tip % 2 else 31) for tip in range(10)]
    shine.polygon([(x + reach * sin(at), 64 - reach * cos(at)) for at, reach in points])
    return layered(
        (dark, stem.finish()), (gold, body.finish()), (mix(gold, WHITE, 0.65), shine.finish())
    )
