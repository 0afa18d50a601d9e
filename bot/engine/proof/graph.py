"""The positions and plans that the prover knows, and the proof that it has chosen among them.

A position that has not been explored weighs a hopeful guess at its proof, so the choice is drawn
to whatever might be smaller. The proof is real once none of those is left in it.
"""

from array import array
from random import Random

import numpy as np

from bot.engine.meter import Integers
from bot.engine.proof import annealing
from bot.engine.proof.annealing import CHOICE, END_PLAN, FIRST_PLAN, PARENTS, WEIGHT
from bot.engine.qubic.board import Boards
from bot.engine.qubic.planner import Node, Plan, Planner, guess_cost
from bot.engine.qubic.proof_search import ProofSearch
from bot.engine.qubic.threats import ThreatSearch
from bot.game.variants import QUBIC

UNIT = 16
"""The weight of one explored position."""
HOPE = 0.025
"""Scales the square of the planner's guess. Most positions with a low guess need just one move."""
HOPELESS = 1000 * UNIT
PROOF_NODES = 500_000
"""A position that the proof-number search cannot win with these has no small proof."""
OPENING_COUNTERS = 2
"""Up to so many of the attacker's, all plans are kept: there one choice decides many positions."""
LATER_PLANS = 4
FEW_REPLIES = 13
"""A plan that leaves no more is kept in any case."""
START_PLAN, ROOT = 1, 0


class Graph:
    def __init__(self, attacker: int, defender: int) -> None:
        self._planner = Planner(ThreatSearch(), caution=1)
        self._search = ProofSearch(book=False)
        self._numbers: dict[Node, int] = {}
        self._positions: list[Node] = []
        self._counters = array("q")
        self._explored = array("b")
        self._rows, self._children = array("q"), array("q", [ROOT])
        self._starts, self._cells = array("q", [0, 0, 1]), [-1, -1]
        self._number(self._planner.node(attacker, defender))
        self._weight = self._link(1)

    @property
    def size(self) -> float:
        return self._weight / UNIT

    @property
    def explored(self) -> int:
        return self._planner.expansions

    def book(self) -> dict[Boards, int]:
        """Raises ValueError unless the proof is real."""
        book, nodes = {}, self._nodes
        for number in np.flatnonzero(nodes[:, PARENTS]):
            if nodes[number, CHOICE] == annealing.NO_PLAN:
                raise ValueError("No win was found from this position.")
            node = self._positions[number]
            book[node.attacker, node.defender] = self._cells[nodes[number, CHOICE]]
        return book

    def explore(self) -> bool:
        """Finds plans for the proof's unexplored positions. False if there are none."""
        unexplored = np.logical_not(self._explored)
        numbers = np.flatnonzero(unexplored & (self._nodes[:, PARENTS] > 0)).tolist()
        if numbers:
            self._link(-1)
            for number in numbers:
                self._add_plans(number, self._plans(self._positions[number]))
            order = np.flatnonzero(self._explored)
            order = order[np.argsort(-np.asarray(self._counters)[order], kind="stable")]
            annealing.weigh(*self._arrays, order)
            self._weight = self._link(1)
        return bool(numbers)

    def anneal(self, sweeps: int, heat: float, rng: Random, least_counters: int = 0) -> None:
        """`heat` is in positions. Those with fewer of the attacker's counters keep their plans."""
        nodes = self._nodes
        has_choice = nodes[:, END_PLAN] - nodes[:, FIRST_PLAN] > 1
        movable = np.flatnonzero(has_choice & (np.asarray(self._counters) >= least_counters))
        seed = rng.getrandbits(60)
        self._weight += annealing.anneal(*self._arrays, movable, sweeps, heat * UNIT, seed)

    def openings(self) -> dict[int, dict[frozenset[int], int]]:
        """For each position after the root, its plans by the positions that they lead to."""
        nodes = self._nodes
        return {
            number: {
                frozenset(self._led_to(plan)): plan
                for plan in range(nodes[number, FIRST_PLAN], nodes[number, END_PLAN])
            }
            for number in self._led_to(nodes[ROOT, CHOICE])
        }

    def choice(self, number: int) -> frozenset[int]:
        return frozenset(self._led_to(self._nodes[number, CHOICE]))

    def choose(self, number: int, plan: int) -> None:
        self._weight += annealing.switch(*self._arrays, number, plan, np.inf)

    def saved(self) -> Integers:
        return self._nodes[:, CHOICE].copy()

    def restore(self, saved: Integers) -> None:
        self._link(-1)
        self._nodes[: len(saved), CHOICE] = saved
        self._weight = self._link(1)

    @property
    def _nodes(self) -> Integers:
        """A view. The rows cannot grow while one is held."""
        return np.asarray(self._rows).reshape(-1, len(annealing.COLUMNS))

    @property
    def _arrays(self) -> tuple[Integers, Integers, Integers]:
        return self._nodes, np.asarray(self._starts), np.asarray(self._children)

    def _link(self, step: int) -> int:
        return annealing.link(*self._arrays, START_PLAN, step, False)

    def _led_to(self, plan: int) -> list[int]:
        return self._children[self._starts[plan] : self._starts[plan + 1]].tolist()

    def _number(self, node: Node) -> int:
        if node not in self._numbers:
            self._numbers[node] = len(self._positions)
            self._positions.append(node)
            self._counters.append(node.attacker.bit_count())
            self._explored.append(False)
            guess = 1 + HOPE * (guess_cost(node.attacker, node.defender) - 1) ** 2
            row = [0] * len(annealing.COLUMNS)
            row[WEIGHT] = row[annealing.TREE_WEIGHT] = min(round(UNIT * guess), HOPELESS)
            self._rows.extend(row)
        return self._numbers[node]

    def _plans(self, node: Node) -> list[Plan]:
        plans, counters = self._planner.plans(node), node.attacker.bit_count()
        if counters < OPENING_COUNTERS:
            plans = [plan for plan in plans if _is_natural_opening(node.attacker, plan.cell)]
        elif counters > OPENING_COUNTERS:
            spare = plans[LATER_PLANS:]
            plans[LATER_PLANS:] = [p for p in spare if p.replies.bit_count() <= FEW_REPLIES]
        is_doubtful = counters > OPENING_COUNTERS and plans and plans[0].replies
        if is_doubtful and not self._search.wins(node.attacker, node.defender, PROOF_NODES):
            return []
        for plan in plans:
            self._planner.unfold(node, plan)
            if plan.children == ():
                return [plan]
        return [plan for plan in plans if plan.children]

    def _add_plans(self, number: int, plans: list[Plan]) -> None:
        first = len(self._cells)
        for plan in plans:
            self._children.extend(map(self._number, plan.children or ()))
            self._starts.append(len(self._children))
            self._cells.append(plan.cell)
        self._explored[number] = True
        row = self._nodes[number]
        row[FIRST_PLAN], row[END_PLAN] = first, len(self._cells)
        row[WEIGHT] = UNIT if plans else HOPELESS


def _is_natural_opening(attacker: int, cell: int) -> bool:
    """On seven lines, and on one with the attacker's counter, if it has one."""
    lines = QUBIC.geometry.lines_through[cell]
    return len(lines) == 7 and any(mask & attacker == attacker for _, mask in lines)
