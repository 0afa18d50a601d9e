"""What a picture shows: plain, hashable data that the bot builds and the renderers draw.

A cell is the integer column + size·row + size²·plane + size³·cube, all from zero. Plane 0 is the
bottom, column 0 the left and row 0 the top. A seat is 0, 1 or 2.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from renderers.labels import Labels


class View(StrEnum):
    GRID = "grid"
    ROW = "row"
    TOWER = "tower"
    TEXT = "text"


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"


class Marks(StrEnum):
    COUNTERS = "counters"
    """Black, white, and a third that differs in shape."""
    CROSSES = "crosses"
    """X and O."""
    GREEK = "greek"
    """δ, μ and ɣ."""


class LineStyle(StrEnum):
    WIN = "win"
    """Blue: a winning line, or the line just claimed."""
    CLAIMED = "claimed"
    """In 3T: scored, and drawn in its owner's colour."""
    MISSED = "missed"
    """Complete but never claimed; dotted."""
    THREAT = "threat"
    """In reviews and puzzles: a line that is threatened, and may be incomplete."""
    OPEN = "open"
    """A line to look at, which needs more counters."""


class Prospect(StrEnum):
    """What a move leads to for its player."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"


class Forecast(NamedTuple):
    cell: int
    prospect: Prospect
    lead: int | None = None
    """In 3T: by how many lines the mover would end ahead."""


@dataclass(frozen=True, slots=True)
class Board:
    size: int
    dimensions: int
    marks: Marks
    pegs: bool = False
    centre: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    score: int | None = None
    dropped: bool = False
    winner: bool = False
    facts: tuple[str, ...] = ()
    """Such as "2nd place" and "resigned". The picture has room for the first only."""


@dataclass(frozen=True, slots=True)
class Stroke:
    cells: tuple[int, ...]
    """In order along the line."""
    style: LineStyle = LineStyle.WIN
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Scene:
    board: Board
    owners: tuple[int | None, ...]
    """For each cell, the seat whose counter is on it."""
    labels: Labels
    players: tuple[Player, ...] = ()
    """The legend, in seat order. Empty for none."""
    turn: int | None = None
    last_moves: tuple[int, ...] = ()
    """Counters to mark as just played, the latest last. In 3T each seat has one."""
    landings: tuple[int, ...] = ()
    """On pegs: where the next counter on each would land."""
    strokes: tuple[Stroke, ...] = ()
    numbers: tuple[tuple[int, int], ...] = ()
    """(cell, number) written on counters, to show a sequence."""
    highlights: tuple[int, ...] = ()
    """Cells to point at, empty or not: a hint, or a better move."""
    dangers: frozenset[int] = frozenset()
    """Those of the highlights that are drawn in the colour of a threat."""
    forecasts: tuple[Forecast, ...] = ()
    """Marks on empty cells, with a key under the board."""
    votes: tuple[tuple[int, int], ...] = ()
    """(cell, count) on empty cells. The first leads."""
    title: str = ""
    """A few words, such as "Qubic · game 12"."""
    caption: str = ""
    """A few words on the state of play, such as "Move 7" or "Draw"."""
    headed: bool = True
    """Whether the picture shows the title, caption and players. Alt text always has them."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """Several small boards in one picture, each under its scene's caption."""

    title: str
    scenes: tuple[Scene, ...]
    notes: tuple[str, ...] = ()
    """A few words under each caption, or empty for none."""


@dataclass(frozen=True, slots=True)
class CardRating:
    game: str
    rating: int
    provisional: bool
    wins: int
    draws: int
    losses: int
    history: tuple[int, ...]
    """The rating over the latest games, oldest first, for the graph."""


@dataclass(frozen=True, slots=True)
class CardStrength:
    title: str
    history: tuple[float, ...]
    """Levels of the computer, oldest first. The last is the player's now."""
    decimal_point: str = "."

    def written(self, level: float) -> str:
        return f"{level:g}".replace(".", self.decimal_point)


@dataclass(frozen=True, slots=True)
class Card:
    """A player's profile."""

    name: str
    subtitle: str
    ratings: tuple[CardRating, ...]
    """Up to four, the most played first."""
    facts: tuple[tuple[str, str], ...]
    """Up to ten (label, value) pairs, such as ("Streak", "3 wins")."""
    labels: Labels
    strengths: tuple[CardStrength, ...] = ()


class Finisher(NamedTuple):
    rank: int
    """1 is best, and ties share."""
    name: str
    score: str = ""
    """A few words, such as "4½ points"."""


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    subtitle: str
    finishers: tuple[Finisher, ...]
    labels: Labels

    @property
    def steps(self) -> list[list[Finisher]]:
        """The finishers of rank 1, 2 and 3, without a rank that a tie has skipped."""
        steps = ([one for one in self.finishers if one.rank == rank] for rank in (1, 2, 3))
        return [step for step in steps if step]
