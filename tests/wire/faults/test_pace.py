import pytest

from tests.wire.crowd import Crowd
from tests.wire.midnight import Midnight


@pytest.mark.speed(0.25)  # So that a slow machine too can exceed the limit.
async def test_a_burst_in_many_channels_meets_no_429(discord, bot):
    channels = [table.channel for table in Crowd(discord, 70).tables]
    await bot.start()
    discord.rest.enforces_rates = True
    await discord.ask(channels[0], discord.add_user("first"), "!games")
    for number, channel in enumerate(channels[1:]):
        discord.type(channel, discord.add_user(f"user {number}"), "!games")
    await discord.until(lambda: all(channel.posts for channel in channels))
    assert discord.rest.invalid == []


@pytest.mark.speed(2)
async def test_what_waits_on_a_clock_passes_midnights_posts(discord, bot):
    waits = await Midnight(discord, bot, servers=250).pass_by()
    assert waits.bulk_left > 50  # In order of their coming, none would be left.
