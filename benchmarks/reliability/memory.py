"""Resident memory over very many moves."""

from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.reliability import usage
from benchmarks.reliability.figure import Figure
from benchmarks.reliability.load import AT_ONCE, forget_the_past
from benchmarks.reliability.scale import CONFIG
from tests.wire.crowd import Crowd
from tests.wire.process import wired

WINDOWS = 20
MOST_MB, FLAT = 150, 0.03


async def measure(folder: Path, games: int, moves: int) -> AsyncIterator[Figure]:
    async with wired(folder, CONFIG) as (discord, bot):
        crowd, readings = Crowd(discord, games), []
        crowd.play_by_touch()
        await bot.start()
        for window in range(1, WINDOWS + 1):
            while (short := moves * window // WINDOWS - len(crowd.latencies)) > 0:
                await crowd.play(short, AT_ONCE)
            readings.append(usage.resident_megabytes(bot.pid))
            forget_the_past(discord, crowd)
        peak = usage.resident_megabytes(bot.pid, peak=True)
        assert not bot.errors, bot.errors
    quarters = readings[WINDOWS // 4 - 1 :: WINDOWS // 4]
    growth = readings[-1] / quarters[1] - 1
    yield Figure(
        f"Resident memory after each quarter of {moves:,} moves in {games:,} live games",
        f"{', '.join(f'{reading:.0f}' for reading in quarters)} MB; {growth:+.1%} in the last half",
        f"at most {FLAT:+.0%}",
        growth <= FLAT,
    )
    yield Figure("Its peak", f"{peak:.0f} MB", f"at most {MOST_MB} MB", peak <= MOST_MB)
