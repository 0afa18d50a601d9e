"""The crowd, in the made-up language."""

from tests.ui.test_pseudo_buttons import tap_by_id
from tests.ui.test_pseudo_language import send, tap


async def test_against_the_computer(club, pseudo):
    alice, bob, carol = club.players
    pad = await tap(bob, await tap_by_id(club, alice, "crowd"), "crowd-pad", "crowd-plane")
    await tap(bob, pad, "crowd-cell")
    await club.send(carol, "!move 1a1")
    await send(club, carol, "!play crowd")
    await club.env.advance_time(31)
    await tap(bob, pad, "crowd-cell")
    await tap(club.join("dave", manage_messages=True), club.board, "crowd-end", "crowd-ended")
    await tap(bob, club.board, "crowd-next")
    await club.env.advance_time(3 * 24 * 3600 + 1)
    await tap(bob, club.board, "crowd-challenge")
    await club.send(carol, "!move 1a1")
    await tap(bob, club.board, "crowd-end", "crowd-ended")
    assert not pseudo.bypassed(club)


async def test_against_a_challenger(club, pseudo):
    alice, bob = club.alice, club.bob
    await send(club, alice, "!prefs confirm on", "!challenge crowd first")
    await tap(bob, club.board, "crowd-pad")
    await tap(alice, club.board, "crowd-pad", "crowd-cell", "crowd-sure")
    for row in "1234":
        await club.env.advance_time(3)
        await club.send(bob, f"!move 4a{row}")
        await club.env.advance_time(31)
        await club.send(alice, f"!move 2b{row}")
    assert "🏆" in club.board.content
    assert not pseudo.bypassed(club)
