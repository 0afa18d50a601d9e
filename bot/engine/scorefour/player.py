"""The top level in two-player Score Four.

A move's nodes nearly fill its time, so that a seed repeats a game. On a slower or busy machine the
clock ends the search first.
"""

from random import Random

from bot.engine.meter import timed_meter
from bot.engine.scorefour.board import safe_cells, sides
from bot.engine.scorefour.book import book_moves
from bot.engine.scorefour.search import NODES_PER_SECOND, analyse
from bot.engine.scorefour.threats import shortest_threat_win
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

THREAT_SHARE = 0.1


def best_move(position: Position, seconds: float, rng: Random) -> tuple[int, int | None]:
    """The cell, and the length of the win by threats that it starts, if it starts one."""
    share = seconds * THREAT_SHARE
    with timed_meter(int(share * NODES_PER_SECOND), share) as meter:
        win = shortest_threat_win(position, meter)
    if win is not None:
        return win[0], (len(win) + 1) // 2
    if known := book_moves(position):
        return rng.choice(known), None
    if len(safe := safe_cells(*sides(position))) == 1:
        return safe[0], None
    return analyse(position, seconds - share, rng).cell, None


def warm_up() -> None:
    start = Position.start(SCORE_FOUR)
    book_moves(start)
    analyse(start, 0.001)
