"""Playouts rank the moves. Near the end, exact search has the last word."""

from collections.abc import Sequence
from random import Random

from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.lookahead import Lookahead
from bot.engine.meter import node_meter, timed_meter
from bot.engine.playouts.endgame import Endgame
from bot.engine.playouts.tree import ranked_moves
from bot.game.geometry import cells_of, mask_of
from bot.game.position import Position
from bot.game.variants import THREE_T

SOLVED_CELLS = 19
"""Two-player 3T is solved from this many free cells, however short the time."""
PROOF_SHARE = 0.75
PROOF_NODES_PER_SECOND = 8_000_000


def best_move(position: Position, seconds: float, rng: Random) -> tuple[int, None]:
    if position.variant.scored and position.players == 2:
        return _duel(position, seconds, rng), None
    level = LEVELS[TOP_LEVEL]
    search = Lookahead(position, level, seconds / level.seconds)
    if (winning := search.winning_move()) is not None:
        return winning, None
    moves = search.urgent_moves() or position.legal_moves()
    if len(moves) == 1:
        return moves[0], None
    return search.surest(ranked_moves(position, moves, seconds, rng)), None


def warm_up() -> None:
    best_move(Position.start(THREE_T), 0.001, Random(0))


def _duel(position: Position, seconds: float, rng: Random) -> int:
    moves, mirror = position.legal_moves(), mirror_move(position)
    if len(moves) > SOLVED_CELLS + 2 or not Endgame.fits(position):
        return ranked_moves(position, moves, seconds, rng)[0] if mirror is None else mirror
    proof_seconds = seconds * PROOF_SHARE
    ranked = ranked_moves(position, moves, seconds - proof_seconds, rng)
    if len(moves) <= SOLVED_CELLS:
        return _widest_lead(Endgame(position, node_meter()), ranked)
    # A mirror can be mirrored back, so it never hides a proved win. The way to beat an opponent is
    # to leave it for another proved draw, which is safe here because the next move is solved.
    leads = (1, 0) if mirror is None else (0,)
    with timed_meter(int(proof_seconds * PROOF_NODES_PER_SECOND), proof_seconds) as meter:
        endgame = Endgame(position, meter)
        proved = (cell for lead in leads for cell in ranked if endgame.secures(cell, lead))
        return next(proved, ranked[0] if mirror is None else mirror)


def _widest_lead(endgame: Endgame, ranked: Sequence[int]) -> int:
    best, lead = ranked[0], 0
    while not endgame.secures(best, lead):
        lead -= 1
    for cell in ranked:
        while endgame.secures(cell, lead + 1):
            best, lead = cell, lead + 1
    return best


def mirror_move(position: Position) -> int | None:
    """The move that leaves each side the other's image through the centre, which holds a draw."""
    last_cell = position.variant.geometry.cell_count - 1
    first, second = position.boards
    unanswered = mask_of(last_cell - cell for cell in cells_of(first)) ^ second
    if position.turn == 1 and unanswered.bit_count() == 1 and not unanswered & position.occupied:
        return unanswered.bit_length() - 1
    return None
