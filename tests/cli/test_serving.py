"""What `run` puts around the bot, with a fake bot and quickened clocks."""

import asyncio
import os
import time
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.cli.failure import Failure
from bot.cli.health import pulse_file
from bot.cli.serving import backups, monitor, session
from bot.config import load_config
from tests.cli.commands import damage_events, python, sql
from tests.waiting import until


class FakeBot:
    def __init__(self, error=None):
        self.error, self.closed = error, False
        self.scheduler = SimpleNamespace(online=False, notice_other_writers=AsyncMock())
        self.database = SimpleNamespace(writable=True)

    def add_listener(self, listener):
        pass

    def is_ready(self):
        return False

    async def start(self, token):
        raise self.error

    async def close(self):
        self.closed = True


def closed_with(code):
    return discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0)


@pytest.fixture
def config(folder):
    return load_config(None)


@pytest.fixture
def attempts(monkeypatch):
    """Makes the next bots fail with these errors; returns them and the waits between them."""

    def fail_with(*errors):
        bots, waits, sleep = [FakeBot(error) for error in errors], [], asyncio.sleep
        waiting = iter(bots)

        async def note_wait(seconds):
            waits.append(seconds)
            await sleep(0)

        monkeypatch.setattr(session, "QubicBot", lambda *settings: next(waiting))
        monkeypatch.setattr(asyncio, "sleep", note_wait)
        return bots, waits

    return fail_with


async def test_an_outage_is_waited_out_ever_more_slowly(config, attempts):
    bots, waits = attempts(*[OSError("down")] * 9, closed_with(4011), closed_with(4004))
    with pytest.raises(Failure, match="rejected the token"):
        await session._stay_connected(config, "token", monitor.Monitor(config))
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert all(bot.closed for bot in bots)


@pytest.mark.parametrize(
    "errors", [[discord.PrivilegedIntentsRequired(0)] * 2, [closed_with(4012)]]
)
async def test_what_no_retry_can_mend_ends_the_run(config, attempts, errors):
    _, waits = attempts(*errors)
    with pytest.raises(Failure, match="Upgrade"):
        await session._stay_connected(config, "token", monitor.Monitor(config))
    assert not waits


async def test_health_fails_while_the_gateway_or_the_disk_stays_down(
    config, cli, monkeypatch, caplog
):
    monkeypatch.setattr(monitor, "PULSE_SECONDS", 0.01)
    monkeypatch.setattr(monitor, "HUNG_AFTER_PULSES", 10**9)
    monkeypatch.setattr(monitor, "PULSES_PER_SUMMARY", 10**9)
    caplog.set_level("INFO")
    async with monitor.Monitor(config) as watching:
        watching.watch(bot := FakeBot())
        bot.scheduler.online = True
        await until(lambda: cli("health")[0] == 0)
        bot.scheduler.online = False
        await until(lambda: "Offline" in caplog.text)
        assert cli("health")[0] == 0
        os.utime(pulse_file(config), (time.time() - 61,) * 2)
        await asyncio.sleep(0.1)
        status, said = cli("health")
        assert status == 1 and "no pulse" in said
        bot.scheduler.online, bot.database.writable = True, False
        await until(lambda: "Online" in caplog.text)
        assert cli("health")[0] == 1
        bot.database.writable = True
        await until(lambda: cli("health")[0] == 0)


def test_a_hung_event_loop_ends_the_process_and_shows_where(folder):
    done = python(
        "import asyncio, time\n"
        "from bot.cli.serving import monitor\n"
        "from bot.config import load_config\n"
        "monitor.PULSE_SECONDS = 0.01\n"
        "async def stuck_here():\n"
        "    async with monitor.Monitor(load_config(None)):\n"
        "        time.sleep(600)\n"
        "asyncio.run(stuck_here())\n"
    )
    assert done.returncode == 1 and "stuck_here" in done.stderr


async def test_backups_are_made_when_due_and_only_then(config, database, monkeypatch, caplog):
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    caplog.set_level("INFO")
    with backups.scheduled_backups(replace(config, backups=replace(config.backups, every_hours=0))):
        await asyncio.sleep(0.1)
    assert not config.backups.folder.exists()
    for _ in range(2):
        with backups.scheduled_backups(config):
            await until(lambda: "Backed up" in caplog.text)
            await asyncio.sleep(0.1)
    (made,) = config.backups.folder.iterdir()
    assert caplog.text.count("Backed up") == 1
    assert sql(made, "SELECT count(*) FROM games") == [(2,)]


async def test_a_scheduled_backup_reports_damage(config, database, monkeypatch, caplog):
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    damage_events(database)
    with backups.scheduled_backups(config):
        await until(lambda: "is damaged" in caplog.text)


async def test_every_typed_request_is_counted_once(config, club):
    await club.start()
    watching = monitor.Monitor(config)
    watching.watch(club.bot)
    for text in ("2b3", "!stats", "!board", "good luck"):
        await club.send(club.alice, text)
    assert watching.requests == {"typed": 3}
