"""Names of lines and of their kinds."""

from collections.abc import Iterable

from bot.game.geometry import PLANE, Line, LineKind
from bot.game.notation import cell_names
from bot.game.variants import Variant
from bot.ui.language import _, listing, ngettext, pgettext


def kind_name(kind: LineKind) -> str:
    return {
        LineKind.ROW: pgettext("kind of line", "row"),
        LineKind.COLUMN: pgettext("kind of line", "column"),
        LineKind.PLANE_DIAGONAL: pgettext("kind of line", "plane diagonal"),
        LineKind.PILLAR: pgettext("kind of line", "pillar"),
        LineKind.STAIRCASE: pgettext("kind of line", "staircase"),
        LineKind.SPACE_DIAGONAL: pgettext("kind of line", "space diagonal"),
    }[kind]


def kind_title(kind: LineKind) -> str:
    """A kind's name as a caption or a button."""
    return {
        LineKind.ROW: pgettext("kind of line", "Row"),
        LineKind.COLUMN: pgettext("kind of line", "Column"),
        LineKind.PLANE_DIAGONAL: pgettext("kind of line", "Plane diagonal"),
        LineKind.PILLAR: pgettext("kind of line", "Pillar"),
        LineKind.STAIRCASE: pgettext("kind of line", "Staircase"),
        LineKind.SPACE_DIAGONAL: pgettext("kind of line", "Space diagonal"),
    }[kind]


def kind_direction(kind: LineKind) -> str:
    return {
        # Translators: these six stand under small pictures. Use the same words in the six
        # sentences "A row goes from left to right…".
        LineKind.ROW: _("left to right"),
        LineKind.COLUMN: _("back to front"),
        LineKind.PLANE_DIAGONAL: _("corner to corner"),
        LineKind.PILLAR: _("straight up"),
        LineKind.STAIRCASE: _("up along a row or column"),
        LineKind.SPACE_DIAGONAL: _("up to the opposite corner"),
    }[kind]


def kind_course(kind: LineKind) -> str:
    return {
        LineKind.ROW: _("A row goes from left to right, on one plane."),
        LineKind.COLUMN: _("A column goes from back to front, under one letter of one plane."),
        LineKind.PLANE_DIAGONAL: _("A plane diagonal goes from corner to corner, on one plane."),
        LineKind.PILLAR: _("A pillar goes straight up: the same cell on every plane."),
        LineKind.STAIRCASE: _("A staircase goes up along a row or column: one step on each plane."),
        LineKind.SPACE_DIAGONAL: _("A space diagonal goes up to the opposite corner of the cube."),
    }[kind]


def kind_plural(kind: LineKind) -> str:
    return {
        LineKind.ROW: pgettext("kind of line", "rows"),
        LineKind.COLUMN: pgettext("kind of line", "columns"),
        LineKind.PLANE_DIAGONAL: pgettext("kind of line", "plane diagonals"),
        LineKind.PILLAR: pgettext("kind of line", "pillars"),
        LineKind.STAIRCASE: pgettext("kind of line", "staircases"),
        LineKind.SPACE_DIAGONAL: pgettext("kind of line", "space diagonals"),
    }[kind]


def kind_counted(kind: LineKind, count: int) -> str:
    return {
        LineKind.ROW: ngettext("{count} row", "{count} rows", count),
        LineKind.COLUMN: ngettext("{count} column", "{count} columns", count),
        LineKind.PLANE_DIAGONAL: ngettext(
            "{count} plane diagonal", "{count} plane diagonals", count
        ),
        LineKind.PILLAR: ngettext("{count} pillar", "{count} pillars", count),
        LineKind.STAIRCASE: ngettext("{count} staircase", "{count} staircases", count),
        LineKind.SPACE_DIAGONAL: ngettext(
            "{count} space diagonal", "{count} space diagonals", count
        ),
    }[kind]


def line_text(variant: Variant, cells: Line) -> str:
    """A line's kind and cells, for a list."""
    shown = f"`{cell_names(variant, cells)}`"
    if _crosses_cubes(variant, cells):
        # Translators: in a list, a line in 4D that has one cell in each cube.
        return _("line {cells}", cells=shown)
    # Translators: a line in a list, such as "pillar `1a1 2a1 3a1`".
    return _("{kind} {cells}", kind=kind_name(variant.geometry.kind(cells)), cells=shown)


def named_lines(variant: Variant, lines: Iterable[Line]) -> str:
    """The lines with their articles, to fill a placeholder in a sentence."""
    return listing(_named_line(variant, cells) for cells in lines)


def _named_line(variant: Variant, cells: Line) -> str:
    shown = f"`{cell_names(variant, cells)}`"
    if _crosses_cubes(variant, cells):
        # Translators: fills {line} or {lines} in many sentences, always in this one form.
        return _("the line {cells}", cells=shown)
    return {
        # Translators: this and the other five kinds fill {line} or {lines} in many sentences,
        # always in this one form. Drop the article if it would need a case, and word those
        # sentences so that the name can stand after a colon or in brackets.
        LineKind.ROW: _("the row {cells}", cells=shown),
        LineKind.COLUMN: _("the column {cells}", cells=shown),
        LineKind.PLANE_DIAGONAL: _("the plane diagonal {cells}", cells=shown),
        LineKind.PILLAR: _("the pillar {cells}", cells=shown),
        LineKind.STAIRCASE: _("the staircase {cells}", cells=shown),
        LineKind.SPACE_DIAGONAL: _("the space diagonal {cells}", cells=shown),
    }[variant.geometry.kind(cells)]


def _crosses_cubes(variant: Variant, cells: Line) -> bool:
    return max(variant.geometry.axes(cells)) > PLANE
