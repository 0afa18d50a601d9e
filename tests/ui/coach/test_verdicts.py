from bot.engine.coach.findings import Ruling
from bot.engine.coach.library import Deck, Goal, puzzle_in
from bot.service.coach.solving import Progress
from bot.store.coach.puzzles import Attempt
from bot.store.people.users import Preferences
from bot.ui.coach import verdicts


def test_a_win_that_takes_too_long_is_called_too_slow():
    puzzle = puzzle_in(Deck(Goal.WIN, 4), 0)._replace(length=3)
    attempt = Attempt(1, 1, None, "", "", True, *puzzle)
    ruling = Ruling(False, puzzle.solution[:6], slow_win=4)
    lines, _ = verdicts.wrong(Progress(attempt, None, Preferences(), None, ruling=ruling))
    assert lines[0].endswith("is too slow: that win takes 4 moves, and you have 3.")
