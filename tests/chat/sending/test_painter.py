import asyncio
import os
import threading
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.chat.sending.painter import Painter
from bot.ui.labels import labels
from bot.ui.language import Reader, reading
from bot.ui.reply import board_picture
from tests.renderers.scenes import random_game


async def test_a_board_does_not_wait_for_replays():
    release = threading.Event()
    replay = SimpleNamespace(is_board=False, draw=lambda: release.wait(30) and b"replay")
    board = SimpleNamespace(is_board=True, draw=lambda: b"board")
    with closing(Painter()) as painter:
        replays = asyncio.gather(*(painter.draw(replay) for _ in range(10)))
        await asyncio.sleep(0)
        assert await painter.draw(board) == b"board"
        assert not replays.done()
        release.set()
        assert await replays == [b"replay"] * 10


def a_board(language):
    with reading(Reader(language)):
        scene = replace(random_game("qubic", 2, seed=0)[9], labels=labels())
    return board_picture(scene, "grid", "dark")


async def pixels(drawings):
    return [Image.open(BytesIO(png)).tobytes() for png in await asyncio.gather(*drawings)]


@pytest.mark.parametrize("fault", [partial(os._exit, 1), partial(time.sleep, 600)])
async def test_a_busy_bot_draws_the_same_boards_in_a_process_and_outlives_it(
    monkeypatch, caplog, fault
):
    monkeypatch.setattr("bot.chat.sending.painter.BUSY_BOARDS", 3)
    boards = [a_board(language) for language in ("en", "de", "fr", "es")]
    with closing(Painter()) as painter:
        process = painter._process
        for board in boards:
            await painter.draw(board)
        assert process._task is None
        expected = await pixels(map(painter.draw, boards))
        async with asyncio.timeout(30):
            while process._requests is None:
                await asyncio.sleep(0.05)
        assert await pixels(process.draw(board.draw) for board in boards) == expected

        monkeypatch.setattr("bot.chat.sending.board_process.HUNG_SECONDS", 0.2)
        fatal = asyncio.create_task(process.draw(fault))
        async with asyncio.timeout(30):
            assert await pixels(map(painter.draw, boards)) == expected
        assert await fatal is None and "drawing process was lost" in caplog.text
    await asyncio.wait([process._task])
