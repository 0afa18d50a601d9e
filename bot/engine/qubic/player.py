"""Level 6 in two-player Qubic.

In order: the shortest win by threats, a forced block, the book, a win by quiet moves, and the safe
move against which the opponent's win looks hardest.
"""

import math
import random
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from time import perf_counter

from bot.engine.qubic.board import boards_of, cells_like, empty_cells, open_cells, play_forced
from bot.engine.qubic.book import book_moves, shipped_book
from bot.engine.qubic.planner import PATIENCE, Node, Planner, guess_cost
from bot.engine.qubic.threats import GaveUp, ThreatSearch
from bot.game.geometry import cells_of
from bot.game.position import Position
from bot.game.variants import QUBIC

NODES_PER_SECOND = 12_000_000
"""About half of what one core does, so that the nodes run out before the clock."""
LEAST_SECONDS_FOR_THREATS = 0.5
"""Wins and safe moves nearly always take a few milliseconds, and a queue must not cost them."""
ATTACK_SHARE = 0.4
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
    if cells := book_moves(own, other):
        return Decision(rng.choice(cells))

    threat_seconds = max(seconds, LEAST_SECONDS_FOR_THREATS)
    search = ThreatSearch(seconds=threat_seconds, nodes=int(threat_seconds * NODES_PER_SECOND))
    verdict = search.shortest_win(own, other)
    if verdict.win:
        return Decision(rng.choice(verdict.win.starts), verdict.win.length, verdict.complete)
    if blocks := open_cells(other, own, 3):
        return Decision(rng.choice(list(cells_of(blocks))), exact=verdict.complete)
    if not verdict.complete and _is_within_proof(position):
        # The proof says that there is a win, and no deadline is worth losing it.
        search.allow()
        if sequence := search.any_sequence(own, other):
            return Decision(sequence[0], len(sequence) // 2 + 1, exact=False)

    defences = search.safe_moves(own, other)
    exact = verdict.complete and defences.complete
    if not defences.safe:
        cells = _shuffled(defences.unknown or defences.losing, rng)
        return Decision(_longest_resistance(search, own, other, cells), exact=exact)
    cells = _shuffled(defences.safe, rng)
    if len(cells) == 1:
        return Decision(cells[0], exact=exact)

    nodes = max(int(seconds * NODES_PER_SECOND) - search.nodes, 0)
    search.allow(seconds=(deadline - perf_counter()) * 0.6, nodes=int(nodes * ATTACK_SHARE))
    if winning := [cell for cell in _quiet_wins(search, own, other) if cell in cells]:
        return Decision(rng.choice(winning), exact=exact)
    search.allow(seconds=deadline - perf_counter(), nodes=int(nodes * (1 - ATTACK_SHARE)))
    return Decision(_toughest_defence(search, own, other, cells), exact=exact)


def _shuffled(cells: tuple[int, ...], rng: random.Random) -> list[int]:
    return rng.sample(cells, len(cells))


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


def _quiet_wins(search: ThreatSearch, own: int, other: int) -> list[int]:
    planner = Planner(search, CAUTION)
    root = planner.node(own, other)
    with suppress(GaveUp):
        planner.deepen(root)
    return cells_like(own, other, root.best.cell) if root.proved else []


def _toughest_defence(search: ThreatSearch, own: int, other: int, cells: list[int]) -> int:
    """Looks for the opponent's win after the most promising move, until another is more so."""
    planner = Planner(search, CAUTION)
    threats = open_cells(own, other, 2)
    moves: dict[Node, int] = {}
    for cell in cells:
        if not threats >> cell & 1:
            moves.setdefault(planner.node(other, own | 1 << cell), cell)
    quiet = list(moves)
    with suppress(GaveUp):
        _refute(planner, quiet)
        if all(node.proved for node in quiet):
            for cell in cells:
                if threats >> cell & 1:
                    for node in _after_threat(planner, own, other, cell):
                        moves.setdefault(node, cell)
            _refute(planner, list(moves))
    if not moves:
        return cells[0]
    return moves[max(moves, key=lambda node: (not node.proved, node.cost))]


def _refute(planner: Planner, nodes: list[Node]) -> None:
    while standing := [node for node in nodes if not node.proved]:
        toughest = max(standing, key=attrgetter("cost"))
        if toughest.cost == math.inf:
            return
        planner.deepen(toughest, toughest.cost * PATIENCE)


def _after_threat(planner: Planner, own: int, other: int, cell: int) -> list[Node]:
    mover, waiting, opponent_is_free = play_forced(other, own | 1 << cell)
    if opponent_is_free:
        return [planner.node(mover, waiting)]
    quiet = empty_cells(mover, waiting) & ~open_cells(mover, waiting, 2)
    holding = planner.search.holding_replies(waiting, mover, 5000)
    return [planner.node(waiting, mover | 1 << cell) for cell in cells_of(quiet & holding)]
