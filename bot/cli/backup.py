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
        type=Path,
        help="a new file, which rotation leaves alone; default: one in the backups folder",
    )


def run(args: argparse.Namespace) -> int:
    config, target = chosen_config(args.config), args.file
    if target is None:
        target = make_backup(config.database, config.backups, datetime.now(UTC))
    elif target.exists():
        raise Failure(f"{target} exists already. Name a new file, such as before-upgrade.db.")
    else:
        copy_database(config.database, target)
    print(target)
    return 0
