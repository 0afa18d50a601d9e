import asyncio

import pytest

from tests.wire.crowd import Crowd
from tests.wire.killing import kill_under_load
from tests.wire.rest import HANG, Fault


async def test_kills_under_load_lose_nothing(discord, bot):
    toll = await kill_under_load(discord, bot, kills=4, seed=1)
    assert toll.discrepancies == []
    assert toll.kills == 4 and toll.moves >= 24


async def test_the_computer_moves_after_a_kill_without_anybody_typing(discord, bot):
    (table,) = (crowd := Crowd(discord, 1, level=1)).tables
    await bot.start()
    await table.step()
    await table.step()  # Its worker is still starting, as a rule.
    await bot.kill()
    await bot.start()
    await discord.until(lambda: len(table.position.moves) == 2)
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


async def test_a_stop_finishes_what_is_in_flight(discord, bot):
    crowd = Crowd(discord, 6)
    await bot.start()
    await crowd.open_games()
    slow = crowd.tables[0]
    discord.rest.faults[slow.channel].append(fault := Fault(429, times=2))
    slow.act()
    await discord.until(lambda: fault.times < 2)
    assert await bot.stop() == 0
    assert len(slow.position.moves) == 3
    assert crowd.discrepancies(bot) == []
    assert bot.query("SELECT * FROM posts") == []


async def test_a_stop_does_not_wait_for_a_discord_that_hangs(discord, bot):
    crowd = Crowd(discord, 1)
    await bot.start()
    await crowd.open_games()
    discord.rest.faults[crowd.tables[0].channel].append(fault := Fault(HANG))
    crowd.act()
    await discord.until(lambda: not fault.times)
    discord.gateway.go_silent()
    # Waiting for the gateway's goodbye alone would take ten seconds.
    assert await asyncio.wait_for(bot.stop(), 9) == 0
    await bot.start()
    await crowd.answered()
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


@pytest.mark.speed(3)
async def test_a_backlog_is_posted_within_discords_rate(discord, bot):
    crowd = Crowd(discord, 110)
    await bot.start()
    for table in crowd.tables:
        discord.rest.faults[table.channel].append(Fault(HANG))
        crowd.act()
    await discord.until(lambda: not any(fault.times for (fault,) in discord.rest.faults.values()))
    await bot.kill()
    discord.rest.enforces_rates = True
    await bot.start()
    await crowd.answered()
    assert [request for request in discord.rest.requests if request.status == 429] == []
