"""`python -m bot.engine.proof.verify` checks that the book wins Qubic against every defence.

It exits with 0 if so, and with 1 otherwise. It imports nothing of the prover or the player: it
reads the file itself, walks every reply, and plays out each win by threats in plain Python.

It follows any run of threats by the second player, checks that each symmetry keeps the 76 lines,
and rejects illegal, repeated and unreachable entries.
"""

import argparse
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bot.engine.proof.chains import ChainFinder
from bot.game.errors import Unreadable
from bot.game.notation import cell_name, cell_names, named_cell
from bot.game.symmetry import Symmetry, symmetries
from bot.game.variants import QUBIC

Cells = frozenset[int]
Board = tuple[Cells, Cells]
"""The first player's cells, then the second's."""

SHIPPED_BOOK = Path(__file__).parents[1] / "qubic" / "book.txt"
EMPTY_BOARD: Board = (frozenset(), frozenset())
CELLS = frozenset(range(64))
LINES = frozenset(map(frozenset, QUBIC.geometry.lines))
LINES_THROUGH = [[line for line in LINES if cell in line] for cell in range(64)]


class Flaw(Exception):
    """The book is not a proof."""


class Book:
    def __init__(self, text: str) -> None:
        self.moves: dict[Board, int] = {}
        self._entry_of_image: dict[tuple[int, int], Board] = {}
        for number, line in enumerate(text.splitlines(), 1):
            if line.strip():
                self._add(line, number)

    def entry_for(self, board: Board) -> Board | None:
        """The listed position that this one is an image of."""
        return self._entry_of_image.get(_key(board, range(64)))

    def _add(self, line: str, number: int) -> None:
        try:
            first, second, (move,) = (
                frozenset(named_cell(QUBIC, name) for name in part.split())
                for part in line.split("|")
            )
        except (Unreadable, ValueError):
            raise Flaw(f"line {number} does not read like `1a1 | 1b1 | 4d4`") from None
        if len(first) != len(second) or first & second or move in first | second:
            raise Flaw(f"line {number} is not a position with a legal move for the first player")
        board = first, second
        if self.entry_for(board) is not None:
            raise Flaw(f"line {number} repeats an earlier position")
        self.moves[board] = move
        for symmetry in filter(_keeps_lines, symmetries(QUBIC)):
            self._entry_of_image[_key(board, symmetry)] = board


@dataclass
class Walk:
    """What a walk has covered."""

    entries: set[Board] = field(default_factory=set)
    replies: int = 0
    leaves: set[Board] = field(default_factory=set)
    """Positions outside the book, each shown to have a win by threats."""


def verify(book: Book, start: Board = EMPTY_BOARD) -> Walk:
    """Raises Flaw unless the first player wins from `start`, a position of the book.

    Every reply leads to a win, or to a book position with more counters; so every game is won.
    """
    root = book.entry_for(start)
    if root is None:
        raise Flaw(f"the book lacks {_describe(start)}")
    walk, finder, waiting = Walk({root}), ChainFinder(), deque([root])
    while waiting:
        first, second = board = waiting.popleft()
        move = book.moves[board]
        for reached in _free_positions(first | {move}, second, move, walk):
            entry = book.entry_for(reached)
            if entry is None:
                if not chain_wins(reached, finder.find(*reached)):
                    raise Flaw(
                        f"{cell_name(QUBIC, move)} in {_describe(board)} allows"
                        f" {_describe(reached)}, which has no entry and no win by threats"
                    )
                walk.leaves.add(reached)
            elif entry not in walk.entries:
                walk.entries.add(entry)
                waiting.append(entry)
    return walk


def _free_positions(first: Cells, second: Cells, move: int, walk: Walk) -> Iterator[Board]:
    """Every way in which the second player can go on until the first has no block to make.

    Until then the second player has no three in a line: each was blocked at once, and a double
    one is a flaw. So a reply that ignores a threat loses on the spot, and is only counted.
    """
    turns, seen = [(first, second, move)], set()
    while turns:
        first, second, move = turns.pop()
        empty, threats = CELLS - first - second, _gaps(first, second, move)
        walk.replies += len(empty)
        if len(threats) > 1:
            continue
        if len(empty) < 2:
            raise Flaw(f"the game is drawn from {_describe((first, second))}")
        for reply in threats or empty:
            after = second | {reply}
            blocks = _gaps(after, first, reply)
            if len(blocks) > 1:
                raise Flaw(f"the second player wins from {_describe((first, after))}")
            if not blocks:
                yield first, after
            elif (first | blocks, after) not in seen:
                seen.add((first | blocks, after))
                turns.append((first | blocks, after, min(blocks)))


def chain_wins(board: Board, chain: Iterable[int]) -> bool:
    """Whether these moves win by force, from a position where nobody has three in a line."""
    first, second = board
    blocks: set[int] = set()
    for move in chain:
        if move not in CELLS - first - second or blocks - {move}:
            return False
        first |= {move}
        threats = _gaps(first, second, move)
        if len(threats) != 1:
            return len(threats) > 1
        second |= threats
        blocks = _gaps(second, first, min(threats))
    return False


def _gaps(own: Cells, other: Cells, last: int) -> set[int]:
    """The cells that would complete a line through the last counter."""
    missing = (line - own for line in LINES_THROUGH[last])
    return {cell for gap in missing if len(gap) == 1 for cell in gap - other}


@cache
def _keeps_lines(symmetry: Symmetry) -> bool:
    return {frozenset(symmetry[cell] for cell in line) for line in LINES} == LINES


def _key(board: Board, images: Sequence[int]) -> tuple[int, int]:
    first, second = (sum(1 << images[cell] for cell in cells) for cells in board)
    return first, second


def _describe(board: Board) -> str:
    first, second = (cell_names(QUBIC, sorted(cells)) for cells in board)
    return f"[{first} | {second}]" if first else "the empty board"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bot.engine.proof.verify",
        description="Check that a book wins Qubic for the first player against every defence.",
    )
    parser.add_argument(
        "book", nargs="?", type=Path, default=SHIPPED_BOOK, help="the file to check"
    )
    path = parser.parse_args(arguments).book
    try:
        book = Book(path.read_text(encoding="utf-8-sig"))
        walk = verify(book)
        if unused := book.moves.keys() - walk.entries:
            raise Flaw(f"no game reaches {_describe(unused.pop())}")
    except (Flaw, OSError, UnicodeError) as error:
        print(f"{path} is rejected: {error}", file=sys.stderr)
        return 1
    print(
        f"The first player wins: {len(walk.entries):,} book positions, {walk.replies:,} replies,"
        f" {len(walk.leaves):,} wins by threats played out."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
