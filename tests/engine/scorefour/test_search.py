from itertools import islice
from random import Random

from bot.engine.scorefour import search
from bot.engine.scorefour.board import sides
from bot.engine.scorefour.evaluation import evaluate
from bot.engine.scorefour.player import best_move
from bot.engine.scorefour.search import analyse
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR
from tests.engine.positions import after, blocking_game, free_cells, sign, sure_lead, winning_cells

AMPLE = 30


def test_proofs_agree_with_brute_force():
    endings = (
        position
        for seed in range(400)
        for position in blocking_game(SCORE_FOUR, 2, seed)
        if free_cells(position) in (8, 9) and not winning_cells(position, position.turn)
    )
    results = set()
    for position in islice(endings, 40):
        found, result = analyse(position, AMPLE), sign(sure_lead(position, position.turn))
        assert found.proved_won - found.proved_lost == result
        assert sign(sure_lead(position.play(found.cell), position.turn)) == result
        results.add(result)
    assert results == {-1, 0, 1}


def test_a_proved_win_is_won_against_the_search_itself(monkeypatch):
    monkeypatch.setattr(search, "NODES_PER_SECOND", 50_000 / AMPLE)
    proved = 0
    for seed in range(30):
        position = list(islice(blocking_game(SCORE_FOUR, 2, seed), 15))[-1]
        if analyse(position, AMPLE).proved_won:
            proved, seat = proved + 1, position.turn
            while position.turn is not None:
                position = position.play(analyse(position, 20 * AMPLE).cell)
            assert position.winner == seat
    assert proved >= 3


def test_an_open_game_is_not_proved_and_nodes_repeat_it(monkeypatch):
    monkeypatch.setattr(search, "NODES_PER_SECOND", 50_000 / AMPLE)
    first, second = (analyse(Position.start(SCORE_FOUR), AMPLE, Random(1)) for _ in range(2))
    assert first == second
    assert first.depth >= 5
    assert not first.proved_won and not first.proved_lost


def test_the_clock_stops_a_search_with_nodes_to_spare(monkeypatch):
    monkeypatch.setattr(search, "NODES_PER_SECOND", 10**15)
    assert analyse(Position.start(SCORE_FOUR), 0.02).depth < 20


def test_reports_the_length_of_a_win_by_threats():
    position = after(SCORE_FOUR, "1a2 1d3 1a3 2d3 1b1 1c4 1c1 2c4")
    assert best_move(position, AMPLE, Random(0)) == (named_cell(SCORE_FOUR, "1a1"), 2)


def test_a_threat_just_above_the_opponents_is_worth_nothing():
    nobody, _ = sides(Position.start(SCORE_FOUR))

    def worth(threat, opposing):
        other = (0, 1 << named_cell(SCORE_FOUR, opposing), 0)
        own = (0, 1 << named_cell(SCORE_FOUR, threat), 0)
        return evaluate(own, other, 0) - evaluate(nobody, other, 0)

    assert worth("3a1", "2a1") == 0
    assert worth("3a1", "2b1") > worth("4a1", "2b1") > worth("4a1", "2a1") > 0
