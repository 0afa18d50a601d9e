"""A position as a search sees it: for each seat, its open lines by how many counters they lack.

A set of lines is an integer with one bit a line, so a move costs a few operations on any board.
"""

from functools import cache
from itertools import combinations
from math import prod

from bot.game.geometry import Geometry, cells_of, mask_of
from bot.game.position import Position

Needs = tuple[int, int, int, int]
"""A seat's open lines that lack one, two, three and four counters."""

NO_LINES: Needs = (0, 0, 0, 0)
ODDS = 1 / 6
"""Of getting one more counter onto a line before a rival spoils it."""
FORK_MADE = 50
"""Outweighs all mere chances of a fork."""


class Outlook:
    """What stays the same throughout one search."""

    def __init__(self, position: Position, overlooked: int) -> None:
        variant, geometry = position.variant, position.variant.geometry
        self.line_cells, self.lines_at = geometry.line_masks, _lines_at(geometry)
        self.free = ~position.occupied & (1 << geometry.cell_count) - 1
        self.order = order_of_play(position)
        self.needs = tuple(
            blocked(self._needs(position, seat), overlooked) for seat in range(position.players)
        )
        self._area = variant.size**2 if variant.gravity else 0

    def playable(self, free: int) -> int:
        return free & ~(free << self._area) if self._area else free

    def cells_on(self, lines: int) -> int:
        cells, line_cells = 0, self.line_cells
        while lines:
            index = lines.bit_length() - 1
            cells |= line_cells[index]
            lines ^= 1 << index
        return cells

    def beneath(self, cells: int) -> int:
        """The cells that make these playable."""
        return cells >> self._area if self._area else 0

    def fork_chances(self, needs: Needs, free: int) -> float:
        """How near a seat is to three threats at once, which is what beats two rivals in Qubic.

        It is 1 for each free cell where three of its pairs cross, and less for each other cell.
        """
        threes, pairs, singles, empty = needs
        if (self.cells_on(threes) & free).bit_count() >= 3:
            return FORK_MADE
        return sum(
            _chance((pairs & at).bit_count(), (singles & at).bit_count(), (empty & at).bit_count())
            for at in map(self.lines_at.__getitem__, cells_of(free))
        )

    def _needs(self, position: Position, seat: int) -> Needs:
        if seat in position.dropped:
            return NO_LINES
        blockers = sum(position.boards) ^ position.boards[seat]
        by_need = [0] * 5
        for index, cells in enumerate(self.line_cells):
            if not cells & blockers:
                by_need[(cells & self.free).bit_count()] |= 1 << index
        return by_need[1], by_need[2], by_need[3], by_need[4]


def advanced(needs: Needs, lines: int) -> Needs:
    """After this seat plays on the given lines."""
    one, two, three, four = needs
    rest = ~lines
    return (
        one & rest | two & lines,
        two & rest | three & lines,
        three & rest | four & lines,
        four & rest,
    )


def blocked(needs: Needs, lines: int) -> Needs:
    """After another seat plays on the given lines."""
    one, two, three, four = needs
    rest = ~lines
    return one & rest, two & rest, three & rest, four & rest


def order_of_play(position: Position) -> tuple[int, ...]:
    """The seat that places each remaining counter."""
    assert position.turn is not None
    seats = sorted(position.active_seats, key=lambda seat: seat < (position.turn or 0))
    left = {seat: position.counters_left(seat) for seat in seats}
    return tuple(seat for turn in range(max(left.values())) for seat in seats if turn < left[seat])


@cache
def _chance(pairs: int, singles: int, empty: int) -> float:
    """That some three of a cell's open lines become pairs."""
    lines = [1.0] * pairs + [ODDS] * singles + [ODDS**2] * empty
    return sum(map(prod, combinations(lines, 3)))


@cache
def _lines_at(geometry: Geometry) -> tuple[int, ...]:
    """The set of lines through each cell."""
    return tuple(
        mask_of(index for index, line in enumerate(geometry.lines) if cell in line)
        for cell in range(geometry.cell_count)
    )
