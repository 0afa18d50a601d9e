"""Many live games: requests, latency, throughput, CPU time and memory, mostly as ratios."""

import asyncio
import gc
from collections.abc import AsyncIterator
from io import BytesIO
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, process_time

from PIL import Image

from benchmarks.reliability import bare_bot, usage
from benchmarks.reliability.figure import Figure
from tests.wire.crowd import Crowd
from tests.wire.process import BotProcess, wired
from tests.wire.standin import StandIn

STEADY_RATE, STEADY_SECONDS = 50, 20
AT_ONCE = 16
WINDOWS = 20
COMPUTER_GAMES = 4
BARE_TAPS = 5000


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
        rate, figures = await _flat_out(discord, bot, crowd, moves)
        for figure in figures:
            yield figure
        await bot.all_posted()
        wrong = crowd.discrepancies(bot) + bot.errors
        yield Figure("Moves lost or doubled, stray boards, errors", str(len(wrong)), "0", not wrong)
        yield await _latency_while_thinking(discord, bot, crowd)
        await bot.stop()
        bare = await _bare_rate(discord, bot, crowd)
        yield Figure(
            f"Tapped moves a second, {games:,} live games",
            f"{rate:.0f}, {rate / bare:.2f}× a bare bot's {bare:.0f}",
            "at least 0.4×",
            rate >= 0.4 * bare,
        )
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


async def _flat_out(
    discord: StandIn, bot: BotProcess, crowd: Crowd, wanted: int
) -> tuple[float, list[Figure]]:
    """With moves a second. Challenges, first boards and final pictures are charged to the moves."""
    crowd.latencies.clear()
    used, seconds = usage.cpu_seconds(bot.pid), 0.0
    pillow_times, sizes, widths, memory = [], [], [], []
    for window in range(1, WINDOWS + 1):
        began = perf_counter()
        while (short := wanted * window // WINDOWS - len(crowd.latencies)) > 0:
            await crowd.play(short, AT_ONCE)
        seconds += perf_counter() - began
        boards = [table.board.pictures[0] for table in crowd.tables if table.playing]
        pillow_times += map(_pillow_milliseconds, boards[:3])
        sizes += map(len, boards)
        widths.append(Image.open(BytesIO(boards[0])).width)
        memory.append(usage.resident_megabytes(bot.pid))
        _forget_the_past(discord, crowd)
    moves = len(crowd.latencies)
    cost, pillow = 1000 * (usage.cpu_seconds(bot.pid) - used) / moves, mean(pillow_times)
    size, peak = median(sizes) / 1000, usage.resident_megabytes(bot.pid, peak=True)
    return moves / seconds, [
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
        Figure(
            f"Resident memory after {moves // 2:,} and {moves:,} moves, and at its peak",
            f"{memory[WINDOWS // 2 - 1]:.0f}, {memory[-1]:.0f} and {peak:.0f} MB",
            "at most 150 MB",
            peak <= 150,
        ),
    ]


async def _bare_rate(discord: StandIn, bot: BotProcess, crowd: Crowd) -> float:
    """The same people tap the same boards, as many at once."""
    tables = [table for table in crowd.tables if table.playing]
    bot.config_path.with_name(bare_bot.PICTURE).write_bytes(tables[0].board.pictures[0])
    bot.launcher, answered = bare_bot.__name__, []
    discord.on_edit = answered.append
    await bot.start()
    began = perf_counter()
    for number in range(BARE_TAPS):
        await discord.until(lambda number=number: number - len(answered) < AT_ONCE)
        table = tables[number % len(tables)]
        discord.begin_tap_by_id(table.players[0], table.board, table.a_cells_id)
    await discord.until(lambda: len(answered) == BARE_TAPS)
    return BARE_TAPS / (perf_counter() - began)


def _forget_the_past(discord: StandIn, crowd: Crowd) -> None:
    """The stand-in would keep every picture."""
    discord.interactions.clear()
    for table in crowd.tables:
        table.board.earlier.clear()
    gc.collect()


def _pillow_milliseconds(png: bytes) -> float:
    picture = Image.open(BytesIO(png)).convert("RGB")
    began = process_time()
    picture.save(BytesIO(), "PNG")
    return 1000 * (process_time() - began)
