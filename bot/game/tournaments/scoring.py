"""Standings, worked out from the results alone. Players are numbered in the order of entry."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Format(StrEnum):
    SWISS = "swiss"
    ARENA = "arena"


class Score(StrEnum):
    """What one game came to. The values are stored."""

    FIRST_WINS = "first"
    SECOND_WINS = "second"
    DRAW = "draw"
    IDLE_DRAW = "idle_draw"
    """In an arena, one that was agreed too soon or too often to score."""
    FIRST_FORFEITS = "first_forfeits"
    SECOND_FORFEITS = "second_forfeits"
    BOTH_FORFEIT = "both_forfeit"
    VOID = "void"
    """Stopped through no fault of the players."""
    BYE = "bye"

    @property
    def on_the_board(self) -> bool:
        return self in (Score.FIRST_WINS, Score.SECOND_WINS, Score.DRAW, Score.IDLE_DRAW)

    @staticmethod
    def forfeit(first: bool, second: bool) -> "Score":
        if first and second:
            return Score.BOTH_FORFEIT
        return Score.FIRST_FORFEITS if first else Score.SECOND_FORFEITS


class Played(NamedTuple):
    first: int
    second: int | None
    """None for a bye."""
    score: Score
    round: int = 1


# Swiss counts in half points, and an arena in whole ones.
WIN, DRAW = 2, 1
GAMES_IN_A_ROUND = 2
WINS_FOR_STREAK = 2
MEDALS = 3

_POINTS = {
    Score.FIRST_WINS: (WIN, 0),
    Score.SECOND_WINS: (0, WIN),
    Score.DRAW: (DRAW, DRAW),
    Score.IDLE_DRAW: (0, 0),
    Score.FIRST_FORFEITS: (0, WIN),
    Score.SECOND_FORFEITS: (WIN, 0),
    Score.BOTH_FORFEIT: (0, 0),
    Score.VOID: (DRAW, DRAW),
    Score.BYE: (WIN, 0),
}
_FORFEITS = (Score.FIRST_FORFEITS, Score.SECOND_FORFEITS, Score.BOTH_FORFEIT)


class TieBreak(Enum):
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    WINS_AS_SECOND = auto()
    WINS = auto()
    FEWER_GAMES = auto()


@dataclass(slots=True)
class Tally:
    """An arena's are stored, by the names of these fields."""

    player: int
    rank: int = 0
    """1 is best. Those whom no tie-break parts share one."""
    points: int = 0
    games: int = 0
    """On the board, not by forfeit; and so are the wins."""
    wins: int = 0
    wins_as_second: int = 0
    streak: int = 0
    extra_firsts: int = 0
    """How many more times the player has moved first than second."""
    last_opponent: int | None = None
    buchholz: int = 0
    sonneborn_berger: int = 0
    dropped: bool = False
    """From a round robin, for missing most of it. Their games count for nobody."""

    @property
    def on_streak(self) -> bool:
        return self.streak >= WINS_FOR_STREAK

    def tie_breaks(self, format: Format) -> dict[TieBreak, int]:
        """The tie-breaks in the order in which they apply. More is better."""
        if format is Format.ARENA:
            return {TieBreak.WINS: self.wins, TieBreak.FEWER_GAMES: -self.games}
        return {
            TieBreak.BUCHHOLZ: self.buchholz,
            TieBreak.SONNEBORN_BERGER: self.sonneborn_berger,
            TieBreak.WINS_AS_SECOND: self.wins_as_second,
        }


class _Side(NamedTuple):
    """A game as one of its players sees it."""

    player: int
    opponent: int | None
    seat: int
    score: Score
    round: int

    @property
    def points(self) -> int:
        return _POINTS[self.score][self.seat]


def arena_standings(so_far: Iterable[Tally], results: Iterable[Played]) -> list[Tally]:
    """Adds the results, in the order of pairing, to the tallies. Returns them, the best first."""
    tallies = {tally.player: tally for tally in so_far}
    for side in _sides(results):
        tally = tallies[side.player]
        tally.extra_firsts += -1 if side.seat else 1
        tally.last_opponent = side.opponent
        if side.score is Score.VOID:
            continue
        if side.score.on_the_board and tally.on_streak:
            tally.points += side.points
        _count(tally, side)
        # An opponent's forfeit neither feeds a streak nor ends it.
        tally.streak = tally.streak + side.score.on_the_board if side.points == WIN else 0
    return _ranked(Format.ARENA, tallies.values())


def swiss_standings(
    players: Iterable[int], results: Sequence[Played], round_robin: bool = False
) -> list[Tally]:
    """The best first."""
    tallies = {player: Tally(player) for player in players}
    sides = _sides(results)
    dropped = _missed_most(sides, len(tallies)) if round_robin else set()
    counted: dict[int, list[_Side]] = {player: [] for player in tallies}
    for side in sides:
        if dropped.isdisjoint((side.player, side.opponent)):
            _count(tallies[side.player], side)
            counted[side.player].append(side)
    for player in dropped:
        tallies[player].dropped = True
    _weigh_opponents(tallies, counted, max((result.round for result in results), default=0))
    return _ranked(Format.SWISS, tallies.values())


def medals(contenders: Iterable[Tally]) -> dict[int, int]:
    """Each winner's medal, from 1 for gold. The contenders come in the order of the standings.

    Those who share a rank share a medal, and no metal is passed over.
    """
    won: dict[int, int] = {}
    metals: dict[int, int] = {}
    for tally in contenders:
        if tally.games and tally.points and (len(won) < MEDALS or tally.rank in metals):
            won[tally.player] = metals.setdefault(tally.rank, len(metals) + 1)
    return won


def decided_by(format: Format, better: Tally, worse: Tally) -> TieBreak | None:
    """The tie-break that parts the two. None if their points do, or nothing does."""
    if better.points != worse.points:
        return None
    ahead, behind = better.tie_breaks(format), worse.tie_breaks(format)
    return next((tie_break for tie_break in ahead if ahead[tie_break] != behind[tie_break]), None)


def _sides(results: Iterable[Played]) -> list[_Side]:
    """A bye is a whole round's games."""
    sides = []
    for first, second, score, round_ in results:
        own = _Side(first, second, 0, score, round_)
        sides += [own, own if second is None else _Side(second, first, 1, score, round_)]
    return sides


def _count(tally: Tally, side: _Side) -> None:
    tally.points += side.points
    if side.score.on_the_board:
        tally.games += 1
        tally.wins += side.points == WIN
        tally.wins_as_second += side.points == WIN and side.seat == 1


def _missed_most(sides: Iterable[_Side], field: int) -> set[int]:
    """Who has forfeited over half of a round robin's games; nobody, if no contest would be left."""
    missed = Counter(side.player for side in sides if side.score in _FORFEITS and not side.points)
    games = GAMES_IN_A_ROUND * (field - 1)
    absent = {player for player, count in missed.items() if 2 * count > games}
    return absent if field - len(absent) >= 2 else set()


def _weigh_opponents(
    tallies: Mapping[int, Tally], games: Mapping[int, Sequence[_Side]], rounds: int
) -> None:
    """Buchholz and Sonneborn-Berger, game by game, with FIDE's rule for unplayed games.

    Such a game is against a stand-in who has the player's own points, but no more than half of all
    that could be scored, nor more than an opponent who was paired. For their opponents, those who
    have left draw the rounds that remain.
    """
    drawn_round = GAMES_IN_A_ROUND * DRAW
    strength = {}
    for player, sides in games.items():
        last_round = max((side.round for side in sides), default=0)
        strength[player] = tallies[player].points + drawn_round * (rounds - last_round)
    for player, sides in games.items():
        tally = tallies[player]
        stand_in = min(tally.points, drawn_round * rounds)
        tally.buchholz = stand_in * (GAMES_IN_A_ROUND * rounds - len(sides))
        for side in sides:
            met = stand_in if side.opponent is None else strength[side.opponent]
            if side.score in _FORFEITS:
                met = min(met, stand_in)
            tally.buchholz += met
            tally.sonneborn_berger += met * side.points


def _ranked(format: Format, tallies: Iterable[Tally]) -> list[Tally]:
    def merits(tally: Tally) -> tuple[int, ...]:
        return not tally.dropped, tally.points, *tally.tie_breaks(format).values()

    table = sorted(tallies, key=lambda tally: (merits(tally), -tally.player), reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    for place, tally in enumerate(table, 1):
        tally.rank = ranks.setdefault(merits(tally), place)
    return table
