"""Whether advice on one position would be advice on another."""

from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from bot.game.geometry import cells_of
from bot.game.options import MAX_PLAYERS
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import Variant


class Counters(NamedTuple):
    """What stands on a board, in a form that is quick to store and to compare."""

    variant: Variant
    placed: bytes
    """Two bytes for each counter: its seat, then its cell."""

    @staticmethod
    def of(position: Position) -> "Counters":
        boards = enumerate(position.boards)
        pairs = (bytes((seat, cell)) for seat, board in boards for cell in cells_of(board))
        return Counters(position.variant, b"".join(pairs))

    @property
    def total(self) -> int:
        return len(self.placed) // 2


def holds(position: Position, contested: Counters, most_added: int) -> bool:
    """Whether `position` has the contested counters and up to so many more, or lacks just one.

    The board may be turned or mirrored, and the sides exchanged. The number of players does not
    matter, and nor does gravity: Qubic and Score Four have the same lines.
    """
    added = len(position.moves) - contested.total
    if not -1 <= added <= most_added or position.variant.geometry != contested.variant.geometry:
        return False
    freer = contested.variant if position.variant.gravity else position.variant
    ways = _ways_to_cover(position.boards, freer)
    # Each bit is one way to turn the board and seat the players, so all are tried at once.
    complete = -1
    lacking_one = -1 if added < 0 else 0
    placed = iter(contested.placed)
    for seat, cell in zip(placed, placed, strict=True):
        covering = ways[seat][cell]
        if added < 0:
            lacking_one = lacking_one & covering | complete
        complete &= covering
        if not (complete or lacking_one):
            return False
    return True


@lru_cache(maxsize=32)
def _ways_to_cover(boards: tuple[int, ...], variant: Variant) -> list[list[int]]:
    """For each seat and cell, a bit for each symmetry and seating that puts its counter there."""
    cells, width = range(variant.geometry.cell_count), len(symmetries(variant))
    ways = [[0 for _ in cells] for _ in range(MAX_PLAYERS)]
    for owner, board in enumerate(boards):
        carried = [_symmetries_between(variant)[cell] for cell in cells_of(board)]
        reached = [sum(to_cell) for to_cell in zip(*carried, strict=True)]
        for number, seating in enumerate(permutations(range(MAX_PLAYERS))):
            for cell, turns in enumerate(reached):
                ways[seating[owner]][cell] |= turns << number * width
    return ways


@cache
def _symmetries_between(variant: Variant) -> list[list[int]]:
    """For each two cells, a bit for each symmetry that carries the first to the second."""
    cells = range(variant.geometry.cell_count)
    between = [[0 for _ in cells] for _ in cells]
    for number, symmetry in enumerate(symmetries(variant)):
        for cell, to in enumerate(symmetry):
            between[cell][to] |= 1 << number
    return between
