"""The top level in two-player Score Four."""

from random import Random

from bot.engine.meter import timed_meter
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
    if blocks := _blocks(position):
        return blocks[0], None
    return analyse(position, seconds - share, rng).cell, None


def warm_up() -> None:
    best_move(Position.start(SCORE_FOUR), 0.001, Random(0))


def _blocks(position: Position) -> list[int]:
    other = 1 - len(position.moves) % 2
    return [cell for cell in position.legal_moves() if position.lines_made(other, cell)]
