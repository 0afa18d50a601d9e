from random import Random

import pytest

from benchmarks.ladder import match
from benchmarks.opponents import baseline, computer, play
from bot.engine.playouts import tree
from bot.engine.playouts.board import (
    APPEALS,
    COUNTS,
    PLAYABLE,
    PLAYABLE_COUNT,
    place,
    rivals_are_hasty,
    set_up,
)
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T_4D
from tests.engine.positions import GAME_IDS, GAMES, after, random_game

AMPLE = 30


def playable(board):
    return board[PLAYABLE, : board[COUNTS, PLAYABLE_COUNT]].tolist()


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=GAME_IDS)
def test_the_board_follows_the_rules(variant, players):
    start, *later = random_game(variant, players, seed=3)
    rules, board = set_up(start)
    for position in later:
        assert not place(rules, board, playable(board).index(position.moves[-1]))
        assert sorted(playable(board)) == list(position.legal_moves())
        scores = [len(position.complete_lines(seat)) for seat in range(players)]
        assert board[COUNTS, :players].tolist() == scores
        assert (board[APPEALS] == set_up(position)[1][APPEALS]).all()


def test_makes_three_threats_at_once_against_two_rivals(monkeypatch):
    monkeypatch.setattr(tree, "MOVES_PER_SECOND", 250_000 / AMPLE)
    own = "1b1 1c1 1a2 1a3 2a1 3a1".split()  # noqa: SIM905
    rivals = iter("2b3 2c4 3d2 4b4 4c2 2d3 3b4 4d3 3c1 2c1 4b2 3a2".split())  # noqa: SIM905
    position = after(QUBIC, " ".join(f"{cell} {next(rivals)} {next(rivals)}" for cell in own), 3)
    ranked = tree.ranked_moves(position, position.legal_moves(), AMPLE, Random(0))
    assert ranked[0] == named_cell(QUBIC, "1a1")
    assert sorted(ranked) == list(position.legal_moves())


def test_a_seed_repeats_the_ranking(monkeypatch):
    monkeypatch.setattr(tree, "MOVES_PER_SECOND", 50_000 / AMPLE)
    position = Position.start(SCORE_FOUR, 3)
    first, again, other = (
        tree.ranked_moves(position, position.legal_moves(), AMPLE, Random(seed))
        for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=lambda variant: variant.id)
def test_comes_first_among_three_more_often_than_not(variant, monkeypatch):
    monkeypatch.setattr(tree, "MOVES_PER_SECOND", 30_000 / AMPLE)
    assert (
        match(variant, computer(6, effort=AMPLE), baseline, seeds=range(12), players=3).score > 0.5
    )


@pytest.mark.parametrize(("rival", "hasty"), [(baseline, True), (computer(4), False)])
def test_the_style_of_the_rivals_is_read_from_their_moves(rival, hasty):
    moves = play(THREE_T_4D, [computer(3), rival, rival], seed=0).moves
    assert rivals_are_hasty(Position.start(THREE_T_4D, 3, moves[:36])) == hasty
