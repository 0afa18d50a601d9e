"""`python -m benchmarks.ladder`: the levels against each other and against simple players.

Seats rotate, each game has its own seed, and only nodes bound a search, so a run repeats.
Prints Markdown tables, and exits with 1 if a result misses its bar.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.opponents import (
    Player,
    baseline,
    beginner,
    computer,
    ignore_the_clock,
    leaders,
    play,
)
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.game.variants import QUBIC, SCORE_FOUR, VARIANTS, Variant

FRESH_SEED = 700_000
"""No level was tuned on the seeds from here on."""
STEP_BAR = 0.65
BEGINNER_BAR = 0.5
FIRSTS_BAR = 2
"""Among three: how many times as often a level comes first as one of the level below."""
BASELINE_BARS = {2: 0.9, 3: 0.55}


@dataclass(frozen=True)
class Record:
    wins: int
    ties: int
    losses: int
    players: int

    @property
    def score(self) -> float:
        """A draw is half a point. Among three, only a sole first place counts."""
        points = self.wins + (self.ties / 2 if self.players == 2 else 0)
        return points / (self.wins + self.ties + self.losses)

    def __str__(self) -> str:
        return f"{self.score:.0%} ({self.wins}–{self.ties}–{self.losses})"


def match(
    variant: Variant, player: Player, rival: Player, seeds: range, players: int = 2
) -> Record:
    results: Counter[str] = Counter()
    for seed in seeds:
        seat = seed % players
        seated = [player if place == seat else rival for place in range(players)]
        first = leaders(play(variant, seated, seed))
        results["win" if first == [seat] else "tie" if seat in first else "loss"] += 1
    return Record(results["win"], results["tie"], results["loss"], players)


def firsts(variant: Variant, player: Player, rival: Player, seeds: range) -> tuple[float, float]:
    """Against two of the rival: how often it comes first alone, and how often each of them."""
    own = theirs = 0
    for seed in seeds:
        seated = [player if seat == seed % 3 else rival for seat in range(3)]
        first = leaders(play(variant, seated, seed))
        own += first == [seed % 3]
        theirs += len(first) == 1 and first != [seed % 3]
    return own / len(seeds), theirs / len(seeds) / 2


def marked(result: object, met: bool) -> str:
    return str(result) if met else f"{result} (**missed**)"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _ladder(levels: dict[int, Player], seeds: range) -> Iterator[bool]:
    print_row("pair", "Qubic", "Score Four")
    print_row(*["---"] * 3)
    pairs = [("beginner against level 1", beginner, levels[1], BEGINNER_BAR)] + [
        (f"level {level} against {level - 1}", levels[level], levels[level - 1], STEP_BAR)
        for level in range(2, TOP_LEVEL + 1)
    ]
    for name, player, rival, bar in pairs:
        records = [match(variant, player, rival, seeds) for variant in (QUBIC, SCORE_FOUR)]
        met = [record.score >= bar for record in records]
        print_row(name, *map(marked, records, met))
        yield from met


def _among_three(levels: dict[int, Player], seeds: range) -> Iterator[bool]:
    print_row("first alone: one against each of two", *(f"`{name}`" for name in VARIANTS))
    print_row(*["---"] * (1 + len(VARIANTS)))
    for level in range(2, TOP_LEVEL + 1):
        shares = [
            firsts(variant, levels[level], levels[level - 1], seeds)
            for variant in VARIANTS.values()
        ]
        met = [own > 0 and own >= FIRSTS_BAR * theirs for own, theirs in shares]
        cells = [f"{own:.0%}, {theirs:.0%}" for own, theirs in shares]
        print_row(f"level {level} against {level - 1}", *map(marked, cells, met))
        yield from met


def _against_baseline(top: Player, seeds: range) -> Iterator[bool]:
    print_row("level 6 against the baseline", "two players", "three players")
    print_row(*["---"] * 3)
    for variant in VARIANTS.values():
        records = [match(variant, top, baseline, seeds, players) for players in BASELINE_BARS]
        met = [record.score >= BASELINE_BARS[record.players] for record in records]
        print_row(f"`{variant.id}`", *map(marked, records, met))
        yield from met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each pair of levels")
    parser.add_argument("--three-games", type=int, default=120, help="the same among three")
    parser.add_argument("--baseline-games", type=int, default=90)
    parser.add_argument("--effort", type=float, default=0.025, help="level 6's share of its budget")
    parser.add_argument("--seed", type=int, default=FRESH_SEED, help="of the first game")
    args = parser.parse_args()
    ignore_the_clock()

    def seeds(games: int) -> range:
        return range(args.seed, args.seed + games)

    levels = {level: computer(level, args.effort if level == TOP_LEVEL else 1) for level in LEVELS}
    print(f"Points (wins–ties–losses). Level 6 has {args.effort:.1%} of its budget.\n")
    met = list(_ladder(levels, seeds(args.games))) if args.games else []
    print()
    if args.three_games:
        met += _among_three(levels, seeds(args.three_games))
    print()
    if args.baseline_games:
        met += _against_baseline(levels[TOP_LEVEL], seeds(args.baseline_games))
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
