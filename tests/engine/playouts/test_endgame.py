from random import Random

import pytest

from benchmarks.opponents import baseline, beginner, computer, leaders, play
from bot.engine.meter import node_meter
from bot.engine.playouts.endgame import Endgame
from bot.engine.playouts.player import best_move, mirror_move
from bot.game.position import Position
from bot.game.variants import THREE_T, THREE_T_4D
from tests.engine.positions import after, free_cells, random_game, sure_lead

BOTH = pytest.mark.parametrize("variant", [THREE_T, THREE_T_4D], ids=lambda variant: variant.id)


def mirrored(variant, free, seed):
    """The second player, who is to move, has mirrored a random first player."""
    rng, position = Random(seed), Position.start(variant)
    while free_cells(position) > free:
        mirror = mirror_move(position)
        position = position.play(rng.choice(position.legal_moves()) if mirror is None else mirror)
    return position


@BOTH
@pytest.mark.parametrize("free", [1, 2, 7, 8])
def test_every_move_secures_exactly_what_brute_force_says(variant, free):
    for seed in range(3):
        position = next(p for p in random_game(variant, 2, seed) if free_cells(p) == free)
        endgame = Endgame(position, node_meter())
        for cell in position.legal_moves():
            lead = sure_lead(position.play(cell), position.turn)
            assert endgame.secures(cell, lead)
            assert not endgame.secures(cell, lead + 1)


def test_nothing_is_proved_once_the_meter_has_run_out():
    position = mirrored(THREE_T, 17, seed=0)
    assert Endgame(position, node_meter()).secures(mirror_move(position), 0)
    assert not Endgame(position, node_meter(50)).secures(mirror_move(position), 0)


def test_the_mirror_is_offered_only_where_it_restores_the_symmetry():
    assert mirror_move(after(THREE_T, "1a1")) == 26
    assert mirror_move(after(THREE_T, "1a1 3c3")) is None
    assert mirror_move(after(THREE_T, "1a1 1b1 1c1")) is None
    assert mirror_move(after(THREE_T, "1a1 1b1 3c3")) is None
    assert mirror_move(after(THREE_T, "1a1 1b1 3b3")) == 26


@BOTH
def test_leaves_the_mirror_only_for_a_move_that_still_holds(variant):
    departures = 0
    for seed in range(8):
        position = mirrored(variant, 9, seed)
        cell, _ = best_move(position, 0.001, Random(0))
        assert sure_lead(position.play(cell), 1) == 0
        departures += cell != mirror_move(position)
    assert departures


@BOTH
def test_prefers_a_proved_wider_lead_to_the_opposite_cell(variant):
    better = 0
    for seed in range(12):
        position = next(p for p in random_game(variant, 2, seed) if free_cells(p) == 7)
        lead = sure_lead(position.play(best_move(position, 0.001, Random(0))[0]), 1)
        assert lead == sure_lead(position, 1)
        opposite = variant.geometry.cell_count - 1 - position.moves[-1]
        if opposite in position.legal_moves():
            better += lead > sure_lead(position.play(opposite), 1)
    assert better


@BOTH
@pytest.mark.parametrize(
    "first", [beginner, baseline, computer(4), computer(6, 0.01)], ids=["1", "2", "4", "6"]
)
def test_the_second_player_never_loses_however_short_the_time(variant, first):
    for seed in range(4 if variant == THREE_T else 1):
        assert 1 in leaders(play(variant, [first, computer(6, effort=0.0001)], seed))
