import pytest

from bot.engine.meter import node_meter
from bot.engine.scorefour.threats import shortest_threat_win
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR
from tests.engine.positions import after, blocking_game, winning_cells

DEEPEST = 5


def wins_within(position, length):
    """By the rules alone."""
    seat = position.turn
    if winning_cells(position, seat):
        return True
    for cell in position.legal_moves() if length > 1 else ():
        threatened = position.play(cell)
        if threatened.turn is None or winning_cells(threatened, 1 - seat):
            continue
        for block in winning_cells(threatened, seat)[:1]:
            blocked = threatened.play(block)
            if blocked.turn is not None and wins_within(blocked, length - 1):
                return True
    return False


def test_finds_the_shortest_win_and_a_sequence_that_forces_it():
    lengths = set()
    for position in (p for seed in range(12) for p in blocking_game(SCORE_FOUR, 2, seed)):
        win = shortest_threat_win(position)
        if win is None:
            assert not wins_within(position, DEEPEST)
            continue
        length, seat = (len(win) + 1) // 2, position.turn
        lengths.add(length)
        assert length == 1 or not wins_within(position, min(length - 1, DEEPEST))
        for cell in win:
            if position.turn != seat:
                assert cell in winning_cells(position, seat)
                assert not winning_cells(position, position.turn)
            position = position.play(cell)
        assert position.winner == seat
    assert lengths >= {1, 2, 3, 4, 5}


def test_a_three_that_hangs_in_the_air_is_no_win():
    position = after(SCORE_FOUR, "1a1 1b1 2a1 1c1 2b1 1d4 2c1 1a4")
    assert position.lines_made(0, 19)
    assert shortest_threat_win(position) is None


def test_gives_up_when_its_meter_runs_out():
    position = after(SCORE_FOUR, "1a2 1d3 1a3 2d3 1b1 1c4 1c1 2c4")
    assert len(shortest_threat_win(position)) == 3
    assert shortest_threat_win(position, node_meter(0)) is None


@pytest.mark.parametrize("position", [Position.start(QUBIC), Position.start(SCORE_FOUR, 3)])
def test_refuses_other_games(position):
    with pytest.raises(ValueError, match="Score Four for two"):
        shortest_threat_win(position)
