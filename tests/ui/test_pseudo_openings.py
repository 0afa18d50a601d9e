"""Balanced openings and odds, in the made-up language."""

import pytest

from tests.ui.test_pseudo_features import with_button
from tests.ui.test_pseudo_language import play, send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


async def test_a_balanced_game_and_odds_between_equals(club, pseudo):
    for terms in ("balanced", "odds"):
        await send(club, club.alice, f"!challenge {club.bob.mention} {terms}")
        await send(club, club.bob, "!accept", "!board", "!abort")
        await club.env.advance_time(1800)
    assert [game["opening"] for game in await club.games()] == ["balanced", "odds"]
    assert not pseudo.bypassed(club)


async def test_a_newcomer_takes_up_the_offer_of_odds(club, pseudo):
    for _ in range(3):
        await club.start("casual")
        await play(club, "1a1 1a2")
        await send(club, club.bob, "!resign")
    await send(club, club.alice, f"!challenge {club.bob.mention}")
    await tap(club.bob, with_button(club, "odds"), "odds")
    await club.env.advance_time(10)
    await tap(club.alice, with_button(club, "accept"), "accept")
    game = await club.game()
    assert game["opening"] == "odds" and not game["rated"]
    assert game["players"][game["given"] % 2] == str(club.bob.id)
    assert not pseudo.bypassed(club)
