"""Wins made only of threats, and the moves that avoid them.

Boards are plain ints: `own` for the side to move, `other` for its opponent (see `boards_of`). In
such a win every move completes a line or makes three in one, so that every reply is forced. Its
length counts the winner's moves, the last included.
"""

import math
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from bot.engine.qubic import threat_kernel as kernel
from bot.engine.qubic.board import ALL_CELLS, Boards, empty_cells, open_cells, play_forced
from bot.game.geometry import cells_of
from bot.game.variants import QUBIC

NODES_BETWEEN_CLOCK_CHECKS = 50_000


@dataclass(frozen=True, slots=True)
class Win:
    length: int
    starts: tuple[int, ...]
    """Every move that starts a win of this length, in ascending order."""
    sequence: tuple[int, ...]
    """One of those wins: both sides' moves in turn, 2·length − 1 in all."""


@dataclass(frozen=True, slots=True)
class Verdict:
    win: Win | None
    complete: bool
    """False if the search gave up. A win is then real, but may not be the shortest and may lack
    some starts; and no win does not mean that there is none."""

    @property
    def proved_none(self) -> bool:
        """There is no such win (within `max_length`, if one was given)."""
        return self.complete and self.win is None


@dataclass(frozen=True, slots=True)
class Defences:
    """Every empty cell is in one of the three, in ascending order."""

    safe: tuple[int, ...]
    losing: tuple[int, ...]
    unknown: tuple[int, ...]
    """Not decided before the search gave up."""

    @property
    def complete(self) -> bool:
        return not self.unknown


def shortest_win(
    own: int, other: int, *, max_length: int | None = None, seconds: float | None = None
) -> Verdict:
    return ThreatSearch(seconds=seconds).shortest_win(own, other, max_length)


def safe_moves(own: int, other: int, *, seconds: float | None = None) -> Defences:
    return ThreatSearch(seconds=seconds).safe_moves(own, other)


class GaveUp(Exception):
    """A search ran out of nodes or time."""


class ThreatSearch:
    """Any number of searches under one budget, sharing what they learn. For one thread.

    `shortest_win` and `safe_moves` report a spent budget in their results; the rest raise GaveUp.
    """

    def __init__(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        self.nodes = 0
        self._frames = np.zeros(kernel.FRAMES_SHAPE, np.uint64)
        self._table = np.zeros(kernel.TABLE_SHAPE, np.uint64)
        self._holds: dict[Boards, bool] = {}
        self.allow(seconds=seconds, nodes=nodes)

    def allow(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        """Replaces the budget with one counted from now."""
        self._deadline = math.inf if seconds is None else perf_counter() + seconds
        self._node_limit = 2**62 if nodes is None else self.nodes + nodes

    def spend(self, nodes: int) -> None:
        """Charges work to the budget, and raises GaveUp if nothing is left."""
        self.nodes += nodes
        if self.nodes >= self._node_limit or perf_counter() >= self._deadline:
            raise GaveUp

    def any_win(self, own: int, other: int, max_length: int = kernel.LONGEST) -> int | None:
        """The length of the first win found, which is much quicker to find than the shortest."""
        if max_length < 1:
            return None
        state, max_length = kernel.START, min(max_length, kernel.LONGEST)
        while state >= kernel.START:
            self.spend(0)
            limit = min(NODES_BETWEEN_CLOCK_CHECKS, self._node_limit - self.nodes)
            state, nodes, length, _ = kernel.search(
                own, other, max_length, state, limit, self._frames, self._table
            )
            self.nodes += nodes
        return length or None

    def any_sequence(
        self, own: int, other: int, max_length: int = kernel.LONGEST
    ) -> tuple[int, ...] | None:
        """The moves of both sides in the first win found."""
        length = self.any_win(own, other, max_length)
        if length is None:
            return None
        sequence = []
        for threat in self._frames[: length - 1, kernel.MOVE].tolist():
            own |= 1 << threat
            reply = next(cells_of(open_cells(own, other, 3)))
            other |= 1 << reply
            sequence += [threat, reply]
        return (*sequence, next(cells_of(open_cells(own, other, 3))))

    def shortest_win(self, own: int, other: int, max_length: int | None = None) -> Verdict:
        _check_boards(own, other)
        limit = kernel.LONGEST if max_length is None else max_length
        win = None
        try:
            while sequence := self.any_sequence(own, other, limit):
                win = Win(len(sequence) // 2 + 1, sequence[:1], sequence)
                limit = win.length - 1
            if win:
                win = Win(win.length, self.starts_within(own, other, win.length), win.sequence)
        except GaveUp:
            return Verdict(win, complete=False)
        return Verdict(win, complete=True)

    def starts_within(self, own: int, other: int, max_length: int) -> tuple[int, ...]:
        """Every move that starts a win of at most this length, the shortest or not."""
        if max_length < 1:
            return ()
        wins = open_cells(own, other, 3)

        return tuple(
            cell
            for cell in cells_of(wins | open_cells(own, other, 2))
            if wins >> cell & 1 or self._wins_after(own | 1 << cell, other, max_length - 1)
        )

    def _wins_after(self, own: int, other: int, max_length: int) -> bool:
        threats = open_cells(own, other, 3)
        if open_cells(other, own, 3):
            return False
        return self.any_win(own, other | threats & -threats, max_length) is not None

    def safe_moves(self, own: int, other: int) -> Defences:
        """The moves after which, forced replies played out, the opponent has no win by threats.

        A threat that hands the turn back is safe only if a safe move then follows.
        """
        _check_boards(own, other)
        cells: dict[bool | None, list[int]] = {True: [], False: [], None: []}
        for cell in cells_of(empty_cells(own, other)):
            try:
                cells[self.is_safe(own, other, cell)].append(cell)
            except GaveUp:
                cells[None].append(cell)
        return Defences(tuple(cells[True]), tuple(cells[False]), tuple(cells[None]))

    def is_safe(self, own: int, other: int, cell: int) -> bool:
        if open_cells(own, other, 3) >> cell & 1:
            return True
        own |= 1 << cell
        if self.any_win(other, own):
            return False
        own, other, opponent_is_free = play_forced(other, own)
        return opponent_is_free or self._has_safe_move(own, other)

    def _has_safe_move(self, own: int, other: int) -> bool:
        if (own, other) not in self._holds:
            empty, threats = empty_cells(own, other), open_cells(own, other, 2)
            quiet_first = (*cells_of(empty & ~threats), *cells_of(threats))
            self._holds[own, other] = not empty or any(
                self.is_safe(own, other, cell) for cell in quiet_first
            )
        return self._holds[own, other]

    def holding_replies(self, attacker: int, defender: int, nodes_each: int) -> int:
        """As a bitboard, the defender's moves after which so many nodes find no win.

        The defender is to move, and has no win in one.
        """
        replies, nodes = kernel.holding_replies(
            attacker, defender, nodes_each, self._frames, self._table
        )
        self.spend(nodes)
        return int(replies)


def _check_boards(own: int, other: int) -> None:
    if own & other or not (0 <= own <= ALL_CELLS and 0 <= other <= ALL_CELLS):
        raise ValueError("Boards are two sets of cells from 0 to 63 that share none.")
    if any(line & own == line or line & other == line for line in QUBIC.geometry.line_masks):
        raise ValueError("This game has been won already.")
