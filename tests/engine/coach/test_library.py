from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from bot.engine.coach import generate
from bot.engine.coach.library import (
    DEFENCE_LENGTHS,
    WIN_LENGTHS,
    Deck,
    Goal,
    Puzzle,
    deck_size,
    puzzle_in,
)
from bot.engine.coach.thinning import thinned
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.threats import ThreatSearch
from bot.engine.scorefour.threats import shortest_threat_win
from bot.game.symmetry import symmetries
from bot.game.variants import SCORE_FOUR
from tests.engine.coach import reference

QUOTAS = generate.QUOTAS | generate.SCORE_FOUR_QUOTAS


@cache
def puzzles_in(deck):
    return [puzzle_in(deck, number) for number in range(deck_size(deck))]


@cache
def cell_images(variant):
    """By symmetry and cell, as a bit."""
    return np.uint64(1) << np.array(symmetries(variant), np.uint64)


def shipped():
    return [puzzle for deck in QUOTAS for puzzle in puzzles_in(deck)]


def test_every_deck_is_full():
    assert Counter(puzzle.deck for puzzle in shipped()) == QUOTAS
    assert sum(deck_size(Deck(Goal.WIN, length)) for length in WIN_LENGTHS) >= 1000


def test_no_puzzle_is_another_or_itself_turned():
    seen, images = set(), 0
    for puzzle in shipped():
        variant, sides = puzzle.variant, (puzzle.moves[::2], puzzle.moves[1::2])
        turned = (cell_images(variant)[:, side].sum(axis=1).tolist() for side in sides)
        for first, second in zip(*turned, strict=True):
            # Whichever colour is to move.
            seen.add((variant.id, min(first, second), max(first, second)))
            images += 1
    assert len(seen) == images


@pytest.mark.parametrize("length", WIN_LENGTHS)
def test_each_win_has_exactly_its_length(length):
    search = ThreatSearch()
    for number, puzzle in enumerate(puzzles_in(Deck(Goal.WIN, length))):
        position = puzzle.position
        assert len(puzzle.solution) == 2 * length - 1
        reference.check_forced_win(position, puzzle.solution)
        assert search.any_win(*boards_of(position), length - 1) is None
        if length <= 4 or (length <= 6 and number < 5):
            assert not reference.starts(position, length - 1)


@pytest.mark.parametrize("length", DEFENCE_LENGTHS)
def test_each_defence_is_the_only_one(length):
    search = ThreatSearch()
    for puzzle in puzzles_in(Deck(Goal.DEFEND, length)):
        position, (defence, *danger) = puzzle.position, puzzle.solution
        assert search.safe_moves(*boards_of(position)).safe == (defence,)
        assert search.any_win(*boards_of(position)) is None
        unopposed = replace(position, turn=1 - position.turn)
        assert len(danger) == 2 * length - 1
        reference.check_forced_win(unopposed, danger)
        assert not reference.starts(unopposed, length - 1)


@pytest.mark.parametrize("length", WIN_LENGTHS)
def test_each_win_in_score_four_has_exactly_its_length(length):
    for number, puzzle in enumerate(puzzles_in(Deck(Goal.WIN, length, game=SCORE_FOUR))):
        position = puzzle.position
        assert position.moves == puzzle.moves and position.variant == SCORE_FOUR
        assert len(puzzle.solution) == len(shortest_threat_win(position)) == 2 * length - 1
        reference.check_forced_win(position, puzzle.solution)
        if length <= 3 or (length <= 6 and number < 5):
            assert not reference.starts(position, length - 1)
            starts = reference.starts(position, length)
            assert len(starts) <= generate.MOST_STARTS
            assert length == 1 or set(reference.threats(position)) - set(starts)


def loses_on_pegs(position, cell):
    after = position.play(cell)
    if shortest_threat_win(after):
        return True
    if not (threats := reference.open_cells(after, position.turn, 3)):
        return False
    blocked = after.play(threats[0])
    if reference.open_cells(blocked, position.turn, 3):
        return False
    return all(loses_on_pegs(blocked, cell) for cell in blocked.legal_moves())


@pytest.mark.parametrize("length", DEFENCE_LENGTHS)
def test_each_defence_in_score_four_is_the_only_one(length):
    for puzzle in puzzles_in(Deck(Goal.DEFEND, length, game=SCORE_FOUR)):
        position, (defence, *danger) = puzzle.position, puzzle.solution
        safe = [cell for cell in position.legal_moves() if not loses_on_pegs(position, cell)]
        assert safe == [defence] and shortest_threat_win(position) is None
        unopposed = replace(position, turn=1 - position.turn)
        assert len(danger) == 2 * length - 1
        reference.check_forced_win(unopposed, danger)
        assert not reference.starts(unopposed, length - 1)


def test_each_last_counter_made_exactly_the_line_to_spot():
    for puzzle in puzzles_in(Deck(Goal.SPOT, 1)):
        last = puzzle.moves[-1]
        lines = puzzle.position.complete_lines(puzzle.position.owner(last))
        assert [line for line in lines if last in line] == [puzzle.solution]


@pytest.mark.parametrize(
    "quotas",
    [
        {Deck(Goal.WIN, 3): 3, Deck(Goal.DEFEND, 1, 1): 1, Deck(Goal.SPOT, 1, 3): 2},
        {Deck(Goal.WIN, 3, game=SCORE_FOUR): 2, Deck(Goal.DEFEND, 2, game=SCORE_FOUR): 1},
    ],
)
def test_the_generator_fills_any_order_with_sound_puzzles(quotas):
    puzzles = generate.generate(quotas)
    assert Counter(puzzle.deck for puzzle in puzzles) == quotas
    for puzzle in puzzles:
        assert Puzzle.from_text(puzzle.as_text()) == puzzle
        if puzzle.goal is Goal.WIN:
            reference.check_forced_win(puzzle.position, puzzle.solution)
            assert not reference.starts(puzzle.position, 2)


@pytest.mark.parametrize("deck", [Deck(Goal.WIN, 1), Deck(Goal.WIN, 2), Deck(Goal.DEFEND, 1)])
def test_a_thinned_puzzle_is_sparse_and_keeps_its_task(deck):
    for whole in puzzles_in(deck):
        puzzle = thinned(whole, 6)
        position = puzzle.position
        assert len(puzzle.moves) <= (9 if deck.length == 1 else 13)
        assert position.turn == whole.position.turn
        if deck.goal is Goal.DEFEND:
            assert not reference.open_cells(position, position.turn, 3)
            position = replace(position, turn=1 - position.turn)
        reference.check_forced_win(position, puzzle.solution[deck.goal is Goal.DEFEND :])
        assert len(reference.open_cells(position, position.turn, 3)) == (deck.length == 1)
