from itertools import combinations

import pytest

from bot.game.claims import judge
from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.service.play import turns


@pytest.fixture
def game(desk):
    """Player 1 holds 1a1 and, last, 3c3."""
    desk.start([1, 2], "3t")
    desk.ask(1, turns.move, "1a1")
    desk.ask(2, turns.move, "1b1")
    return desk.ask(1, turns.move, "3c3")


def judged(desk, text):
    def claim(store, request):
        state = turns.claim(store, request, text).state
        return state.scores[0], 0 in state.barred, store.posts.added[-1].payload.note.refused

    return desk.ask(1, claim)


def test_a_slip_is_free(desk, game):
    with pytest.raises(Refusal, match="claim_slip"):
        judged(desk, "1a1 2b2 3c2")
    assert judged(desk, "1a1 2b2 3c3") == (1, False, None)


def test_only_three_cells_on_no_line_and_not_all_held_are_a_slip(game):
    geometry, held = game.options.variant.geometry, {0, 13, 26}
    for cells in (*combinations(range(27), 2), *combinations(range(27), 3)):
        slip = len(cells) == 3 and cells not in geometry.lines
        kinds = [event.kind for event in judge(game.state, 0, [cells]).events]
        kind = EventKind.CLAIM if set(cells) <= held else EventKind.FALSE_CLAIM
        assert kinds == ([] if slip else [kind]), cells


def test_three_cells_of_ones_own_on_no_line_are_a_guess(desk, game):
    desk.ask(2, turns.move, "1c1")
    desk.ask(1, turns.move, "3a1")
    assert judged(desk, "1a1 2b2 3a1") == (0, True, None)


@pytest.mark.parametrize(
    ("text", "score", "barred", "code", "named"),
    [
        ("1a1 2b2 3c2; 1a1 3c3", 1, False, "claim_slip", "1a1 2b2 3c2"),
        ("1a1 3c2; 1a1 3c3; 3a3 3c3", 0, True, "claims_dropped", "1a1 3c3; 3a3 3c3"),
        ("1a1 3c3; 2b2 3c3", 1, False, "claimed_already", "1a1 2b2 3c3"),
        ("1a1 2b2 3c2; 1a1 3c2; 1a1 3c3", 0, True, "claims_unscored", "1a1 2b2 3c2; 1a1 3c3"),
    ],
)
def test_claims_that_changed_nothing_are_named(desk, game, text, score, barred, code, named):
    assert judged(desk, text) == (score, barred, (code, {"line": named}))
