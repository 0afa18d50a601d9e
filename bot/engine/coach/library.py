"""The shipped puzzles. `python -m bot.engine.coach.generate` makes them."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.engine.coach.findings import Moves
from bot.game.geometry import Line
from bot.game.notation import cell_names, named_cell
from bot.game.position import Position
from bot.game.symmetry import Symmetry, symmetries
from bot.game.variants import QUBIC, THREE_T, Variant

FILE_NAME = "puzzles.txt"
WIN_LENGTHS = range(1, 10)
DEFENCE_LENGTHS = range(1, 5)


class Goal(StrEnum):
    WIN = "win"
    DEFEND = "defend"
    SPOT = "spot"

    @property
    def variant(self) -> Variant:
        return THREE_T if self is Goal.SPOT else QUBIC


class Deck(NamedTuple):
    goal: Goal
    length: int
    """The moves of the win to find, or of the shortest win to stop. 1 for a line to spot."""
    axes: int = 0
    """For a length of 1, the number of axes along which the line moves; 0 for any."""

    def __str__(self) -> str:
        return f"{self.goal} {self.length} {self.axes}"


class Puzzle(NamedTuple):
    goal: Goal
    length: int
    moves: Moves
    solution: Moves
    """A win; or the only defence, then a win that it stops; or the cells of the line to spot."""

    @property
    def position(self) -> Position:
        return Position.start(self.goal.variant, 2, self.moves)

    @property
    def line(self) -> Line:
        """The one that a puzzle of length 1 is about."""
        if self.goal is Goal.SPOT:
            return tuple(sorted(self.solution))
        owner = (len(self.moves) + (self.goal is Goal.DEFEND)) % 2
        return self.position.lines_made(owner, self.solution[0])[0]

    @property
    def deck(self) -> Deck:
        axes = self.goal.variant.geometry.axes(self.line) if self.length == 1 else ()
        return Deck(self.goal, self.length, len(axes))

    def turned(self, symmetry: Symmetry) -> Puzzle:
        return self._replace(
            moves=tuple(symmetry[cell] for cell in self.moves),
            solution=tuple(symmetry[cell] for cell in self.solution),
        )

    def as_text(self) -> str:
        cells = (cell_names(self.goal.variant, part) for part in (self.moves, self.solution))
        return " | ".join((str(self.deck), *cells))

    @staticmethod
    def from_text(text: str) -> Puzzle:
        heading, *parts = text.split(" | ")
        goal, length, _ = deck_named(heading)
        moves, solution = (
            tuple(named_cell(goal.variant, name) for name in part.split()) for part in parts
        )
        return Puzzle(goal, length, moves, solution)


def load() -> None:
    """Reads and works out, once, all that dealing a puzzle needs."""
    _decks()
    for goal in Goal:
        symmetries(goal.variant)


def deck_size(deck: Deck) -> int:
    return len(_decks()[deck])


def puzzle_in(deck: Deck, number: int) -> Puzzle:
    """After its last puzzle, a deck starts again."""
    return Puzzle.from_text(_decks()[deck][number % deck_size(deck)])


def deck_named(heading: str) -> Deck:
    goal, length, axes = heading.split()
    return Deck(Goal(goal), int(length), int(axes))


@cache
def _decks() -> dict[Deck, list[str]]:
    decks = defaultdict(list)
    for text in files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8").splitlines():
        deck = deck_named(text.partition(" | ")[0])
        for each in {deck, deck._replace(axes=0)}:
            decks[each].append(text)
    return dict(decks)
