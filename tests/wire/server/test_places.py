"""Places in which the commands are offered, but the bot cannot post."""

import pytest

from tests.wire.rest import Fault


def manager_of(discord, guild):
    user = discord.add_user("ann")
    discord.add_role(guild, "staff", "manage_guild", holders=[user])
    return user


async def test_a_server_with_the_commands_alone_plays_by_taps_and_is_told_the_remedy(discord, bot):
    channel = discord.add_channel(discord.add_guild(has_bot=False, has_commands=True))
    ann = manager_of(discord, channel.guild)
    await bot.start()
    for name in ("settings", "tournament"):
        assert "can invite me" in (await discord.slash(channel, ann, name)).text
    board = await discord.slash(channel, ann, "play", level="1", seat="first")
    await discord.tap(ann, board, "2")
    assert (await discord.tap(ann, board, "2b2")).text.count(" played ") == 2


async def test_nothing_is_set_up_in_a_private_thread_that_the_bot_is_not_in(discord, bot):
    parent = discord.add_channel(discord.add_guild())
    ann = manager_of(discord, parent.guild)
    await bot.start()
    thread = discord.add_thread(parent, private=True)
    for name, options in (
        ("tournament", {"action": "new", "options": "swiss"}),
        ("settings", {"setting": "champion", "value": "here"}),
    ):
        assert "Mention me" in (await discord.slash(thread, ann, name, **options)).text


async def test_a_user_is_told_when_their_data_cannot_be_uploaded(discord, bot):
    ann, _shared = discord.add_user("ann"), discord.add_guild()
    await bot.start()
    discord.rest.faults[discord.dm(ann)].append(Fault(413, code=40005))
    assert "could not send" in (await discord.ask(discord.dm(ann), ann, "!mydata")).text


@pytest.mark.parametrize("keep", ["live", "keep"])
async def test_a_games_thread_enters_its_players_sidebars(discord, bot, keep):
    channel = discord.add_channel(discord.add_guild())
    ann, ben = manager_of(discord, channel.guild), discord.add_user("ben")
    await bot.start()
    await discord.ask(channel, ann, f"!settings boards {keep}")
    await discord.ask(channel, ann, f"!challenge {ben.mention} first 5+3 thread")
    await discord.ask(channel, ben, "!accept")
    await bot.all_posted()
    thread = channel.guild.channels[-1]
    (board,) = thread.posts
    assert board.pinged == {ann.id, ben.id} and {ann, ben} <= set(thread.members)
    assert ann.mention not in (await discord.ask(thread, ann, "!move 1a1")).text
