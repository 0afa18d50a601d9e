import random

import pytest

from bot.engine.qubic import threats
from bot.engine.qubic.board import boards_of, empty_cells, transformed
from bot.engine.qubic.threats import GaveUp, ThreatSearch, safe_moves, shortest_win
from bot.game.geometry import cells_of, mask_of
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR
from tests.cases import records
from tests.engine.positions import cells, position_of

WINS_IN_TWENTY = [
    (mask_of([3, 12, 15, 17]), mask_of([0, 34, 41, 51]), (9, 13)),
    (mask_of([3, 22, 25, 26, 32]), mask_of([0, 16, 18, 48, 60]), (19, 24)),
]


def open_cells(own, other, held):
    lines = QUBIC.geometry.line_masks
    found = (line for line in lines if not line & other and (line & own).bit_count() == held)
    return {cell for line in found for cell in cells_of(line & ~own)}


def starts_by_definition(own, other, length):
    starts = open_cells(own, other, 3)
    for cell in open_cells(own, other, 2) if length > 1 else ():
        after = own | 1 << cell
        if not open_cells(other, after, 3) and all(
            starts_by_definition(after, other | 1 << reply, length - 1)
            for reply in open_cells(after, other, 3)
        ):
            starts.add(cell)
    return starts


def random_boards(count, fewest, most):
    rng = random.Random(count)
    while count:
        taken = rng.sample(range(64), rng.randint(fewest, most))
        boards = mask_of(taken[1::2]), mask_of(taken[::2])
        lines = QUBIC.geometry.line_masks
        if not any(line & board == line for line in lines for board in boards):
            count -= 1
            yield boards


@pytest.mark.parametrize("case", records("forced-wins.jsonl"))
def test_finds_the_shortest_win_its_starts_and_a_sequence_that_wins(case):
    position = position_of(case)
    verdict = shortest_win(*boards_of(position))
    assert verdict.complete
    assert verdict.proved_none == (case["forced_win_in"] is None)
    if win := verdict.win:
        assert (win.length, list(win.starts)) == (
            case["forced_win_in"],
            sorted(cells(case["starts"])),
        )
        assert len(win.sequence) == 2 * win.length - 1
        winner = position.turn
        for cell in win.sequence:
            if position.turn != winner:
                assert position.lines_made(winner, cell)
            position = position.play(cell)
        assert position.winner == winner


@pytest.mark.parametrize(("own", "other", "starts"), WINS_IN_TWENTY)
def test_wins_in_twenty(own, other, starts):
    win = shortest_win(own, other).win
    assert (win.length, win.starts) == (20, starts)
    assert shortest_win(own, other, max_length=19).proved_none
    for symmetry in range(0, 192, 17):
        assert shortest_win(*transformed(own, other, symmetry), max_length=20).win.length == 20


@pytest.mark.parametrize("case", records("defences.jsonl"))
def test_safe_moves(case):
    position = position_of(case)
    defences = safe_moves(*boards_of(position))
    assert defences.complete
    assert list(defences.safe) == sorted(cells(case["safe"]))
    assert sorted(defences.safe + defences.losing) == list(position.legal_moves())


def test_agrees_with_the_definition_while_sharing_one_table():
    search, wins = ThreatSearch(), 0
    for own, other in random_boards(150, 6, 30):
        for length in (2, 4, 1, 3):
            starts = starts_by_definition(own, other, length)
            assert set(search.starts_within(own, other, length)) == starts
            assert bool(search.any_win(own, other, length)) == bool(starts)
            wins += bool(starts)
    assert wins > 100


def test_skipping_replies_outside_a_zone_loses_none():
    search, narrowed = ThreatSearch(), 0
    for attacker, defender in random_boards(1500, 6, 24):
        if not open_cells(defender, attacker, 3):
            empty = empty_cells(attacker, defender)
            holding = mask_of(
                cell
                for cell in cells_of(empty)
                if not search.any_win(attacker, defender | 1 << cell)
            )
            assert search.holding_replies(attacker, defender, 10**9) == holding
            narrowed += 0 < holding < empty
    assert narrowed > 200


def test_pausing_changes_nothing(monkeypatch):
    own, other, _ = WINS_IN_TWENTY[0]
    straight, paused = ThreatSearch(), ThreatSearch()
    verdict = straight.shortest_win(own, other)
    monkeypatch.setattr(threats, "NODES_BETWEEN_CLOCK_CHECKS", 1)
    assert paused.shortest_win(own, other) == verdict
    assert paused.nodes == straight.nodes


def test_giving_up_is_never_taken_for_a_proof():
    own, other, _ = WINS_IN_TWENTY[0]
    for verdict in (
        shortest_win(own, other, seconds=0),
        ThreatSearch(nodes=5).shortest_win(own, other),
    ):
        assert (verdict.win, verdict.complete, verdict.proved_none) == (None, False, False)
    defences = safe_moves(other, own, seconds=0)
    assert (defences.safe, defences.losing, len(defences.unknown)) == ((), (), 56)
    with pytest.raises(GaveUp):
        ThreatSearch(nodes=5).any_win(own, other)


def test_a_win_found_before_giving_up_is_kept():
    own, other, _ = WINS_IN_TWENTY[0]
    first = ThreatSearch()
    length = first.any_win(own, other)
    verdict = ThreatSearch(nodes=first.nodes + 1).shortest_win(own, other)
    assert (verdict.win.length, verdict.complete) == (length, False)


def test_a_win_is_safe_and_otherwise_only_the_block():
    assert safe_moves(mask_of([0, 1, 2]), mask_of([60, 61, 62])).safe[0] == 3
    assert safe_moves(mask_of([0, 6]), mask_of([60, 61, 62])).safe == (63,)


@pytest.mark.parametrize("boards", [(1, 1), (-1, 0), (0, 1 << 64), (15, 0), (0, 15)])
@pytest.mark.parametrize("function", [shortest_win, safe_moves])
def test_refuses_impossible_boards(function, boards):
    with pytest.raises(ValueError):
        function(*boards)


@pytest.mark.parametrize(
    "position",
    [
        Position.start(SCORE_FOUR),
        Position.start(QUBIC, 3),
        Position.start(QUBIC, 2, [0, 4, 1, 5, 2, 6, 3]),
    ],
)
def test_refuses_other_games(position):
    with pytest.raises(ValueError, match="two-player game of Qubic"):
        boards_of(position)
