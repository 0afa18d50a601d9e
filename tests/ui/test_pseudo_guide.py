"""The guide and the views, in the made-up language."""

import pytest

from bot.engine.choice import Choice
from tests.ui.test_pseudo_features import with_button
from tests.ui.test_pseudo_language import play, send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


async def test_the_guide_between_people(club, pseudo):
    await club.start("scorefour casual")
    await play(club, "1a1 2a1 1b1 2b1 1c1 2c1")
    await tap(club.alice, club.board, "more", "guide")
    await tap(club.bob, with_button(club, "agree"), "agree")
    await tap(club.alice, club.board, "more", "look")
    assert (await club.game())["guided"]
    assert not pseudo.bypassed(club)


async def test_outgrowing_the_guide(club, pseudo, monkeypatch):
    async def choose(position, level, seed):
        return Choice(position.legal_moves()[-1 - len(position.moves)], None, ())

    monkeypatch.setattr(club.bot.engine, "choose", choose)
    for _ in range(3):
        await send(club, club.alice, "!play first", *(f"!move 1a{row}" for row in "1234"))
    await tap(club.alice, club.last, "unguided")
    await send(club, club.alice, "!profile")
    assert not pseudo.bypassed(club)
