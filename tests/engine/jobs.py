"""Jobs that the pool's tests run in workers."""

import os
import sys
import time
from pathlib import Path


def wait_for(folder, name):
    """Says that it has started, by a file that holds its process id, and waits to be released."""
    Path(folder, "starting").write_text(str(os.getpid()))
    Path(folder, "starting").rename(Path(folder, name))
    while not Path(folder, "release").exists():
        time.sleep(0.01)
    return name


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    return "survived"


def chatter():
    print("noise on standard output", flush=True)
    return "clean"


def imported():
    return {name.partition(".")[0] for name in sys.modules} | set(sys.modules)


def compile_slowly(seconds):
    from numba import njit
    from numba.extending import overload

    def answer():
        raise NotImplementedError

    @overload(answer)
    def _compile_answer():
        time.sleep(seconds)
        return lambda: 42

    return njit(lambda: answer())()
