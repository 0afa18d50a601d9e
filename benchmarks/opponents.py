"""Simple players to measure the computer against, and a game between any players.

They use the rules alone, and none of the engine's code.
"""

from collections.abc import Callable, Sequence
from random import Random
from threading import TIMEOUT_MAX

from bot.engine import lookahead, meter
from bot.engine.choice import Choice
from bot.engine.players import choose
from bot.engine.qubic import player as qubic_player
from bot.engine.qubic import proof_search, threats
from bot.game.position import Position
from bot.game.variants import Variant

Player = Callable[[Position, int], int]
"""From a position and a seed to a cell."""
Claimer = Callable[[Position, int], Choice]
"""The same, with the lines that it claims."""


def ignore_the_clock() -> None:
    """Leaves searches to their budgets of nodes, so that a busy machine changes no move."""
    for module in (lookahead, qubic_player, proof_search, threats):
        vars(module)["perf_counter"] = lambda: 0.0
    meter.LEAST_SECONDS = TIMEOUT_MAX


def computer(level: float, effort: float = 1.0) -> Player:
    return lambda position, seed: choose(position, level, seed, effort).cell


def beginner(position: Position, seed: int) -> int:
    """Completes a line, else blocks one, else plays anywhere."""
    return _best(position, seed, lambda cell: 0)


def baseline(position: Position, seed: int) -> int:
    """Completes a line, else blocks one, else takes the cell on the most lines still open to it."""
    assert position.turn is not None
    blockers = sum(position.boards) ^ position.boards[position.turn]
    through = position.variant.geometry.lines_through
    return _best(position, seed, lambda cell: sum(not mask & blockers for _, mask in through[cell]))


def _best(position: Position, seed: int, otherwise: Callable[[int], int]) -> int:
    turn, rng = position.turn, Random(f"{seed} {position.moves}")
    assert turn is not None
    own, *rivals = sorted(position.active_seats, key=lambda seat: seat < turn)

    def merit(cell: int) -> tuple[float, ...]:
        blocks = [len(position.lines_made(rival, cell)) for rival in rivals]
        if position.variant.scored:
            blocks = [sum(blocks)]
        return len(position.lines_made(own, cell)), *blocks, otherwise(cell), rng.random()

    return max(position.legal_moves(), key=merit)


def play(variant: Variant, players: Sequence[Player], seed: int) -> Position:
    position = Position.start(variant, len(players))
    while position.turn is not None:
        position = position.play(players[position.turn](position, seed))
    return position


def claiming(player: Player) -> Claimer:
    """The player, claiming every line that it makes."""

    def move(position: Position, seed: int) -> Choice:
        assert position.turn is not None
        cell = player(position, seed)
        return Choice(cell, None, position.lines_made(position.turn, cell))

    return move


def points_against(variant: Variant, player: Claimer, level: float, seed: int) -> float:
    """1, ½ or 0 from a game with the computer, in which a line scores only if it is claimed."""
    position, seat, lead = Position.start(variant), seed % 2, 0
    while (turn := position.turn) is not None:
        choice = player(position, seed) if turn == seat else choose(position, level, seed)
        position = position.play(choice.cell)
        lines = len(choice.claims) if variant.scored else position.winner == turn
        lead += lines if turn == seat else -lines
    return 0.5 if lead == 0 else float(lead > 0)


def leaders(position: Position) -> list[int]:
    """The seats that share first place in a finished game, if every line is claimed."""
    scores = {seat: len(position.complete_lines(seat)) for seat in position.active_seats}
    return [seat for seat, score in scores.items() if score == max(scores.values())]
