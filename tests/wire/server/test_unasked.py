"""The welcome comes once, and the daily post's edits keep nothing waiting."""

import shutil
from datetime import UTC, datetime

import pytest

from bot.cli import main
from tests.wire.rest import DROP_ANSWER, Fault


@pytest.fixture
def just_joined(monkeypatch):
    monkeypatch.setattr("tests.wire.world.SOME_DATE", datetime.now(UTC).isoformat())


async def test_a_kill_while_the_welcome_is_sent_leaves_one(discord, bot, just_joined):
    channel = discord.add_channel(discord.add_guild())
    discord.rest.faults[channel].append(Fault(DROP_ANSWER, 10**6))
    await bot.start()
    await discord.until(lambda: channel.posts)
    await bot.kill()
    discord.rest.faults.clear()
    await bot.start()
    await bot.all_posted()
    (card,) = channel.posts
    assert "Set up" in card.buttons


async def test_a_backup_from_before_the_welcome_brings_no_second(discord, bot, just_joined):
    await bot.start()
    await bot.stop()
    backup = shutil.copy(bot.database_path, bot.config_path.with_name("backup.db"))
    channel = discord.add_channel(discord.add_guild())
    await bot.start()
    (card,) = await discord.until(lambda: channel.posts)
    await bot.all_posted()
    await bot.stop()
    assert main(["restore", str(backup), "--config", str(bot.config_path)]) == 0
    await bot.start()
    await discord.until(lambda: bot.query("SELECT 1 FROM guilds"))
    await bot.all_posted()
    assert [post.id for post in channel.posts] == [card.id]


@pytest.mark.speed(5)
async def test_an_edit_that_meets_the_cap_on_old_messages_is_given_up(discord, bot):
    channel = discord.add_channel(guild := discord.add_guild())
    owner = discord.add_user("owner")
    discord.add_role(guild, "managers", "manage_guild", holders=[owner])
    await bot.start()
    await discord.ask(channel, owner, "!settings daily here")
    await bot.all_posted()
    (post,) = [post for post in channel.posts if "Easy" in post.buttons]
    await discord.ask(channel, owner, "!settings game scorefour")
    discord.rest.faults[channel].append(cap := Fault(429, code=30046, retry_after=3600))
    await discord.until(lambda: not cap.times)
    await bot.all_posted()
    assert "Score Four" not in post.text
    await discord.ask(channel, owner, "!settings game qubic")
    await discord.ask(channel, owner, "!settings game scorefour")
    await discord.until(lambda: "Score Four" in post.text)
    assert [post for post in channel.posts if "Easy" in post.buttons] == [post]
