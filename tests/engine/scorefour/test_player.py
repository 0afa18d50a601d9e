from random import Random

import pytest

from bot.engine import meter
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.scorefour import player
from bot.engine.scorefour.player import best_move
from bot.engine.scorefour.search import analyse
from bot.game.notation import named_cell
from bot.game.variants import SCORE_FOUR
from tests.engine.positions import after, winning_cells
from tests.engine.scorefour.endings import exact_wins

SECONDS = LEVELS[TOP_LEVEL].seconds


@pytest.mark.parametrize(("position", "best"), list(exact_wins()))
def test_its_nodes_are_enough_to_prove_the_exact_wins(position, best, monkeypatch):
    monkeypatch.setattr(meter, "LEAST_SECONDS", 600)
    found = []
    monkeypatch.setattr(player, "analyse", lambda *given: found.append(analyse(*given)) or found[0])
    cell, threats = best_move(position, SECONDS, Random(0))
    assert cell in best
    must_block = winning_cells(position, 1 - position.turn)  # That is played at once.
    assert bool(threats or (found and found[0].proved_won)) == (not must_block)


def test_reports_the_length_of_a_win_by_threats():
    position = after(SCORE_FOUR, "1a2 1d3 1a3 2d3 1b1 1c4 1c1 2c4")
    assert best_move(position, SECONDS, Random(0)) == (named_cell(SCORE_FOUR, "1a1"), 2)


def test_seeds_vary_the_game():
    position = after(SCORE_FOUR, "1b2 2b2 3b2 4b2")
    assert len({best_move(position, 0.002, Random(seed)) for seed in range(20)}) > 1
