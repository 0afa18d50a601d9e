"""Level 6 in two-player Qubic.

In order: the shortest win by threats, a forced block, the book, a win by quiet moves, and the safe
move against which the opponent's win looks hardest.

A safe move may be a run of its own threats. With no safe move, it plays the one that holds out
longest. Inside the book's proof, the search for the win has no limit at all.
"""

import math
import random
from dataclasses import dataclass
from itertools import islice
from time import perf_counter

from bot.engine.qubic.board import boards_of, open_cells
from bot.engine.qubic.book import book_moves, shipped_book
from bot.engine.qubic.planner import Node, Planner, guess_cost
from bot.engine.qubic.proof_search import ProofSearch
from bot.engine.qubic.threats import ThreatSearch
from bot.game.geometry import cells_of
from bot.game.position import Position
from bot.game.variants import QUBIC

NODES_PER_SECOND = 12_000_000
"""About half of what one core does, so that the nodes run out before the clock."""
LEAST_SECONDS_FOR_THREATS = 0.4
"""Wins and safe moves nearly always take a few milliseconds, and a queue must not cost them."""
ATTACK_SHARE = OWN_THREATS_SHARE = 0.25
HEAT_PLACES = (12, 4)
"""How many defences stay in after each heat."""
LEAST_NODES_PER_DEFENCE = 50_000
CAUTION = 10.0


@dataclass(frozen=True, slots=True)
class Decision:
    cell: int
    forced_win_in: int | None = None
    exact: bool = True
    """False if time ran out before the shortest win or the safe moves were certain."""


def best_move(position: Position, seconds: float, rng: random.Random) -> tuple[int, int | None]:
    """The cell, and the length of the mover's shortest win made only of threats."""
    decision = decide(position, seconds, rng)
    return decision.cell, decision.forced_win_in


def warm_up() -> None:
    """Importing this module has compiled or loaded the kernels; this reads the book."""
    shipped_book()
    decide(Position.start(QUBIC, 2, [0]), 0.001, random.Random(0))


def decide(position: Position, seconds: float, rng: random.Random) -> Decision:
    deadline = perf_counter() + seconds
    own, other = boards_of(position)
    if wins := open_cells(own, other, 3):
        return Decision(rng.choice(list(cells_of(wins))), 1)
    if cells := book_moves(own, other):
        return Decision(rng.choice(cells))

    search = ThreatSearch()
    threat_seconds = max(seconds / 2, LEAST_SECONDS_FOR_THREATS)
    _allow(search, threat_seconds)
    verdict = search.shortest_win(own, other)
    if verdict.win:
        return Decision(rng.choice(verdict.win.starts), verdict.win.length, verdict.complete)
    if not verdict.complete and _is_within_proof(position):
        # The proof says that there is a win, and no deadline is worth losing it.
        search.allow()
        if sequence := search.any_sequence(own, other):
            return Decision(sequence[0], len(sequence) // 2 + 1, exact=False)
    if blocks := open_cells(other, own, 3):
        return Decision(rng.choice(list(cells_of(blocks))), exact=verdict.complete)

    _allow(search, threat_seconds)
    defences = search.safe_moves(own, other, one_is_enough=True)
    cells = list(defences.safe or defences.unknown or defences.losing)
    rng.shuffle(cells)
    if len(cells) == 1 or (defences.unknown and not defences.safe):
        cell = cells[0]
    elif defences.safe:
        nodes = int(seconds * NODES_PER_SECOND) - search.nodes
        attack = ProofSearch(seconds=deadline - perf_counter(), nodes=int(nodes * ATTACK_SHARE))
        winning = set(attack.winning_moves(own, other)) & set(cells)
        search.allow(seconds=deadline - perf_counter(), nodes=nodes - attack.nodes)
        cell = rng.choice(sorted(winning)) if winning else _toughest(search, own, other, cells)
    else:
        cell = _longest_resistance(search, own, other, cells)
    return Decision(cell, exact=verdict.complete and (defences.complete or bool(defences.safe)))


def _allow(search: ThreatSearch, seconds: float) -> None:
    search.allow(seconds=seconds, nodes=int(seconds * NODES_PER_SECOND))


def _is_within_proof(position: Position) -> bool:
    """The first player is to move, and has played only book moves, blocks and threats."""
    own = other = 0
    for cell, reply in zip(position.moves[::2], position.moves[1::2], strict=False):
        forcing = open_cells(other, own, 3) or open_cells(own, other, 2)
        if not (forcing >> cell & 1 or cell in book_moves(own, other)):
            return False
        own, other = own | 1 << cell, other | 1 << reply
    return position.turn == 0


def _longest_resistance(search: ThreatSearch, own: int, other: int, cells: list[int]) -> int:
    """The move that leaves the opponent the longest win by threats, or none just yet."""

    def resistance(cell: int) -> tuple[float, float]:
        after = own | 1 << cell
        win = search.shortest_win(other, after).win
        return (win.length, -len(win.starts)) if win else (math.inf, guess_cost(other, after))

    return max(cells, key=resistance)


def _toughest(search: ThreatSearch, own: int, other: int, cells: list[int]) -> int:
    """The move against which the opponent's win is dearest to prove, after equal effort on each."""
    planner = Planner(search, CAUTION)
    threats = open_cells(own, other, 2)
    moves: dict[Node, int] = {}
    for cell in cells:
        if not threats >> cell & 1:
            moves.setdefault(planner.node(other, own | 1 << cell), cell)
    with search.at_most(int(search.nodes_left * OWN_THREATS_SHARE)):
        for cell in cells:
            if threats >> cell & 1:
                for node in planner.outcomes(other, own, 1 << cell) or ():
                    moves.setdefault(node, cell)

    standing = list(moves)
    for heat, places in enumerate(HEAT_PLACES):
        nodes_each = search.nodes_left // (len(HEAT_PLACES) - heat) // places
        ranked = sorted(standing, key=_toughness, reverse=True)
        unbeaten = (node for node in ranked if _withstands(planner, node, nodes_each))
        standing = list(islice(unbeaten, places)) or list(moves)
    return moves[max(standing, key=_toughness)] if moves else cells[0]


def _withstands(planner: Planner, node: Node, nodes: int) -> bool:
    if not node.proved:
        with planner.search.at_most(max(nodes, LEAST_NODES_PER_DEFENCE)):
            planner.deepen(node)
        planner.revalue(node)
    return not node.proved


def _toughness(node: Node) -> tuple[bool, float]:
    return not node.proved, node.cost
