from itertools import permutations
from random import Random

import pytest

from bot.game.geometry import cells_of
from bot.game.likeness import Counters, holds
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D


def plainly_holds(position, contested, most_added):
    added = len(position.moves) - len(contested.moves)
    turns = max(symmetries(position.variant), symmetries(contested.variant), key=len)
    wanted = {(seat, c) for seat, board in enumerate(contested.boards) for c in cells_of(board)}
    return -1 <= added <= most_added and any(
        len(wanted - {(seats[position.owner(c)], turn[c]) for c in position.moves}) <= (added < 0)
        for turn in turns
        for seats in permutations(range(3))
    )


def crowded(rng, variant, players, length):
    """On so few cells that two positions are often alike."""
    position = Position.start(variant, players)
    while len(position.moves) < length and position.turn is not None:
        position = position.play(rng.choice(position.legal_moves()[:4]))
    return position


@pytest.mark.parametrize(
    "variants",
    [(QUBIC, QUBIC), (QUBIC, SCORE_FOUR), (SCORE_FOUR, QUBIC), (SCORE_FOUR,) * 2, (THREE_T,) * 2],
)
def test_it_agrees_with_trying_each_symmetry_and_seating(variants):
    rng, verdicts = Random(0), set()
    for _ in range(30):
        position = crowded(rng, variants[0], rng.choice((2, 3)), rng.randint(3, 10))
        contested = crowded(rng, variants[1], rng.choice((2, 3)), 5)
        verdict = holds(position, Counters.of(contested), 4)
        assert verdict == plainly_holds(position, contested, 4)
        verdicts.add(verdict)
    assert verdicts == {True, False}


def test_boards_of_different_shapes_are_never_alike():
    moves = (0, 1, 2, 3, 4)
    contested = Counters.of(Position.start(THREE_T, 2, moves))
    assert not holds(Position.start(THREE_T_4D, 2, moves), contested, 4)
