from pkgutil import resolve_name

import pytest

from bot.engine.coach.findings import Ruling
from bot.engine.coach.generate import QUOTAS, SCORE_FOUR_QUOTAS
from bot.engine.coach.library import Deck, Goal, puzzle_in
from bot.engine.job import Job
from bot.service.coach.dealing import Order
from bot.service.coach.solving import Progress, ruling_on
from bot.store.coach.puzzles import Attempt
from bot.store.people.users import Preferences
from bot.ui.coach import verdicts
from tests.engine.coach import reference


def test_a_win_that_takes_too_long_is_called_too_slow():
    puzzle = puzzle_in(Deck(Goal.WIN, 4), 0)._replace(length=3)
    attempt = Attempt(1, 1, None, "", "", True, *puzzle)
    ruling = Ruling(False, puzzle.solution[:6], slow_win=4)
    lines, _ = verdicts.wrong(Progress(attempt, None, Preferences(), None, ruling=ruling))
    assert lines[0].endswith("is too slow: that win takes 4 moves, and you have 3.")


def progress_at(puzzle):
    attempt = Attempt(1, 1, None, "", str(Order()), True, *puzzle)
    return Progress(attempt, None, Preferences(), None)


@pytest.mark.parametrize("deck", SCORE_FOUR_QUOTAS, ids=str)
def test_every_first_move_in_score_four_is_judged_rightly_and_worded(deck):
    for number in range(2):
        puzzle = puzzle_in(deck, number)
        asked, position, right = progress_at(puzzle), puzzle.position, []
        for cell in position.legal_moves():
            ruling = ruling_on(asked, (cell,))
            if isinstance(ruling, Job):
                ruling = resolve_name(ruling.function)(*ruling.arguments)
            if ruling and ruling.right:
                right.append(cell)
            elif ruling:
                assert verdicts.wrong(asked._replace(ruling=ruling))[0][0].startswith("❌")
        assert puzzle.solution[0] in right
        if deck.goal is Goal.DEFEND:
            assert len(right) == 1
        elif deck.length <= 5:
            assert sorted(right) == sorted(reference.starts(position, deck.length))


@pytest.mark.parametrize("deck", [*QUOTAS, *SCORE_FOUR_QUOTAS], ids=str)
def test_a_hint_draws_lines_that_matter_except_in_3t(deck):
    for number in range(10):
        puzzle = puzzle_in(deck, number)
        _, scene = verdicts.hinted(progress_at(puzzle))
        assert bool(scene.strokes) == (deck.goal is not Goal.SPOT)
        assert all(set(stroke.cells) & set(puzzle.solution) for stroke in scene.strokes)
