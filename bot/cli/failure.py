"""Exit codes, and the errors that end a command with advice rather than a traceback."""

import shlex
import sys
from importlib.util import find_spec

from bot.config import ConfigError
from bot.store.errors import DatabaseRefused

FAILED = 1
NEEDS_OPERATOR = 78
"""EX_CONFIG of sysexits.h: starting again would fail in the same way."""
INTERRUPTED = 130


class Failure(Exception):
    """The message says what is wrong and what to do about it."""


ADVISED = (Failure, ConfigError, DatabaseRefused)


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise Failure(
            f'This needs the extra "{extra}". In the folder with the source of qubic-bot, run:\n'
            f'  {shlex.quote(sys.executable)} -m pip install ".[{extra}]"\n'
            f'or, if you installed it with pipx: pipx install --force ".[{extra}]"'
        )
