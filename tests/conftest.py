import gc
import logging
import os
import secrets
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from inspect import signature
from random import Random

import pytest
import simcord
from hypothesis import settings

from bot.app import create_bot
from bot.store.schema import open_for_writing
from bot.ui.language_names import languages
from tests.club import Club
from tests.desk import Desk
from tests.discord_limits import check_limits
from tests.languages import locales, translate  # noqa: F401
from tests.shortcuts import SpareWorkers, UnsyncedConnection, spare_repeated_work

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--read", metavar="LANGUAGE", help="print whole games in this language")


def pytest_collection_modifyitems(config, items):
    # These mostly wait. One worker starts on them at once, while the others keep the cores busy.
    items.sort(key=lambda item: "wire" not in item.fixturenames)
    if language := config.getoption("read"):
        if language not in languages():
            raise pytest.UsageError(f"--read takes one of {', '.join(languages())}")
        tours = [each for each in items if {"club", "pseudo"} <= set(each.fixturenames)]
        items[:] = [each for each in tours if "monkeypatch" not in signature(each.obj).parameters]


def pytest_configure(config):
    config.addinivalue_line("markers", "config(text): the bot's config file")
    config.addinivalue_line("markers", "speed(factor): time on the stand-in runs this much faster")
    config.addinivalue_line("markers", "logs_errors: the bot is expected to log an error")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests wait for a process. Each must import all tests."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    spare_repeated_work()
    gc.freeze()  # Or every full collection walks all modules and all tests again.
    gc.set_threshold(20_000)  # As in `qubic-bot run`.


@pytest.fixture(scope="session")
def spare_workers():
    with closing(SpareWorkers()) as workers:
        yield workers


@pytest.fixture
def unsynced(monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=UnsyncedConnection))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A copy of it is much cheaper than running every migration."""
    path = tmp_path_factory.mktemp("empty") / "qubic.db"
    open_for_writing(path).close()
    return path


@pytest.fixture
def desk(tmp_path, unsynced, empty_database):
    path = shutil.copyfile(empty_database, tmp_path / "qubic.db")
    with closing(open_for_writing(path)) as connection:
        yield Desk(connection)


@pytest.fixture
def config_path(request, tmp_path):
    marker = request.node.get_closest_marker("config")
    path = tmp_path / "config.toml"
    path.write_text(marker.args[0] if marker else "", encoding="utf-8")
    return path


@pytest.fixture
def seeded(monkeypatch):
    """The bot draws symmetries and the computer's seeds from `secrets`."""
    rng = Random(0)
    monkeypatch.setattr(secrets, "choice", rng.choice)
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)


@pytest.fixture
async def club(
    request, config_path, caplog, monkeypatch, unsynced, seeded, spare_workers, empty_database
):
    """Fails the test if the bot logs an error, or sends what Discord would refuse."""
    monkeypatch.setattr("bot.engine.crew.WorkerProcess", spare_workers.lend)
    monkeypatch.setattr("bot.app.workers_that_fit", lambda: 2)
    with monkeypatch.context() as patch:
        # Simulated time lies in the past, so every post would seem to be left from an earlier run.
        patch.setattr("bot.chat.sending.sender.current_time", lambda: 0)
        bot = create_bot(config_path)
    if not bot.config.database.exists():
        shutil.copyfile(empty_database, bot.config.database)
    env = simcord.Env(bot, shard_count=1, settle_timeout=120)
    await env.start()
    club = Club(env, config_path)
    try:
        await env.settle()
        yield club
        await env.settle()
    finally:
        await env.shutdown()
        for bot in club.bots:
            await bot.close()
    env.raise_errors()
    check_limits(env)
    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record.getMessage() for record in records if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors
