"""The long run of the kill test, and a stop under load.

Twelve pairs play rated games with 30 s a move, half of them by touch, as fast as they are answered.
The bot is killed at a random moment. After about half of the kills, the stored times are moved back
to make the outage an hour long. Each time, the database must pass SQLite's integrity check and hold
every move that was answered. After the restart, with nobody typing, every stored move must be
shown, and each game must have exactly one board. No game may be rated twice, lost on time or
aborted.
"""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from time import perf_counter

from benchmarks.reliability.figure import Figure
from tests.wire.crowd import Crowd
from tests.wire.killing import kill_under_load
from tests.wire.process import wired

SEED = 0


async def measure(folder: Path, kills: int) -> AsyncIterator[Figure]:
    async with wired(folder) as (discord, bot):
        toll = await kill_under_load(discord, bot, kills, SEED)
        wrong = toll.discrepancies + bot.errors
        yield Figure("Kills", f"{toll.kills}, of which {toll.while_starting} during a start")
        yield Figure("Played meanwhile", f"{toll.moves:,} moves, {toll.finished_games} whole games")
        yield Figure("Posts that a kill left in the outbox", f"{toll.left_unposted:,}")
        yield Figure("Checks that failed; errors", "; ".join(wrong) or "none", "none", not wrong)

        crowd = Crowd(discord, 50)
        load = asyncio.create_task(crowd.play(10_000, at_once=16))
        await discord.until(lambda: len(crowd.latencies) >= 100)
        began = perf_counter()
        code = await bot.stop()
        seconds, left = perf_counter() - began, len(bot.query("SELECT id FROM posts"))
        load.cancel()
        yield Figure(
            "SIGTERM under load",
            f"exit {code} after {seconds:.1f} s, {left} posts unsent",
            "exit 0 within 5 s",
            code == 0 and seconds < 5,
        )
