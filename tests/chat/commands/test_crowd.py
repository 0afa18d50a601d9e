"""The crowd, through the real bot."""

from collections import Counter

from tests.club import answer_of, buttons_of, labels_of, text_of


async def stored(club, sql):
    return await club.bot.database.read(lambda store: store._connection.execute(sql).fetchall())


async def vote(club, *ballots):
    """Types each vote, and lets the vote close."""
    await club.env.advance_time(3)
    for member, cell in ballots:
        assert not await club.send(member, f"!move {cell}")
    await club.env.advance_time(31)


async def test_three_voters_play_the_computer_by_touch(club):
    alice, bob, carol = club.players
    board = answer_of(await club.tap_id(alice, "qb:crowd"))
    assert "**The crowd** vs ⚪ **Computer (level 1)**" in text_of(board)
    pads = {member: await club.tap(member, board, "Vote") for member in club.players}
    assert all(pad.ephemeral for pad in pads.values())
    await club.tap(alice, pads[alice], "1a1")
    await club.tap(bob, await club.tap(bob, pads[bob], "2"), "2b3")
    changed = await club.tap(carol, pads[carol], "1d4")
    changed = await club.tap(carol, await club.tap(carol, changed, "2"), "2b3")
    assert "Your vote: **2b3**" in text_of(changed)
    assert [key.label for key in buttons_of(changed) if key.style.name == "success"] == ["2b3"]
    await club.env.advance_time(6)
    assert "3 votes: **2b3** 2 · **1a1** 1" in club.board.content
    assert "Votes: 2b3(2) 1a1(1)" in club.board.attachments[0].description

    await club.env.advance_time(25)
    (live,) = [post for post in club.posts() if post.attachments]
    assert "The crowd played **2b3** (votes: 2/3). **Computer (level 1)** played" in live.content
    late = await club.tap(alice, pads[alice], "1a2")
    assert "did not count" in text_of(late)
    assert not await stored(club, "SELECT 1 FROM crowd_votes WHERE turn = 2")
    free = next(key.label for key in buttons_of(late)[4:] if not key.disabled)
    assert f"Your vote: **{free}**" in text_of(await club.tap(alice, late, free))


async def test_the_crowd_beats_a_challenger_and_the_ending_credits_the_last_voters(club):
    alice, bob, carol = club.players
    dave = club.join("dave")
    await club.send(alice, "!challenge the crowd scorefour")
    assert "has no vote" in await club.say(alice, "!move a1")
    for reply in ("b1", "b2", "c4"):
        await vote(club, (bob, "a1"))
        assert f"{alice.mention}, it is your turn" in club.board.content
        pad = await club.tap(alice, club.board, "Move")
        await alice.click(pad, label=reply)
    await vote(club, (dave, "d4"), (bob, "a1"), (carol, "a1"))
    assert "The crowd wins!\nThe winning move came from **bob** and **carol**" in club.board.content
    assert labels_of(club.board) == ["Next: level 1", "Challenge the crowd"]
    assert await club.games() == []
    assert "is over" in await club.say(bob, "!move b3")
    await club.tap(bob, club.board, "Challenge the crowd")
    assert "**Score Four** · ⚫ **The crowd** vs ⚪ **bob**" in club.board.content


async def test_slash_commands_start_it_and_vote(club):
    answer = answer_of(await club.alice.slash(club.channel, "play", level="2.5", options="crowd"))
    assert "Computer (level 2.5)" in text_of(answer)
    answer = answer_of(await club.bob.slash(club.channel, "move", cell="2 b3"))
    assert answer.ephemeral
    assert "Your vote: **2b3**" in text_of(answer)
    answer = answer_of(await club.bob.slash(club.channel, "challenge", options="crowd"))
    assert "has a crowd game already" in text_of(answer)
    assert len(club.posts()) == 1


async def test_a_vote_outlives_a_restart_and_gets_the_down_time_back(club):
    await club.send(club.alice, "!play crowd")
    await club.send(club.bob, "!move 2 b3")
    await club.restart(down_for=3600)
    await club.env.advance_time(10)
    assert "1 vote: **2b3** 1" in club.board.content
    await club.env.advance_time(25)
    assert "The crowd played **2b3**" in club.board.content


async def test_typed_play_goes_on_beside_it(club):
    alice, carol = club.alice, club.carol
    await club.start()
    await club.send(carol, "!play crowd")
    await club.play("1a1 1a2")
    assert not await club.send(carol, "!move 2 b3")
    assert not await club.send(alice, "!move 3c3 crowd")
    assert "or for game 1? I did nothing" in await club.say(alice, "!move 3c2")
    await club.env.advance_time(1)
    assert "played **4d4**" in await club.say(alice, "!move 4d4 game 1")
    await club.play("4a4", first=1)
    assert await stored(club, "SELECT cell FROM crowd_votes ORDER BY cell") == [(25,), (42,)]
    assert await stored(club, "SELECT count(*) FROM events WHERE kind = 'move'") == [(4,)]
    await club.env.advance_time(121)
    await club.play("4a1")


async def test_all_who_type_too_late_get_one_answer(club):
    await club.send(club.alice, "!challenge crowd")
    await vote(club, (club.bob, "2b3"))
    (answer,) = await club.together((club.bob, "!move 1a1"), (club.carol, "!move 1a1"))
    assert "That vote has closed" in answer.content


async def test_a_challenger_who_confirms_taps_is_asked(club):
    alice = club.alice
    await club.send(alice, "!prefs confirm on")
    await club.send(alice, "!challenge crowd first")
    question = await club.tap(alice, await club.tap(alice, club.board, "Move"), "1b2")
    assert "played" not in club.board.content
    await alice.click(question, label="Play 1b2")
    assert "**alice** played **1b2**" in club.board.content


async def test_calling_it_off_does_not_turn_into_resigning(club):
    alice = club.alice
    await club.send(alice, "!challenge crowd")
    question = await club.tap(alice, club.board, "End the game")
    await club.send(club.bob, "!move 2b3")
    assert "did nothing" in text_of(await club.tap(alice, question, "End the game"))
    assert "only a moderator" in text_of(await club.tap(club.bob, club.board, "End the game"))
    await alice.click(await club.tap(alice, club.board, "End the game"), label="Resign")
    assert "The crowd wins: **alice** resigned" in club.board.content


async def test_with_no_votes_it_lapses_without_a_new_message(club):
    (board,) = await club.send(club.alice, "!play crowd second")
    await club.env.advance_time(3 * 24 * 3600 + 60)
    assert [post.id for post in club.posts()] == [board.id]
    assert "ended without a result" in club.board.content


async def test_a_cell_goes_to_a_game_only_from_somebody_who_is_in_the_middle_of_it(club):
    alice, bob = club.alice, club.bob
    await club.start()
    await club.env.advance_time(1)
    await club.send(alice, "!play crowd")
    assert "I did nothing" in await club.say(alice, "!move 2 b3")
    await club.env.advance_time(1)
    await club.send(alice, "!move 1a1 game 1")
    await club.env.advance_time(6 * 60)
    assert "I did nothing" in await club.say(bob, "!move 2 b3")
    await club.send(bob, "!move 1a2 game 1")
    assert await stored(club, "SELECT count(*) FROM events WHERE kind = 'move'") == [(2,)]
    assert not await stored(club, "SELECT 1 FROM crowd_votes")


async def test_the_board_comes_down_below_typed_votes_and_names_their_voters(club):
    await club.send(club.alice, "!play crowd")
    for number in range(7):
        assert not await club.send(club.join(f"voter{number}"), "!move 2 b3")
    await club.env.advance_time(6)
    (board,) = club.posts()
    assert club.channel.last_message.id == board.id
    assert all(f"voter{number}" in board.content for number in range(7))
    await club.send(club.bob, "!move 1a1")
    await club.env.advance_time(6)
    assert [(post.id, "bob" in post.content) for post in club.posts()] == [(board.id, True)]


async def test_a_vote_counts_while_the_pad_turns_but_a_challengers_move_does_not(club, monkeypatch):
    await club.send(club.alice, "!challenge crowd")
    turning = Counter({(member.id, "crowd", "1"): 1 for member in club.players})
    monkeypatch.setattr("bot.chat.receiving.pad._unanswered", turning)
    await club.tap(club.bob, await club.tap(club.bob, club.board, "Vote"), "1a1")
    await club.env.advance_time(31)
    await club.tap(club.alice, await club.tap(club.alice, club.board, "Move"), "1a2")
    assert await stored(club, "SELECT length(moves) FROM crowd_games") == [(1,)]


async def test_board_games_resign_and_end_know_it(club):
    alice, bob = club.alice, club.bob
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.send(alice, "!challenge crowd")
    await club.send(bob, "!move 2b3")
    (board,) = await club.send(bob, "!board")
    assert [post.id for post in club.posts()] == [board.id] and "1 vote" in board.content
    listed = await club.say(bob, "!games", elsewhere)
    assert f"**The crowd** vs ⚪ **alice** in {club.channel.mention}" in listed
    assert "only a moderator" in await club.say(bob, "!resign")
    (question,) = await club.send(alice, "!resign")
    assert "only a moderator" in text_of(await club.tap(bob, question, "Resign"))
    await alice.click(question, label="Resign")
    assert "**alice** resigned" in club.board.content
    assert question.id not in [post.id for post in club.posts()]

    await club.send(bob, "!play crowd")
    moderator = club.join("dave", manage_messages=True)
    await moderator.click(*await club.send(moderator, "!end"), label="End the game")
    assert "was stopped" in club.board.content


async def test_voting_keeps_the_daily_puzzle_coming(club):
    await club.send(club.join("dave", manage_guild=True), "!settings daily here")
    await club.send(club.alice, "!play crowd")
    await club.send(club.bob, "!move 2b3")
    assert await stored(club, "SELECT ignored FROM daily_posts") == [(0,)]


async def test_a_vote_is_no_answer_to_a_puzzle_that_was_left_open(club):
    await club.send(club.alice, "!play crowd")
    await club.send(club.bob, "!puzzle 2")
    await club.env.advance_time(5)
    await club.send(club.alice, "!move 2b3")
    assert "the board that you used last? I did nothing" in await club.say(club.bob, "!move 2b3")
    assert not await club.send(club.bob, "!move 2b3 crowd")
    assert await stored(club, "SELECT count(*) FROM crowd_votes") == [(2,)]
