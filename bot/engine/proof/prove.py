"""`python -m bot.engine.proof.prove` proves that the first player wins, and writes the book.

The planner finds a first proof. Each round then takes every position of the proof in turn and
searches for a cheaper move there, counting the positions that the rest of the proof needs anyway
as free. All budgets are in nodes, so every run gives the same book.
"""

import argparse
import gc
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import process_time

from bot.engine.qubic.board import Boards
from bot.engine.qubic.book import BOOK_PATH, book_text
from bot.engine.qubic.planner import Node, Plan, Planner
from bot.engine.qubic.threats import GaveUp, ThreatSearch

FIRST_CAUTION = 4.0
ROUND_CAUTIONS = (2.0, 1.5, 1.0, 1.0, 0.7, 0.7)
PROOFS_ONLY = 1e9
"""A caution under which no guess competes with a proof."""
NODES_PER_POSITION = 300_000
"""The budget for replacing a part of the proof, for each position in that part."""


class Proof:
    """A move for every position that the defender can reach from the root."""

    def __init__(self, attacker: int = 0, defender: int = 0) -> None:
        self.planner = Planner(ThreatSearch(), FIRST_CAUTION)
        self.plans: dict[Node, Plan] = {}
        self._parents: Counter[Node] = Counter()
        root = self.planner.node(attacker, defender)
        self.planner.deepen(root)
        if not root.proved:
            raise ValueError("No win was found from this position.")
        self._keep([root], lambda node: node.best)

    def book(self) -> dict[Boards, int]:
        return {(node.attacker, node.defender): plan.cell for node, plan in self.plans.items()}

    def shrink(self, caution: float) -> None:
        for node in sorted(self.plans, key=lambda node: -node.attacker.bit_count()):
            if node in self.plans:
                self._replace_if_smaller(node, caution)

    def _replace_if_smaller(self, node: Node, caution: float) -> None:
        size = len(self.plans)
        old = self._cut_below(node)
        for plan in node.plans or ():
            if plan.children is None:
                self.planner.unfold(node, plan)
        self._revalue_below(node, caution)
        self.planner.search.allow(nodes=NODES_PER_POSITION * len(old))
        with suppress(GaveUp):
            self.planner.deepen(node)
        self.planner.search.allow()
        if not node.proved:
            self._revalue_below(node, PROOFS_ONLY)
        self._attach(node, lambda node: node.best)
        if len(self.plans) > size:
            self._cut_below(node)
            self._attach(node, old.__getitem__)

    def _attach(self, node: Node, plan_of: Callable[[Node], Plan]) -> None:
        self.plans[node] = plan_of(node)
        self._keep(self.plans[node].children or (), plan_of)

    def _keep(self, nodes: Sequence[Node], plan_of: Callable[[Node], Plan]) -> None:
        for node in nodes:
            self._parents[node] += 1
            if node not in self.plans:
                self._attach(node, plan_of)

    def _cut_below(self, node: Node) -> dict[Node, Plan]:
        """Removes, and gives, the node's plan and those that nothing else needs."""
        removed = {node: self.plans.pop(node)}
        for child in removed[node].children or ():
            self._parents[child] -= 1
            if not self._parents[child]:
                removed |= self._cut_below(child)
        return removed

    def _revalue_below(self, top: Node, caution: float) -> None:
        self.planner.caution = caution
        seen = set()

        def visit(node: Node) -> None:
            seen.add(node)
            if node in self.plans:
                node.cost, node.proved = 0, True
                return
            for plan in node.plans or ():
                for child in plan.children or ():
                    if child not in seen:
                        visit(child)
            self.planner.revalue(node)

        visit(top)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bot.engine.proof.prove",
        description="Prove that the first player wins Qubic, and write the book.",
    )
    parser.add_argument("book", nargs="?", type=Path, default=BOOK_PATH, help="the file to write")
    path = parser.parse_args(arguments).book
    gc.disable()  # The graph only grows, and walking it would double the time.
    proof = Proof()
    for caution in ROUND_CAUTIONS:
        _report(proof)
        proof.shrink(caution)
    _report(proof)
    path.write_text(book_text(proof.book()), encoding="utf-8", newline="\n")
    print(f"Wrote {path}")


def _report(proof: Proof) -> None:
    planner = proof.planner
    print(
        f"{len(proof.plans):,} positions after {planner.expansions:,} expansions"
        f" and {process_time():.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    main()
