from itertools import islice, pairwise
from random import Random

import pytest

from bot.engine.lapses import level_for_move
from bot.engine.players import choose
from bot.game.geometry import LineKind
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, VARIANTS
from tests.engine.positions import GAME_IDS, GAMES, random_game, winning_cells

BRIEF = 0.002
TENTHS = [tenths / 10 for tenths in range(11, 60) if tenths % 10]
ROW = "1a1 1b1 1c1 1d1"
PILLAR = "1b1 2b1 3b1 4b1"
STAIRCASE = "1b1 2b2 3b3 4b4"
SPACE_DIAGONAL = "1a1 2b2 3c3 4d4"


def blocks(threat, level, tries=100):
    """How often it blocks a three, over games with different openings."""
    line, blocked = [named_cell(QUBIC, name) for name in threat.split()], 0
    others = [cell for cell in range(64) if cell not in line]
    for seed in range(tries):
        first, second = Random(seed).sample(others, 2)
        position = Position.start(QUBIC, 2, [line[0], first, line[1], second, line[2]])
        blocked += choose(position, level, seed).cell == line[3]
    return blocked / tries


def minds(level, games=100):
    """How it thinks in games with different openings."""
    return [
        level_for_move(Position.start(QUBIC, 2, Random(seed).sample(range(64), 4)), level, seed)
        for seed in range(games)
    ]


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=GAME_IDS)
def test_every_tenth_plays_legal_moves_and_claims_true_lines(variant, players):
    positions = list(random_game(variant, players, seed=0))
    for seed, level in enumerate(TENTHS):
        position = positions[seed * 7 % len(positions)]
        choice = choose(position, level, seed, BRIEF)
        assert choice.cell in position.legal_moves()
        made = position.lines_made(position.turn, choice.cell) if variant.scored else ()
        assert set(choice.claims) <= set(made)
        assert level < 3 or choice.claims == made


@pytest.mark.parametrize("level", [1.5, 2.5, 3.5, 4.5, 5.5])
def test_a_tenth_plays_on_after_one_of_three_has_left(level):
    position = list(islice(random_game(THREE_T, 3, seed=1), 6))[-1].without(1)
    while position.turn is not None:
        position = position.play(choose(position, level, 0, BRIEF).cell)
    assert len(position.moves) > 8


def test_it_overlooks_a_space_diagonal_most_and_a_row_never():
    assert 0 < blocks(SPACE_DIAGONAL, 2.6, 300) < blocks(STAIRCASE, 2.6, 300) < 0.9
    assert blocks(STAIRCASE, 1.6) < blocks(PILLAR, 1.6) < blocks(PILLAR, 2.1) == 1
    assert all(blocks(ROW, level, 10) == 1 for level in TENTHS[:18])


def test_it_overlooks_less_as_the_level_rises():
    shares = [blocks(STAIRCASE, level) for level in (2, 2.4, 2.7, 2.9, 3)]
    assert all(lower < higher for lower, higher in pairwise(shares))


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=lambda variant: variant.id)
def test_above_level_three_it_misses_no_win_or_block(variant):
    urgent = [
        (position, cells)
        for seed in range(4)
        for position in random_game(variant, 2, seed)
        if (
            cells := winning_cells(position, position.turn)
            or winning_cells(position, 1 - position.turn)
        )
    ]
    assert len(urgent) > 10
    for seed, (position, cells) in enumerate(urgent):
        assert all(choose(position, level, seed, BRIEF).cell in cells for level in (3.1, 4.5, 5.5))


def test_it_sees_chains_of_every_length_between_those_of_its_neighbours():
    for level, lengths in (3.5, {1, 2, 3}), (4.5, {3, 4, 5}):
        assert {mind.chain for mind in minds(level)} == lengths


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_tenth_moves_without_weighing_the_lines_that_it_sees(variant):
    start = Position.start(variant)
    abilities = [level_for_move(start, level, seed) for level in TENTHS for seed in range(3)]
    assert all(ability.depth or ability.specialist for ability in abilities)


def test_above_level_five_ever_more_moves_are_the_top_levels():
    counts = [sum(mind.specialist for mind in minds(level)) for level in (5, 5.2, 5.5, 5.8, 6)]
    assert 0 == counts[0] < counts[1] < counts[2] < counts[3] < counts[4] == 100


def test_a_tenth_leaves_some_lines_unclaimed_that_it_claims_on_other_days():
    claimed, missed = set(), set()
    for position in (position for seed in range(30) for position in random_game(THREE_T, 2, seed)):
        choice = choose(position, 2.5, 0)
        for line in position.lines_made(position.turn, choice.cell):
            (claimed if line in choice.claims else missed).add(THREE_T.geometry.kind(line))
    assert missed == {LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL}
    assert claimed == set(LineKind)


def test_its_form_lasts_for_a_game_and_differs_between_games():
    def overlooks(position):
        return level_for_move(position, 2.5, seed=len(position.moves)).overlooked > 0

    games = [list(islice(random_game(THREE_T_4D, 2, seed), 4, 24, 2)) for seed in range(20)]
    assert {sum(map(overlooks, game)) for game in games} >= {0, 10}
