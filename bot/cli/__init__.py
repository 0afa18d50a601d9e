"""The `qubic-bot` command."""

import argparse
import sys
from collections.abc import Sequence

from bot.cli import engine, export
from bot.config import ConfigError
from bot.store.errors import DatabaseRefused

_COMMANDS = {
    "export": (export, "print every game as a line of JSON"),
    "engine": (engine, "answer positions on standard input with the computer's moves"),
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="qubic-bot", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except (ConfigError, DatabaseRefused) as error:
        print(error, file=sys.stderr)
        return 2
