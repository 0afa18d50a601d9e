"""Waiting for an opponent, and slow games, in the made-up language."""

import pytest

from tests.ui.test_pseudo_language import send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


async def test_from_a_pool_through_the_computer_to_a_game(club, pseudo):
    alice, bob = club.alice, club.bob
    await send(club, club.join("dave", manage_guild=True), "!settings world on")
    card = await send(club, alice, "!help")
    await tap(alice, card, "pools", "pool")
    await tap(alice, card, "pools")
    await tap(alice, await send(club, alice, "!challenge"), "play")
    await send(club, bob, "!challenge")
    assert len(await club.games()) == 2
    assert not pseudo.bypassed(club)


async def test_a_slow_game_from_a_direct_message(club, pseudo):
    alice = club.alice.user
    await club.start()
    await send(club, club.alice, "!prefs confirm on")
    await tap(club.bob, club.board, "more", "give_time")
    await tap(club.alice, await send(club, club.alice, "!analyse"), "analyse")
    await send(club, club.alice, "!move 1a1")
    await alice.send_dm("!games")
    board = await tap(alice, alice.dm_channel.history()[-1], "watch", "own_pad", "own_put")
    await tap(alice, board, "own_board", "own_put", "own_sure", "next")
    assert (await club.game())["moves"] == ["4d4"]
    assert not pseudo.bypassed(club)
