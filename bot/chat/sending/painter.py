"""Draws pictures off the event loop. Boards have a thread of their own, and wait for no other.

While they keep waiting for each other, a process takes over from that thread.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.chat.sending.board_process import BoardProcess
from bot.ui.reply import Picture

log = logging.getLogger(__name__)

BUSY_BOARDS = 100
"""The process starts when so many more boards have had to wait than not."""


class Painter:
    def __init__(self) -> None:
        # One each: more would only compete with the event loop for the interpreter's lock.
        self._boards = ThreadPoolExecutor(1, "boards")
        self._others = ThreadPoolExecutor(1, "pictures")
        self._process = BoardProcess()
        self._on_thread = self._pressure = 0

    async def draw(self, picture: Picture) -> bytes | None:
        """The picture's file, or None if it could not be drawn."""
        try:
            if picture.is_board:
                return await self._process.draw(picture.draw) or await self._draw_board(picture)
            return await asyncio.get_running_loop().run_in_executor(self._others, picture.draw)
        except Exception:
            log.exception("Could not draw %s; its text stands in", picture.filename)
            return None

    def close(self) -> None:
        self._process.stop()
        for thread in (self._boards, self._others):
            thread.shutdown(wait=False, cancel_futures=True)

    async def _draw_board(self, picture: Picture) -> bytes:
        self._pressure = max(0, self._pressure + (1 if self._on_thread else -1))
        if self._pressure >= BUSY_BOARDS:
            self._pressure = 0
            self._process.start()
        self._on_thread += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._boards, picture.draw)
        finally:
            self._on_thread -= 1
