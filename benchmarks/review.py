"""`python -m benchmarks.review [games]`: how long the coach takes, through a real worker.

It reviews games between a beginner and levels 1 to 5, asks for a hint and an analysis in the middle
of every fifth, and judges every first threat of 240 puzzles.
"""

import asyncio
import sys
from itertools import accumulate
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.opponents import Player, beginner, computer, play
from bot.engine.coach import jobs
from bot.engine.coach.library import WIN_LENGTHS, Deck, Goal, deck_size, puzzle_in
from bot.engine.coach.sight import is_threat
from bot.engine.coach.values import ANSWER_SECONDS
from bot.engine.job import Job
from bot.engine.pool import EnginePool
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, Variant
from bot.service.coach import reviews

PAIRINGS: tuple[tuple[Player, Player], ...] = (
    (beginner, computer(3)),
    (computer(1), computer(3)),
    (computer(3), computer(2)),
    (computer(3), computer(4)),
    (computer(4), computer(5)),
)
GAMES_FOR_A_HINT = 5


class Stopwatch:
    def __init__(self, pool: EnginePool) -> None:
        self._pool = pool
        self._seconds: list[float] = []

    async def run(self, job: Job[Any]) -> Any:
        started = perf_counter()
        result = await self._pool.run(job, seconds=60)
        self._seconds.append(perf_counter() - started)
        return result

    def report(self, name: str, note: str = "") -> None:
        seconds, self._seconds = sorted(self._seconds), []
        figures = median(seconds), seconds[len(seconds) * 95 // 100], seconds[-1]
        print(f"| {name} | {len(seconds)} |", *(f"{each:.3f} s |" for each in figures), note, "|")


def game(variant: Variant, seed: int) -> list[Position]:
    moves = play(variant, PAIRINGS[seed % len(PAIRINGS)], seed).moves
    return list(accumulate(moves, Position.play, initial=Position.start(variant)))


async def review(watch: Stopwatch, positions: list[Position]) -> Any:
    loser = None if positions[-1].winner is None else 1 - positions[-1].winner
    return await watch.run(jobs.review(positions, loser, reviews.SEARCH_SECONDS))


async def measure(watch: Stopwatch, count: int) -> None:
    print("| job | runs | median | 95th percentile | longest | |\n|---|---|---|---|---|---|")
    await review(watch, game(QUBIC, 0))
    watch.report("review that starts a worker")
    for variant in (QUBIC, SCORE_FOUR):
        games = [game(variant, seed) for seed in range(count)]
        found = [await review(watch, positions) for positions in games]
        won = [
            each for each, moves in zip(found, games, strict=True) if moves[-1].winner is not None
        ]
        named = sum(each.turning_point is not None for each in won)
        complete = sum(each.complete for each in found)
        note = f"{complete} complete; a turning point in {named} of {len(won)} won games"
        watch.report(f"review, {variant.id}", note)
        for positions in games[::GAMES_FOR_A_HINT]:
            await watch.run(jobs.hint(positions[len(positions) // 2], 0))
        watch.report(f"hint, {variant.id}")
        middles = [positions[len(positions) // 2] for positions in games[::GAMES_FOR_A_HINT]]
        proved = [(await watch.run(jobs.analyse(each, ANSWER_SECONDS))).value for each in middles]
        settled = len(proved) - proved.count(None)
        watch.report(f"analysis, {variant.id}", f"{settled} settled")
    for deck in (Deck(Goal.WIN, length) for length in WIN_LENGTHS[1:]):
        for number in range(min(count, deck_size(deck))):
            position = puzzle_in(deck, number).position
            for cell in position.legal_moves():
                if is_threat(position, cell):
                    await watch.run(jobs.rule_on_threat(position, cell, deck.length))
    watch.report("judging a puzzle's first threat")


async def main(count: int) -> None:
    pool = EnginePool(workers=1, idle_seconds=600)
    try:
        await measure(Stopwatch(pool), count)
    finally:
        await pool.close()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100))
