"""Monte Carlo tree search, in which each seat plays for itself."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.engine.compiled import compiled, helper
from bot.engine.meter import LIMIT, SPENT, Integers, timed_meter
from bot.engine.playouts.board import (
    APPEALS,
    BLOCKS_NEXT,
    COUNTS,
    FIELD_BITS,
    LIFTS_NEXT,
    LINE_STATES,
    PLAYABLE,
    PLAYABLE_COUNT,
    PLY,
    SEATS,
    Rules,
    appeal,
    place,
    play_out,
    rivals_are_hasty,
    set_up,
)
from bot.game.position import Position

Floats = NDArray[np.float64]

MOVES_PER_SECOND = 5_000_000
"""Below what a small server manages, so that the moves run out before the time."""
MAX_PLAYOUTS = 150_000
BRANCHES = 16
"""The most appealing moves are kept at each node below the root."""
VISITS_TO_BRANCH = 24
EXPLORATION = 0.7
NOISE = 31
"""The most that chance adds to a cell's appeal, in each playout."""
_NOISE_FIELDS = sum(NOISE << seat * FIELD_BITS for seat in range(SEATS))

TIE_REWARD = 0.25
LEAD_REWARD = 0.02
"""For each line ahead of the best rival."""

# Columns of the tree. A node's move is an index into the board's playable cells.
MOVE, FIRST_CHILD, CHILDREN, VISITS = range(4)


def ranked_moves(
    position: Position, candidates: Sequence[int], seconds: float, rng: Random
) -> list[int]:
    """The candidates, from the most promising."""
    rules, start = set_up(position, rivals_are_hasty(position))
    playable = position.legal_moves()
    moves = rng.sample(candidates, len(candidates))
    moves.sort(key=lambda cell: -appeal(rules, start, int(rules.order[0]), cell))
    budget = int(seconds * MOVES_PER_SECOND)
    playouts = min(MAX_PLAYOUTS, budget)
    # Among three, a tree learns that two perfect rivals can spoil any plan, and plays worse the
    # longer it thinks. So only the first move is searched there, and instinct plays the rest.
    duel = len(position.active_seats) == 2
    deeper_nodes = playouts * BRANCHES // VISITS_TO_BRANCH if duel else 0
    tree = np.zeros((1 + len(moves) + deeper_nodes, 4), np.int64)
    rewards = np.zeros(len(tree))
    children = range(1, 1 + len(moves))
    tree[0, FIRST_CHILD], tree[0, CHILDREN] = 1, len(moves)
    tree[children, MOVE] = [playable.index(cell) for cell in moves]
    path = np.zeros(len(rules.order) + 1, np.int64)
    seed = rng.getrandbits(62) | 1
    with timed_meter(budget, seconds) as meter:
        _grow(rules, start, start.copy(), tree, rewards, path, playouts, seed, meter)
    ranks = sorted(children, key=lambda child: (-tree[child, VISITS], -rewards[child]))
    return [moves[child - 1] for child in ranks]


@helper
def _reset(start: Integers, board: Integers, cells: int, random_bits: int) -> int:
    for line in range(start.shape[1]):
        board[LINE_STATES, line] = start[LINE_STATES, line]
    for cell in range(cells):
        random_bits ^= random_bits << 13
        random_bits ^= random_bits >> 7 & (1 << 57) - 1
        random_bits ^= random_bits << 17
        board[APPEALS, cell] = start[APPEALS, cell] + (random_bits & _NOISE_FIELDS)
        board[PLAYABLE, cell] = start[PLAYABLE, cell]
    for count in range(PLY + 1):
        board[COUNTS, count] = start[COUNTS, count]
    return random_bits


@helper
def _branch(rules: Rules, board: Integers, tree: Integers, node: int, first: int) -> int:
    """Adds a node's children, the most appealing first, and returns how many."""
    seat, ceiling, count = rules.order[board[COUNTS, PLY]], 1 << 62, 0
    while count < min(BRANCHES, board[COUNTS, PLAYABLE_COUNT]):
        best = -1 << 62
        for index in range(board[COUNTS, PLAYABLE_COUNT]):
            key = appeal(rules, board, seat, board[PLAYABLE, index]) << 8 | index
            if key < ceiling:
                best = max(best, key)
        tree[first + count, MOVE], ceiling = best & 255, best
        count += 1
        if best >> 8 >= BLOCKS_NEXT - LIFTS_NEXT:
            break
    tree[node, FIRST_CHILD], tree[node, CHILDREN] = first, count
    return count


@helper
def _most_urgent_child(tree: Integers, rewards: Floats, node: int) -> int:
    curiosity = EXPLORATION * np.sqrt(tree[node, VISITS])
    first: int = tree[node, FIRST_CHILD]
    chosen, best = first, -np.inf
    for rank in range(tree[node, CHILDREN]):
        visits = tree[first + rank, VISITS] + 1
        urgency = (rewards[first + rank] + 0.5 + curiosity / (2 + rank * 0.25)) / visits
        if urgency > best:
            chosen, best = first + rank, urgency
    return chosen


@helper
def _reward(board: Integers, seat: int) -> float:
    rival = max(board[COUNTS, (seat + 1) % SEATS], board[COUNTS, (seat + 2) % SEATS])
    lead: int = board[COUNTS, seat] - rival
    return (1.0 if lead > 0 else TIE_REWARD if lead == 0 else 0.0) + LEAD_REWARD * lead


@compiled
def _grow(
    rules: Rules,
    start: Integers,
    board: Integers,
    tree: Integers,
    rewards: Floats,
    path: Integers,
    playouts: int,
    random_bits: int,
    meter: Integers,
) -> None:
    order, size = rules.order, 1 + tree[0, CHILDREN]
    while tree[0, VISITS] < playouts and meter[SPENT] <= meter[LIMIT]:
        random_bits = _reset(start, board, len(rules.lines_at), random_bits)
        node, depth, over = 0, 0, False
        while not over:
            if tree[node, CHILDREN] == 0:
                if tree[node, VISITS] < VISITS_TO_BRANCH or size + BRANCHES > len(tree):
                    play_out(rules, board)
                    break
                size += _branch(rules, board, tree, node, size)
            node = path[depth] = _most_urgent_child(tree, rewards, node)
            depth += 1
            over = place(rules, board, tree[node, MOVE]) or depth == len(order)
        tree[0, VISITS] += 1
        for ply in range(depth):
            tree[path[ply], VISITS] += 1
            rewards[path[ply]] += _reward(board, order[ply])
        meter[SPENT] += board[COUNTS, PLY]
