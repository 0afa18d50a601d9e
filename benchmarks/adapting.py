"""`python -m benchmarks.adapting`: newcomers meet the levels that their results choose.

Each simulated person starts afresh several times, and plays 25 games with seats alternating.
Prints how many of games 6 to 25 they win, and exits with 1 if a person is outside the bars.
"""

import argparse
from collections.abc import Iterator
from statistics import fmean

from benchmarks.ladder import FRESH_SEED, marked, print_row
from benchmarks.opponents import Player, claiming, ignore_the_clock, points_against
from benchmarks.people import PEOPLE
from bot.game.outcome import Result
from bot.game.strength import Strength
from bot.game.variants import VARIANTS, Variant

GAMES, SETTLING_GAMES = 25, 5
LEAST, MOST = 0.35, 0.65
RESULTS = {1: Result.WIN, 0.5: Result.DRAW, 0: Result.LOSS}


def career(variant: Variant, person: Player, first_seed: int) -> Iterator[tuple[float, Result]]:
    """The level and the person's result in each game."""
    strength = Strength()
    for seed in range(first_seed, first_seed + GAMES):
        result = RESULTS[points_against(variant, claiming(person), strength.level, seed)]
        yield strength.level, result
        strength = strength.after(result, strength.level)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="for each person and game")
    parser.add_argument("--seed", type=int, default=FRESH_SEED)
    args = parser.parse_args()
    ignore_the_clock()
    print_row("wins (worst and best run) at mean level", *(f"`{name}`" for name in VARIANTS))
    print_row(*["---"] * (1 + len(VARIANTS)))
    met, every_run = [], []
    for name, person in PEOPLE.items():
        cells = []
        for variant in VARIANTS.values():
            runs = [
                list(career(variant, person, args.seed + run * GAMES))[SETTLING_GAMES:]
                for run in range(args.runs)
            ]
            wins = [fmean(result is Result.WIN for _, result in games) for games in runs]
            level = fmean(level for games in runs for level, _ in games)
            met.append(LEAST <= fmean(wins) <= MOST)
            every_run += wins
            figure = f"{fmean(wins):.0%} ({min(wins):.0%}–{max(wins):.0%}) at {level:.1f}"
            cells.append(marked(figure, met[-1]))
        print_row(name, *cells)
    within = sum(LEAST <= wins <= MOST for wins in every_run)
    print(f"\n{within} of {len(every_run)} single runs are within the bars.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
