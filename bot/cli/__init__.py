"""Three-dimensional tic-tac-toe for Discord."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.cli.failure import NEEDS_OPERATOR, Failure
from bot.config import ConfigError
from bot.store.errors import DatabaseRefused

# Each is a module here with add_arguments and run. Only the one asked for is imported.
_COMMANDS = {
    "run": "connect to Discord and play",
    "export": "print every game as a line of JSON",
    "engine": "answer positions on standard input with the computer's moves",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(prog="qubic-bot", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in words[:1]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        return int(args.run(args))
    except (ConfigError, DatabaseRefused, Failure) as error:
        print(error, file=sys.stderr)
        return NEEDS_OPERATOR
