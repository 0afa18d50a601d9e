import re

import discord
import pytest

from tests.club import ALICE_WINS, text_of


@pytest.fixture
def admin(club):
    return club.join("admin", manage_guild=True)


@pytest.fixture
def moderator(club):
    return club.join("moderator", manage_messages=True)


async def test_settings_need_the_permission(club, moderator):
    assert "Manage Server" in await club.say(moderator, "!settings prefix ?")
    assert await club.send(club.alice, "?help") == []


async def test_the_prefix(club, admin):
    await club.send(admin, "!settings prefix q.")
    await club.restart()
    assert await club.send(club.alice, "!help") == []
    assert "`q.play`" in await club.say(club.alice, "Q.help play")
    await club.send(admin, f"{club.bot.user.mention} settings prefix default")
    assert "`!play`" in await club.say(club.alice, "!help play")


@pytest.mark.parametrize(
    "typed",
    [
        "boards both",
        "prefix @x",
        "prefix a b",
        "game go",
        "clock 1s",
        "clock 3t",
        "clock banana",
        "reset 3t",
        "pings maybe",
        "channels <#5>",
        "colour red",
    ],
)
async def test_a_bad_setting_changes_nothing(club, admin, typed):
    before = await club.say(admin, "!settings")
    example = re.search(r"Try `(!.+)`", await club.say(admin, f"!settings {typed}"))[1]
    assert await club.say(admin, "!settings") == before
    assert "Try `" not in await club.say(admin, example)


async def test_defaults(club, admin):
    for typed in ("game Score Four", "clock 4d", "pings off", "threads on"):
        await club.send(admin, f"!settings {typed}")
    await club.start()
    (board,) = club.posts(club.channel.threads[0])
    assert "**Score Four**, game 1 · rated · 4 days per move" in board.content
    assert board.mentions == []
    assert "**Qubic**" in (await club.start("qubic nothread")).content


async def test_allowed_channels(club, admin):
    allowed = club.guild.create_text_channel("allowed")
    await club.start()
    await club.send(admin, f"!settings channels {allowed.mention}")
    assert allowed.mention in await club.say(club.carol, "!challenge")
    assert "wins" in (await club.play(ALICE_WINS)).content
    assert allowed.mention in (await club.tap(club.bob, club.last, "Rematch")).content
    await club.start("thread", channel=allowed)
    assert "leaderboard" in await club.say(club.alice, "!lb", allowed.threads[0])
    await club.send(admin, "!settings channels all")
    assert "challenges" in await club.say(club.carol, "!challenge")


async def test_a_reset_is_confirmed_by_one_who_still_may(club, admin):
    await club.start()
    await club.play(ALICE_WINS)
    (question,) = await club.send(admin, "!settings reset")
    assert "Manage Server" in (await club.tap(club.bob, question, "Yes, reset")).content
    role_id = club.guild.roles["admin"].id
    club.env.backend.edit_role(club.guild.id, role_id, {"permissions": 0})
    assert "Manage Server" in (await club.tap(admin, question, "Yes, reset")).content
    assert "alice" in await club.say(club.bob, "!lb")
    granted = discord.Permissions(manage_guild=True).value
    club.env.backend.edit_role(club.guild.id, role_id, {"permissions": granted})
    await club.tap(admin, question, "Yes, reset")
    assert "No recent rated games" in await club.say(club.bob, "!lb")
    assert "Won" in await club.say(club.alice, "!history")


async def test_a_moderator_ends_a_game(club, moderator):
    await club.start()
    await club.play("1a1 1a2")
    assert "Manage Messages" in await club.say(club.carol, "!end 1")
    assert "Try `!help end`" in await club.say(moderator, "!end")
    ended = await club.say(moderator, f"!end {club.bob.mention}")
    assert all(part in ended for part in ("moderator ended", "game 1", "alice", "bob"))
    assert (await club.game())["status"] == "aborted"
    assert "is over. Try `!games`" in await club.say(moderator, "!end 1")


async def test_a_moderator_needs_the_permission_in_the_games_own_channel(club, moderator):
    denied = {club.guild.roles["moderator"]: discord.PermissionOverwrite(manage_messages=False)}
    await club.start(channel=club.guild.create_text_channel("apart", overwrites=denied))
    assert "Manage Messages" in await club.say(moderator, "!end 1")
    assert (await club.game())["status"] == "playing"


async def test_the_way_out_is_named_when_no_allowed_channel_is_left(club, admin):
    allowed = club.guild.create_text_channel("allowed")
    await club.send(admin, f"!settings channels {allowed.mention}")
    club.env.backend.delete_channel(allowed.id)
    await club.env.settle()
    assert "`!settings channels all`" in await club.say(admin, "!play")


async def test_a_moderator_cannot_end_their_own_rated_game(club, moderator):
    club.players[0] = club.alice = moderator
    await club.start()
    assert "own rated, match or tournament game" in await club.say(moderator, "!end 1")


async def test_a_moderator_reaches_no_other_server(club):
    await club.start()
    elsewhere = club.env.create_guild("Elsewhere")
    stranger = club.join("stranger", elsewhere, manage_messages=True)
    assert "no game" in await club.say(stranger, "!end 1", elsewhere.create_text_channel("mod"))


async def test_without_files_or_embeds_the_game_goes_on_in_text(club):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    channel = club.guild.create_text_channel("bare", overwrites={club.guild.default_role: denied})
    first = await club.start(channel=channel)
    assert "```" in (await club.play(ALICE_WINS, channel=channel)).content
    for typed in ("!lb", "!help", "!profile", "!replay", "!rules"):
        await club.send(club.alice, typed, channel)
    posts = [first, *club.posts(channel)]
    assert not any(each.attachments or each.embeds for each in posts)
    assert "Attach Files" in first.content
    for permission in ("Attach Files", "Embed Links"):  # Of the messages that are left.
        assert sum(permission in text_of(each) for each in posts[1:]) == 1


async def test_a_deleted_channel_aborts_its_casual_games_and_gets_no_more_puzzles(club, admin):
    await club.send(admin, f"!settings daily {club.channel.mention}")
    await club.start("casual")
    await club.play("1a1 1a2")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (await club.game())["status"] == "aborted"
    requests = len(club.env.http_requests)
    await club.env.advance_time(2 * 86400)
    assert len(club.env.http_requests) == requests
