"""`python -m benchmarks.answers`: how long the computer takes, and how far it gets in that time.

Moves are timed by the wall clock, through the pool, at the full budget. Positions come from seeded
games among levels 3 and 4 and the baseline.
"""

import argparse
import asyncio
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.opponents import baseline, computer, play
from bot.engine.engines import specialist
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.players import load
from bot.engine.pool import EnginePool
from bot.engine.qubic.player import decide
from bot.engine.scorefour.player import THREAT_SHARE
from bot.engine.scorefour.search import analyse
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, VARIANTS, Variant

MIDDLE_GAME = range(12, 37)
GAMES = [(variant, players) for variant in VARIANTS.values() for players in (2, 3)]


def positions(variant: Variant, players: int, per_game: int) -> Iterator[Position]:
    """An endless supply, from all stages of the game."""
    cast = [baseline, computer(3), computer(4)]
    for seed in count():
        rng = Random(seed)
        moves = play(variant, rng.choices(cast, k=players), seed).moves
        for length in rng.sample(range(len(moves)), min(per_game, len(moves))):
            yield Position.start(variant, players, moves[:length])


async def _timed(pool: EnginePool, position: Position, level: int) -> float:
    started = perf_counter()
    await pool.choose(position, level, seed=0)
    return perf_counter() - started


async def _answer_times(level: int, moves_per_game: int) -> None:
    warm, cold = [], []
    for variant, players in GAMES:
        pool = EnginePool(workers=1, idle_seconds=60)
        sample = list(islice(positions(variant, players, per_game=4), moves_per_game))
        first = await _timed(pool, sample[0], level)
        times = [await _timed(pool, position, level) for position in sample]
        warm += times
        cold.append(first - times[0])
        await pool.close()
    warm.sort()
    figures = median(warm), warm[len(warm) * 99 // 100], warm[-1], max(cold)
    cells = " | ".join(f"{seconds * 1000:,.0f} ms" for seconds in figures)
    print(f"| {level} | {len(warm):,} | {cells} |", flush=True)


def _score_four_depth(wanted: int) -> None:
    seconds = LEVELS[TOP_LEVEL].seconds * (1 - THREAT_SHARE)
    searches = (
        analyse(position, seconds, Random(0))
        for position in positions(SCORE_FOUR, 2, per_game=4)
        if len(position.moves) in MIDDLE_GAME
    )
    undecided = (found for found in searches if not (found.proved_won or found.proved_lost))
    depths = sorted(found.depth for found in islice(undecided, wanted))
    print(
        f"Score Four depth in {wanted} undecided middle games: least {depths[0]}, median"
        f" {median(depths):g}, most {depths[-1]}; {sum(depth >= 10 for depth in depths)} reach 10."
    )


def _qubic_deadlines(wanted: int) -> None:
    """A first try with no time for quiet moves settles most positions, and saves hours."""
    sample = islice(positions(QUBIC, 2, per_game=20), wanted)
    budgets = 0, LEVELS[TOP_LEVEL].seconds
    cut_short = sum(
        not any(decide(position, seconds, Random(0)).exact for seconds in budgets)
        for position in sample
    )
    print(f"Qubic moves on which the deadline cut the threat search: {cut_short} in {wanted:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=16, help="at level 6, in each kind of game")
    parser.add_argument("--depths", type=int, default=30, help="Score Four positions")
    parser.add_argument("--deadlines", type=int, default=10_000, help="Qubic positions")
    args = parser.parse_args()
    for variant, players in GAMES:
        load(specialist(variant, players))
    if args.moves:
        print(
            "| level | moves | median | p99 | worst | a cold worker adds |\n" + "| --- " * 6 + "|"
        )
        for level in LEVELS:
            asyncio.run(_answer_times(level, args.moves * (1 if level == TOP_LEVEL else 4)))
        print()
    if args.depths:
        _score_four_depth(args.depths)
    if args.deadlines:
        _qubic_deadlines(args.deadlines)


if __name__ == "__main__":
    main()
