from dataclasses import replace
from hashlib import sha256
from itertools import islice, pairwise

import pytest

from benchmarks.ladder import firsts, match
from benchmarks.opponents import beginner, computer, play
from bot.engine.engines import ENGINES, level_in
from bot.engine.levels import LEVELS
from bot.engine.players import choose
from bot.game.geometry import LineKind
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, VARIANTS
from tests.engine.positions import (
    GAME_IDS,
    GAMES,
    after,
    blocking_game,
    free_cells,
    random_game,
    sign,
    sure_lead,
    winning_cells,
)

BRIEF = 0.002
AMPLE = 100
"""Effort enough that a busy machine cuts no search short."""


def move(position, level, seed=0):
    return cell_name(position.variant, choose(position, level, seed, AMPLE).cell)


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=GAME_IDS)
@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_and_claims_are_true_even_with_no_time(variant, players, level):
    for position in islice(random_game(variant, players, seed=level), 0, None, 3):
        choice = choose(position, level, 0, BRIEF)
        assert choice.cell in position.legal_moves()
        made = position.lines_made(position.turn, choice.cell) if variant.scored else ()
        assert set(choice.claims) <= set(made)
        assert level < 3 or choice.claims == made


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D], ids=lambda v: v.id)
@pytest.mark.parametrize("level", LEVELS)
def test_plays_on_after_a_drop_out(variant, level):
    position = list(islice(random_game(variant, 3, seed=1), 6))[-1].without(level % 3)
    while position.turn is not None:
        position = position.play(choose(position, level, 0, 0.01 if level > 4 else 1).cell)
    assert position.boards[level % 3].bit_count() <= 2
    assert len(position.moves) > 8


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=lambda variant: variant.id)
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("level", [3, 4, 5, 6])
def test_never_misses_a_win_or_a_block(variant, players, level):
    seen = set()
    for seed in range(6):
        for position in random_game(variant, players, seed):
            for away in range(players):
                seat = (position.turn + away) % players
                if position.counters_left(seat) and (urgent := winning_cells(position, seat)):
                    assert choose(position, level, seed, BRIEF).cell in urgent
                    seen.add(away)
                    break
    assert seen == set(range(players))


@pytest.mark.parametrize(
    ("moves", "block", "lowest_level"),
    [
        ("1a1 4b1 1b1 3d2 1c1", "1d1", 1),
        ("1b1 4c1 2b1 3d2 3b1", "4b1", 2),
        ("1b1 4c1 2b2 3d2 3b3", "4b4", 3),
    ],
    ids=["row", "pillar", "staircase"],
)
def test_low_levels_overlook_lines_through_the_planes(moves, block, lowest_level):
    position = after(QUBIC, moves)
    for level in (1, 2, 3):
        blocks = sum(move(position, level, seed) == block for seed in range(20))
        assert blocks == 20 if level >= lowest_level else blocks < 5


def test_low_levels_leave_some_lines_unclaimed():
    claimed, missed = {1: set(), 2: set()}, {1: set(), 2: set()}
    for level in (1, 2):
        for position in (p for seed in range(30) for p in random_game(THREE_T, 2, seed)):
            choice = choose(position, level, 0)
            for line in position.lines_made(position.turn, choice.cell):
                kinds = claimed if line in choice.claims else missed
                kinds[level].add(THREE_T.geometry.kind(line))
    assert missed[1] == {LineKind.PILLAR, LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL}
    assert missed[2] == {LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL}
    assert all(claimed[level] == set(LineKind) - missed[level] for level in (1, 2))


def test_level_four_makes_a_fork_and_stops_one():
    assert move(after(QUBIC, "1a2 4b1 1a3 3d2 1b1 2c4 1c1 4d3"), 4) == "1a1"
    defending = after(QUBIC, "1a2 4b1 1a3 3d2 1b1 2c4 1c1")
    assert {move(defending, 4, seed) for seed in range(5)} <= {"1a1", "1a4", "1d1"}


@pytest.mark.parametrize("level", [3, 4, 5, 6])
def test_does_not_lift_the_opponent_to_a_win(level):
    tried = 0
    for position in (p for seed in range(8) for p in blocking_game(SCORE_FOUR, 2, seed)):
        other = 1 - position.turn
        safe = [c for c in position.legal_moves() if not winning_cells(position.play(c), other)]
        if 0 < len(safe) < len(position.legal_moves()) and not winning_cells(position, other):
            tried += 1
            assert choose(position, level, 0, BRIEF if level == 6 else AMPLE).cell in safe
            if tried == 25:
                break
    assert tried == 25


@pytest.mark.parametrize(("variant", "players"), GAMES[1:], ids=GAME_IDS[1:])
@pytest.mark.parametrize("level", [5, 6])
def test_is_exact_near_the_end(variant, players, level):
    endings = (
        position
        for seed in range(300)
        for position in blocking_game(variant, players, seed)
        if free_cells(position) == 7
    )
    checked = list(islice(endings, 4))
    for position in checked:
        seat, played = position.turn, position.play(choose(position, level, 0, BRIEF).cell)
        assert sign(sure_lead(played, seat)) == sign(sure_lead(position, seat))
    assert len(checked) == 4


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR, THREE_T], ids=lambda variant: variant.id)
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_seed_repeats_a_game_and_seeds_differ(variant, level):
    seats = [computer(level, AMPLE)] * 2
    games = [play(variant, seats, seed).moves for seed in (0, 0, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) == 4


@pytest.mark.parametrize("variant", [QUBIC, SCORE_FOUR], ids=lambda variant: variant.id)
def test_the_lower_ladder_is_in_order(variant):
    ladder = [computer(level, AMPLE) for level in (1, 2, 3, 4)]
    assert match(variant, beginner, ladder[0], seeds=range(30)).score > 0.6
    for lower, higher in pairwise(ladder):
        assert match(variant, higher, lower, seeds=range(30)).score >= 0.65


@pytest.mark.parametrize(
    ("variant", "digests"),
    [
        (QUBIC, ["c4b8fbe4", "c199261f", "3235c4df"]),
        (SCORE_FOUR, ["106540ab", "023ddf73", "539904f4"]),
        (THREE_T, ["0fa3238b", "1acc7ed8", "f725e046"]),
        (THREE_T_4D, ["0252252c", "75dc9be7", "74e33f45"]),
    ],
    ids=VARIANTS,
)
def test_levels_one_to_five_play_two_player_games_as_in_the_first_release(variant, digests):
    """So that a level beaten keeps its meaning."""
    for levels, digest in zip([(1, 2), (3, 4), (5, 3)], digests, strict=True):
        seats = [computer(level, AMPLE) for level in levels]
        games = [play(variant, seats, seed).moves for seed in range(2)]
        assert sha256(repr(games).encode()).hexdigest()[:8] == digest


@pytest.mark.parametrize(
    ("variant", "digests"),
    [
        (QUBIC, ["826de690", "5e9f0b5c"]),
        (SCORE_FOUR, ["d476d9fa", "19dee6e3"]),
        (THREE_T, ["8ab4f9aa", "5697ce7f"]),
        (THREE_T_4D, ["dea1c322", "51e45523"]),
    ],
    ids=VARIANTS,
)
def test_whole_levels_play_and_claim_among_three_as_in_release_1_1(variant, digests):
    for levels, digest in zip([(1.0, 2.0, 3.0), (4.0, 5.0, 3.0)], digests, strict=True):
        position, record = Position.start(variant, 3), []
        while position.turn is not None:
            choice = choose(position, levels[position.turn], 0, AMPLE)
            record.append((choice.cell, choice.claims))
            position = position.play(choice.cell)
        assert sha256(repr(record).encode()).hexdigest()[:8] == digest


@pytest.mark.parametrize(
    ("variant", "games"),
    [(QUBIC, 6), (SCORE_FOUR, 15), (THREE_T, 30), (THREE_T_4D, 6)],
    ids=VARIANTS,
)
def test_among_three_a_level_comes_first_more_often_than_the_one_below(variant, games):
    for lower, higher in pairwise(computer(level, AMPLE) for level in (2, 3, 4, 5)):
        own, theirs = firsts(variant, higher, lower, range(games))
        assert own > theirs


def test_among_three_in_qubic_level_four_makes_three_threats_and_level_five_stops_them():
    own = ["1b1", "1c1", "1a2", "1a3", "2a1", "3a1"]
    second = ["2b3", "3d2", "4c2", "3b4", "3c1", "4b2"]
    third = ["2c4", "4b4", "2d3", "4d3", "2c1", "3a2"]
    moves = [cell for cells in zip(own, second, third, strict=True) for cell in cells]
    assert move(after(QUBIC, " ".join(moves), 3), 4) == "1a1"
    assert move(after(QUBIC, " ".join(moves[:-1]), 3), 5) in ("1a1", "1d1", "1a4", "4a1")


@pytest.mark.parametrize("level", [3, 4, 5])
def test_the_two_who_are_left_of_three_meet_the_usual_level(level):
    position = Position.start(QUBIC, 3)
    assert level_in(position.without(1), level) == LEVELS[level] != level_in(position, level)


def test_every_variant_has_its_engine_and_a_new_one_gets_no_other():
    assert list(ENGINES) == list(VARIANTS.values())
    for level in LEVELS:
        with pytest.raises(KeyError, match="new"):
            choose(Position.start(replace(QUBIC, id="new")), level, 0)


def test_a_finished_game_has_no_move():
    with pytest.raises(ValueError, match="over"):
        choose(Position.start(QUBIC, 2, [0, 16, 1, 17, 2, 18, 3]), 3, 0)
