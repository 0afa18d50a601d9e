"""The database cannot be written for a while."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.wire.clock import clock
from tests.wire.crowd import Crowd
from tests.wire.rest import Fault
from tests.wire.watching import leave_seconds

resource = pytest.importorskip("resource")
needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database_path, 60, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_file_beyond(bot, size):
    _, hard = before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, hard))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


def full(bot):
    """There is room for a part of one transaction."""
    log = bot.database_path.with_name("qubic.db-wal")
    return no_file_beyond(bot, log.stat().st_size + 6000)


def read_only(bot):
    return no_file_beyond(bot, 0)


@pytest.mark.parametrize(
    "fault", [locked, *(pytest.param(each, marks=needs_prlimit) for each in (full, read_only))]
)
@pytest.mark.speed(3)
async def test_moves_are_refused_until_the_disk_is_mended(discord, bot, fault):
    slow, hurried, other = (crowd := Crowd(discord, 3, terms="5min")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    await leave_seconds(bot, hurried, 3, other)
    # This board is saved before the fault, and posted during it.
    discord.rest.faults[slow.channel].append(delay := Fault(500))
    slow.act()
    await discord.until(lambda: not delay.times)

    with fault(bot):
        before = bot.query("SELECT * FROM events")
        deadline = asyncio.create_task(clock.sleep(3))
        for table in (hurried, other):
            assert "not saved" in (await table.step()).text
        assert (await discord.ask(other.channel, other.players[0], "!board")).files
        await discord.until(lambda: len(slow.position.moves) == 3)
        await deadline
        assert bot.query("SELECT * FROM events") == before

    for table in (hurried, other, slow):
        table.surprises = table.surprises if table is slow else []
        assert "played" in (await table.step()).text
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


async def test_a_crowd_does_not_queue_up_behind_a_lock(discord, bot):
    crowd = Crowd(discord, 90)  # At a second each, the last would wait too long.
    await bot.start()
    with locked(bot):
        await crowd.play(90, at_once=90)
    assert all("not saved" in table.channel.posts[0].text for table in crowd.tables)
