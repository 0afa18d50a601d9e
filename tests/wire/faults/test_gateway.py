"""The gateway drops, repeats itself, forgets, or falls silent."""

import pytest

from tests.wire.clock import clock
from tests.wire.crowd import Crowd
from tests.wire.watching import ending_of, leave_seconds


@pytest.mark.speed(3)
async def test_events_that_a_resume_repeats_count_once(discord, bot):
    crowd, gateway = Crowd(discord, 8), discord.gateway
    gateway.replays_extra = 40
    await bot.start()
    await crowd.open_games()
    for resumes in range(3):
        for _ in range(6):
            crowd.act()
        await discord.until(lambda: crowd.unanswered < 6)
        gateway.drop()
        await crowd.play(16)
        await discord.until(lambda resumes=resumes: gateway.resumed > resumes)
    await bot.all_posted()
    assert gateway.identified == 1
    assert crowd.discrepancies(bot) == []


@pytest.mark.speed(4)
async def test_a_new_session_gives_back_the_time_and_catches_up(discord, bot):
    hurried, deleted, other = (crowd := Crowd(discord, 3, terms="5min casual")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    # discord.py waits five seconds before it identifies again.
    await leave_seconds(bot, hurried, 4, other)
    discord.gateway.forget_session()
    discord.delete_channel(deleted.channel)
    assert await ending_of(bot, deleted) == ("aborted", "unreachable")
    assert discord.gateway.identified == 2
    assert "played" in (await hurried.step()).text


@pytest.mark.speed(4)
async def test_no_clock_runs_out_while_the_gateway_is_silent(discord, bot):
    hurried, other = (crowd := Crowd(discord, 2, terms="5min")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    await leave_seconds(bot, hurried, 4, other)
    discord.gateway.go_silent()
    hurried.act()
    await clock.sleep(6)
    discord.gateway.drop()
    await discord.until(lambda: hurried.asked_at is None)
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []

    # On a quiet but sound connection, they do.
    await leave_seconds(bot, hurried, 2, other)
    assert await ending_of(bot, hurried) == ("finished", "last_left")


async def test_without_message_content_slash_mentions_and_buttons_play_a_game(discord, bot):
    (table,) = Crowd(discord, 1).tables
    channel, (alice, bob), me = table.channel, table.players, discord.me.mention
    discord.gateway.allows_message_content = False
    await bot.start()
    discord.type(channel, alice, "!help")
    challenge = await discord.slash(channel, alice, "challenge", opponent=bob, seat="first")
    await discord.tap(bob, challenge, "Accept")
    await discord.until(lambda: table.playing)
    assert "`/move" in channel.posts[-1].text
    for column in "abc":
        await discord.slash(channel, alice, "move", cell=f"1{column}1")
        board = await discord.ask(channel, bob, f"{me} move 2{column}2")
    await discord.tap(alice, board, "1")
    await discord.tap(alice, board, "1d1")
    assert await ending_of(bot, table) == ("finished", "line")
    await bot.all_posted()
    assert table.surprises == []
    assert alice.name in (await discord.ask(channel, bob, f"{me} leaderboard")).text


@pytest.mark.speed(2)
async def test_a_server_that_arrives_late_at_the_start_is_no_outage(discord, bot):
    (table,) = (crowd := Crowd(discord, 1, terms="5min")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    await bot.stop()
    new = discord.add_channel(discord.add_guild(locale="de"))
    board, late = table.board, (table.channel.guild, new.guild)
    for guild in late:
        guild.available = False
    await bot.start()
    await clock.sleep(2)
    assert bot.query("SELECT blocked FROM displays") == [(0,)]
    for guild in late:
        discord.make_available(guild)
    await discord.until(lambda: speaks_german(bot), seconds=10)
    await bot.all_posted()
    assert table.channel.posts[-1] is board and new.posts == []


@pytest.mark.speed(5)
async def test_a_server_that_is_out_at_the_start_is_caught_up_with_when_it_is_back(discord, bot):
    deleted, kept = (crowd := Crowd(discord, 2, terms="5min casual")).tables
    await bot.start()
    await crowd.open_games()
    await bot.stop()
    new = discord.add_channel(discord.add_guild(locale="de"))
    discord.delete_channel(deleted.channel)
    for guild in (out := (kept.channel.guild, new.guild)):
        guild.available = False
    await bot.start()
    await discord.until(lambda: bot.query("SELECT 1 FROM displays WHERE blocked"))
    for guild in out:
        discord.make_available(guild)
    await discord.until(lambda: speaks_german(bot), seconds=10)
    assert await ending_of(bot, deleted) == ("aborted", "unreachable")
    await bot.all_posted()
    assert "played" in (await kept.step()).text and new.posts == []


def speaks_german(bot):
    return bot.query("SELECT 1 FROM settings WHERE name = 'language' AND value = ?", '"de"')
