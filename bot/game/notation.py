"""Cells as the bot writes them: `2b3`, and `2.1b3` in four dimensions."""

from collections.abc import Iterable
from functools import cache

from bot.game.errors import Unreadable
from bot.game.variants import Variant

COLUMN_LETTERS = "abcd"


def check_on_board(variant: Variant, *cells: int) -> None:
    if min(cells) < 0 or max(cells) >= variant.geometry.cell_count:
        raise Unreadable("no_such_cell")


def cell_name(variant: Variant, cell: int) -> str:
    check_on_board(variant, cell)
    return _names(variant)[cell]


def move_name(variant: Variant, cell: int) -> str:
    """What a player names to play a cell: where counters fall, only its peg."""
    name = cell_name(variant, cell)
    return name[-2:] if variant.gravity else name


def cell_names(variant: Variant, cells: Iterable[int]) -> str:
    return " ".join(cell_name(variant, cell) for cell in cells)


def named_cell(variant: Variant, name: str) -> int:
    """The exact inverse of `cell_name`. What people type goes through `bot.game.typed.cells`."""
    try:
        return _names(variant).index(name)
    except ValueError:
        raise Unreadable("no_such_cell") from None


@cache
def _names(variant: Variant) -> tuple[str, ...]:
    geometry = variant.geometry
    points = (geometry.coordinates(cell) for cell in range(geometry.cell_count))
    return tuple(
        ".".join(str(level + 1) for level in reversed(levels))
        + f"{COLUMN_LETTERS[column]}{row + 1}"
        for column, row, *levels in points
    )
