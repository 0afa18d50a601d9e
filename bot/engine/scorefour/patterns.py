"""What the network sees: the pattern on each of the 76 lines, as tables built on import.

A pattern has a base-4 digit for each cell of the line. Lines that a symmetry maps onto each other
are of one class, and share their weights. A line's code is 256 * its class + its pattern.
"""

from itertools import product

import numpy as np

from bot.engine.scorefour.board import CELLS, PLANE, SYMMETRIES
from bot.game.geometry import Line
from bot.game.variants import SCORE_FOUR

UNSUPPORTED, PLAYABLE, FIRST, SECOND = range(4)
PATTERNS = 4**4

Digits = tuple[int, ...]
Sight = tuple[int, Digits, int]
"""A class of line, its pattern, and the place on it whose peg is looking."""


def _classified(line: Line) -> tuple[Line, Line]:
    """The least of the line's images, and its own cells in the order of that image."""
    image, symmetry = min((sorted(turn[cell] for cell in line), turn) for turn in SYMMETRIES)
    return tuple(image), tuple(sorted(line, key=symmetry.__getitem__))


def _matters(line: Line, digits: Digits) -> bool:
    """Blocked lines do not, except for pillars: they tell a peg its height."""
    if line[1] - line[0] == PLANE:
        height = sum(digit >= FIRST for digit in digits)
        return digits[height:] == (PLAYABLE, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED)[: 4 - height]
    floating = any(
        cell < PLANE and digit == UNSUPPORTED for cell, digit in zip(line, digits, strict=True)
    )
    return not floating and not (FIRST in digits and SECOND in digits)


def _weight_tables(classes: list[Line]) -> tuple[list[int], list[list[int]], list[Sight]]:
    rows, ties = [0] * len(classes) * PATTERNS, [[0] * 4]
    sights: dict[Sight, int] = {}
    for kind, line in enumerate(classes):
        reversible = any(tuple(turn[cell] for cell in line) == line[::-1] for turn in SYMMETRIES)
        for pattern, backwards in enumerate(product(range(4), repeat=4)):
            if _matters(line, digits := backwards[::-1]):
                seen = [(kind, digits, place) for place in range(4)]
                if reversible:
                    seen = [min(sight, (kind, backwards, 3 - sight[2])) for sight in seen]
                rows[kind * PATTERNS + pattern] = len(ties)
                ties.append([sights.setdefault(sight, len(sights) + 1) for sight in seen])
    return rows, ties, list(sights)


def _changes(seat: int, cell: int) -> list[tuple[int, ...]]:
    """The counter fills its cell, and makes the one above playable."""
    rises = {cell: FIRST + seat - PLAYABLE, cell + PLANE: PLAYABLE - UNSUPPORTED}
    return [
        (
            index,
            sum(rises.get(spot, 0) << 2 * place for place, spot in enumerate(line)),
            *(spot % PLANE for spot in line),
        )
        for index, line in enumerate(_lines)
        if not rises.keys().isdisjoint(line)
    ]


_images, _lines = zip(*map(_classified, SCORE_FOUR.geometry.lines), strict=True)
_classes = sorted(set(_images))
_rows, _ties, SIGHTS = _weight_tables(_classes)

LINE_CELLS = np.array(_lines, np.int64)
CLASS_CODES = np.array([_classes.index(image) * PATTERNS for image in _images], np.int64)
EMPTY_CODES = CLASS_CODES + (LINE_CELLS < PLANE) @ (PLAYABLE * 4 ** np.arange(4))
ROWS = np.array(_rows, np.uint16)
"""From a code to its row of weights. Row 0 is all zeros, for the patterns that do not matter."""
TIES = np.array(_ties, np.int64)
"""For each row and place on the line, 1 + the index in SIGHTS; 0 in row 0."""

_by_move = [_changes(seat, cell) for seat in range(2) for cell in range(CELLS)]
CHANGES = np.array([change for changes in _by_move for change in changes], np.uint8)
"""A line, what is added to its code, and its four pegs."""
FIRST_CHANGE = np.cumsum([0, *map(len, _by_move)])
"""By CELLS * seat + cell, where that move's CHANGES begin."""
