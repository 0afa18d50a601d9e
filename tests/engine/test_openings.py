from random import Random

import pytest

from bot.engine.openings import BALANCED, GRADES, draw_balanced, draw_odds, grade_of, openings
from bot.engine.qubic.board import boards_of, canonical
from bot.engine.qubic.threats import shortest_win
from bot.game.records import Record
from bot.game.variants import QUBIC, SCORE_FOUR
from training.openings import odds, prospects


def position_of(variant, opening):
    return Record(variant, 2, opening).positions()[-1]


def balanced_boards():
    return [boards_of(position_of(QUBIC, opening)) for opening in openings(QUBIC)[BALANCED]]


def test_balanced_openings_all_differ_and_nobody_has_a_win_by_threats():
    boards = balanced_boards()
    assert len({canonical(*pair) for pair in boards}) == len(boards) >= 200
    for own, other in boards:
        assert not shortest_win(own, other).win and not shortest_win(other, own).win


def test_a_drawn_opening_is_one_of_the_set_turned():
    known, rng = {canonical(*pair) for pair in balanced_boards()}, Random(0)
    drawn = {draw_balanced(QUBIC, rng) for _ in range(20)}
    assert len(drawn - set(openings(QUBIC)[BALANCED])) > 15
    assert {canonical(*boards_of(position_of(QUBIC, opening))) for opening in drawn} <= known


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR])
@pytest.mark.parametrize("seat", [0, 1])
def test_odds_grow_with_their_grade_and_favour_the_seat_to_move(variant, seat):
    leads, rng = [0], Random(0)
    for grade in GRADES:
        drawn = [draw_odds(variant, grade, seat, rng) for _ in range(10)]
        positions = [position_of(variant, opening) for opening in drawn]
        assert {grade_of(opening) for opening in drawn} == {grade}
        assert all(position.turn == seat and not position.threes() for position in positions)
        leads.append(sum(own - other for own, other in map(prospects, positions)))
    assert leads == sorted(set(leads))


def test_the_script_makes_the_odds_that_are_shipped():
    assert next(odds(SCORE_FOUR, 2, 0)).moves == openings(SCORE_FOUR)[2][0]
