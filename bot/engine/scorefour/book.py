"""The opening book: moves found by a longer search than a game has time for. None is a proof."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from bot.engine.scorefour.board import SYMMETRIES
from bot.game.geometry import mask_of
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

BOOK_FILE = Path(__file__).with_name("book.txt")
"""Each line is a game so far, whose last move is the book's. It stands for its eight images too."""

Book = dict[tuple[int, ...], set[int]]


def parsed(text: str) -> Book:
    book: Book = defaultdict(set)
    for line in text.splitlines():
        cells = [named_cell(SCORE_FOUR, name) for name in line.split()]
        for symmetry in SYMMETRIES:
            *before, answer = (symmetry[cell] for cell in cells)
            book[mask_of(before[::2]), mask_of(before[1::2])].add(answer)
    return dict(book)


@cache
def _book() -> Book:
    return parsed(BOOK_FILE.read_text(encoding="utf-8"))


def book_moves(position: Position) -> list[int]:
    """More than one where the position is symmetrical, and none where it is not in the book."""
    return sorted(_book().get(position.boards, ()))
