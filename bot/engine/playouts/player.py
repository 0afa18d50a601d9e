"""Level 6 among three. Playouts rank the moves. Near the end, exact search has the last word.

Every seat is greedy in a playout. In 3T and 4D it first reads from the rivals' moves whether they
plan, or only complete and block.
"""

from random import Random

from bot.engine.engines import level_in
from bot.engine.levels import TOP_LEVEL
from bot.engine.lookahead import Lookahead
from bot.engine.playouts.tree import ranked_moves
from bot.game.position import Position
from bot.game.variants import THREE_T

CANDIDATES, FORK_CANDIDATES = 8, 3
"""Playouts choose among the moves that look best at a glance. In Qubic the glance knows more."""


def best_move(position: Position, seconds: float, rng: Random) -> tuple[int, None]:
    level = level_in(position, TOP_LEVEL)
    search = Lookahead(position, level, seconds / level.seconds)
    if (winning := search.winning_move()) is not None:
        return winning, None
    moves = list(search.urgent_moves() or position.legal_moves())
    if len(moves) == 1:
        return moves[0], None
    if len(position.active_seats) == 2:
        return search.surest(ranked_moves(position, moves, seconds, rng)), None
    rng.shuffle(moves)
    moves = search.likeliest(moves)
    count = FORK_CANDIDATES if level.forks else CANDIDATES
    moves[:count] = ranked_moves(position, moves[:count], seconds, rng)
    return search.surest(moves), None


def warm_up() -> None:
    best_move(Position.start(THREE_T, 3), 0.001, Random(0))
