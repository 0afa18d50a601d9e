"""`python -m benchmarks.tenths`: each tenth of a level against the one below, for two players.

In 3T and 4D only claimed lines count, as by default. Prints a Markdown table of points, and exits
with 1 if a step is steeper than the bar. A step that is near the bar gets more games.
"""

import argparse
from math import sqrt
from statistics import fmean

from benchmarks.ladder import FRESH_SEED, marked, print_row
from benchmarks.opponents import ignore_the_clock, points_against
from bot.engine.choice import Choice
from bot.engine.players import choose
from bot.game.position import Position
from bot.game.strength import in_tenths
from bot.game.variants import VARIANTS, Variant

BAR = 0.65
BATCH = 40


def step(variant: Variant, tenths: int, most_games: int, first_seed: int) -> list[float]:
    """The points of each game, played in batches until the bar is two standard errors away."""

    def higher(position: Position, seed: int) -> Choice:
        return choose(position, tenths / 10, seed)

    points: list[float] = []
    while len(points) < most_games:
        start = first_seed + 1000 * tenths + len(points)
        seeds = range(start, start + BATCH)
        points += [points_against(variant, higher, (tenths - 1) / 10, seed) for seed in seeds]
        if abs(fmean(points) - BAR) > 2 * sqrt(BAR * (1 - BAR) / len(points)):
            break
    return points


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--levels", nargs=2, type=float, default=(1, 5), metavar=("FROM", "TO"))
    parser.add_argument("--games", type=int, default=400, help="the most for one step")
    parser.add_argument("--seed", type=int, default=FRESH_SEED)
    args = parser.parse_args()
    ignore_the_clock()
    print_row("points (games)", *(f"`{name}`" for name in args.variants))
    print_row(*["---"] * (1 + len(args.variants)))
    lowest, highest = map(in_tenths, args.levels)
    steepest = 0.0
    for tenths in range(lowest + 1, highest + 1):
        steps = [step(VARIANTS[name], tenths, args.games, args.seed) for name in args.variants]
        cells = [
            marked(f"{fmean(points):.0%} ({len(points)})", fmean(points) <= BAR) for points in steps
        ]
        print_row(tenths / 10, *cells)
        steepest = max(steepest, *map(fmean, steps))
    return 0 if steepest <= BAR else 1


if __name__ == "__main__":
    raise SystemExit(main())
