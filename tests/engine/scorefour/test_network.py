import numpy as np

from bot.engine.scorefour.board import SYMMETRIES
from bot.engine.scorefour.deepening import Search
from bot.engine.scorefour.network import LOGIT, WEIGHTS_FILE, evaluate, trained_weights
from bot.engine.scorefour.patterns import CLASS_CODES, LINE_CELLS, ROWS, TIES
from bot.game.variants import SCORE_FOUR
from tests.engine.positions import random_game


def estimate(moves):
    search = Search(trained_weights(), moves, 0)
    return evaluate(search.weights, search.frames, search.ply)


def from_scratch(position, layers):
    """The network in floating point, with nothing carried from move to move."""
    digits = np.zeros(64, int)
    digits[list(position.legal_moves())] = 1
    digits[list(position.moves[::2])], digits[list(position.moves[1::2])] = 2, 3
    codes = CLASS_CODES + digits[LINE_CELLS] @ 4 ** np.arange(4)
    pegs = np.zeros((16, 32))
    np.add.at(pegs, LINE_CELLS % 16, layers["sights"][TIES[ROWS[codes]]])
    hidden = pegs.clip(0, 1).sum(axis=0) @ layers["mix"][position.turn]
    hidden += layers["bias"][len(position.moves)]
    return np.clip(hidden.clip(0) @ layers["output"][position.turn], -24, 24)


def test_updating_in_integers_gives_the_value_from_scratch():
    with np.load(WEIGHTS_FILE) as file:
        layers = {name: layer / 256 for name, layer in file.items()}
    for seed in range(4):
        for position in random_game(SCORE_FOUR, 2, seed):
            assert abs(estimate(position.moves) / LOGIT - from_scratch(position, layers)) < 0.1


def test_a_turned_or_mirrored_position_has_the_same_value():
    assert len(set(SYMMETRIES)) == 8
    for position in random_game(SCORE_FOUR, 2, 0):
        assert len({estimate([each[cell] for cell in position.moves]) for each in SYMMETRIES}) == 1
