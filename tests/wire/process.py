"""The bot as a process of its own, connected to a stand-in."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.wire.clock import VARIABLE, clock
from tests.wire.forking import fork
from tests.wire.standin import PATIENCE_SECONDS, StandIn

PROJECT = Path(__file__).parents[2]


class BotProcess:
    launcher = "tests.wire.launcher"
    project = PROJECT

    def __init__(self, discord, folder, config="", forked=False):
        self.discord = discord
        self.forked = forked
        """Starts with its modules already imported, which saves most of a short test's time."""
        self.config_path = Path(folder) / "config.toml"
        self.config_path.write_text(config, encoding="utf-8")
        self.database_path = Path(folder) / "qubic.db"
        self.token = discord.token
        self.log = ""
        """Standard output and error, of every run so far."""
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def errors(self):
        return re.findall(r"^.*(?:\bERROR\b|\bCRITICAL\b|Traceback).*$", self.log, re.MULTILINE)

    async def launch(self):
        arguments = self.discord.url, "run", "--config", str(self.config_path)
        environment = {**os.environ, "DISCORD_TOKEN": self.token, VARIABLE: str(clock)}
        if self.forked:
            self._process = await fork(self.launcher, arguments, self.project, environment)
        else:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self.launcher, *arguments),
                cwd=self.project,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        self._reader = asyncio.create_task(self._read(self._process.stdout))

    async def start(self):
        """Returns when the bot says that it is connected."""
        seen = len(self.log)
        await self.launch()
        await self.discord.until(lambda: "Connected as" in self.log[seen:] or not self.running)
        assert self.running, self.log[seen:]

    async def exit_code(self):
        await self.discord.until(lambda: not self.running)
        await asyncio.wait([self._reader], timeout=PATIENCE_SECONDS)
        return self._process.returncode

    def send_signal(self, number):
        self._process.send_signal(number)

    async def stop(self, signal_number=signal.SIGTERM):
        self.send_signal(signal_number)
        return await self.exit_code()

    async def kill(self):
        if self.running:
            self._process.send_signal(signal.SIGKILL)
            await self.exit_code()

    def query(self, sql, *values):
        """Read-only, so that it neither repairs nor tidies the file."""
        uri = f"{self.database_path.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, PATIENCE_SECONDS, uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def write(self, script):
        with closing(sqlite3.connect(self.database_path, PATIENCE_SECONDS)) as connection:
            connection.executescript(f"BEGIN IMMEDIATE; {script}; COMMIT")

    def stay_down(self, seconds):
        """While the bot is down: makes it seem that this much more time has passed."""
        span = seconds * 1000
        self.write(
            f"UPDATE running SET origin = origin - {span}, paused_at = paused_at - {span},"
            f" resumed_at = resumed_at - {span}, due_at = due_at - {span};"
            f"UPDATE meta SET value = value - {span} WHERE key = 'heartbeat'"
        )

    async def all_posted(self):
        await self.discord.until(lambda: not self.query("SELECT 1 FROM posts"))

    async def _read(self, stream):
        while chunk := await stream.read(2**16):
            self.log += chunk.decode(errors="replace")
            self.discord.changed()


@asynccontextmanager
async def wired(folder, config="", speed=1, forked=False):
    """A stand-in, and a bot for it that has yet to be started. Neither outlives the block."""
    async with StandIn(speed) as discord:
        bot = BotProcess(discord, folder, config, forked)
        try:
            yield discord, bot
        except BaseException as error:
            error.add_note(f"The end of the bot's log:\n{bot.log[-4000:]}")
            raise
        finally:
            await bot.kill()
        assert not discord.violations
