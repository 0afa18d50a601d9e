"""Two bots, one with a hundred times the other's finished games, asked the same things in turn.

The games are complete random ones, all in one server, with a player for every hundred games. The
one who asks is in every tenth game, and in the middle of the leaderboard. Two bots are asked in
turn, 100 times each, and started five times each; the figures are medians, with the file in the
system's cache.
"""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.reliability import archive
from benchmarks.reliability.figure import Figure
from tests.wire.crowd import Crowd
from tests.wire.process import BotProcess, wired

FACTOR = 100
STARTS, ROUNDS = 5, 100
CONFIG = "limits.commands_per_minute = 100000\nbackups.every_hours = 0\n"


class _Subject:
    def __init__(self, bot: BotProcess, games: int) -> None:
        self._bot = bot
        self._crowd = Crowd(bot.discord, 1)
        (self._table,) = self._crowd.tables
        self._regular, channel = self._table.players[0], self._table.channel
        archive.fill(bot.database_path, games, channel.guild.id, channel.id, self._regular.id)
        self._lobby = bot.discord.add_channel(channel.guild)
        self.seconds: dict[str, list[float]] = defaultdict(list, {"A move": self._crowd.latencies})

    async def restart(self) -> None:
        if self._bot.running:
            await self._bot.stop()
        began = perf_counter()
        await self._bot.start()
        self.seconds["Start-up"].append(perf_counter() - began)

    async def ask_everything(self) -> None:
        await self._crowd.play(1)
        for name, command in (("The leaderboard", "!leaderboard"), ("A profile", "!profile")):
            began = perf_counter()
            answer = await self._bot.discord.ask(self._lobby, self._regular, command)
            self.seconds[name].append(perf_counter() - began)
            assert self._regular.name in answer.text, answer.text
        assert not (self._table.surprises or self._bot.errors)


async def measure(folder: Path, stored: int) -> AsyncIterator[Figure]:
    sizes, subjects = (stored // FACTOR, stored), []
    async with AsyncExitStack() as stack:
        for games in sizes:
            (home := folder / str(games)).mkdir()
            _, bot = await stack.enter_async_context(wired(home, CONFIG))
            subjects.append(_Subject(bot, games))
        for subject in subjects * STARTS:
            await subject.restart()
        for subject in subjects * ROUNDS:
            await subject.ask_everything()
    for name in subjects[0].seconds:
        small, large = (1000 * median(subject.seconds[name]) for subject in subjects)
        yield Figure(
            f"{name}, with {sizes[0]:,} and {sizes[1]:,} games stored",
            f"{small:.1f} ms, {large:.1f} ms, {large / small:.2f}×",
            "at most 2×",
            large <= 2 * small,
        )
