"""What can be seen without looking ahead: wins, blocks and threats in one move."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.coach.findings import Mark, Moves, Review, Slip
from bot.game.geometry import Line
from bot.game.position import Position

Threes = dict[int, tuple[Line, ...]]
"""For each cell that can be played now, the lines that it would complete."""


class Chance(NamedTuple):
    """Lines that the player to move must complete or block at once."""

    owner: int
    threes: Threes

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for lines in self.threes.values() for line in lines)


def threes_of(position: Position, seat: int) -> Threes:
    variant, occupied = position.variant, position.occupied
    lacking = ~(position.boards[seat] | variant.shared_mask)
    threes: Threes = {}
    for line, mask in zip(variant.geometry.lines, variant.geometry.line_masks, strict=True):
        gap = mask & lacking
        if gap.bit_count() == 1 and not gap & occupied:
            cell = gap.bit_length() - 1
            if not variant.gravity or position.landing(cell) == cell:
                threes[cell] = (*threes.get(cell, ()), line)
    return threes


def rivals_of(position: Position) -> list[int]:
    """In the order in which they move next."""
    assert position.turn is not None
    seats = ((position.turn + step) % position.players for step in range(1, position.players))
    return [seat for seat in seats if seat not in position.dropped and position.counters_left(seat)]


def chance_in(position: Position) -> Chance | None:
    """Of three players, the one in between can be left to block a single threat of the last."""
    assert position.turn is not None
    for distance, seat in enumerate((position.turn, *rivals_of(position))):
        threes = threes_of(position, seat)
        if len(threes) >= max(1, distance):
            return Chance(seat, threes)
    return None


def is_threat(position: Position, cell: int) -> bool:
    """Whether the move wins, or makes a new three that the opponent must block."""
    seat, after = position.turn, position.play(cell)
    assert seat is not None
    threes = threes_of(after, seat)
    return after.winner is not None or bool(threes and threes != threes_of(position, seat))


def is_chain(position: Position, sequence: Moves) -> bool:
    """Whether each reply in a win is a forced block, so that its length is proved."""
    for attack, reply in zip(sequence[::2], sequence[1::2], strict=False):
        after = position.play(attack)
        chance = chance_in(after)
        if chance is None or chance.owner == after.turn or reply not in chance.threes:
            return False
        position = after.play(reply)
    return True


def chances_in_game(positions: Sequence[Position]) -> Iterator[tuple[int, Chance, int]]:
    """(move, chance, the cell played), given the position before each move and the last one."""
    for move, (position, after) in enumerate(pairwise(positions)):
        if chance := chance_in(position):
            yield move, chance, after.moves[-1]


def oversights(positions: Sequence[Position]) -> list[Mark]:
    return [
        Mark(move, Slip.MISSED_WIN, better=next(iter(chance.threes)))
        if chance.owner == positions[move].turn
        else Mark(move, Slip.MISSED_BLOCK)
        for move, chance, cell in chances_in_game(positions)
        if cell not in chance.threes
    ]


def review_by_sight(positions: Sequence[Position]) -> Review:
    """For three players. The turning point is a loser's oversight in the last round."""
    marks, final = oversights(positions), positions[-1]
    decisive = [
        number
        for number, mark in enumerate(marks)
        if final.winner not in (None, positions[mark.move].turn)
        and mark.move >= len(final.moves) - final.players
    ]
    return Review(tuple(marks), decisive[-1] if decisive else None)
