"""`python -m bot.engine.proof.prove` proves that the first player wins, and writes the book.

The planner finds a first proof, which is then made smaller. All budgets are in nodes and the
random choices are seeded, so a run repeats.
"""

import argparse
import gc
import math
import os
import random
from collections import Counter
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import process_time

from bot.engine.qubic.board import Boards
from bot.engine.qubic.book import BOOK_PATH, book_text
from bot.engine.qubic.planner import Node, Plan, Planner
from bot.engine.qubic.threats import GaveUp, ThreatSearch

FIRST_CAUTION, SHRINKING_CAUTION = 4.0, 1.5
PROOFS_ONLY = 1e9
"""A caution under which no guess competes with a proof."""
NODES_PER_POSITION = 500_000
"""The budget for replacing a branch, for each position in it."""
SMALL_BRANCH = 100
ALTERNATIVE_SLACK = 3
"""How many times larger than a branch an alternative to it may be."""
ROUNDS, SWEEPS = 3, 800
FIRST_TEMPERATURE = 1.0


class Proof:
    """A move for every position that the defender can reach from the root."""

    def __init__(self, attacker: int = 0, defender: int = 0) -> None:
        self.planner = Planner(ThreatSearch(), FIRST_CAUTION)
        self.plans: dict[Node, Plan] = {}
        self._parents: Counter[Node] = Counter()
        self._root = self.planner.node(attacker, defender)
        self.planner.deepen(self._root)
        if not self._root.proved:
            raise ValueError("No win was found from this position.")
        self._attach(self._root, lambda node: node.best)

    def book(self) -> dict[Boards, int]:
        return {(node.attacker, node.defender): plan.cell for node, plan in self.plans.items()}

    def shrink(self) -> None:
        """Searches each branch again, counting what the rest of the proof needs anyway as free."""
        for node in sorted(self.plans, key=lambda node: -node.attacker.bit_count()):
            if node in self.plans and self.plans[node].children:
                size = len(self.plans)
                old = self._cut_below(node)
                self._unfold_rivals(node, len(old))
                self._revalue_below(node, SHRINKING_CAUTION, free=self.plans)
                self._deepen(node, len(old))
                if not node.proved:
                    self._revalue_below(node, PROOFS_ONLY, free=self.plans)
                self._attach(node, lambda node: node.best)
                self._restore_if_above(size, node, old)

    def prove_alternatives(self) -> None:
        """Proves other moves for each small branch, for `anneal` to choose from."""
        self._revalue_below(self._root, PROOFS_ONLY)
        branches = [(node, node.cost) for node in self.plans if 1 < node.cost <= SMALL_BRANCH]
        self._revalue_below(self._root, caution=1)
        for node, size in branches:
            self._unfold_rivals(node, size)
            for plan in node.plans or ():
                self._deepen(replace(node, plans=[plan]), size, limit=size * ALTERNATIVE_SLACK)

    def anneal(self, sweeps: int, rng: random.Random) -> None:
        """Swaps proved moves at random, at first also for the worse, so that branches merge."""
        self._revalue_below(self._root, PROOFS_ONLY)
        choices = {
            node: plans
            for node in self.planner.nodes.values()
            if len(plans := _small_proved_plans(node)) > 1
        }
        latest: dict[Node, Plan] = {}
        for sweep in range(1, sweeps + 1):
            temperature = FIRST_TEMPERATURE * (1 - sweep / sweeps)
            for node in [node for node in self.plans if node in choices]:
                if node in self.plans and (plan := rng.choice(choices[node])) != self.plans[node]:
                    tolerated = len(self.plans) + temperature * rng.expovariate(1)
                    old = self._cut_below(node)
                    latest.update(old | {node: plan})
                    self._attach(node, lambda node: latest.get(node) or node.best)
                    self._restore_if_above(tolerated, node, old)

    def _unfold_rivals(self, node: Node, size: float) -> None:
        """A guess cannot know which of a plan's children are in the proof already."""
        for plan in node.plans or ():
            if plan.children is None and plan.replies.bit_count() <= size * ALTERNATIVE_SLACK:
                self.planner.unfold(node, plan)

    def _deepen(self, node: Node, size: float, limit: float = math.inf) -> None:
        self.planner.search.allow(nodes=int(NODES_PER_POSITION * size))
        with suppress(GaveUp):
            self.planner.deepen(node, limit)
        self.planner.search.allow()

    def _attach(self, node: Node, plan_of: Callable[[Node], Plan]) -> None:
        self.plans[node] = plan_of(node)
        for child in self.plans[node].children or ():
            self._parents[child] += 1
            if child not in self.plans:
                self._attach(child, plan_of)

    def _cut_below(self, node: Node) -> dict[Node, Plan]:
        """Removes, and gives, the node's plan and those that nothing else needs."""
        removed = {node: self.plans.pop(node)}
        for child in removed[node].children or ():
            self._parents[child] -= 1
            if not self._parents[child]:
                removed |= self._cut_below(child)
        return removed

    def _restore_if_above(self, size: float, node: Node, old: dict[Node, Plan]) -> None:
        if len(self.plans) > size:
            self._cut_below(node)
            self._attach(node, old.__getitem__)

    def _revalue_below(self, top: Node, caution: float, free: Container[Node] = ()) -> None:
        self.planner.caution = caution
        seen = set()

        def visit(node: Node) -> None:
            seen.add(node)
            if node in free:
                node.cost, node.proved = 0, True
                return
            for plan in node.plans or ():
                for child in plan.children or ():
                    if child not in seen:
                        visit(child)
            self.planner.revalue(node)

        visit(top)


def _small_proved_plans(node: Node) -> list[Plan]:
    return [plan for plan in node.plans or () if plan.cost <= SMALL_BRANCH * ALTERNATIVE_SLACK]


def prove(attacker: int = 0, defender: int = 0) -> dict[Boards, int]:
    """The book for a position with the attacker to move, no block due and no win by threats."""
    proof, rng = Proof(attacker, defender), random.Random(0)
    _report("proved", proof)
    proof.shrink()
    _report("shrunk", proof)
    for _ in range(ROUNDS):
        proof.prove_alternatives()
        proof.anneal(SWEEPS, rng)
        _report("annealed", proof)
    return proof.book()


def _report(stage: str, proof: Proof) -> None:
    print(
        f"{stage}: {len(proof.plans):,} positions"
        f" ({proof.planner.expansions:,} expansions and {process_time():.0f} s so far)",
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
