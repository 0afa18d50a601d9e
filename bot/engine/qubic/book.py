"""The first player's moves wherever no block is forced and there is no win by threats.

A line of the file is `first player's cells | second player's cells | move`, for one of the
position's 192 images.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from bot.engine.qubic.board import Boards, canonical, cells_like
from bot.game.geometry import cells_of, mask_of
from bot.game.notation import cell_names, named_cell
from bot.game.variants import QUBIC

BOOK_PATH = Path(__file__).with_name("book.txt")


def book_moves(own: int, other: int) -> list[int]:
    """The book's move and those that the position's symmetry makes equal; empty if it has none."""
    cell = shipped_book().get(canonical(own, other))
    return [] if cell is None else cells_like(own, other, cell)


@cache
def shipped_book() -> dict[Boards, int]:
    """By canonical position."""
    book = {}
    for line in BOOK_PATH.read_text(encoding="utf-8").splitlines():
        own, other, (move,) = (
            [named_cell(QUBIC, name) for name in field.split()] for field in line.split("|")
        )
        book[mask_of(own), mask_of(other)] = move
    return book


def book_text(book: Mapping[Boards, int]) -> str:
    lines = (
        " | ".join(cell_names(QUBIC, cells_of(cells)) for cells in (*boards, 1 << book[boards]))
        for boards in sorted(book, key=lambda boards: (boards[0].bit_count(), boards))
    )
    return "".join(f"{line.strip()}\n" for line in lines)
