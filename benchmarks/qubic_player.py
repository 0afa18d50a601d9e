"""`python -m benchmarks.qubic_player`: the speed, exactness and strength of level 6 in Qubic.

`games` plays second against level 5 with the full budget, and lets level 5 try the same. `exact`
counts moves on which time ran out before the shortest win or a safe move was certain. `proof` runs
the player at every leaf of the proof.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from time import perf_counter

import numpy as np

from benchmarks.opponents import computer, play
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.proof.verify import SHIPPED_BOOK, Book, verify
from bot.engine.qubic.board import boards_of, transformed
from bot.engine.qubic.player import Decision, decide, warm_up
from bot.engine.qubic.threats import safe_moves
from bot.game.geometry import mask_of
from bot.game.position import Position
from bot.game.variants import QUBIC

FULL_SECONDS = LEVELS[TOP_LEVEL].seconds
QUEUE_SECONDS = 0.05
P99_SECONDS, WORST_SECONDS = 2.0, 3.0
MOVES_PER_INEXACT = 10_000


class Timed:
    """Level 6 with a budget, recording each move."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.times: list[float] = []
        self.inexact = 0

    def decide(self, position: Position, seed: int) -> Decision:
        rng, started = random.Random(f"{seed} {position.moves}"), perf_counter()
        decision = decide(position, self.seconds, rng)
        self.times.append(perf_counter() - started)
        self.inexact += not decision.exact
        return decision

    def __call__(self, position: Position, seed: int) -> int:
        return self.decide(position, seed).cell

    def report(self, name: str) -> bool:
        median, p99, worst = np.percentile(self.times, [50, 99, 100])
        print(
            f"{name}: {len(self.times):,} moves with a budget of {self.seconds} s;"
            f" median {median:.4f} s, p99 {p99:.4f} s, worst {worst:.4f} s;"
            f" the deadline beat the threat search on {self.inexact}",
            flush=True,
        )
        is_rare = self.inexact * MOVES_PER_INEXACT < len(self.times)
        return bool(p99 <= P99_SECONDS and worst <= WORST_SECONDS and is_rare)


def cautious(position: Position, seed: int) -> int:
    """Any safe move. It makes long games, which hold the hardest positions."""
    moves = safe_moves(*boards_of(position), seconds=0.5).safe or position.legal_moves()
    return random.Random(f"{seed} {position.moves}").choice(moves)


def games(seeds: int = 16) -> bool:
    timed = Timed(FULL_SECONDS)
    scores = []
    for name, second in ("level 6", timed), ("level 5", computer(5)):
        winners = Counter(play(QUBIC, [computer(5), second], seed).winner for seed in range(seeds))
        print(
            f"games: {name} won {winners[1]}, drew {winners[None]}, lost {winners[0]}", flush=True
        )
        scores.append(winners[1] - winners[0])
    return timed.report("games") and scores[0] > scores[1]


def cautious_positions() -> Iterator[Position]:
    for seed in count():
        position = Position.start(QUBIC)
        while position.turn is not None:
            yield position
            position = position.play(cautious(position, seed))


def exact(moves: int = 20_000) -> bool:
    """With no time for quiet moves, the threat search has the least that it ever gets."""
    timed = Timed(0)
    for position in islice(cautious_positions(), moves):
        timed.decide(position, 0)
    return timed.report("exact")


def proof() -> bool:
    """The leaves come from the verifier. Each is played in a random one of its 192 images."""
    timed, rng, lengths = Timed(QUEUE_SECONDS), random.Random(0), Counter[int | None]()
    leaves = verify(Book(SHIPPED_BOOK.read_text(encoding="utf-8"))).leaves
    for first, second in sorted((mask_of(first), mask_of(second)) for first, second in leaves):
        position = Position(QUBIC, transformed(first, second, rng.randrange(192)))
        lengths[timed.decide(position, 0).forced_win_in] += 1
    longest = max(length or 0 for length in lengths)
    print(f"proof: no win found at {lengths[None]} leaves; the longest takes {longest} moves")
    return timed.report("proof") and not lengths[None]


def main() -> int:
    parts = {part.__name__: part for part in (games, exact, proof)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.qubic_player", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="run only this part")
    chosen = parser.parse_args().part
    warm_up()
    passed = [part() for name, part in parts.items() if chosen in (None, name)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
