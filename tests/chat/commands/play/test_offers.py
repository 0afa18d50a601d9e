import discord

from tests.club import ALICE_WINS, text_of


async def test_a_draw(club):
    await club.start()
    await club.play("1a1 1a2")
    assert "offers a draw" in await club.say(club.alice, "!draw")
    assert "agreed already" in await club.say(club.alice, "!draw")
    await club.play("1a3")
    await club.restart()
    assert "draw, by agreement" in await club.say(club.bob, "!draw")
    assert (await club.game())["ranks"] == [1, 1]
    assert "0W 1D 0L" in await club.say(club.bob, "!lb")


async def test_a_draw_offer_lapses_when_another_moves(club):
    await club.start()
    await club.play("1a1")
    (offer,) = await club.send(club.alice, "!draw")
    await club.play("1a2", first=1)
    assert "expired" in (await club.tap_too_late(club.bob, offer, "Accept")).content
    assert "expired" in await club.say(club.bob, "!accept")


async def test_offers_can_be_declined_and_withdrawn(club):
    await club.start()
    await club.play("1a1 1a2")
    (offer,) = await club.send(club.alice, "!draw")
    assert "not your game" in (await club.tap(club.carol, offer, "Decline")).content
    assert "declined the draw" in (await club.tap(club.bob, offer, "Decline")).content
    await club.send(club.alice, "!undo")
    assert "cancelled the undo" in await club.say(club.alice, "!cancel")
    await club.send(club.alice, "!undo")
    await club.send(club.alice, "!draw")
    assert "There are several offers" in await club.say(club.bob, "!accept")
    await club.send(club.bob, "!decline")
    assert "no offer" in await club.say(club.bob, "!accept")


async def test_three_must_all_agree(club):
    await club.start(players=3)
    await club.play("1a1 1a2 1a3 2a1", players=3)
    await club.send(club.carol, "!undo")
    assert "**alice** agrees" in await club.say(club.alice, "!accept")
    assert len((await club.game())["moves"]) == 4
    assert "cancelled the undo" in await club.say(club.alice, "!cancel")
    await club.together((club.carol, "!undo"), (club.alice, "!undo"))
    await club.send(club.bob, "!undo")
    assert (await club.game())["moves"] == ["1a1", "1a2"]
    await club.send(club.carol, "!move 1a3")
    for member in club.players:
        assert (await club.game())["status"] == "playing"
        await club.send(member, "!draw")
    assert (await club.game())["ranks"] == [1, 1, 1]


async def test_an_undo_warns_and_makes_the_game_unrated(club):
    await club.start()
    assert "no move to undo" in await club.say(club.alice, "!undo")
    await club.play("4d4 4d3")
    assert "game unrated" in await club.say(club.alice, "!undo")
    await club.tap(club.bob, club.last, "Accept")
    assert "Ratings" not in (await club.play(ALICE_WINS)).content
    assert (await club.game())["moves"] == ALICE_WINS.split()
    assert "no game" in await club.say(club.bob, "!undo")


async def test_a_takeback_after_a_further_move_is_refused(club):
    await club.start()
    await club.play("1a1 1a2")
    (offer,) = await club.send(club.alice, "!undo")
    await club.play("1a3")
    assert "expired" in (await club.tap_too_late(club.bob, offer, "Accept")).content
    assert len((await club.game())["moves"]) == 3


async def test_undo_in_3t_needs_auto(club):
    await club.start("3t")
    await club.play("1a1")
    assert "no undo in 3T" in await club.say(club.alice, "!undo")
    await club.send(club.alice, "!abort")
    await club.start("3t auto")
    await club.play("1a1 1b1 3c3")
    await club.together((club.alice, "!undo"), (club.bob, "!undo"))
    assert (await club.game())["scores"] == [0, 0]


async def test_a_series(club):
    await club.start("casual 10min")
    await club.play(ALICE_WINS)
    await club.send(club.bob, "!rematch")
    started = await club.say(club.alice, "!rematch")
    assert "casual (unrated) · 10 minutes per move" in started
    assert "Series: **bob** 0 · **alice** 1" in started
    await club.play("1a1 1a2", first=1)
    await club.together((club.alice, "!draw"), (club.bob, "!draw"))
    assert "Series: **bob** 0.5 · **alice** 1.5" in club.last.content
    await club.send(club.alice, "!rematch")
    await club.send(club.bob, "!accept")
    assert "Series: **alice** 2.5 · **bob** 0.5" in (await club.play(ALICE_WINS)).content


async def test_a_rematch_offer_lapses(club):
    assert "no game in this channel" in await club.say(club.bob, "!rematch")
    await club.start()
    final = await club.play(ALICE_WINS)
    assert "not your game" in (await club.tap(club.carol, final, "Rematch")).content
    await club.tap(club.bob, final, "Rematch")
    await club.env.advance_time(901)
    assert "no challenge" in await club.say(club.alice, "!accept")


async def test_a_game_in_its_own_thread(club):
    link = await club.start("thread")
    (thread,) = club.channel.threads
    assert thread.mention in link.content
    assert thread.mention in await club.say(club.alice, "!move 1a1")
    assert thread.mention in await club.say(club.carol, "!games")
    await club.play(ALICE_WINS, channel=thread)
    await club.send(club.alice, "!rematch", thread)
    assert "game 2" in await club.say(club.bob, "!rematch", thread)
    assert len(club.channel.threads) == 1


async def test_two_accepts_open_one_thread(club):
    await club.send(club.alice, "!challenge thread")
    await club.together((club.bob, "!accept"), (club.carol, "!accept"))
    assert (len(club.channel.threads), len(await club.games())) == (1, 1)


async def test_without_the_right_to_make_threads_the_game_stays_in_the_channel(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = club.guild.create_text_channel("plain", overwrites=denied)
    for _ in range(2):
        await club.start("thread", channel=channel)
        await club.play(ALICE_WINS, channel=channel)
    assert sum("Create Public Threads" in text_of(each) for each in club.posts(channel)) == 1


async def test_when_discord_refuses_the_thread_the_game_stays_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await club.start("thread")
    assert "wins" in (await club.play(ALICE_WINS)).content


async def test_accept_does_not_guess_between_an_offer_and_a_challenge(club):
    await club.start()
    await club.send(club.alice, "!draw")
    await club.send(club.carol, f"!challenge {club.bob.mention} thread")
    assert "You have both an offer and a challenge" in await club.say(club.bob, "!accept")
    await club.send(club.bob, f"!accept {club.carol.mention}")
    assert [game["status"] for game in await club.games()] == ["playing", "playing"]


async def test_an_undo_names_every_move_that_it_takes_back(club):
    await club.start()
    await club.play("1a1 2a1 1a2 2a2")
    assert "undo **1a2** and **2a2**" in await club.say(club.alice, "!undo")
    assert "Undone: **1a2** and **2a2**" in await club.say(club.bob, "!undo")


async def test_a_rematch_typed_above_the_thread_gets_a_link(club):
    (challenge,) = await club.send(club.alice, "!challenge first thread")
    await club.tap(club.bob, challenge, "Accept")
    assert club.posts()[0].components == []
    (thread,) = club.channel.threads
    await club.play(ALICE_WINS, channel=thread)
    assert thread.mention in await club.say(club.alice, "!rematch")
    assert "thread" not in await club.say(club.alice, "!challenge thread", thread)
