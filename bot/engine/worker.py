"""A worker process: reads pickled jobs from standard input, and writes pickled replies."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from enum import Enum
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import BinaryIO

NICENESS = 10
WATCH_SECONDS = 0.1


class Signal(Enum):
    PREPARING = "the job's time starts anew"
    RESULT = "the job returned"
    ERROR = "the job raised"
    GONE = "the process ended"


class _Replies:
    def __init__(self) -> None:
        # Whatever a job prints goes to standard error, and cannot garble a reply.
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._lock = threading.Lock()

    def send(self, kind: Signal, payload: bytes = b"") -> None:
        with self._lock:
            try:
                self._pipe.write(pickle.dumps((kind, payload)))
                self._pipe.flush()
            except OSError:
                os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    replies = _Replies()
    jobs: SimpleQueue[tuple[str, bytes]] = SimpleQueue()
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    threading.Thread(target=_report_preparing, args=(replies,), daemon=True).start()
    while True:
        name, pickled_arguments = jobs.get()
        try:
            function, arguments = resolve_name(name), pickle.loads(pickled_arguments)
            replies.send(Signal.PREPARING)
            replies.send(Signal.RESULT, pickle.dumps(function(*arguments)))
        except Exception:
            replies.send(Signal.ERROR, traceback.format_exc().encode(errors="replace"))


def _listen(requests: BinaryIO, jobs: "SimpleQueue[tuple[str, bytes]]") -> None:
    """The pipe closes however the parent ends, and then so does this process, even in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)


def _report_preparing(replies: _Replies) -> None:
    """Time spent importing or compiling is no overrun, whichever job sets it off.

    A running kernel has no frame of Numba's on the stack, so a stuck search is not excused.
    """
    main_thread = threading.main_thread().ident
    assert main_thread is not None
    while True:
        time.sleep(WATCH_SECONDS)
        if any(
            str(frame.f_globals.get("__name__")).partition(".")[0] in ("importlib", "numba")
            for frame, _ in traceback.walk_stack(sys._current_frames()[main_thread])
        ):
            replies.send(Signal.PREPARING)
