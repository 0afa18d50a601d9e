"""Tapped moves a second: this bot, an earlier commit and a bare bot, measured in turn.

The bots take turns in five windows, each with 16 taps in flight. The earlier commit is run from
git. The bare bot does not hear the echo of its edits. CPU time includes the drawing process.
Statements include BEGIN, COMMIT and PRAGMA, and the games' starts and ends. A move that comes alone
takes more, because it shares its second transaction with no other.
"""

import gc
import re
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from benchmarks.reliability import bare_bot, probe, usage
from benchmarks.reliability.figure import Figure
from benchmarks.reliability.load import AT_ONCE, forget_the_past
from benchmarks.reliability.scale import CONFIG
from tests.wire.crowd import Crowd, Table
from tests.wire.process import PROJECT, BotProcess, wired

RELEASE = "077101b"
WINDOWS = 5
COUNTED_MOVES = 400


@dataclass
class _Runner:
    """One way of moving on one bot, and what its windows have cost."""

    bot: BotProcess
    move: Callable[[int], Awaitable[int]]
    """Makes about so many moves, and returns how many."""
    rates: list[float] = field(default_factory=list)
    moves: int = 0
    seconds: float = 0
    cpu_seconds: float = 0

    async def window(self, wanted: int) -> None:
        used, began = self._cpu_seconds(), perf_counter()
        moves = await self.move(wanted)
        seconds = perf_counter() - began
        self.cpu_seconds += self._cpu_seconds() - used
        self.rates.append(moves / seconds)
        self.moves, self.seconds = self.moves + moves, self.seconds + seconds

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def __str__(self) -> str:
        spread = f"{min(self.rates):.0f} to {max(self.rates):.0f}"
        return f"{self.rate:.0f} ({spread}), {1000 * self.cpu_seconds / self.moves:.1f} ms of CPU"

    def _cpu_seconds(self) -> float:
        return usage.cpu_seconds(self.bot.pid) + usage.children_cpu_seconds(self.bot.pid)


class _Club:
    """A bot with its players."""

    def __init__(self, bot: BotProcess, games: int) -> None:
        self.bot, self.crowd = bot, Crowd(bot.discord, games)

    async def open(self) -> None:
        await self.bot.start()
        await self.crowd.play(2 * len(self.crowd.tables), AT_ONCE)
        self.crowd.play_by_touch()
        await self.crowd.play(2 * len(self.crowd.tables), AT_ONCE)

    async def move(self, wanted: int) -> int:
        """Challenges and first boards between two games are charged to the moves."""
        self.crowd.latencies.clear()
        await self.crowd.play(wanted, AT_ONCE)
        return len(self.crowd.latencies)

    async def move_by_plane(self, wanted: int) -> int:
        moves = await self.move(wanted)
        return await self.tap(moves, _a_planes_id)

    async def tap(self, taps: int, button: Callable[[Table], str]) -> int:
        """Taps that need only be answered, at one table after another."""
        discord, waiting = self.bot.discord, []

        def unanswered() -> int:
            waiting[:] = [tap for tap in waiting if not tap.answers]
            return len(waiting)

        for table in islice(cycle(table for table in self.crowd.tables if table.playing), taps):
            await discord.until(lambda: unanswered() < AT_ONCE)
            player = table.players[table.position.turn]
            waiting.append(discord.begin_tap_by_id(player, table.board, button(table)))
        await discord.until(lambda: not unanswered())
        return taps

    async def become_bare(self) -> None:
        """The same people will tap the same boards."""
        await self.bot.stop()
        picture = self.crowd.tables[0].board.pictures[0]
        self.bot.config_path.with_name(bare_bot.PICTURE).write_bytes(picture)
        self.bot.launcher = bare_bot.__name__
        await self.bot.start()


def _a_planes_id(table: Table) -> str:
    plane = len(table.position.moves) % 4
    return re.sub(r"\d+$", str(plane), table.a_cells_id.replace(":put:", ":pad:"))


def _check_out(commit: str, folder: Path) -> Path:
    folder.mkdir()
    tree = subprocess.run(["git", "archive", commit], cwd=PROJECT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=tree.stdout, check=True)
    return folder


async def measure(folder: Path, games: int, moves: int) -> AsyncIterator[Figure]:
    async with AsyncExitStack() as stack:
        clubs = []
        for name, size in ("now", games), ("release", games), ("bare", 4 * AT_ONCE):
            (folder / name).mkdir()
            _, bot = await stack.enter_async_context(wired(folder / name, CONFIG))
            clubs.append(_Club(bot, size))
        current, released, bare = clubs
        released.bot.project = _check_out(RELEASE, folder / RELEASE)
        for club in clubs:
            await club.open()
        await bare.become_bare()

        now, before = _Runner(current.bot, current.move), _Runner(released.bot, released.move)
        fixed = _Runner(bare.bot, lambda taps: bare.tap(taps, lambda table: table.a_cells_id))
        by_plane = _Runner(current.bot, current.move_by_plane)
        by_plane_before = _Runner(released.bot, released.move_by_plane)
        gc.disable()  # The stand-in's pauses must not count against a bot.
        stack.callback(gc.enable)
        for _ in range(WINDOWS):
            for runner in now, before, fixed:
                await runner.window(moves // WINDOWS)
            for runner in by_plane, by_plane_before:
                await runner.window(moves // WINDOWS // 4)
            for club in clubs:
                forget_the_past(club.bot.discord, club.crowd)

        yield Figure(f"Tapped moves a second, {games:,} live games", str(now))
        for name, other, target in (RELEASE, before, 2), ("A bare bot", fixed, 0.4):
            ratio = now.rate / other.rate
            measured = f"{other}; this bot makes {ratio:.2f}×"
            yield Figure(name, measured, f"at least {target}×", ratio >= target)
        ratio = by_plane.rate / by_plane_before.rate
        yield Figure("Each move with a tap on a plane", f"{by_plane}; {ratio:.2f}× {RELEASE}")
        async for figure in _statements(current):
            yield figure
        wrong = current.crowd.discrepancies(current.bot)
        wrong += [error for club in clubs for error in club.bot.errors]
        yield Figure("Moves lost or doubled, stray boards, errors", str(len(wrong)), "0", not wrong)


async def _statements(club: _Club) -> AsyncIterator[Figure]:
    """Counted in a second run, because the probe costs time."""
    await club.bot.stop()
    club.bot.launcher = probe.__name__
    await club.bot.start()
    await club.move(2 * len(club.crowd.tables))  # Each player's first tap reads their language.
    counts = []
    for move in club.move, club.move_by_plane:
        await club.bot.all_posted()
        await probe.read(club.bot)
        moves = await move(COUNTED_MOVES)
        await club.bot.all_posted()
        counts.append((await probe.read(club.bot))["statements"] / moves)
    tapped, by_plane = counts
    yield Figure("SQL statements a tapped move", f"{tapped:.1f}", "at most 30", tapped <= 30)
    yield Figure("With a tap on a plane", f"{by_plane:.1f}")
