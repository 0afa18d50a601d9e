import pytest

from tests.club import labels_of, text_of


async def test_a_late_tap_after_a_time_out_is_not_played_and_the_pause_outlives_a_restart(club):
    await club.start("scorefour bo3 30s")
    board = await club.play("1a1 1a2 1a3")
    await club.env.advance_time(30.6)
    assert "next game follows" in club.last.content and "Rematch" not in labels_of(club.last)
    late = await club.tap_too_late(club.bob, board, "d4")
    assert late.ephemeral and "over" in text_of(late)
    assert "next one follows" in await club.say(club.bob, "!move d4")
    await club.restart()
    assert not any("game 2 of 3" in post.content for post in club.posts())
    await club.env.advance_time(8)
    assert "game 2 of 3: **bob** 0 · **alice** 1" in club.last.content
    assert (await club.game())["moves"] == []
    await club.play("1b1", first=1)


@pytest.mark.parametrize("terms", ["", "casual"])
async def test_a_thread_deleted_in_the_pause_does_not_end_the_match(club, terms):
    await club.start(f"bo3 thread {terms}")
    (thread,) = club.channel.threads
    await club.play("1a1 1a2", channel=thread)
    await club.send(club.bob, "!resign", thread)
    club.env.backend.delete_channel(thread.id)
    await club.env.advance_time(9)
    assert "game 2 of 3: **bob** 0 · **alice** 1" in club.last.content
    await club.play("1a1 1a2", first=1)
    assert "**alice** wins the match!" in await club.say(club.bob, "!resign")


async def test_the_computer_opens_the_next_game_after_the_pause(club):
    await club.send(club.alice, "!play 1 first bo3")
    await club.send(club.alice, "!move 1a1")
    await club.send(club.alice, "!resign")
    await club.env.advance_time(5)
    assert (await club.game())["moves"] == []
    await club.env.advance_time(5)
    assert len((await club.game())["moves"]) == 1 and "game 2 of 3" in club.last.content


async def test_a_moderator_cannot_end_their_own_casual_match(club):
    dave = club.join("dave", manage_messages=True, manage_guild=True)
    await club.send(dave, f"!challenge {club.bob.mention} bo3 casual")
    await club.send(club.bob, "!accept")
    assert "cannot end their own" in await club.say(dave, "!end 1")
