"""`qubic-bot backup`: a checked copy of the database. Prints where it is."""

import argparse
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.config_option import add_config_option, chosen_config
from bot.cli.failure import Failure
from bot.store.backup import copy_database, make_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="a new file, which rotation leaves alone; default: one in the backups folder",
    )


def run(args: argparse.Namespace) -> int:
    config = chosen_config(args.config)
    if args.file is None:
        target = make_backup(config.database, config.backups, datetime.now(UTC))
    elif args.file.endswith(("/", "\\")):
        raise Failure(f"{args.file} is a folder. Name a new file, such as {args.file}copy.db.")
    elif (target := Path(args.file)).exists():
        raise Failure(f"{target} exists already. Name a new file, such as before-upgrade.db.")
    else:
        copy_database(config.database, target)
    print(target)
    return 0
