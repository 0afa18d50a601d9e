from tests.club import answer_of, labels_of, text_of


async def test_blocking_by_slash_command_is_private_and_reversible(club):
    done = answer_of(await club.alice.slash(club.channel, "block", player=club.bob))
    assert done.ephemeral and "blocked **bob**" in done.content
    assert club.posts() == []
    assert "cannot start a game" in await club.say(club.bob, f"!challenge {club.alice.mention}")
    listed = answer_of(await club.alice.slash(club.channel, "block"))
    assert "unblocked **bob**" in (await club.tap(club.alice, listed, "Unblock bob")).content
    assert "challenges" in await club.say(club.bob, f"!challenge {club.alice.mention}")


async def test_blocking_under_more_leaves_the_game_running(club):
    await club.start()
    (board,) = [each for each in club.posts() if "More" in labels_of(each)]
    assert "Block bob" not in labels_of(await club.tap(club.carol, board, "More"))
    done = await club.tap(club.alice, await club.tap(club.alice, board, "More"), "Block bob")
    assert done.ephemeral and labels_of(done) == ["Unblock bob"]
    await club.play("1a1 1a2")
    await club.send(club.alice, "!resign")
    assert "cannot start a game" in await club.say(club.bob, "!rematch")


async def test_the_answer_to_a_typed_block_names_nobody(club):
    (door,) = await club.send(club.alice, f"!block {club.bob.mention}")
    assert "bob" not in door.content
    assert "blocked nobody" in (await club.tap(club.bob, door, "Show blocked people")).content
    assert labels_of(await club.tap(club.alice, door, "Show blocked people")) == ["Unblock bob"]


async def test_thirty_challenges_ping_three_times(club):
    pings = 0
    for _ in range(30):
        answers = await club.send(club.alice, f"!challenge {club.bob.mention}")
        pings += sum(club.bob.mention in each.content for each in answers)
        await club.env.advance_time(3)
    assert pings == 3


async def test_somebody_outside_the_server_cannot_be_challenged(club):
    stranger = club.env.create_user("stranger")
    assert "not in this server" in await club.say(club.alice, f"!challenge <@{stranger.id}>")
    answer = answer_of(await club.alice.slash(club.channel, "challenge", opponent=stranger))
    assert "not in this server" in answer.content


async def test_a_guessed_unblock_opens_the_list_and_blocks_nobody(club):
    (door,) = await club.send(club.alice, f"!unblock {club.bob.mention}")
    assert "blocked nobody" in text_of(await club.tap(club.alice, door, "Show blocked people"))
