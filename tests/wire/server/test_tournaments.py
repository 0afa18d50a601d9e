import asyncio
import random

import pytest

from tests.wire.field import Field
from tests.wire.rest import Fault


@pytest.mark.speed(3)
async def test_kills_pair_no_round_twice_and_lose_no_result(discord, bot):
    field, chance = Field(discord, bot, 5), random.Random(0)
    await bot.start()
    await field.open("swiss 2 rounds")
    field.start()
    playing = asyncio.create_task(field.play())
    # As a round is paired, as a first game ends, and as the next round is paired.
    for moment in ("round = 1", "leg = 1 AND second AND score IS NOT NULL", "round = 2"):
        await discord.until(lambda sql=f"SELECT 1 FROM fixtures WHERE {moment}": bot.query(sql))
        await asyncio.sleep(chance.uniform(0, 0.05))
        await bot.kill()
        await bot.start()
        field.give_up_waiting()
    await asyncio.wait_for(playing, 60)
    await bot.all_posted()
    results = "SELECT f.score, rank FROM fixtures f JOIN seats USING (game_id) WHERE seat = 0"
    assert len(found := bot.query(results)) == len(bot.query("SELECT id FROM games")) == 8
    assert set(found) == {("first", 1), ("second", 2)}
    assert (len(field.podiums), field.live_messages) == (1, [])


@pytest.mark.speed(3)
@pytest.mark.parametrize("fault", [Fault(403, code=50013), Fault(429, retry_after=219)])
async def test_games_stay_in_the_channel_if_a_thread_is_refused_or_delayed(discord, bot, fault):
    field = Field(discord, bot, 4)
    discord.rest.thread_faults[field.channel].append(fault)
    await bot.start()
    await field.open("swiss")
    field.start()
    await discord.until(lambda: sum("More" in m.buttons for m in field.channel.posts) == 2, 20)


async def test_it_is_a_scheduled_event_only_where_that_is_allowed(discord, bot):
    allowed, plain = Field(discord, bot, 0), Field(discord, bot, 0)
    discord.grant(allowed.guild, "create_events")
    discord.grant(plain.guild, "manage_events")
    await bot.start()
    for field in (plain, allowed):
        await field.open("arena 45m in 2h")
    await bot.all_posted()
    (event,) = allowed.guild.events.values()
    assert event["name"] == "Qubic arena" and not plain.guild.events
    discord.type(allowed.channel, allowed.organiser, '!tournament edit "Cup"')
    await discord.until(lambda: [each["name"] for each in allowed.guild.events.values()] == ["Cup"])
    discord.type(allowed.channel, allowed.organiser, "!tournament cancel")
    await discord.until(lambda: "Yes, cancel it" in allowed.channel.posts[-1].buttons)
    await discord.tap(allowed.organiser, allowed.channel.posts[-1], "Yes, cancel it")
    await discord.until(lambda: not allowed.guild.events)
    assert not discord.rest.invalid
