"""The shipped puzzles. `python -m bot.engine.coach.generate` makes them."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from bot.engine.coach.findings import Moves
from bot.game.geometry import Line, LineKind
from bot.game.notation import cell_names, named_cell
from bot.game.position import Position
from bot.game.symmetry import Symmetry, symmetries
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, VARIANTS, Variant

FILE_NAME = "puzzles.txt"
WIN_LENGTHS = range(1, 10)
DEFENCE_LENGTHS = range(1, 5)
GAMES = (QUBIC, SCORE_FOUR)
"""Those that have wins and defences."""

_COURSES = {
    LineKind.ROW: (1, False),
    LineKind.COLUMN: (1, False),
    LineKind.PLANE_DIAGONAL: (2, False),
    LineKind.PILLAR: (1, True),
    LineKind.STAIRCASE: (2, True),
    LineKind.SPACE_DIAGONAL: (3, True),
}
"""Along how many axes each kind moves, and whether it goes through the planes."""


class Goal(StrEnum):
    WIN = "win"
    DEFEND = "defend"
    SPOT = "spot"


def variant_for(goal: Goal, game: Variant) -> Variant:
    """Lines are spotted in 3T. Wins and defences are in `game`, if it has any."""
    if goal is Goal.SPOT:
        return THREE_T
    return game if game in GAMES else QUBIC


def family_of(variant: Variant, kind: LineKind) -> int:
    """A number shared by the kinds of line that the board's symmetries turn into each other."""
    axes, climbs = _COURSES[kind]
    return axes + 3 * (climbs and variant.gravity)


class Deck(NamedTuple):
    goal: Goal
    length: int
    """The moves of the win to find, or of the shortest win to stop. 1 for a line to spot."""
    family: int = 0
    """For a length of 1, that of the line; 0 for any."""
    game: Variant = QUBIC
    """See `variant_for`."""

    @property
    def variant(self) -> Variant:
        return variant_for(self.goal, self.game)

    def __str__(self) -> str:
        name = f"{self.goal} {self.length} {self.family}"
        return name if self.game == QUBIC else f"{name} {self.game.id}"


class Puzzle(NamedTuple):
    goal: Goal
    length: int
    moves: Moves
    solution: Moves
    """A win; or the only defence, then a win that it stops; or the cells of the line to spot."""
    game: Variant = QUBIC
    """See `variant_for`."""

    @property
    def variant(self) -> Variant:
        return variant_for(self.goal, self.game)

    @property
    def position(self) -> Position:
        return Position.start(self.variant, 2, self.moves)

    @property
    def line(self) -> Line:
        """The one that a puzzle of length 1 is about."""
        if self.goal is Goal.SPOT:
            return tuple(sorted(self.solution))
        owner = (len(self.moves) + (self.goal is Goal.DEFEND)) % 2
        return self.position.lines_made(owner, self.solution[0])[0]

    @property
    def deck(self) -> Deck:
        variant = self.variant
        family = family_of(variant, variant.geometry.kind(self.line)) if self.length == 1 else 0
        return Deck(self.goal, self.length, family, self.game)

    def turned(self, symmetry: Symmetry) -> Puzzle:
        return self._replace(
            moves=tuple(symmetry[cell] for cell in self.moves),
            solution=tuple(symmetry[cell] for cell in self.solution),
        )

    def turned_at_random(self, rng: Random, kind: LineKind | None = None) -> Puzzle:
        """Under a random symmetry; given a `kind` of its line's family, one that makes it that."""
        choices = symmetries(self.variant)
        if kind:
            line, kind_of = self.line, self.variant.geometry.kind
            choices = tuple(to for to in choices if kind_of(tuple(to[at] for at in line)) is kind)
        return self.turned(rng.choice(choices))

    def as_text(self) -> str:
        cells = (cell_names(self.variant, part) for part in (self.moves, self.solution))
        return " | ".join((str(self.deck), *cells))

    @staticmethod
    def from_text(text: str) -> Puzzle:
        heading, *parts = text.split(" | ")
        deck = deck_named(heading)
        moves, solution = (
            tuple(named_cell(deck.variant, name) for name in part.split()) for part in parts
        )
        return Puzzle(deck.goal, deck.length, moves, solution, deck.game)


def load() -> None:
    """Reads and works out, once, all that dealing a puzzle needs."""
    _decks()
    for variant in (*GAMES, THREE_T):
        symmetries(variant)


def deck_size(deck: Deck) -> int:
    return len(_decks()[deck])


def puzzle_in(deck: Deck, number: int) -> Puzzle:
    """After its last puzzle, a deck starts again."""
    return Puzzle.from_text(_decks()[deck][number % deck_size(deck)])


def deck_named(heading: str) -> Deck:
    goal, length, family, *game = heading.split()
    return Deck(Goal(goal), int(length), int(family), VARIANTS[game[0]] if game else QUBIC)


@cache
def _decks() -> dict[Deck, list[str]]:
    decks = defaultdict(list)
    for text in files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8").splitlines():
        deck = deck_named(text.partition(" | ")[0])
        for holder in {deck, deck._replace(family=0)}:
            decks[holder].append(text)
    return dict(decks)
