"""The compiled choice of one plan for each position, so that branches transpose into each other.

Positions and plans are numbers. Plan p leads to `children[starts[p] : starts[p + 1]]`. The proof
is all that the chosen plans reach from the root, and its size is the sum of their weights.
"""

import math

from bot.engine.compiled import compiled, helper
from bot.engine.hashing import fingerprint
from bot.engine.meter import Integers

FIRST_PLAN, END_PLAN, CHOICE, PARENTS, WEIGHT, TREE_WEIGHT = COLUMNS = range(6)
"""Of a position. Its tree weight is that of its lightest proof if nothing were shared."""
NO_PLAN = 0
"""It leads nowhere."""

_GRAPH = "int64[:, ::1], int64[::1], int64[::1]"


@helper
def _lightest(nodes: Integers, starts: Integers, children: Integers, node: int) -> tuple[int, int]:
    """The plan that adds the least to the proof, and how much."""
    best, least = NO_PLAN, 0
    for plan in range(nodes[node, FIRST_PLAN], nodes[node, END_PLAN]):
        added = 0
        for index in range(starts[plan], starts[plan + 1]):
            if not nodes[children[index], PARENTS]:
                added += nodes[children[index], TREE_WEIGHT]
        if best == NO_PLAN or added < least:
            best, least = plan, added
    return best, least


@compiled(f"void({_GRAPH}, int64[::1])")
def weigh(nodes: Integers, starts: Integers, children: Integers, order: Integers) -> None:
    """Sets tree weights while the proof is empty. The order has children before parents."""
    for node in order:
        added = _lightest(nodes, starts, children, node)[1]
        nodes[node, TREE_WEIGHT] = nodes[node, WEIGHT] + added


@compiled(f"int64({_GRAPH}, int64, int64, boolean)")
def link(
    nodes: Integers, starts: Integers, children: Integers, plan: int, step: int, afresh: bool
) -> int:
    """Adds a plan to the proof (step 1) or removes it (-1), and gives the change in size.

    A position that joins takes its lightest plan if it has no choice yet, or if `afresh`.
    """
    change = 0
    for index in range(starts[plan], starts[plan + 1]):
        node = children[index]
        nodes[node, PARENTS] += step
        if nodes[node, PARENTS] == (step > 0):
            if step > 0 and (afresh or nodes[node, CHOICE] == NO_PLAN):
                nodes[node, CHOICE] = _lightest(nodes, starts, children, node)[0]
            change += step * nodes[node, WEIGHT]
            change += link(nodes, starts, children, nodes[node, CHOICE], step, afresh)
    return change


@compiled(f"int64({_GRAPH}, int64, int64, float64)")
def switch(
    nodes: Integers, starts: Integers, children: Integers, node: int, plan: int, tolerated: float
) -> int:
    """Gives a position of the proof another plan, unless that adds more than is tolerated."""
    old = nodes[node, CHOICE]
    change = link(nodes, starts, children, plan, 1, True)
    change += link(nodes, starts, children, old, -1, False)
    if change <= tolerated:
        nodes[node, CHOICE] = plan
        return change
    link(nodes, starts, children, old, 1, False)
    link(nodes, starts, children, plan, -1, False)
    return 0


@compiled(f"int64({_GRAPH}, int64[::1], int64, float64, int64)")
def anneal(
    nodes: Integers,
    starts: Integers,
    children: Integers,
    movable: Integers,
    sweeps: int,
    heat: float,
    seed: int,
) -> int:
    """Switches plans at random, at first also for the worse. Gives the change in size."""
    change = 0
    for sweep in range(1, sweeps + 1):
        temperature = heat * (1 - sweep / sweeps)
        for node in movable:
            if nodes[node, PARENTS]:
                bits, first = fingerprint(seed + sweep, node), nodes[node, FIRST_PLAN]
                plan = first + (bits & 0xFFFF) % (nodes[node, END_PLAN] - first)
                tolerated = -temperature * math.log(((bits >> 16 & 0xFFFF) + 1) / 0x10000)
                if plan != nodes[node, CHOICE]:
                    change += switch(nodes, starts, children, node, plan, tolerated)
    return change
