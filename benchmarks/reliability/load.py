"""Many live games: latency at a steady rate, then throughput, CPU time and memory flat out."""

import asyncio
import gc
from collections.abc import AsyncIterator
from io import BytesIO
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, process_time

from PIL import Image

from benchmarks.reliability import usage
from benchmarks.reliability.figure import Figure
from tests.wire.crowd import Crowd
from tests.wire.process import BotProcess, wired
from tests.wire.standin import StandIn

STEADY_RATE, STEADY_SECONDS = 50, 20
AT_ONCE = 16
WINDOWS = 50
SETTLED_AFTER = WINDOWS // 5
# Until then the first games are still growing, and the bounded caches with them.
WARM_UP_MOVES = 20_000
COMPUTER_GAMES = 4


async def measure(folder: Path, games: int, moves: int) -> AsyncIterator[Figure]:
    async with wired(folder) as (discord, bot):
        crowd = Crowd(discord, games)
        await bot.start()
        await crowd.open_games()
        # Pauses of the stand-in's garbage collector must not count against the bot.
        gc.freeze()
        yield await _latency(f"Move to board, {STEADY_RATE} moves/s", crowd)
        for figure in await _flat_out(discord, bot, crowd, moves):
            yield figure
        await bot.all_posted()
        wrong = crowd.discrepancies(bot) + bot.errors
        yield Figure("Moves lost, doubled or out of order; errors", str(len(wrong)), "0", not wrong)
        gc.freeze()
        yield await _latency_while_thinking(discord, bot, crowd)


async def _latency(name: str, crowd: Crowd) -> Figure:
    """Commands are typed on schedule, whether or not earlier ones have been answered."""
    crowd.latencies.clear()
    began = perf_counter()
    for number in range(STEADY_RATE * STEADY_SECONDS):
        await asyncio.sleep(began + number / STEADY_RATE - perf_counter())
        crowd.act()
    await crowd.answered()
    middle, p99 = 1000 * median(crowd.latencies), 1000 * quantiles(crowd.latencies, n=100)[-1]
    return Figure(name, f"median {middle:.0f} ms, p99 {p99:.0f} ms", "p99 under 250 ms", p99 < 250)


async def _latency_while_thinking(discord: StandIn, bot: BotProcess, crowd: Crowd) -> Figure:
    challengers = Crowd(discord, COMPUTER_GAMES, level=6)
    await challengers.play(2 * COMPUTER_GAMES)
    playing = asyncio.create_task(challengers.play(100_000))
    began, used = perf_counter(), usage.children_cpu_seconds(bot.pid)
    figure = await _latency(
        f"{STEADY_RATE} moves/s, with {COMPUTER_GAMES} games against level 6", crowd
    )
    cores = (usage.children_cpu_seconds(bot.pid) - used) / (perf_counter() - began)
    playing.cancel()
    await bot.stop()
    return figure._replace(measured=f"{figure.measured}; the engine used {cores:.1f} cores")


async def _flat_out(discord: StandIn, bot: BotProcess, crowd: Crowd, wanted: int) -> list[Figure]:
    """Challenges, first boards and final pictures are charged to the moves."""
    crowd.latencies.clear()
    requests, used = len(discord.rest.requests), usage.cpu_seconds(bot.pid)
    seconds, pillow_times, memory = 0.0, [], []
    for window in range(1, WINDOWS + 1):
        began = perf_counter()
        while (short := wanted * window // WINDOWS - len(crowd.latencies)) > 0:
            await crowd.play(short, AT_ONCE)
        seconds += perf_counter() - began
        pillow_times.append(_pillow_milliseconds(discord.rest.last_board))
        memory.append(usage.resident_megabytes(bot.pid))
        for table in crowd.tables:
            table.channel.posts.clear()
    moves = len(crowd.latencies)
    cost, pillow = 1000 * (usage.cpu_seconds(bot.pid) - used) / moves, mean(pillow_times)
    rate, per_move = moves / seconds, (len(discord.rest.requests) - requests) / moves
    settled, peak = memory[SETTLED_AFTER - 1], usage.resident_megabytes(bot.pid, peak=True)
    warmed_up = moves * SETTLED_AFTER // WINDOWS >= WARM_UP_MOVES
    return [
        Figure(
            "CPU time of a whole move",
            f"{cost:.1f} ms, {cost / pillow:.2f}× Pillow's {pillow:.1f} ms",
            "at most 0.5×",
            cost <= 0.5 * pillow,
        ),
        _shares(bot),
        Figure(
            f"Throughput, {len(crowd.tables):,} live games",
            f"{rate:.0f} moves/s",
            "at least 150",
            rate >= 150,
        ),
        Figure("Requests to Discord", f"{per_move:.2f} a move", "at most 2", per_move <= 2),
        Figure("Resident memory at its peak", f"{peak:.0f} MB", "at most 150 MB", peak <= 150),
        Figure(
            f"Resident memory after {moves * SETTLED_AFTER // WINDOWS:,} and {moves:,} moves",
            f"{settled:.1f} MB, {memory[-1]:.1f} MB",
            "within 5%" if warmed_up else "none in so short a run",
            memory[-1] <= 1.05 * settled or not warmed_up,
        ),
    ]


def _shares(bot: BotProcess) -> Figure:
    loop, *others = threads = usage.cpu_seconds_by_thread(bot.pid)
    parts = {"event loop": loop, "rules, database, words and picture": max(others)}
    shares = (f"{name} {seconds / sum(threads):.0%}" for name, seconds in parts.items())
    return Figure("Where that goes", ", ".join(shares))


def _pillow_milliseconds(png: bytes) -> float:
    picture = Image.open(BytesIO(png)).convert("RGB")
    began = process_time()
    picture.save(BytesIO(), "PNG")
    return 1000 * (process_time() - began)
