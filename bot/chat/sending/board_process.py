"""A process that draws boards, so that a busy bot can use a second core."""

import asyncio
import logging
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
"""It is stopped when it has had no work for so long."""
HUNG_SECONDS = 5
"""It is stopped when a board has waited for so long."""
_LENGTH_BYTES, _PIPE_BYTES = 4, 2**19


class BoardProcess:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._requests: asyncio.StreamWriter | None = None
        self._waiting: deque[asyncio.Future[bytes | None]] = deque()

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        if self._task and not self._task.cancelling():
            self._task.cancel()

    async def draw(self, draw: Callable[[], bytes]) -> bytes | None:
        """The picture, or None if the process is not ready, or ends first."""
        if self._requests is None:
            return None
        self._requests.write(pickle.dumps(draw))
        self._waiting.append(asyncio.get_running_loop().create_future())
        picture = self._waiting[-1]
        await asyncio.wait([picture], timeout=HUNG_SECONDS)
        if not picture.done():
            self.stop()
        return await asyncio.shield(picture)

    async def _run(self) -> None:
        # A fresh interpreter: multiprocessing would import the parent's main module again.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"DISCORD_TOKEN": "", "PYTHONPATH": os.pathsep.join(sys.path)},
            limit=_PIPE_BYTES,
            pipesize=_PIPE_BYTES,
        )
        assert process.stdout is not None
        try:
            await _receive(process.stdout)
            self._requests = process.stdin
            while picture := await _receive(process.stdout):
                self._waiting.popleft().set_result(picture)
        except (TimeoutError, asyncio.IncompleteReadError):
            pass
        finally:
            if self._waiting:
                log.warning("The drawing process was lost; a thread draws its boards")
            self._requests = None
            while self._waiting:
                self._waiting.popleft().set_result(None)
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def _receive(replies: asyncio.StreamReader) -> bytes:
    async with asyncio.timeout(IDLE_SECONDS):
        return await replies.readexactly(int.from_bytes(await replies.readexactly(_LENGTH_BYTES)))


def _serve() -> None:
    """Says that it is ready with an empty picture. Ends with its input, however the bot ends."""
    import bot.ui.labels  # noqa: F401 - with the renderers, before the first board waits for it

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    picture = b""
    with suppress(EOFError, BrokenPipeError), open(1, "wb") as replies:
        while True:
            replies.write(len(picture).to_bytes(_LENGTH_BYTES) + picture)
            replies.flush()
            picture = pickle.load(sys.stdin.buffer)()


if __name__ == "__main__":
    _serve()
