"""`python -m benchmarks.openings`: how even games are from the empty board, and from openings.

Prints Markdown tables, and exits with 1 if a bar is missed. Each game has a seed that chose no
opening, and its board is turned as a player's would be.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean

from benchmarks.ladder import FRESH_SEED, marked, print_row
from benchmarks.opponents import ignore_the_clock
from bot.engine.openings import BALANCED, Opening, draw_odds, grade_for, openings, turned
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, Variant
from training.openings import score

GAMES_PER_OPENING = {4: 8, 5: 4, 6: 1}
BANDS = ("under 20%", "20% to 39%", "40% to 60%", "61% to 80%", "over 80%")
POINTS_PER_LEVEL = 650
"""A level scores about 90% against the one below, which ratings show as such a gap."""
WEAKER_LEVELS = (2, 2.5, 3, 3.5, 4)


def points(
    variant: Variant, opening: Opening, levels: Sequence[float], seed: int, effort: float
) -> float:
    """Of the side to move, which has the first of the levels. `effort` is level 6's."""
    position = Position.start(variant, 2, turned(variant, opening, Random(seed)))
    return score(position, levels[0], levels[1], seed, effort if 6 in levels else 1.0)


def tally(results: Iterable[float]) -> str:
    counts = Counter(results)
    return f"{counts[1]}–{counts[0.5]}–{counts[0]}"


def band(share: float) -> str:
    return BANDS[(share >= 0.2) + (share >= 0.4) + (share > 0.6) + (share > 0.8)]


def head(*titles: object) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def empty_board(seed: int, effort: float) -> Iterable[bool]:
    head("first player won–drew–lost", "Qubic", "Score Four")
    for level, games in ((4, 100), (5, 40), (6, 20)):
        seeds = range(seed, seed + games)
        results = (
            [points(variant, (), (level, level), game, effort) for game in seeds]
            for variant in (QUBIC, SCORE_FOUR)
        )
        print_row(f"level {level}", *map(tally, results))
    return ()


def games_from(opening: Opening, level: int, seed: int, effort: float) -> list[float]:
    seeds = range(seed, seed + GAMES_PER_OPENING[level])
    return [points(QUBIC, opening, (level, level), game, effort) for game in seeds]


def balanced(seed: int, effort: float) -> Iterator[bool]:
    head("level", "games each", "won–drew–lost", "score", *BANDS)
    for level, games in GAMES_PER_OPENING.items():
        by_opening = [
            games_from(opening, level, seed + 100 * number, effort)
            for number, opening in enumerate(openings(QUBIC)[BALANCED])
        ]
        results = [result for own in by_opening for result in own]
        spread = Counter(band(fmean(own)) for own in by_opening)
        met = 0.45 <= fmean(results) <= 0.55
        share = marked(f"{fmean(results):.1%}", met)
        print_row(level, games, tally(results), share, *(spread[name] for name in BANDS))
        yield met


def odds(seed: int, effort: float) -> Iterator[bool]:
    head("the weaker's score", "Qubic", "with odds", "Score Four", "with odds")
    for weaker in WEAKER_LEVELS:
        levels, cells = (weaker, weaker + 1), []
        grade = grade_for(POINTS_PER_LEVEL, weaker)
        for variant in (QUBIC, SCORE_FOUR):
            plain, helped = [], []
            for game in range(seed, seed + 60):
                seat = game % 2
                first = points(variant, (), levels[::-1] if seat else levels, game, effort)
                plain.append(1 - first if seat else first)
                opening = draw_odds(variant, grade, seat, Random(game))
                helped.append(points(variant, opening, levels, game, effort))
            met = 0.35 <= fmean(helped) <= 0.65
            cells += [f"{fmean(plain):.0%}", marked(f"{fmean(helped):.0%}", met)]
            yield met
        print_row(f"level {weaker} against {weaker + 1}", *cells)


PARTS = {"empty": empty_board, "balanced": balanced, "odds": odds}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--effort", type=float, default=0.05, help="level 6's share of its budget")
    parser.add_argument("--seed", type=int, default=FRESH_SEED)
    args = parser.parse_args()
    ignore_the_clock()
    verdicts = [met for part in args.parts for met in PARTS[part](args.seed, args.effort)]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    raise SystemExit(main())
