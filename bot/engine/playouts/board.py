"""Any game on arrays, with a quick instinct for the next move, so that it can be played out.

A line's state is one number: its counters for each seat, as digits. Each cell keeps the sum of
what its lines are worth to each seat, packed into one integer, so one addition updates all seats.
"""

from functools import cache
from itertools import product

import numpy as np

from bot.engine.compiled import compiled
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

# Where the first line wins, these outweigh all else: winning, blocking the next seat, the other.
WINS, BLOCKS_NEXT, BLOCKS_LATER = 1 << 17, 1 << 14, 1 << 11
LIFTS_NEXT = 1000
"""Taken off a cell just below one where the next seat wins."""

# What a line adds to its cells, by the counters that it lacks: own, the next seat's, the other's.
_FIRST_LINE_APPEAL = ((0, WINS, 40, 26, 16), (0, BLOCKS_NEXT, 36, 18), (0, BLOCKS_LATER, 36, 18))
_SCORED_APPEAL = ((0, 128, 48, 24), (0, 96, 32), (0, 96, 32))
_THREE_WAY_SCORED_APPEAL = ((0, 160, 40, 20), (0, 72, 20), (0, 64, 20))

# Rows of a board.
LINE_STATES, APPEALS, PLAYABLE, COUNTS = range(4)
PLAYABLE_COUNT, PLY = SEATS, SEATS + 1
"""Places in the row `COUNTS`, after the scores."""

Rules = tuple[Integers, Integers, Integers, Integers, Integers, int, bool]
"""Lines at each cell, cells of each line, appeals and completeness of each line state, the order
of play, the step to the cell above (0 without gravity), and whether lines are scored."""
RULES = "Tuple((int64[:, ::1], int64[:, ::1], int64[::1], int64[::1], int64[::1], int64, boolean))"


def set_up(position: Position) -> tuple[Rules, Integers]:
    variant, geometry = position.variant, position.variant.geometry
    lines_at, line_cells = _line_tables(variant)
    appeals, complete = _state_tables(variant, position.active_seats)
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
    return (lines_at, line_cells, appeals, complete, order, step_up, variant.scored), board


@cache
def _line_tables(variant: Variant) -> tuple[Integers, Integers]:
    """A cell's row starts with the number of its lines."""
    geometry = variant.geometry
    widest = max(len(through) for through in geometry.lines_through)
    lines_at = np.zeros((geometry.cell_count, 1 + widest), np.int64)
    for index, line in enumerate(geometry.lines):
        for cell in line:
            lines_at[cell, 0] += 1
            lines_at[cell, lines_at[cell, 0]] = index
    return lines_at, np.array(geometry.lines, np.int64)


@cache
def _state_tables(variant: Variant, seats: tuple[int, ...]) -> tuple[Integers, Integers]:
    by_rival = _SCORED_APPEAL if len(seats) == 2 else _THREE_WAY_SCORED_APPEAL
    by_rival_and_need = by_rival if variant.scored else _FIRST_LINE_APPEAL
    appeals, complete = np.zeros((2, 2 * THROUGH_CENTRE), np.int64)
    for shared, owner, held in product((0, 1), seats, range(variant.size + 1)):
        state, lacking = shared * THROUGH_CENTRE + held * DIGIT**owner, variant.size - shared - held
        if lacking >= 0:
            complete[state] = lacking == 0
            turns_away = [(seats.index(owner) - index) % len(seats) for index in range(len(seats))]
            appeals[state] = sum(
                by_rival_and_need[away if held else 0][lacking] << seat * FIELD_BITS
                for seat, away in zip(seats, turns_away, strict=True)
            )
    return appeals, complete


@compiled
def appeal(rules: Rules, board: Integers, seat: int, cell: int) -> int:
    value: int = board[APPEALS, cell] >> seat * FIELD_BITS & FIELD
    step_up = rules[5]
    if step_up and cell + step_up < len(rules[0]):
        above = board[APPEALS, cell + step_up] >> seat * FIELD_BITS
        value -= LIFTS_NEXT if above & WINS - BLOCKS_NEXT else 0
    return value


@compiled
def place(rules: Rules, board: Integers, index: int) -> bool:
    """Plays the playable cell at this index. True if that wins the game outright."""
    lines_at, line_cells, appeals, complete, order, step_up, scored = rules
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


@compiled
def play_out(rules: Rules, board: Integers) -> None:
    """Everyone plays their most appealing cell until the game ends."""
    order = rules[4]
    while board[COUNTS, PLY] < len(order):
        seat, best = order[board[COUNTS, PLY]], -FIELD << 8
        for index in range(board[COUNTS, PLAYABLE_COUNT]):
            best = max(best, appeal(rules, board, seat, board[PLAYABLE, index]) << 8 | index)
        if place(rules, board, best & 255):
            return
