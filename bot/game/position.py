"""Counters on a board, and whose turn it is. A position knows no users, claims or clocks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.errors import Illegal
from bot.game.geometry import Line, cells_of
from bot.game.notation import cell_name, move_name
from bot.game.variants import Variant


class Three(NamedTuple):
    """A line that lacks one counter of this seat, on a cell that is empty."""

    seat: int
    line: Line
    cell: int


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    boards: tuple[int, ...]
    """A bitboard for each seat, without the shared centre."""
    moves: tuple[int, ...] = ()
    turn: int | None = 0
    """The seat to move, or None once no more counters will be placed."""
    dropped: tuple[int, ...] = ()
    """Seats that have left, in the order in which they did."""
    winner: int | None = None
    """Who made the first line, in games that this wins."""

    @staticmethod
    def start(variant: Variant, players: int = 2, moves: Iterable[int] = ()) -> Position:
        position = Position(variant, (0,) * players)
        for cell in moves:
            position = position.play(cell)
        return position

    @property
    def players(self) -> int:
        return len(self.boards)

    @property
    def active_seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat not in self.dropped)

    @property
    def occupied(self) -> int:
        return sum(self.boards) | self.variant.shared_mask

    def owner(self, cell: int) -> int | None:
        return next((seat for seat, board in enumerate(self.boards) if board >> cell & 1), None)

    def counters_left(self, seat: int) -> int:
        return self.variant.counters(self.players) - self.boards[seat].bit_count()

    def last_counter(self, seat: int) -> int | None:
        board = self.boards[seat]
        return next((cell for cell in reversed(self.moves) if board >> cell & 1), None)

    def line_partners(self, counter: int) -> tuple[int, ...]:
        """The cells that can name a line with this counter: its owner's others, and the centre."""
        seat = self.owner(counter)
        assert seat is not None
        return tuple(cells_of((self.boards[seat] | self.variant.shared_mask) ^ 1 << counter))

    def landing(self, cell: int) -> int | None:
        """Where a counter dropped on this cell's peg lands; None if the peg is full."""
        area, occupied = self.variant.size**2, self.occupied
        peg = range(cell % area, self.variant.geometry.cell_count, area)
        return next((spot for spot in peg if not occupied >> spot & 1), None)

    def legal_moves(self) -> tuple[int, ...]:
        if self.turn is None:
            return ()
        occupied = self.occupied
        free = ~occupied & (1 << self.variant.geometry.cell_count) - 1
        if self.variant.gravity:
            area = self.variant.size**2
            free &= occupied << area | (1 << area) - 1
        return tuple(cells_of(free))

    def lines_made(self, seat: int, cell: int) -> tuple[Line, ...]:
        """The lines through a cell that are complete with this seat's counter on it."""
        own = self.boards[seat] | self.variant.shared_mask | 1 << cell
        through = self.variant.geometry.lines_through[cell]
        return tuple([line for line, mask in through if own & mask == mask])

    def complete_lines(self, seat: int) -> tuple[Line, ...]:
        own, geometry = self.boards[seat] | self.variant.shared_mask, self.variant.geometry
        pairs = zip(geometry.lines, geometry.line_masks, strict=True)
        return tuple(line for line, mask in pairs if own & mask == mask)

    def threes(self) -> tuple[Three, ...]:
        """Those of all who can still place a counter. On pegs, the cell may be out of reach."""
        geometry, occupied = self.variant.geometry, self.occupied
        return tuple(
            Three(seat, line, gap.bit_length() - 1)
            for seat in filter(self.counters_left, self.active_seats)
            for line, mask in zip(geometry.lines, geometry.line_masks, strict=True)
            if (gap := mask & ~self.boards[seat]).bit_count() == 1 and not gap & occupied
        )

    def drop_target(self, peg: int) -> int:
        """Where a counter dropped on this peg lands. Refuses a full peg."""
        landing = self.landing(peg)
        if landing is None:
            raise Illegal("peg_full", peg=move_name(self.variant, peg))
        return landing

    def play(self, cell: int) -> Position:
        seat, variant = self.turn, self.variant
        if seat is None:
            raise Illegal("no_more_moves")
        self._check_free(cell)
        boards = (*self.boards[:seat], self.boards[seat] | 1 << cell, *self.boards[seat + 1 :])
        moves = (*self.moves, cell)
        if not variant.scored and self.lines_made(seat, cell):
            return Position(variant, boards, moves, None, self.dropped, seat)
        turn = _next_turn(variant, boards, self.dropped, seat + 1)
        return Position(variant, boards, moves, turn, self.dropped)

    def without(self, seat: int) -> Position:
        """The position after a seat drops out. Its counters stay as blockers."""
        dropped = (*self.dropped, seat)
        if self.turn is None or len(dropped) == self.players - 1:
            return replace(self, dropped=dropped, turn=None)
        turn = _next_turn(self.variant, self.boards, dropped, self.turn)
        return replace(self, dropped=dropped, turn=turn)

    def _check_free(self, cell: int) -> None:
        variant = self.variant
        if cell == variant.centre:
            raise Illegal("centre")
        if variant.gravity:
            landing = self.drop_target(cell)
            if landing != cell:
                plane = landing // variant.size**2 + 1
                raise Illegal("would_land", plane=plane, peg=cell_name(variant, cell)[1:])
        elif self.occupied >> cell & 1:
            raise Illegal("taken", cell=cell_name(variant, cell))


def _next_turn(
    variant: Variant, boards: tuple[int, ...], dropped: tuple[int, ...], first: int
) -> int | None:
    if not variant.scored and _all_blocked(variant, boards, dropped):
        return None
    players = len(boards)
    counters = variant.counters(players)
    for step in range(players):
        seat = (first + step) % players
        if seat not in dropped and boards[seat].bit_count() < counters:
            return seat
    return None


def _all_blocked(variant: Variant, boards: tuple[int, ...], dropped: tuple[int, ...]) -> bool:
    occupied, masks = sum(boards), variant.geometry.line_masks
    for seat, board in enumerate(boards):
        if seat not in dropped:
            others = occupied ^ board
            for mask in masks:
                if not mask & others:
                    return False
    return True
