"""Many live games: requests, latency and CPU time, mostly as ratios.

Players are pairs in a channel each, playing random legal Qubic and starting a new game after each
one. The stand-in shares the two cores, answers at once and enforces no rate limit here.

A tapped move is the tap on the cell. A tap on a plane before it changes only buttons, and needs no
counted request.

CPU time is that of the whole process, divided by the moves, so it includes challenges, final
pictures and Discord's echo of each edit. Pillow saves 60 of those same pictures as default RGB
PNGs, spread through the run.

Latency runs from sending a tap's gateway event to receiving its board, for 20 s on a fixed
schedule.
"""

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
WINDOWS = 20
COMPUTER_GAMES = 4


async def measure(folder: Path, games: int, moves: int) -> AsyncIterator[Figure]:
    async with wired(folder) as (discord, bot):
        crowd = Crowd(discord, games)
        await bot.start()
        await crowd.open_games()
        # Pauses of the stand-in's garbage collector must not count against the bot.
        gc.disable()
        yield await _requests("typed", 2, discord, bot, crowd)
        crowd.play_by_touch()
        yield await _requests("tapped", 0.2, discord, bot, crowd)
        for figure in await _flat_out(discord, bot, crowd, moves):
            yield figure
        await bot.all_posted()
        wrong = crowd.discrepancies(bot) + bot.errors
        yield Figure("Moves lost or doubled, stray boards, errors", str(len(wrong)), "0", not wrong)
        yield await _latency_while_thinking(discord, bot, crowd)
    gc.enable()


async def _requests(
    how: str, most: float, discord: StandIn, bot: BotProcess, crowd: Crowd
) -> Figure:
    """Two moves at each table, too early for any game to end."""
    await bot.all_posted()
    before, moves = len(discord.rest.counted), 2 * len(crowd.tables)
    await crowd.play(moves, AT_ONCE)
    await bot.all_posted()
    each = (len(discord.rest.counted) - before) / moves
    name = f"Requests that count against Discord's limit, for a {how} move"
    return Figure(name, f"{each:.2f}", f"at most {most}", each <= most)


async def _p99(crowd: Crowd) -> float:
    """In milliseconds. Moves are made on schedule, whether or not earlier ones are answered."""
    crowd.latencies.clear()
    began = perf_counter()
    for number in range(STEADY_RATE * STEADY_SECONDS):
        await asyncio.sleep(began + number / STEADY_RATE - perf_counter())
        crowd.act()
    await crowd.answered()
    return 1000 * quantiles(crowd.latencies, n=100)[-1]


async def _latency_while_thinking(discord: StandIn, bot: BotProcess, crowd: Crowd) -> Figure:
    quiet = await _p99(crowd)
    challengers = Crowd(discord, COMPUTER_GAMES, level=6)
    await challengers.play(2 * COMPUTER_GAMES)
    playing = asyncio.create_task(challengers.play(100_000))
    began, used = perf_counter(), usage.children_cpu_seconds(bot.pid)
    busy = await _p99(crowd)
    cores = (usage.children_cpu_seconds(bot.pid) - used) / (perf_counter() - began)
    playing.cancel()
    return Figure(
        f"p99 of a move at {STEADY_RATE} a second, while {COMPUTER_GAMES} games of level 6 think",
        f"{busy:.0f} ms, {busy / quiet:.1f}× the quiet {quiet:.0f} ms; they used {cores:.1f} cores",
        "at most 3×",
        busy <= 3 * quiet,
    )


async def _flat_out(discord: StandIn, bot: BotProcess, crowd: Crowd, wanted: int) -> list[Figure]:
    """Challenges, first boards and final pictures are charged to the moves."""
    crowd.latencies.clear()
    used = usage.cpu_seconds(bot.pid)
    pillow_times, sizes, widths = [], [], []
    for window in range(1, WINDOWS + 1):
        while (short := wanted * window // WINDOWS - len(crowd.latencies)) > 0:
            await crowd.play(short, AT_ONCE)
        boards = [table.board.pictures[0] for table in crowd.tables if table.playing]
        pillow_times += map(_pillow_milliseconds, boards[:3])
        sizes += map(len, boards)
        widths.append(Image.open(BytesIO(boards[0])).width)
        forget_the_past(discord, crowd)
    moves = len(crowd.latencies)
    cost, pillow = 1000 * (usage.cpu_seconds(bot.pid) - used) / moves, mean(pillow_times)
    size = median(sizes) / 1000
    return [
        Figure(
            "CPU time of a whole tapped move",
            f"{cost:.1f} ms, {cost / pillow:.2f}× Pillow's RGB save at {pillow:.1f} ms",
            "at most 0.35×",
            cost <= 0.35 * pillow,
        ),
        Figure(
            "The median board",
            f"{size:.0f} KB, {min(widths)} px wide",
            "at most 40 KB, at least 700 px",
            size <= 40 and min(widths) >= 700,
        ),
    ]


def forget_the_past(discord: StandIn, crowd: Crowd) -> None:
    """The stand-in would keep every picture."""
    discord.interactions.clear()
    for table in crowd.tables:
        for message in table.channel.posts:
            message.earlier.clear()
    gc.collect()


def _pillow_milliseconds(png: bytes) -> float:
    picture = Image.open(BytesIO(png)).convert("RGB")
    began = process_time()
    picture.save(BytesIO(), "PNG")
    return 1000 * (process_time() - began)
