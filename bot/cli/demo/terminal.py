"""The demo on standard input and output."""

import asyncio
import io
import re
import sys
import threading
from contextlib import suppress
from dataclasses import replace

import simcord

from bot.cli.demo.server import STRANGER, TICK_SECONDS, DemoServer, demo_server
from bot.cli.demo.simcord_internals import to_discord_message
from bot.cli.demo.transcript import Transcript, button_rows, label_of
from bot.config import Config, Limits
from bot.text_input import lines_of, visible

MAX_MESSAGE, MAX_LINE = 2000, 4000
READ_AHEAD = 100
UNLIMITED = 1_000_000
_LINE = re.compile(rf"@?(player\s*\d+|{STRANGER})\s*[:：]\s*(.+)", re.IGNORECASE)


class _BadLine(Exception):
    pass


async def play_in_terminal(config: Config) -> None:
    if config.limits.commands_per_minute == Limits().commands_per_minute:
        # A script types faster than any person.
        config = replace(config, limits=replace(config.limits, commands_per_minute=UNLIMITED))
    usage = (
        f"Write lines such as 'player1: {config.prefix}challenge @player2 first', or "
        "'player2: [Accept]' to tap a button. There are player1, player2 and player3, "
        f"and {STRANGER} in another server."
    )
    async with demo_server(config) as server:
        transcript, lines, typed = Transcript(server), _Input(), sys.stdin.isatty()
        if typed:
            print(f"{usage}\nTo begin: player1: {config.prefix}help\n", flush=True)
        line: str | None = ""
        while line is not None:
            await server.keep_time()
            transcript.show_news()
            if line and not line.startswith("#"):
                if not typed:
                    print(line[:MAX_MESSAGE], flush=True)
                try:
                    await _act(server, transcript, line)
                except _BadLine as problem:
                    print(f"demo: {problem} {usage}\n", flush=True)
                transcript.show_news()
            line = await lines.next_line()


async def _act(server: DemoServer, transcript: Transcript, line: str) -> None:
    if len(line) > MAX_LINE:
        raise _BadLine(f"That line is too long: the limit is {MAX_LINE:,} characters.")
    parts = _LINE.fullmatch(line)
    if not parts:
        raise _BadLine("That line does not say who writes what.")
    name, text = "".join(parts[1].lower().split()), parts[2]
    if name not in server.players:
        raise _BadLine("There is no such player.")
    if label := re.fullmatch(r"\[(.+)\]", text):
        await _tap(server, transcript, name, label[1])
        return
    text = server.as_sent(text)
    if len(text) > MAX_MESSAGE:
        raise _BadLine(f"Discord takes at most {MAX_MESSAGE} characters.")
    try:
        await server.players[name].send(server.channel_of[name], text)
    except simcord.BackendError as error:
        raise _BadLine(f"Discord would not take that message ({error}).") from None


async def _tap(server: DemoServer, transcript: Transcript, name: str, label: str) -> None:
    player, wanted = server.players[name], label.strip().casefold()
    for message in transcript.in_reach_of(name):
        buttons = [button for row in button_rows(message) for button in row]
        found = next((button for button in buttons if label_of(button).casefold() == wanted), None)
        if found:
            if found.get("disabled"):
                raise _BadLine("That button is greyed out.")
            shown = to_discord_message(server.env, message)
            await player.click(shown, custom_id=found["custom_id"])
            return
    raise _BadLine(f"{name} sees no such button.")


class _Input:
    """Standard input, read on a thread that stays only a little ahead of the game."""

    def __init__(self) -> None:
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._room = threading.Semaphore(READ_AHEAD)
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, name="input", daemon=True).start()

    async def next_line(self) -> str | None:
        """A line of input; empty if none comes for a moment, and None at the end."""
        try:
            async with asyncio.timeout(TICK_SECONDS):
                line = await self._lines.get()
        except TimeoutError:
            return ""
        self._room.release()
        return line

    def _read(self) -> None:
        # Not sys.stdin: Python aborts at exit if a thread is waiting on that.
        source: io.BufferedReader = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
        with suppress(RuntimeError):  # The demo has ended first.
            try:
                for line in lines_of(source, MAX_LINE):
                    self._room.acquire()
                    text = line if len(line) > MAX_LINE else visible(line).strip()
                    self._loop.call_soon_threadsafe(self._lines.put_nowait, text)
            finally:
                self._loop.call_soon_threadsafe(self._lines.put_nowait, None)
