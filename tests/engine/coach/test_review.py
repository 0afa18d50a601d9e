from itertools import accumulate, islice

import pytest

from benchmarks import lessons
from bot.engine.coach.findings import Slip
from bot.engine.coach.review import review
from bot.engine.coach.sight import is_chain, review_by_sight
from bot.engine.players import choose
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.threats import ThreatSearch
from bot.engine.scorefour.search import analyse
from bot.game.notation import named_cell
from bot.game.position import Position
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
        if mark.slip is Slip.ALLOWED_WIN:
            assert list(accumulate(mark.cells, Position.play, initial=played))[-1].winner == (
                1 - before.turn
            )
        if mark.slip is Slip.ALLOWED_WIN and is_chain(played, mark.cells):
            reference.check_forced_win(played, mark.cells)
        assert mark.better != played.moves[-1]
        if mark.better is not None and not mark.hopeless:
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


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=["qubic", "scorefour"])
def test_a_novice_is_told_the_last_move_that_stops_the_win_that_was_played(variant):
    for positions in islice(lessons.losses(variant, 0), 8):
        moves = positions[-1].moves
        mark = review(positions, loser_of(positions), AMPLE).turning
        assert mark.cells == moves[mark.move + 1 :]
        assert lessons.stops(positions, mark.move, mark.better)
        if variant.gravity:  # On pegs the check, rarely, finds a later way out.
            continue
        assert not lessons.stops(positions, mark.move, moves[mark.move])
        for later in range(mark.move + 2, len(moves), 2):
            cells = positions[later].legal_moves()
            assert not any(lessons.stops(positions, later, cell) for cell in cells)


def test_a_block_is_the_last_chance_though_a_forced_win_was_allowed_before():
    positions = positions_of(after(QUBIC, "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 1c1 4c3 1d1"))
    mark = review(positions, 1, AMPLE).turning
    assert (mark.move, mark.slip) == (9, Slip.MISSED_BLOCK)
    assert mark.better == named_cell(QUBIC, "1d1")
    assert ThreatSearch().any_win(*boards_of(positions[8]))


def test_a_game_that_is_given_up_is_blamed_on_a_move_that_was_made():
    positions = positions_of(after(QUBIC, TRAP))
    mark = review(positions, 0, AMPLE).turning
    assert (mark.move, mark.cells[0]) == (6, positions[-1].moves[7])
    assert after(QUBIC, TRAP).moves[6] != mark.better


@pytest.mark.parametrize(
    "moves",
    [games.OUT_OF_SAFE_MOVES, games.WIN_PASSED_UP_LATE, games.BLOCK_IN_THE_ENDGAME],
    ids=["out of safe moves", "win passed up", "block"],
)
def test_a_score_four_endgame_is_traced_back_to_a_move_that_stops_the_win(moves):
    positions = positions_of(after(SCORE_FOUR, moves))
    mark = review(positions, 0, AMPLE).turning
    assert lessons.stops(positions, mark.move, mark.better)
    assert mark.hopeless or not analyse(positions[mark.move].play(mark.better), 0.05).proved_won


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
