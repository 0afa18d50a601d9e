from types import SimpleNamespace

import pytest

from bot.engine.coach.findings import Mark, Review, Slip
from bot.game.records import Record
from bot.game.variants import QUBIC
from bot.service.coach.retries import mistake_of
from bot.service.coach.reviews import Lesson
from tests.engine.positions import after

AVOIDABLE = Mark(3, Slip.ALLOWED_WIN, lost=True)
HOPELESS = Mark(7, Slip.ALLOWED_WIN, lost=True, hopeless=True)


@pytest.mark.parametrize(
    ("found", "given", "move"),
    [
        (Review((AVOIDABLE, HOPELESS), 1), 0, 7),
        (Review((AVOIDABLE, HOPELESS), 1), 7, 3),
        (Review((HOPELESS,), 0), 7, 5),
        (Review((AVOIDABLE,)), 0, 3),
        (Review(()), 0, 9),
    ],
    ids=["last chance", "back to a way out", "one turn back", "last mark", "last move"],
)
def test_where_a_lost_game_is_tried_again(found, given, move):
    final = after(QUBIC, "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 1d1 1c1 1d4")
    state = SimpleNamespace(given=given, missed=(), position=final)
    game = SimpleNamespace(set_up=given > 0, state=state)
    assert mistake_of(Lesson(game, Record.of(final).positions(), None, found), 1) == move
