"""Pairing, threads, the list of games and the world, through the whole bot."""

import discord
import pytest

from bot.chat.wall_clock import current_time
from bot.service.play.timers import paused
from tests.club import ALICE_WINS, answer_of, labels_of, text_of


@pytest.fixture
async def abroad(club):
    """Alice plays zoe, who manages another server, in which the prefix is `?`."""
    guild = club.env.create_guild("Elsewhere")
    channel = guild.create_text_channel("far")
    zoe = club.join("zoe", guild, manage_guild=True, manage_messages=True)
    await club.send(zoe, "!settings world on", channel)
    await club.send(zoe, "!settings prefix ?", channel)
    await club.alice.send_dm("challenge world first")
    assert labels_of(in_dm(club, club.alice)) == ["Cancel", "Play the computer meanwhile"]
    await club.send(zoe, "?challenge world", channel)
    await club.alice.send_dm("1a1")
    assert "`?move" in club.posts(channel)[-1].content
    await club.send(zoe, "?move 2a1", channel)
    return guild, channel, zoe


def in_dm(club, member):
    return club.posts(member.user.dm_channel)[-1]


@pytest.mark.parametrize("how", ["channel", "server", "moderator"])
async def test_a_side_that_loses_its_place_plays_on_in_private(club, abroad, how):
    guild, channel, zoe = abroad
    if how == "moderator":
        assert "has left this server" in await club.say(zoe, "?end 1", channel)
        assert not any(each.attachments for each in club.posts(channel))
    elif how == "channel":
        club.env.backend.delete_channel(channel.id)
    else:
        club.env.backend.remove_guild(guild.id)
    await club.env.settle()
    assert "continues here" in in_dm(club, zoe).content
    await club.restart()
    await club.alice.send_dm("1a2")
    await zoe.user.send_dm("resign")
    assert "**alice** wins" in in_dm(club, club.alice).content
    assert "continues here" not in in_dm(club, zoe).content
    await club.alice.send_dm("leaderboard world")
    assert "`2.` **zoe**" in text_of(in_dm(club, club.alice))


async def test_an_offer_follows_its_game_to_a_direct_message(club, abroad):
    _, channel, zoe = abroad
    await club.alice.send_dm("draw")
    await club.send(zoe, "?end 1", channel)
    assert not any(map(labels_of, club.posts(channel)))
    (offer,) = [each for each in club.posts(zoe.user.dm_channel) if "Accept" in labels_of(each)]
    await zoe.user.click(offer, label="Accept")
    assert (await club.game())["ranks"] == [1, 1]


async def test_no_rematch_is_sent_to_a_server_that_has_removed_the_bot(club, abroad):
    guild, channel, zoe = abroad
    await club.send(zoe, "?resign", channel)
    club.env.backend.remove_guild(guild.id)
    await club.env.settle()
    await club.alice.send_dm("rematch")
    assert "no longer here" in in_dm(club, club.alice).content


async def test_a_direct_message_lists_all_ones_games_and_takes_a_move_by_number(club, abroad):
    await club.start()
    await club.play("1a1")
    await club.alice.send_dm("play 3t first")
    await club.alice.send_dm("games")
    lines = text_of(in_dm(club, club.alice)).splitlines()[1:]
    assert ["your move" in line for line in lines] == [True, True, False]
    assert f"/{club.guild.id}/{club.channel.id}/{club.board.id})" in lines[2]
    await club.alice.send_dm("1a2")
    assert "`!move 1 a2 game 3`" in in_dm(club, club.alice).content
    await club.alice.send_dm("game 1 1a2")
    await club.alice.send_dm("resign game 3")
    games = await club.games()
    assert (games[0]["moves"][-1], games[2]["status"]) == ("1a2", "aborted")


async def test_a_second_game_gets_a_thread_whose_result_reaches_the_channel(club):
    await club.send(club.alice, "!play first")
    assert "your game has started" in (await club.start()).content
    (thread,) = club.channel.threads
    await club.play(ALICE_WINS, channel=thread)
    line = f"**Qubic**, game 2 · **alice** vs **bob** · 🏆 **alice** wins! · {thread.mention}"
    assert club.last.content == line


async def test_so_does_one_that_is_paired_from_another_channel(club):
    other = club.guild.create_text_channel("other")
    await club.send(club.alice, "!challenge first")
    await club.send(club.alice, "!play first")
    await club.send(club.bob, "!challenge", other)
    (thread,) = club.channel.threads
    assert thread.mention in club.last.content
    await club.send(club.alice, "!move 1a1", thread)
    assert "played **1a1**" in club.posts(other)[-1].content


async def test_games_lists_what_the_asker_can_see_with_buttons(club):
    hidden = discord.PermissionOverwrite(view_channel=False)
    staff = club.guild.create_text_channel("staff", overwrites={club.carol: hidden})
    other = club.guild.create_text_channel("other")
    await club.start(channel=staff)
    await club.start(channel=other)
    await club.send(club.alice, "!challenge 3t", staff)
    await club.send(club.bob, "!challenge scorefour nothread", other)
    (for_bob,) = await club.send(club.bob, "!games", staff)
    (listed,) = await club.send(club.carol, "!games")
    assert labels_of(listed) == ["Accept: bob", "Watch 2"]
    assert labels_of(for_bob) == ["Accept: alice", "Accept: bob", "Watch 1", "Watch 2"]
    assert staff.mention not in text_of(listed)
    for hidden_id, answer in (("qb:watch:1", "no game with that"), ("qb:take:3", "has expired")):
        assert answer in answer_of(await club.tap_id(club.carol, hidden_id)).content
    assert (await club.tap(club.carol, listed, "Watch 2")).ephemeral
    await club.tap(club.carol, listed, "Accept: bob")
    assert "Score Four" in club.board.content
    assert "Score Four" in club.posts(other)[-1].content


@pytest.mark.parametrize("shuts_out", ["everyone", "a member"])
async def test_games_tells_onlookers_nothing_of_a_channel_that_is_hidden_from_them(club, shuts_out):
    hidden, seen = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    dave = club.join("dave")
    overwrites = {club.carol: hidden}
    if shuts_out == "everyone":
        overwrites = dict.fromkeys((club.alice, club.bob, dave), seen)
        overwrites[club.guild.default_role] = hidden
        overwrites[club.guild.create_role("bots")] = seen
        overwrites[club.bot.user] = seen
    staff, alike = (club.guild.create_text_channel(n, overwrites=overwrites) for n in ("s", "t"))
    await club.start(channel=staff)
    await club.send(club.alice, "!challenge 3t", staff)
    (public,) = await club.send(dave, "!games")
    assert (labels_of(public), "alice" in text_of(public)) == (
        ["Play the computer", "Challenge"],
        False,
    )
    assert "`/games`" in text_of(public)
    private = answer_of(await dave.slash(club.channel, "games"))
    assert (private.ephemeral, labels_of(private)) == (True, ["Accept: alice", "Watch 1"])
    assert labels_of((await club.send(dave, "!games", alike))[0]) == labels_of(private)
    assert labels_of((await club.send(club.bob, "!games"))[0]) == ["Watch 1"]
    for_carol = answer_of(await club.carol.slash(club.channel, "games"))
    assert (for_carol.ephemeral, "`/games`" in text_of(for_carol.message)) == (False, False)


@pytest.mark.parametrize("name", ["resign", "draw", "undo"])
async def test_a_slash_command_among_several_games_is_led_to_the_buttons(club, name):
    await club.start()
    await club.play("1a1 1a2")
    await club.start("nothread")
    refusal = answer_of(await club.alice.slash(club.channel, name)).content
    assert "`game " not in refusal
    assert refusal.endswith("Try `/board id:2`.")
    board = answer_of(await club.alice.slash(club.channel, "board", id=1))
    menu = await club.tap(club.alice, board, "More")
    assert {"Undo", "Offer a draw", "Resign"} <= set(labels_of(menu))


async def test_among_several_games_an_offer_names_its_own_and_is_answered_by_number(club):
    await club.start()
    await club.start("nothread")
    for number in (1, 2):
        assert f"about game {number}" in await club.say(club.alice, f"!draw game {number}")
    assert "offers in several games" in await club.say(club.bob, "!accept")
    assert "not playing game 3" in await club.say(club.bob, "!accept game 3")
    await club.send(club.bob, "!decline game 1")
    await club.send(club.alice, "!challenge 3t")
    await club.send(club.alice, "!draw game 1")
    assert await club.say(club.alice, "!cancel game 1") == "**alice** cancelled the draw offer."
    await club.env.advance_time(5)
    await club.send(club.bob, "!accept game 2")
    assert [game["status"] for game in await club.games()] == ["playing", "aborted"]


async def test_a_world_game_outlasts_the_setting_but_has_no_rematch(club, abroad):
    _, channel, zoe = abroad
    await club.send(zoe, "?settings world off", channel)
    (final,) = await club.send(zoe, "?resign", channel)
    assert "**alice** wins" in final.content
    assert "there is no rematch" in (await club.tap(zoe, final, "Rematch")).content


async def test_those_who_come_at_one_instant_get_one_game_each(club):
    people = [*club.players, *(club.join(name) for name in ("dave", "erin"))]
    await club.send(people[0], "!challenge")
    typed = ("!challenge", "!accept", "!challenge", "!challenge")
    await club.together(*zip(people[1:], typed, strict=True))
    seated = [each for game in await club.games() for each in game["players"]]
    assert len(seated) == len(set(seated)) == 4


async def test_an_open_challenge_pings_the_chosen_role(club):
    manager = club.join("manager", manage_guild=True)
    role = club.guild.create_role("Players", mentionable=True)
    assert "never ping everyone" in await club.say(manager, "!settings role @everyone")
    assert "cannot ping" in await club.say(manager, "!settings role manager")
    assert "once an hour" in await club.say(manager, f"!settings role {role.mention}")
    assert role.mention in await club.say(club.alice, "!challenge")
    allowed = club.env.http_requests[-1].json["allowed_mentions"]
    assert list(map(int, allowed["roles"])) == [role.id]


async def test_an_offer_asks_on_one_side_and_can_be_withdrawn_on_the_other(club, abroad):
    _, channel, zoe = abroad
    (own,) = await club.send(zoe, "?draw", channel)
    assert (labels_of(own), "Waiting for **alice**" in own.content) == (["Cancel"], True)
    assert labels_of(in_dm(club, club.alice)) == ["Accept", "Decline", "Block", "Report"]
    await club.tap(zoe, own, "Cancel")
    assert "**zoe** cancelled" in in_dm(club, club.alice).content


@pytest.mark.parametrize(("seconds", "is_new"), [(10, False), (600, True)])
async def test_a_player_who_is_away_gets_the_result_as_a_new_message(club, abroad, seconds, is_new):
    _, channel, zoe = abroad
    await club.env.advance_time(seconds)
    before = {each.id for each in club.posts(club.alice.user.dm_channel)}
    await club.send(zoe, "?resign", channel)
    final = in_dm(club, club.alice)
    assert "**alice** wins" in final.content
    assert (final.id not in before) == is_new


async def test_the_world_gives_one_game_each_to_those_who_come_at_one_instant(club):
    people = [*club.players, *(club.join(name) for name in ("dave", "erin", "fred"))]
    for each in people:
        club.env.backend.create_message(each.user.dm_channel.id, each.id, "challenge world")
    await club.env.settle()
    seated = [each for game in await club.games() for each in game["players"]]
    assert sorted(seated) == sorted(str(each.id) for each in people)


async def test_games_names_no_other_channel_for_a_game_that_is_shown_here_too(club):
    other = club.guild.create_text_channel("other")
    for member, channel in ((club.alice, club.channel), (club.bob, other)):
        await club.send(member, "!challenge", channel)
    for channel in (club.channel, other):
        assert "<#" not in await club.say(club.carol, "!games", channel)


async def test_a_match_is_played_through_and_its_winner_is_told_once(club):
    await club.start("bo3 thread")
    (thread,) = club.channel.threads
    await club.play(ALICE_WINS.removesuffix(" 1a4"), channel=thread)
    await club.send(club.alice, "!move 1a4", thread)
    await club.env.advance_time(9)
    await club.restart()
    await club.play("1a1 1a2", first=1, channel=thread)
    assert "**alice** wins the match!" in await club.say(club.bob, "!resign", thread)
    assert [each.content.count("🏆") for each in club.posts()][-2:] == [0, 1]


@pytest.mark.parametrize("word", ["world", "match", "bo3"])
async def test_help_on_an_option_is_that_of_challenge(club, word):
    assert "Help: challenge" in await club.say(club.alice, f"!help {word}")


@pytest.mark.parametrize("played_while_waiting", [True, False])
async def test_a_move_for_the_computer_does_not_land_in_a_game_that_began_meanwhile(
    club, played_while_waiting
):
    typed = ["play first", "challenge world first"]
    for text in reversed(typed) if played_while_waiting else typed:
        await club.alice.send_dm(text)
        await club.env.advance_time(301)
    await club.bob.send_dm("challenge world")
    await club.alice.send_dm("1a1")
    assert ("several games" in in_dm(club, club.alice).content) == played_while_waiting
    if played_while_waiting:
        await club.alice.send_dm("1a1 game 2")
    await club.bob.send_dm("1a2")
    await club.alice.send_dm("1a3")
    assert [game["moves"] for game in await club.games()] == [[], ["1a1", "1a2", "1a3"]]


@pytest.mark.parametrize("commands", [["draw"], ["resign"], ["resign", "rematch"]])
async def test_a_stranger_is_blocked_from_an_offer_or_the_final_board(club, abroad, commands):
    _, channel, zoe = abroad
    for command in commands:
        await club.alice.send_dm(command)
    message = [each for each in club.posts(channel) if "Block" in labels_of(each)][-1]
    assert ("Accept" in labels_of(message)) == (commands != ["resign"])
    question = await club.tap(zoe, message, "Block")
    assert question.ephemeral
    assert "blocked **alice**" in (await club.tap(zoe, question, "Block alice")).content


@pytest.mark.parametrize("by_tap", [False, True])
async def test_a_look_from_elsewhere_starts_a_clock_that_stood_still(club, by_tap):
    await club.start("5+3")
    await club.alice.send_dm("board 1")
    write, read = club.bot.database.write, club.bot.database.read
    now = current_time()
    await write(lambda store: store.running.set_timer(1, paused(store.running.timer(1), now)))
    if by_tap:
        await club.alice.user.click(in_dm(club, club.alice), label="View")
    else:
        await club.alice.send_dm("board 1")
    assert (await read(lambda store: store.running.timer(1))).paused_at is None
