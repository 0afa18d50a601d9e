import asyncio

import pytest

from tests.wire.clock import clock
from tests.wire.crowd import Crowd
from tests.wire.limits import CHANNEL_RATE
from tests.wire.watching import requests_to


@pytest.mark.speed(4)
async def test_a_flood_gets_one_notice_and_holds_up_nobody(discord, bot):
    sudden, steady, elsewhere = (crowd := Crowd(discord, 3)).tables
    discord.rest.enforces_rates = True
    await bot.start()
    await crowd.open_games()

    async def flood(table, pause):
        pest = discord.add_user("pest")
        for number in range(300):
            table.type(pest, "!rules")
            if number == 150:
                table.act()
            if pause:
                await clock.sleep(pause)
        await discord.until(lambda: len(table.position.moves) == 3)
        await discord.until(lambda: any("too quickly" in text for text in table.surprises))

    await asyncio.gather(flood(sudden, 0), flood(steady, 0.01), elsewhere.step())
    assert await bot.stop() == 0
    for table in (sudden, steady):
        assert sum("too quickly" in text for text in table.surprises) == 1
        # Unguarded, there would be a minute's worth of answers in front of the move.
        assert len(table.surprises) < 2 * CHANNEL_RATE[0]
        assert elsewhere.channel.posts[-1].at < table.channel.posts[-1].at


@pytest.mark.speed(4)
async def test_moves_and_undos_against_the_computer_hold_up_nobody(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    pest = discord.add_user("pest")
    await bot.start()
    await crowd.open_games()
    crowd.stop_watching()
    for text in ("!play 1 first", "!move 4d4"):
        await discord.ask(table.channel, pest, text)
        await bot.all_posted()
    discord.rest.enforces_rates = True
    for number in range(60):
        table.type(pest, "!undo" if number % 2 else "!move 1a1")
        await clock.sleep(0.25)
    before = len(requests_to(discord, table))
    (cell,) = table.type_ahead(1)
    await discord.until(lambda: cell in table.boards_of(table.game_id)[-1].text)
    ahead = [each for each in requests_to(discord, table)[before:] if each.method == "POST"]
    assert len(ahead) <= CHANNEL_RATE[0]
    assert any("too quickly" in each.text for each in table.channel.posts)
