"""`python -m benchmarks.scorefour_answers`: level 6's answer time and memory in Score Four.

It plays itself through one warm worker at the full budget, timed by the wall clock. The memory is
that worker's peak. Linux only. Exits with 1 if either misses its target.
"""

import argparse
import asyncio
import resource
from random import Random
from statistics import median
from time import perf_counter

from bot.engine.engines import specialist
from bot.engine.job import Job
from bot.engine.levels import TOP_LEVEL
from bot.engine.pool import LOAD_SECONDS, PLAYERS, EnginePool
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

MOST_SECONDS = 2
MOST_MEGABYTES = 200
OPENING_MOVES = 3


async def answer_times(games: int) -> list[float]:
    pool, times = EnginePool(workers=1, idle_seconds=60), []
    # Level 5 would stand in while the kernels load.
    await pool.run(Job(f"{PLAYERS}:load", (specialist(SCORE_FOUR, 2),)), LOAD_SECONDS)
    for seed in range(games):
        position, rng = Position.start(SCORE_FOUR), Random(seed)
        for _ in range(OPENING_MOVES):
            position = position.play(rng.choice(position.legal_moves()))
        while position.turn is not None:
            started = perf_counter()
            position = position.play((await pool.choose(position, TOP_LEVEL, seed)).cell)
            times.append(perf_counter() - started)
    await pool.close()
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4)
    times = sorted(asyncio.run(answer_times(parser.parse_args().games)))
    p99 = times[len(times) * 99 // 100]
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(
        f"{len(times)} moves: median {median(times):.2f} s, p99 {p99:.2f} s,"
        f" longest {times[-1]:.2f} s. The worker's peak: {megabytes:.0f} MB."
    )
    return int(p99 > MOST_SECONDS or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    raise SystemExit(main())
