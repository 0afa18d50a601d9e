from math import inf, nan
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.outcome import Result
from bot.game.strength import Strength, in_tenths

RESULTS = {"W": Result.WIN, "D": Result.DRAW, "L": Result.LOSS}


def levels(results):
    """The level that is chosen after each of a newcomer's results."""
    strength = Strength()
    return [(strength := strength.after(RESULTS[code], strength.level)).level for code in results]


def test_reads_every_tenth_however_it_was_summed():
    assert [in_tenths(1 + 0.1 * step) for step in range(51)] == list(range(10, 61))


@pytest.mark.parametrize("level", [0, 0.9, 6.1, 2.55, 25, -2, nan, inf])
def test_refuses_what_is_not_on_the_scale(level):
    with pytest.raises(ValueError, match="from 1 to 6"):
        in_tenths(level)


def test_strides_grow_in_a_run_and_halve_when_it_turns():
    assert Strength().level == 1
    assert levels("WWWLWLWW") == [1.6, 2.3, 3.1, 2.7, 2.9, 2.8, 2.9, 3.1]


def test_a_draw_eases_it_as_a_loss_does():
    assert levels("WWDDW") == levels("WWLLW") == [1.6, 2.3, 2.0, 1.6, 1.8]


def test_a_first_win_after_many_losses_is_a_small_step():
    assert levels("LLLLLLW") == [1] * 6 + [1.1]


def test_a_level_of_ones_own_choice_counts_only_if_the_result_surprises():
    strength = Strength(tenths=30, stride=1)
    assert strength.after(Result.WIN, 1) == strength
    assert strength.after(Result.LOSS, 6) == strength.after(Result.DRAW, 6) == strength
    assert strength.after(Result.WIN, 5).level == 5.2
    assert strength.after(Result.LOSS, 1).level == 2.9


@given(st.lists(st.tuples(st.sampled_from(Result), st.integers(10, 60))))
def test_it_stays_on_the_scale_and_never_moves_against_the_result(games):
    strength = Strength()
    for result, tenths in games:
        before, strength = strength, strength.after(result, tenths / 10)
        assert in_tenths(strength.level) == strength.tenths
        change = strength.tenths - before.tenths
        assert change >= 0 if result is Result.WIN else change <= 0


@pytest.mark.parametrize("skill", [1.3, 2.5, 4, 5.5])
def test_a_player_of_any_skill_soon_wins_about_half(skill):
    rng, won = Random(0), []
    for _ in range(20):
        strength = Strength()
        for game in range(25):
            wins = rng.random() < 1 / (1 + 50 ** (strength.level - skill))
            strength = strength.after(Result.WIN if wins else Result.LOSS, strength.level)
            won += [wins] * (game >= 5)
    assert 0.4 < sum(won) / len(won) < 0.6
