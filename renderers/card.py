"""A player's profile card: a graph for each rating and strength, and a table of facts."""

from collections.abc import Callable, Sequence

from renderers.board import BOARD_BYTES
from renderers.drawing import png
from renderers.drawing.canvas import Canvas, Placed, centred
from renderers.drawing.colours import THEMES, Colour
from renderers.drawing.lettering import Font, drawable, drawable_name, fit, text_width
from renderers.drawing.palette import Range, palette_for
from renderers.drawing.shapes import Mask, Point, dimmed, layered, rectangle, rounded
from renderers.labels import Labels
from renderers.parts.counters import Counter, counter_sprite
from renderers.parts.legend import MARGIN, panel
from renderers.parts.markers import dot
from renderers.scene import Card, CardRating, CardStrength, Marks, Theme

WIDTH = 800
_INNER_WIDTH = WIDTH - 2 * MARGIN
_HEADER_HEIGHT = 140
_RATING_HEIGHT = 196
_STRENGTH_HEIGHT = 144
_NOTICE_HEIGHT = 84
_FACT_HEIGHT = 96
_GAP = 12
_PADDING = 22
_GRAPH_SIZE = 350, 116
_TEXT_LEFT = MARGIN + _PADDING
_GRAPH_LEFT = WIDTH - _TEXT_LEFT - _GRAPH_SIZE[0]
_MOST_GRAPH_POINTS = 100
_SMALL = Font(24, bold=False)
_LIGHT = Font(28, bold=False)

Fact = tuple[str, str]


def card_png(card: Card, theme: Theme) -> bytes:
    ratings_height = len(card.ratings) * (_RATING_HEIGHT + _GAP) or _NOTICE_HEIGHT + _GAP
    strengths_top = _HEADER_HEIGHT + ratings_height
    facts_top = strengths_top + len(card.strengths) * (_STRENGTH_HEIGHT + _GAP)
    fact_rows = _fact_rows(card.facts)
    height = facts_top + len(fact_rows) * (_FACT_HEIGHT + _GAP) + MARGIN - _GAP
    canvas = Canvas(
        (WIDTH, height), palette_for(THEMES[theme], Range.COUNTERS), card.labels.language
    )
    _draw_heading(canvas, card)
    for index, rating in enumerate(card.ratings):
        _draw_rating(canvas, rating, card.labels, _HEADER_HEIGHT + index * (_RATING_HEIGHT + _GAP))
    if not card.ratings:
        _draw_panel(canvas, MARGIN, _HEADER_HEIGHT, _INNER_WIDTH, _NOTICE_HEIGHT)
        point = MARGIN + _PADDING, _HEADER_HEIGHT + _NOTICE_HEIGHT / 2
        room = _INNER_WIDTH - 2 * _PADDING
        _write(canvas, card.labels.no_ratings, _LIGHT, point, canvas.colours.muted, room)
    for index, strength in enumerate(card.strengths):
        _draw_strength(canvas, strength, strengths_top + index * (_STRENGTH_HEIGHT + _GAP))
    for index, row in enumerate(fact_rows):
        _draw_facts(canvas, row, facts_top + index * (_FACT_HEIGHT + _GAP))
    return png.encode(canvas.image, BOARD_BYTES)


def _draw_panel(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    canvas.blend(Placed(layered((canvas.colours.panel, panel(width, height))), left, top))


def _write(
    canvas: Canvas, text: str, font: Font, point: Point, colour: Colour, room: int | None = None
) -> int:
    return canvas.write(text, font, point, colour, ground=canvas.colours.panel, room=room)


def _draw_heading(canvas: Canvas, card: Card) -> None:
    colours, left = canvas.colours, MARGIN + 120
    canvas.blend(Placed(layered((colours.cell, panel(100, 100))), MARGIN, MARGIN))
    for seat, middle in enumerate((37, 63)):
        sprite = counter_sprite(Counter(Marks.COUNTERS, seat), colours, 27, 27)
        canvas.blend(centred(sprite, (MARGIN + middle, MARGIN + middle)))
    room, subtitle = WIDTH - MARGIN - left, drawable(card.subtitle)
    name, font = fit(drawable_name(card.name, card.labels.unnamed), [Font(48), Font(38)], room)
    canvas.write(name, font, (left, 50 if subtitle else 70), colours.text)
    canvas.write(subtitle, _LIGHT, (left, 100), colours.muted, room=room)


def _draw_rating(canvas: Canvas, rating: CardRating, labels: Labels, top: int) -> None:
    colours, left, graph_left = canvas.colours, _TEXT_LEFT, _GRAPH_LEFT
    _draw_panel(canvas, MARGIN, top, _INNER_WIDTH, _RATING_HEIGHT)
    width = _draw_figure(canvas, rating.game, str(rating.rating), top)
    if rating.provisional:
        x = left + width + _GAP
        _write(canvas, labels.provisional, _SMALL, (x, top + 102), colours.accent, graph_left - x)
    _draw_graph(canvas, rating.history or (rating.rating,), str, top + 14)
    _draw_record(canvas, rating, labels, left, top + 138)


def _draw_strength(canvas: Canvas, strength: CardStrength, top: int) -> None:
    _draw_panel(canvas, MARGIN, top, _INNER_WIDTH, _STRENGTH_HEIGHT)
    _draw_figure(canvas, strength.title, strength.written(strength.history[-1]), top)
    _draw_graph(canvas, strength.history, strength.written, top + 14)


def _draw_figure(canvas: Canvas, title: str, figure: str, top: int) -> int:
    """Writes a large number under its title, and returns the number's width."""
    title, font = fit(drawable(title), [Font(28), Font(24)], _GRAPH_LEFT - _TEXT_LEFT - _GAP)
    _write(canvas, title, font, (_TEXT_LEFT, top + 34), canvas.colours.muted)
    return _write(canvas, figure, Font(60), (_TEXT_LEFT, top + 90), canvas.colours.text)


def _draw_graph(
    canvas: Canvas, history: Sequence[float], written: Callable[[float], str], top: int
) -> None:
    """Draws a figure over time, with the highest and lowest written at their heights."""
    colours, (width, height) = canvas.colours, _GRAPH_SIZE
    history, left = history[-_MOST_GRAPH_POINTS:], _GRAPH_LEFT
    lowest, highest = min(history), max(history)
    start, end, upper, lower = 72, width - 10, 16, height - 16

    def level(value: float) -> float:
        if lowest == highest:
            return height / 2
        return lower - (lower - upper) * (value - lowest) / (highest - lowest)

    values = list(history) * (2 if len(history) == 1 else 1)
    step = (end - start) / (len(values) - 1)
    points = [(start + index * step, level(value)) for index, value in enumerate(values)]
    area = Mask(_GRAPH_SIZE).polygon([*points, (end, height), (start, height)]).finish()
    line = Mask(_GRAPH_SIZE).path(points, 4.5).finish()
    canvas.blend(Placed(layered((colours.win, dimmed(area, 0.25)), (colours.win, line)), left, top))
    canvas.blend(centred(dot(colours.win, colours.panel, 14), (left + end, top + points[-1][1])))
    for value in {lowest, highest}:
        point, font = (left + start - 8, top + level(value)), Font(22, bold=False)
        canvas.write(
            written(value), font, point, colours.muted, ground=colours.panel, align="right"
        )


def _draw_record(canvas: Canvas, rating: CardRating, labels: Labels, left: int, top: int) -> None:
    """A bar shared out between wins, draws and losses, with the counts in the same order."""
    colours, width = canvas.colours, _INNER_WIDTH - 2 * _PADDING
    results = (
        (rating.wins, labels.won, colours.hint),
        (rating.draws, labels.drawn, colours.muted),
        (rating.losses, labels.lost, colours.threat),
    )
    games, start, x = rating.wins + rating.draws + rating.losses, 0.0, left
    for count, phrase, colour in results:
        x += _write(canvas, phrase(count), Font(24), (x, top + 34), colour, (width - 56) // 3) + 28
        if count:
            end = start + width * count / games
            outline = rounded(rectangle(start, 0, max(start + 2, end - 3), 10), 5)
            bar = Mask((width, 10)).polygon(outline).finish()
            canvas.blend(Placed(layered((colour, bar)), left, top + 2))
            start = end


def _fact_rows(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Puts facts two to a row; one too long for half the width gets a row of its own."""
    rows: list[list[Fact]] = []
    room, has_space = (_INNER_WIDTH - _GAP) // 2 - 2 * _PADDING, False
    for label, value in facts:
        label, value = drawable(label), drawable(value)
        short = max(text_width(label, _SMALL), text_width(value, Font(24))) <= room
        if short and has_space:
            rows[-1].append((label, value))
        else:
            rows.append([(label, value)])
        has_space = short and len(rows[-1]) == 1
    return rows


def _draw_facts(canvas: Canvas, row: Sequence[Fact], top: int) -> None:
    colours, pitch = canvas.colours, (_INNER_WIDTH + _GAP) // len(row)
    for column, (label, value) in enumerate(row):
        left, room = MARGIN + column * pitch, pitch - _GAP - 2 * _PADDING
        _draw_panel(canvas, left, top, pitch - _GAP, _FACT_HEIGHT)
        _write(canvas, label, _SMALL, (left + _PADDING, top + 27), colours.muted, room)
        _write(canvas, value, Font(30), (left + _PADDING, top + 65), colours.text, room)
