"""Very many servers with ordinary chat: this bot and a bare one, fed the same messages in turn.

Chat comes from random channels; a fifth of it has digits, and a twentieth is another bot's command.
It is measured after one message in each server, which reads that server's settings. The bare bot
only compares each message with its one command.
"""

import gc
import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path
from time import perf_counter

from benchmarks.reliability import bare_bot, usage
from benchmarks.reliability.figure import Figure
from benchmarks.reliability.scale import CONFIG
from tests.wire.messages import Message
from tests.wire.process import BotProcess, wired
from tests.wire.world import Channel, Guild, Role, User

CHANNELS, ROLES = 30, 20
ROUNDS = 10
PATIENCE_SECONDS = 240
# A fifth have digits, which a cell has too. One in twenty is a command of another bot.
CHAT = (
    *("lol", "good morning everyone", "did anyone see the game last night?", "nice 👍", "no way"),
    *("I think that is what she meant, but ask her", "brb", "wer kommt heute Abend mit?", "same"),
    *("**please** read the pinned message first", "おはようございます", "thanks!", "привет всем"),
    *("> is it down?\nworks for me", "ok so the thing is, it never worked in the first place " * 3),
    *("see you at 8", "<:wave:112233445566778899> welcome", "https://example.com/watch?v=a1b2c3"),
    *("it took 45 minutes and cost 12 dollars", "!weather"),
)


class _Server(Guild):
    """Makes its channels and roles for each payload: the stand-in need not hold millions."""

    def payload(self) -> dict[str, object]:
        payload = super().payload()
        channel, role = payload["channels"][0], Role("member").payload()
        payload["channels"] = [
            {**channel, "id": str(self.channel_id(number)), "name": f"channel-{number}"}
            for number in range(CHANNELS)
        ]
        payload["roles"] += [
            {**role, "id": str(self.channel_id(CHANNELS + number)), "name": f"role {number}"}
            for number in range(ROLES - len(payload["roles"]))
        ]
        return payload

    def channel_id(self, number: int) -> int:
        return self.channels[0].id + (number << 50)


class _Subject:
    def __init__(self, bot: BotProcess, servers: int) -> None:
        self._bot, self._discord = bot, bot.discord
        self._chance = random.Random(0)
        for _ in range(servers):
            server = _Server(bot.discord.me)
            server.channels.append(Channel(server))
            bot.discord.guilds.append(server)
        self._channel = bot.discord.add_channel(bot.discord.add_guild())
        self.start_seconds = self.chat_seconds = 0.0

    @property
    def megabytes(self) -> float:
        return usage.resident_megabytes(self._bot.pid)

    async def start(self) -> None:
        began = perf_counter()
        await self._bot.launch()
        await self._discord.until(lambda: "Connected as" in self._bot.log, PATIENCE_SECONDS)
        await self._caught_up()
        self.start_seconds = perf_counter() - began

    async def chat(self, servers: list[_Server]) -> float:
        """One message in each of these. Returns the CPU time that they took."""
        used = usage.cpu_seconds(self._bot.pid)
        for server, text in zip(servers, cycle(CHAT)):
            message = Message(server.channels[0], User("somebody"), {"content": text}).payload()
            message["channel_id"] = str(server.channel_id(self._chance.randrange(CHANNELS)))
            self._discord.gateway.dispatch("MESSAGE_CREATE", message)
        await self._caught_up()
        assert not self._bot.errors, self._bot.errors
        return usage.cpu_seconds(self._bot.pid) - used

    async def warm_up(self) -> None:
        """The first message in a server reads its prefix."""
        await self.chat(self._discord.guilds[:-1])

    async def chat_anywhere(self, messages: int) -> None:
        servers = self._chance.choices(self._discord.guilds[:-1], k=messages)
        self.chat_seconds += await self.chat(servers)

    async def _caught_up(self) -> None:
        answers = len(self._channel.posts)
        self._discord.type(self._channel, self._discord.add_user("asker"), bare_bot.COMMAND)
        await self._discord.until(lambda: len(self._channel.posts) > answers, PATIENCE_SECONDS)


async def measure(folder: Path, sizes: list[int], messages: int) -> AsyncIterator[Figure]:
    for servers in sizes:
        async with AsyncExitStack() as stack:
            gc.disable()  # A pause of the stand-in would pass for the end of its servers.
            stack.callback(gc.enable)
            subjects = []
            for launcher in BotProcess.launcher, bare_bot.__name__:
                (home := folder / f"{launcher}-{servers}").mkdir()
                _, bot = await stack.enter_async_context(wired(home, CONFIG))
                bot.launcher = launcher
                subjects.append(subject := _Subject(bot, servers))
                await subject.start()
                await subject.warm_up()
            for subject in subjects * ROUNDS:
                await subject.chat_anywhere(messages // ROUNDS)
            ours, bare = subjects
            where, ratio = f"{servers:,} servers", ours.chat_seconds / bare.chat_seconds
            yield Figure(
                f"{where}: resident memory",
                f"{ours.megabytes:,.0f} MB; a bare bot's {bare.megabytes:,.0f} MB",
            )
            yield Figure(
                f"{where}: from launch to the first answer",
                f"{ours.start_seconds:.1f} s; a bare bot's {bare.start_seconds:.1f} s",
            )
            yield Figure(
                f"{where}: chat messages a second of CPU time",
                f"{messages / ours.chat_seconds:,.0f}; each costs {ratio:.2f}× a bare bot's",
                "at most 1.2×",
                ratio <= 1.2,
            )
