"""`python -m bot.engine.proof.prove` proves that the first player wins, and writes the book.

It finds a first proof, and then looks for one with fewer positions. All budgets are in nodes and
the random choices are seeded, so a run repeats.
"""

import argparse
import gc
import math
import os
from collections.abc import Sequence
from pathlib import Path
from random import Random
from time import process_time

from bot.engine.proof.graph import OPENING_COUNTERS, Graph
from bot.engine.qubic.board import Boards
from bot.engine.qubic.book import BOOK_PATH, book_text

OPENING_TRIALS = 300
OPENING_HEAT = 40
"""In positions, like the other heats: by how much a worse proof is typically tolerated at first."""
MOST_CHANGES = 6
"""A trial stops once it has changed so many second moves."""
QUICK, THOROUGH, FINAL = (30, 0.5), (300, 2.0), (10_000, 3.0)
"""Sweeps and heat of an annealing."""
FINAL_TRIALS = 6


def prove(attacker: int = 0, defender: int = 0) -> dict[Boards, int]:
    """The book for a position with the attacker to move, no block due and no win by threats."""
    graph, rng = Graph(attacker, defender), Random(0)
    _settle(graph, rng)
    _report("first guess", graph)
    for trial in range(0 if attacker else OPENING_TRIALS):
        tolerated = OPENING_HEAT * (1 - trial / OPENING_TRIALS) * rng.expovariate(1)
        _try(graph, rng, THOROUGH, tolerated, new_opening=True)
    _report("chose the second moves", graph)
    for _ in range(FINAL_TRIALS):
        _try(graph, rng, FINAL, tolerated=0, new_opening=False)
    _report("annealed", graph)
    return graph.book()


def _try(
    graph: Graph, rng: Random, annealing: tuple[int, float], tolerated: float, *, new_opening: bool
) -> None:
    """Anneals the proof, and takes it back if that leaves it larger than is tolerated."""
    saved, limit = graph.saved(), graph.size + tolerated
    if new_opening:
        _change_opening(graph, rng)
        graph.explore()
    graph.anneal(*annealing, rng, OPENING_COUNTERS)
    _settle(graph, rng, limit)
    if graph.size > limit:
        graph.restore(saved)


def _settle(graph: Graph, rng: Random, limit: float = math.inf) -> None:
    """Explores until the proof is real, or even its hopeful size is past the limit."""
    while graph.size <= limit and graph.explore():
        graph.anneal(*QUICK, rng, OPENING_COUNTERS)


def _change_opening(graph: Graph, rng: Random) -> None:
    """Second moves come in couples that transpose, so no single change is ever a gain.

    This gives a couple a new plan, and then the partners that they leave behind.
    """
    openings = graph.openings()
    waiting, changed = [rng.choice(list(openings))], set[int]()
    while waiting and len(changed) < MOST_CHANGES:
        number = waiting.pop()
        plans = [plan for plan in openings[number] if plan != graph.choice(number)]
        welcome = [plan for plan in plans if any(plan in openings[opening] for opening in waiting)]
        plan = rng.choice(welcome or plans)
        couple = [opening for opening in openings if plan in openings[opening]]
        left = [graph.choice(opening) for opening in couple]
        for opening in couple:
            graph.choose(opening, openings[opening][plan])
        changed.update(couple)
        waiting += [opening for opening in openings if graph.choice(opening) in left]
        waiting = [opening for opening in dict.fromkeys(waiting) if opening not in changed]


def _report(stage: str, graph: Graph) -> None:
    print(
        f"{stage}: {graph.size:,.0f} positions"
        f" ({graph.explored:,} explored and {process_time():.0f} s so far)",
        flush=True,
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bot.engine.proof.prove",
        description="Prove that the first player wins Qubic, and write the book.",
    )
    parser.add_argument("book", nargs="?", type=Path, default=BOOK_PATH, help="the file to write")
    path = parser.parse_args(arguments).book
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        parser.error(f"cannot write to {path}; name a file in a writable folder, such as book.txt")
    path.write_text(book_text(prove()), encoding="utf-8", newline="\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    gc.disable()  # The graph only grows, so there is nothing to collect.
    main()
