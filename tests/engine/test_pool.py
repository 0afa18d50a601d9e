import asyncio
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import discord
import pytest
import simcord
from discord.ext import commands

from bot.engine import pool as pool_module
from bot.engine.job import Job
from bot.engine.players import choose
from bot.engine.pool import EngineFailed, EnginePool
from bot.engine.process import WorkerLost, WorkerProcess
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T
from tests.engine.positions import after
from tests.waiting import until

JOBS = "tests.engine.jobs"
AMPLE = 60
MUST_BLOCK = after(QUBIC, "1a1 4b1 2b2 3d2 3c3")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")


@pytest.fixture
async def pool():
    pool = EnginePool(workers=1, idle_seconds=AMPLE)
    yield pool
    await pool.close()


@pytest.fixture
def calls(monkeypatch):
    """The job and arguments of each call to a worker."""
    made, call = [], WorkerProcess.call

    def spy(worker, job, arguments, seconds):
        made.append((job.partition(":")[2], arguments))
        return call(worker, job, arguments, seconds)

    monkeypatch.setattr(WorkerProcess, "call", spy)
    return made


async def occupy(pool, folder, name="busy"):
    """The task of a job that runs until it is released, and its worker's process id."""
    task = asyncio.create_task(pool.run(Job(f"{JOBS}:wait_for", (folder, name)), seconds=AMPLE))
    await until((folder / name).exists)
    return task, int((folder / name).read_text())


def is_running(process_id):
    try:
        os.kill(process_id, 0)
        status = Path(f"/proc/{process_id}/stat")
        return not status.exists() or status.read_text().split()[2] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


def test_the_chat_process_loads_no_search_and_starts_nothing():
    script = (
        "import sys, threading, bot.cli.run, bot.app; from bot.engine.pool import EnginePool;"
        "print(EnginePool(2, 1).worker_count, threading.active_count(), *sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    workers, threads, *modules = output.split()
    assert (workers, threads) == ("0", "1")
    assert not {"numba", "numpy", "bot.engine.players", "bot.engine.lookahead"} & set(modules)


async def test_answers_as_the_engine_does(pool):
    position = after(THREE_T, "1a1 1b2 1b1 2c1")
    assert await pool.choose(position, 3, seed=5) == choose(position, 3, 5)
    assert (pool.pending, pool.worker_count) == (0, 1)
    won = await pool.choose(after(SCORE_FOUR, "1a2 1d3 1a3 2d3 1b1 1c4 1c1 2c4"), 6, seed=5)
    assert won.cell == 0


async def test_plays_in_tenths_and_no_stand_in_plays_once_kernels_are_loaded(pool, calls):
    position = after(THREE_T, "1a1 1b2 1b1 2c1")
    assert await pool.choose(position, 2.5, seed=5) == choose(position, 2.5, 5)
    await pool.choose(position, 4.9, seed=5)
    await pool.choose(position, 6, seed=5)
    pool.warm(THREE_T, 2, 5.1)
    await until(pool._loaded["bot.engine.three_t.player"].is_set)
    await pool.choose(position, 5.1, seed=5)
    assert [arguments[1] for job, arguments in calls if job == "choose"] == [2.5, 4.9, 6, 5.1]
    assert (pool._quick.worker_count, pool._deep.worker_count) == (1, 1)
    with pytest.raises(ValueError, match="in tenths"):
        await pool.choose(position, 2.55, seed=5)


async def test_a_worker_is_lean_and_has_no_token(pool, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-real-token")
    assert not {"discord", "bot.chat", "numba"} & await pool.run(
        Job(f"{JOBS}:imported"), seconds=AMPLE
    )
    assert await pool.run(Job("os:getenv", ("DISCORD_TOKEN",)), seconds=AMPLE) is None
    assert await pool.run(Job(f"{JOBS}:chatter"), seconds=AMPLE) == "clean"


@posix_only
async def test_a_worker_yields_the_processor_and_ignores_ctrl_c(pool, tmp_path):
    task, worker = await occupy(pool, tmp_path)
    assert os.getpriority(os.PRIO_PROCESS, worker) == min(19, os.nice(0) + 10)
    os.kill(worker, signal.SIGINT)
    (tmp_path / "release").touch()
    assert await task == "busy"
    assert await pool.run(Job("os:getpid"), seconds=AMPLE) == worker


async def test_a_job_that_raises_keeps_its_worker(pool):
    worker = await pool.run(Job("os:getpid"), seconds=AMPLE)
    with pytest.raises(EngineFailed, match="ZeroDivisionError"):
        await pool.run(Job("operator:truediv", (1, 0)), seconds=AMPLE)
    with pytest.raises(EngineFailed, match="no_such_module"):
        await pool.run(Job("no_such_module:job"), seconds=AMPLE)
    assert await pool.run(Job("os:getpid"), seconds=AMPLE) == worker


async def test_a_worker_that_overruns_or_dies_is_replaced(pool, tmp_path):
    worker = await pool.run(Job("os:getpid"), seconds=AMPLE)
    with pytest.raises(EngineFailed, match="took more than"):
        await pool.run(Job("time:sleep", (AMPLE,)), seconds=0.05)
    assert await pool.run(Job("os:getpid"), seconds=AMPLE) != worker
    assert (
        await pool.run(Job(f"{JOBS}:die_once", (tmp_path / "died",)), seconds=AMPLE) == "survived"
    )
    with pytest.raises(EngineFailed, match="status 3"):
        await pool.run(Job("os:_exit", (3,)), seconds=AMPLE)


async def test_compiling_is_no_overrun(pool):
    assert await pool.run(Job(f"{JOBS}:compile_slowly", (2.5,)), seconds=1) == 42


@posix_only
@pytest.mark.parametrize("fault", ["SIGKILL", "SIGSTOP"])
async def test_a_move_survives_its_worker(pool, monkeypatch, caplog, fault):
    await pool.choose(MUST_BLOCK, 3, seed=0)
    call, victims = WorkerProcess.call, []

    def sabotage(worker, *job):
        if not victims:
            victims.append(call(worker, "os:getpid", (), AMPLE))
            os.kill(victims[0], getattr(signal, fault))
        return call(worker, *job)

    monkeypatch.setattr(WorkerProcess, "call", sabotage)
    position = after(QUBIC, "2b2")
    assert await pool.choose(position, 3, seed=0) == choose(position, 3, 0)
    assert not is_running(victims[0])
    assert {record.levelno for record in caplog.records} == {logging.WARNING}


async def test_a_game_goes_on_with_no_worker_at_all(pool, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", os.devnull)
    for level in (3, 6):
        assert cell_name(QUBIC, (await pool.choose(MUST_BLOCK, level, seed=0)).cell) == "4d4"
    assert "No worker found a level 6 move" in caplog.text


async def test_level_five_stands_in_during_a_compilation_but_not_for_a_proof(pool, monkeypatch):
    compiled, used_kernels = threading.Event(), []

    def call(worker, job, arguments, seconds):
        if job.endswith("load"):
            compiled.wait(AMPLE)
        else:
            used_kernels.append(arguments[1] > 5)

    monkeypatch.setattr(WorkerProcess, "call", call)
    monkeypatch.setattr(pool_module, "COLD_SECONDS", 0.05)
    await pool.choose(MUST_BLOCK, 6, seed=0)
    proved = Position.start(QUBIC), Position.start(THREE_T), after(THREE_T, "1a1")
    proofs = asyncio.gather(*(pool.choose(position, 6, seed=0) for position in proved))
    await asyncio.sleep(0.2)
    await pool.choose(proved[0], 5.9, seed=0)
    assert used_kernels == [False, False]
    compiled.set()
    await proofs
    await pool.choose(MUST_BLOCK, 6, seed=0)
    assert used_kernels == [False, False, True, True, True, True]


async def test_broken_kernels_hand_over_to_level_five(pool, monkeypatch):
    call = WorkerProcess.call

    def crash_in_kernels(worker, job, arguments, seconds):
        if job.endswith("load") or arguments[1] > 5:
            raise WorkerLost("crashed")
        return call(worker, job, arguments, seconds)

    monkeypatch.setattr(WorkerProcess, "call", crash_in_kernels)
    position = after(QUBIC, "1a2 4b1 1a3 3d2 1b1 2c4 1c1")
    assert cell_name(QUBIC, (await pool.choose(position, 6, seed=0)).cell) in ("1a1", "1a4", "1d1")


async def test_quick_levels_do_not_wait_for_a_slow_job(pool, tmp_path):
    task, _ = await occupy(pool, tmp_path)
    for level in range(1, 6):
        assert (await pool.choose(MUST_BLOCK, level, seed=0)).cell in MUST_BLOCK.legal_moves()
    assert not task.done()
    (tmp_path / "release").touch()
    await task


async def test_a_queue_thinks_less_and_skips_cancelled_jobs(pool, tmp_path, calls):
    task, _ = await occupy(pool, tmp_path)
    cancelled = asyncio.create_task(pool.run(Job("os:getpid"), seconds=0.1))
    moves = asyncio.gather(*(pool.choose(Position.start(QUBIC), 6, seed) for seed in range(4)))
    await until(lambda: pool._deep.backlog == 5)
    assert pool.pending == 6
    cancelled.cancel()
    (tmp_path / "release").touch()
    await asyncio.gather(task, moves)
    assert [job for job, _ in calls] == ["wait_for"] + ["choose"] * 4
    assert [arguments[3] for _, arguments in calls[1:]] == [1 / 4, 1 / 3, 1 / 2, 1]


async def test_workers_are_bounded_and_stop_when_idle():
    pool = EnginePool(workers=2, idle_seconds=0.3)
    workers = await asyncio.gather(*(pool.run(Job("os:getpid"), seconds=AMPLE) for _ in range(8)))
    assert len(set(workers)) == 2
    await until(lambda: pool.worker_count == 0)
    assert await pool.run(Job("os:getpid"), seconds=AMPLE) not in workers
    await pool.close()


async def test_warming_loads_the_kernels_of_that_game_only(pool, calls):
    pool.warm(SCORE_FOUR, 2, 6)
    await until(lambda: calls)
    modules = await pool.run(Job(f"{JOBS}:imported"), seconds=AMPLE)
    assert "bot.engine.scorefour.search" in modules
    assert "bot.engine.qubic.player" not in modules


async def test_closing_ends_running_and_waiting_jobs(pool, tmp_path):
    task, _ = await occupy(pool, tmp_path)
    move = asyncio.create_task(pool.choose(Position.start(QUBIC), 6, seed=0))
    await until(lambda: pool.pending == 2)
    await pool.close()
    for job in (task, move, pool.choose(MUST_BLOCK, 1, seed=0)):
        with pytest.raises(EngineFailed):
            await job
    assert (pool.pending, pool.worker_count) == (0, 0)


@posix_only
@pytest.mark.parametrize("ending", ["os.kill(os.getpid(), 9)", "return"])
async def test_a_parent_that_never_closes_exits_and_leaves_no_worker(tmp_path, ending):
    script = f"""
import asyncio, os, sys
from bot.engine.job import Job
from bot.engine.pool import EnginePool
async def main():
    job = EnginePool(1, 600).run(Job("{JOBS}:wait_for", (sys.argv[1], "busy")), seconds=600)
    task = asyncio.create_task(job)
    while not os.path.exists(sys.argv[1] + "/busy"):
        await asyncio.sleep(0.01)
    {ending}
asyncio.run(main())
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], timeout=AMPLE, check=False)
    worker = int((tmp_path / "busy").read_text())
    await until(lambda: not is_running(worker))


async def test_works_inside_the_simulated_discord():
    pool = EnginePool(workers=1, idle_seconds=0.2)
    bot = commands.Bot("!", intents=discord.Intents.all())

    @bot.command()
    async def think(context):
        pool.warm(QUBIC, 2, 3)
        choices = await asyncio.gather(*(pool.choose(MUST_BLOCK, 3, seed) for seed in range(3)))
        with pytest.raises(EngineFailed):
            await pool.run(Job("time:sleep", (AMPLE,)), seconds=0.05)
        await context.send(" ".join(cell_name(QUBIC, choice.cell) for choice in choices))

    async with simcord.run(bot, settle_timeout=AMPLE) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("games")
        await guild.add_member(env.create_user("player")).send(channel, "!think")
        assert channel.history()[-1].content == "4d4 4d4 4d4"
        while pool.worker_count:
            time.sleep(0.01)
        await pool.close()
