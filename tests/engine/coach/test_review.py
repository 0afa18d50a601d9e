from itertools import accumulate

import pytest

from bot.engine.coach.findings import Mark, Review, Slip
from bot.engine.coach.review import review
from bot.engine.coach.second_opinion import second_opinion
from bot.engine.coach.sight import is_chain, review_by_sight
from bot.engine.coach.solver import TacticsSolver
from bot.engine.coach.values import Analysis
from bot.engine.meter import GaveUp
from bot.engine.players import choose
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.threats import ThreatSearch
from bot.engine.scorefour.search import analyse
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.typed.records import parse_record
from bot.game.variants import QUBIC, SCORE_FOUR
from tests.engine.coach import games, reference
from tests.engine.positions import after, random_game, winning_cells

AMPLE = 120
TRAP = "4d2 3c3 3b3 2b2 3b2 2c3 1a3 2c2"


def positions_of(final):
    start = Position.start(final.variant, final.players)
    return list(accumulate(final.moves, Position.play, initial=start))


def game_between(variant, levels, seed):
    position = Position.start(variant)
    while position.turn is not None:
        position = position.play(choose(position, levels[position.turn], seed).cell)
    return positions_of(position)


def loser_of(positions):
    return None if positions[-1].winner is None else 1 - positions[-1].winner


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=["qubic", "scorefour"])
@pytest.mark.parametrize("seed", range(8))
def test_every_mark_is_true(variant, seed):
    positions = game_between(variant, [(1, 3), (3, 2), (2, 4), (3, 3)][seed % 4], seed)
    found = review(positions, loser_of(positions), AMPLE)
    assert [mark.move for mark in found.marks] == sorted({mark.move for mark in found.marks})
    for mark in found.marks:
        before, played = positions[mark.move : mark.move + 2]
        if mark.passed_up:
            reference.check_forced_win(before, mark.passed_up)
        if mark.slip in (Slip.ALLOWED_WIN, Slip.ALLOWED_TRAP):
            assert list(accumulate(mark.cells, Position.play, initial=played))[-1].winner == (
                1 - before.turn
            )
        if mark.slip is Slip.ALLOWED_WIN and is_chain(played, mark.cells):
            reference.check_forced_win(played, mark.cells)
        if mark.better is not None:
            assert mark.better != played.moves[-1]
            assert not reference.starts(before.play(mark.better), 3)
    if found.complete and loser_of(positions) is not None:
        turning = found.marks[found.turning_point]
        assert turning.lost and positions[turning.move].turn == loser_of(positions)
        assert turning.better is not None


@pytest.mark.parametrize("seed", range(6))
def test_no_avoidable_loss_in_qubic_goes_unmarked(seed):
    positions, search = game_between(QUBIC, (2, 3), seed), ThreatSearch(nodes=10**8)
    found = review(positions, loser_of(positions), AMPLE)
    marks = {mark.move: mark for mark in found.marks}
    for move, cell in enumerate(positions[-1].moves):
        boards = boards_of(positions[move])
        if search.is_safe(*boards, cell):
            assert move not in marks or marks[move].slip is not Slip.ALLOWED_WIN
        elif safe := search.safe_moves(*boards, one_is_enough=True).safe:
            assert marks[move].lost and search.is_safe(*boards, marks[move].better), safe


def test_a_quiet_move_that_leaves_no_defence_is_blamed_on_the_move_before():
    positions = positions_of(after(QUBIC, TRAP))
    found = review(positions, 0, AMPLE)
    trap = found.marks[found.turning_point]
    assert (trap.slip, trap.move, trap.cells[0]) == (Slip.ALLOWED_TRAP, 6, positions[-1].moves[7])
    search = ThreatSearch()
    assert search.is_safe(*boards_of(positions[6]), positions[-1].moves[6])
    assert not search.safe_moves(*boards_of(positions[8])).safe


@pytest.mark.parametrize(
    ("moves", "lost_after"),
    [
        (games.OUT_OF_SAFE_MOVES, 43),
        (games.WIN_PASSED_UP_LATE, 49),
        (games.BLOCK_IN_THE_ENDGAME, 43),
    ],
    ids=["out of safe moves", "win passed up", "block"],
)
def test_a_score_four_endgame_is_traced_back_to_a_move_that_held(moves, lost_after):
    positions = positions_of(after(SCORE_FOUR, moves))
    found = review(positions, 0, AMPLE)
    turning = found.marks[found.turning_point]
    assert turning == found.marks[-1] and turning.move < lost_after
    assert analyse(positions[lost_after], 2).proved_won
    assert not analyse(positions[turning.move].play(turning.better), 0.5).proved_won


def test_a_trap_that_no_move_avoids_is_blamed_on_an_earlier_move():
    positions, search = positions_of(after(QUBIC, games.EARLY_TRAP)), ThreatSearch(nodes=10**8)
    found = review(positions, 1, AMPLE)
    turning = found.marks[found.turning_point]
    assert turning.move == 3 and 5 not in [mark.move for mark in found.marks]

    def can_be_trapped(position):
        later = (position.play(answer) for answer in position.legal_moves())
        return any(
            not search.safe_moves(*boards_of(each), one_is_enough=True).safe for each in later
        )

    assert not can_be_trapped(positions[3].play(turning.better))
    for cell in search.safe_moves(*boards_of(positions[5])).safe:
        assert can_be_trapped(positions[5].play(cell))


def test_a_move_with_no_known_alternative_is_no_turning_point(monkeypatch):
    def give_up(*_):
        raise GaveUp

    monkeypatch.setattr(TacticsSolver, "way_around", give_up)
    found = review(positions_of(after(QUBIC, games.EARLY_TRAP)), 1, AMPLE)
    assert found.marks and found.turning_point is None and not found.complete


def test_without_time_only_what_is_plain_to_see_is_marked():
    positions = positions_of(after(QUBIC, "1a1 2a2 1b1 3b4 1c1 4c2 4d3 2d3 1d1"))
    found = review(positions, 1, seconds=-1)
    assert not found.complete
    assert [(mark.move, mark.slip) for mark in found.marks] == [
        (5, Slip.MISSED_BLOCK),
        (6, Slip.MISSED_WIN),
        (7, Slip.MISSED_BLOCK),
    ]
    assert not any(mark.hopeless for mark in found.marks)
    assert [mark.better for mark in found.marks] == [None, 3, None]


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=["qubic", "scorefour"])
def test_three_players_are_marked_for_wins_and_for_blocks_that_were_theirs(variant):
    positions = list(random_game(variant, 3, 1))
    expected = {}
    for move, position in enumerate(positions[:-1]):
        own, following, last = (winning_cells(position, (position.turn + n) % 3) for n in range(3))
        urgent = own or following or (last if len(last) > 1 else [])
        if urgent and positions[move + 1].moves[-1] not in urgent and move < 60:
            expected[move] = Slip.MISSED_WIN if own else Slip.MISSED_BLOCK
    marks = review_by_sight(positions).marks
    assert {mark.move: mark.slip for mark in marks if mark.move < 60} == expected
    assert set(expected.values()) == {Slip.MISSED_WIN, Slip.MISSED_BLOCK}


def test_a_better_move_that_is_proved_to_lose_is_replaced_or_called_so():
    def checked(moves, better):
        positions = parse_record(moves).positions()
        mark = Mark(len(positions) - 2, Slip.ALLOWED_WIN, better=named_cell(QUBIC, better))
        return second_opinion(Review((mark,), 0), positions, 30).marks[0]

    assert checked("1a1 2b2 2b1 4d1 3d2 3c2 4a2", "1a4").hopeless
    mark = checked("1a1 2a2 1b1 3a2 1c1 4a2 3d3", "2c4")
    assert mark.better == named_cell(QUBIC, "1d1") and not mark.hopeless


def test_a_move_that_is_proved_to_lose_is_not_praised_for_lack_of_a_proved_one(monkeypatch):
    unsettled = Analysis(None, {}, (), False)
    monkeypatch.setattr("bot.engine.coach.second_opinion.analyse", lambda *_: unsettled)
    positions = positions_of(after(QUBIC, "1a2 1a1 2b1 3c3 3d2"))
    mark = Mark(4, Slip.ALLOWED_TRAP, better=named_cell(QUBIC, "3c2"), lost=True)
    assert second_opinion(Review((mark,), 0), positions, AMPLE).marks[0].hopeless
