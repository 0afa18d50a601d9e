"""Three-dimensional tic-tac-toe for Discord."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from bot.cli.config_option import add_config_option
from bot.cli.failure import ADVISED, INTERRUPTED, NEEDS_OPERATOR

# Each is a module here with `run`, and `add_arguments` unless --config is all that it takes.
# Only the one asked for is imported.
_COMMANDS = {
    "run": "connect to Discord and play",
    "demo": "play on a simulated Discord, with no token",
    "check": "check the set-up, and print the install links",
    "health": "exit 0 if the running bot is connected and responsive, else 1",
    "backup": "copy the database, also while the bot runs",
    "restore": "put a backup in the database's place",
    "export": "print every game as a line of JSON",
    "stats": "print how many play, and what",
    "ban": "put a user out of world games",
    "unban": "lift a ban",
    "bans": "list the bans",
    "reports": "list the opponents whom players have reported",
    "engine": "answer positions on standard input with the computer's moves",
}
_MODULES = dict.fromkeys(("ban", "unban", "reports"), "bans")


def main(argv: Sequence[str] | None = None) -> int:
    args = _parse(sys.argv[1:] if argv is None else list(argv))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows code page has no δ.
    try:
        status = int(args.run(args))
        sys.stdout.flush()
    except ADVISED as error:
        print(error, file=sys.stderr)
        return NEEDS_OPERATOR
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
        if error.errno == errno.EPIPE:  # The reader has all that it wants.
            return 0
        print("The disk is full, so the output is incomplete.", file=sys.stderr)
        return NEEDS_OPERATOR
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="qubic-bot", description=__doc__)
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('qubic-bot')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in words[:1]:
            module = import_module(f"{__name__}.{_MODULES.get(name, name)}")
            getattr(module, "add_arguments", add_config_option)(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words or ["--help"])
