from random import Random

from bot.engine.scorefour.board import SYMMETRIES
from bot.engine.scorefour.book import BOOK_FILE, book_moves
from bot.engine.scorefour.player import best_move
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR
from tests.engine.positions import after

START = Position.start(SCORE_FOUR)
GAMES = [after(SCORE_FOUR, line).moves for line in BOOK_FILE.read_text("utf-8").splitlines()]


def test_it_has_the_first_move_and_an_answer_to_each():
    assert book_moves(START)
    assert all(book_moves(START.play(cell)) for cell in START.legal_moves())


def test_every_line_serves_all_its_images():
    for moves in GAMES:
        for symmetry in SYMMETRIES:
            *before, answer = (symmetry[cell] for cell in moves)
            assert answer in book_moves(Position.start(SCORE_FOUR, 2, before))


def test_the_player_follows_it_with_no_time_to_think():
    for moves in GAMES:
        position = Position.start(SCORE_FOUR, 2, moves[:-1])
        assert best_move(position, 0, Random(0))[0] in book_moves(position)


def test_seeds_choose_among_mirrored_moves():
    assert len({best_move(START, 0, Random(seed))[0] for seed in range(20)}) >= 4
