"""Any game on arrays, with a quick instinct for the next move, so that it can be played out.

A line's state is one number: its counters for each seat, as digits. Each cell keeps the sum of
what its lines are worth to each seat, packed into one integer, so one addition updates all seats.
"""

from functools import cache
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np

from bot.engine.compiled import compiled, helper
from bot.engine.meter import Integers
from bot.engine.outlook import order_of_play
from bot.game.position import Position
from bot.game.variants import Variant

SEATS = 3
DIGIT = 5
SEAT_STEPS = np.array([DIGIT**seat for seat in range(SEATS)], np.int64)
THROUGH_CENTRE = DIGIT**SEATS
FIELD_BITS = 21
FIELD = (1 << FIELD_BITS) - 1

# Where the first line wins, the high bits count a cell's pairs and threes, which outweigh the rest.
PAIR, BLOCKS_LATER, BLOCKS_NEXT, WINS = 1 << 9, 1 << 12, 1 << 15, 1 << 18
FORKS = 2000
"""For a cell that makes more threes than the other seats can block."""
WASTES_PAIR = 30
LIFTS_NEXT = 1000
"""Taken off a cell just below one where the next seat wins."""
WASTES_THREAT = 300
"""Taken off a cell just below one where the mover wins, as that is then blocked."""

# What a line adds to its cells, by the counters that it lacks: own, the next seat's, the other's.
_OPEN_BOARD_APPEAL = ((0, WINS, PAIR, 40, 24), (0, BLOCKS_NEXT, 4, 0), (0, BLOCKS_LATER, 4, 0))
_GRAVITY_APPEAL = ((0, WINS, 40, 26, 16), (0, BLOCKS_NEXT, 36, 18), (0, BLOCKS_LATER, 36, 18))
_SCORED_APPEAL = ((0, 128, 48, 24), (0, 96, 32), (0, 96, 32))
_PLANNING_APPEAL = ((0, 320, 112, 48), (0, 96, 40), (0, 96, 40))
_HASTY_APPEAL = ((0, 4096, 40, 40), (0, 512, 0), (0, 512, 0))
"""The two styles of 3T among three. A hasty player completes a line, else blocks one."""

# Rows of a board.
LINE_STATES, APPEALS, PLAYABLE, COUNTS = range(4)
PLAYABLE_COUNT, PLY = SEATS, SEATS + 1
"""Places in the row `COUNTS`, after the scores."""


class Rules(NamedTuple):
    lines_at: Integers
    """For each cell, the number of its lines and then their indices."""
    line_cells: Integers
    appeals: Integers
    """By line state."""
    complete: Integers
    """By line state."""
    order: Integers
    """The seat that places each remaining counter."""
    step_up: int
    """To the cell above, or 0 without gravity."""
    fork: int
    """How many threes at once cannot all be blocked, or 0 where pairs are not counted."""
    scored: bool


def set_up(position: Position, hasty: bool = False) -> tuple[Rules, Integers]:
    variant, geometry = position.variant, position.variant.geometry
    lines_at, line_cells = _line_tables(variant)
    appeals, complete = _state_tables(variant, position.active_seats, hasty)
    board = np.zeros((COUNTS + 1, len(geometry.lines)), np.int64)
    for index, mask in enumerate(geometry.line_masks):
        held = [(counters & mask).bit_count() for counters in position.boards]
        state = sum(count * DIGIT**seat for seat, count in enumerate(held))
        board[LINE_STATES, index] = state + THROUGH_CENTRE * bool(mask & variant.shared_mask)
    np.add.at(board[APPEALS], line_cells, appeals[board[LINE_STATES]][:, None])
    moves = position.legal_moves()
    board[PLAYABLE, : len(moves)] = moves
    board[COUNTS, PLAYABLE_COUNT] = len(moves)
    for seat in position.active_seats:
        board[COUNTS, seat] = len(position.complete_lines(seat))
    order = np.array(order_of_play(position), np.int64)
    step_up = variant.size**2 if variant.gravity else 0
    fork = 0 if variant.scored or variant.gravity else len(position.active_seats)
    rules = Rules(lines_at, line_cells, appeals, complete, order, step_up, fork, variant.scored)
    return rules, board


def rivals_are_hasty(position: Position) -> bool:
    """In 3T among three: whether that style explains their moves so far better than the other."""
    if not position.variant.scored or len(position.active_seats) < SEATS:
        return False
    return _surprise(position, hasty=True) < _surprise(position, hasty=False)


def _surprise(position: Position, hasty: bool) -> float:
    """Grows with the number of cells that appealed as much as those that the rivals played."""
    rules, board = set_up(Position.start(position.variant, SEATS), hasty)
    surprise = 0.0
    for seat, cell in zip(rules.order.tolist(), position.moves, strict=False):
        playable = board[PLAYABLE, : board[COUNTS, PLAYABLE_COUNT]].tolist()
        if seat != position.turn:
            appeals = board[APPEALS] >> seat * FIELD_BITS & FIELD
            surprise += log(np.count_nonzero(appeals[playable] >= appeals[cell]))
        place(rules, board, playable.index(cell))
    return surprise


@cache
def _line_tables(variant: Variant) -> tuple[Integers, Integers]:
    geometry = variant.geometry
    widest = max(len(through) for through in geometry.lines_through)
    lines_at = np.zeros((geometry.cell_count, 1 + widest), np.int64)
    for index, line in enumerate(geometry.lines):
        for cell in line:
            lines_at[cell, 0] += 1
            lines_at[cell, lines_at[cell, 0]] = index
    return lines_at, np.array(geometry.lines, np.int64)


@cache
def _state_tables(
    variant: Variant, seats: tuple[int, ...], hasty: bool
) -> tuple[Integers, Integers]:
    line_appeal: tuple[tuple[int, ...], ...]
    if variant.scored and len(seats) == 2:
        line_appeal = _SCORED_APPEAL
    elif variant.scored:
        line_appeal = _HASTY_APPEAL if hasty else _PLANNING_APPEAL
    else:
        line_appeal = _GRAVITY_APPEAL if variant.gravity else _OPEN_BOARD_APPEAL
    appeals, complete = np.zeros((2, 2 * THROUGH_CENTRE), np.int64)
    for shared, owner, held in product((0, 1), seats, range(variant.size + 1)):
        state, lacking = shared * THROUGH_CENTRE + held * DIGIT**owner, variant.size - shared - held
        if lacking >= 0:
            complete[state] = lacking == 0
            turns_away = [(seats.index(owner) - index) % len(seats) for index in range(len(seats))]
            appeals[state] = sum(
                line_appeal[away if held else 0][lacking] << seat * FIELD_BITS
                for seat, away in zip(seats, turns_away, strict=True)
            )
    return appeals, complete


@compiled
def appeal(rules: Rules, board: Integers, seat: int, cell: int) -> int:
    value: int = board[APPEALS, cell] >> seat * FIELD_BITS & FIELD
    if rules.fork:
        pairs = value // PAIR & 7
        value += (FORKS if pairs >= rules.fork else -WASTES_PAIR if pairs else 0) - pairs * PAIR
    elif rules.step_up and cell + rules.step_up < len(rules.lines_at):
        above = board[APPEALS, cell + rules.step_up] >> seat * FIELD_BITS
        if above & WINS - BLOCKS_NEXT:
            value -= LIFTS_NEXT
        elif above & FIELD >= WINS:
            value -= WASTES_THREAT
    return value


@compiled
def place(rules: Rules, board: Integers, index: int) -> bool:
    """Plays the playable cell at this index. True if that wins the game outright."""
    lines_at, line_cells, appeals, complete, order, step_up, _, scored = rules
    cell, seat = board[PLAYABLE, index], order[board[COUNTS, PLY]]
    made = 0
    for slot in range(1, lines_at[cell, 0] + 1):
        line = lines_at[cell, slot]
        before = board[LINE_STATES, line]
        after = before + SEAT_STEPS[seat]
        board[LINE_STATES, line] = after
        made += complete[after]
        change = appeals[after] - appeals[before]
        for spot in range(line_cells.shape[1]):
            board[APPEALS, line_cells[line, spot]] += change
    if step_up and cell + step_up < len(lines_at):
        board[PLAYABLE, index] = cell + step_up
    else:
        board[COUNTS, PLAYABLE_COUNT] -= 1
        board[PLAYABLE, index] = board[PLAYABLE, board[COUNTS, PLAYABLE_COUNT]]
    board[COUNTS, seat] += made
    board[COUNTS, PLY] += 1
    return made > 0 and not scored


@helper
def play_out(rules: Rules, board: Integers) -> None:
    """Everyone plays their most appealing cell until the game ends."""
    order = rules.order
    while board[COUNTS, PLY] < len(order):
        seat, best = order[board[COUNTS, PLY]], -FIELD << 8
        for index in range(board[COUNTS, PLAYABLE_COUNT]):
            best = max(best, appeal(rules, board, seat, board[PLAYABLE, index]) << 8 | index)
        if place(rules, board, best & 255):
            return
