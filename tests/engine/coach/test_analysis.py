from itertools import pairwise

import pytest

from bot.engine.coach.analysis import analyse, result_after
from bot.engine.coach.findings import Slip, win_length
from bot.engine.coach.review import review
from bot.engine.coach.values import Value
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.threats import shortest_win
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D
from tests.cases import records
from tests.engine.coach import reference
from tests.engine.positions import after, random_game, sign, sure_lead, with_free_cells
from tests.engine.scorefour.endings import brute_forced

AMPLE = 120


def names(position, cells):
    return {cell_name(position.variant, cell) for cell in cells}


@pytest.mark.parametrize("free", [1, 6, 7])
def test_every_move_of_3t_has_its_lead_by_brute_force(free):
    for seed in range(4):
        position = with_free_cells(THREE_T, free, seed)
        leads = {c: sure_lead(position.play(c), position.turn) for c in position.legal_moves()}
        found, lead = analyse(position, AMPLE), max(leads.values())
        assert (found.leads, found.lead, found.value) == (leads, lead, sign(lead))
        assert found.values == {cell: sign(each) for cell, each in leads.items()}
        assert found.best == tuple(cell for cell in leads if leads[cell] == lead)
        assert found.complete and not found.book


def test_the_books_answer_the_empty_boards_with_no_time():
    found = analyse(Position.start(THREE_T), 0)
    assert (found.value, len(found.book), found.complete) == (Value.DRAWING, 26, True)
    found = analyse(Position.start(QUBIC), 0)
    assert (found.value, len(found.book), found.complete) == (Value.WINNING, 16, False)
    assert found.best == found.book and found.values == dict.fromkeys(found.book, Value.WINNING)


def test_the_best_moves_of_a_forced_win_start_the_shortest():
    cases = [case for case in records("forced-wins.jsonl") if 0 < (case["forced_win_in"] or 0) < 6]
    for case in cases[::6]:
        position = after(QUBIC, case["moves"])
        found = analyse(position, 0)
        assert (found.value, win_length(found.forced_win)) == (Value.WINNING, case["forced_win_in"])
        assert names(position, found.best) == set(case["starts"])
        reference.check_forced_win(position, found.forced_win)


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=lambda variant: variant.id)
def test_a_double_threat_leaves_no_best_move(variant):
    position = after(variant, "1a1 1d4 1b1 1c3 1a2 1d3 1a3 1c2 1c1")
    found = analyse(position, AMPLE)
    assert (found.value, found.best, found.complete) == (Value.LOSING, (), True)
    assert found.values == dict.fromkeys(position.legal_moves(), Value.LOSING)
    assert result_after(position, position.legal_moves()[0], AMPLE) == -1
    assert found.longest_defence in reference.open_cells(position, 0, 3)


def test_where_every_move_loses_the_defence_is_the_longest():
    position = after(QUBIC, "4d2 3c3 3b3 2b2 3b2 2c3 1a3 2c2")
    found, threats = analyse(position, AMPLE), set(reference.threats(position))
    assert found.value is Value.LOSING
    lengths = {
        cell: shortest_win(*boards_of(position.play(cell)), seconds=AMPLE).win.length
        for cell in set(position.legal_moves()) - threats
    }
    assert min(lengths.values()) < max(lengths.values())
    assert lengths[found.longest_defence] == max(lengths.values())


def test_every_move_of_a_score_four_ending_has_its_result_draws_too():
    for position, results in brute_forced():
        found = analyse(position, AMPLE)
        assert (found.value, found.values, found.complete) == (max(results.values()), results, True)
        assert {cell: result_after(position, cell, AMPLE) for cell in results} == results


def test_what_is_not_proved_is_left_unknown():
    found = analyse(after(QUBIC, "1b1 1a1 2a1"), 0)
    assert (found.value, found.values, found.best, found.complete) == (None, {}, (), False)


@pytest.mark.parametrize(
    "position",
    [
        Position.start(THREE_T_4D),
        Position.start(QUBIC, 3),
        after(QUBIC, "1a1 2a1 1b1 2b1 1c1 2c1 1d1"),
    ],
    ids=["4D", "three players", "ended"],
)
def test_other_positions_are_refused(position):
    with pytest.raises(ValueError, match="running two-player game"):
        analyse(position, 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_review_of_3t_accounts_for_the_whole_final_lead(seed):
    *earlier, last = random_game(THREE_T, 2, seed)
    positions = [*earlier, last, last.play(last.legal_moves()[0])]
    lead = sure_lead(positions[-1], 0)
    found = review(positions, {1: 1, 0: None, -1: 0}[sign(lead)], AMPLE)
    assert found.complete and {mark.slip for mark in found.marks} == {Slip.WORSE_RESULT}
    assert sum((mark.after - mark.before) * (-1) ** mark.move for mark in found.marks) == lead
    for mark, following in pairwise(found.marks):
        assert mark.after * (-1) ** mark.move == following.before * (-1) ** following.move
    for mark in (mark for mark in found.marks if mark.move > 18):
        assert sure_lead(positions[mark.move].play(mark.better), mark.move % 2) == mark.before
    turning = found.marks[found.turning_point]
    assert sign(turning.before) > sign(turning.after) == -abs(sign(lead))
    assert review(positions, 0 if lead >= 0 else 1, AMPLE).turning_point is None
