"""`qubic-bot restore`: puts a backup in the database's place, while the bot is stopped."""

import argparse
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.config_option import add_config_option, chosen_config
from bot.store.backup import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="the backup; it is left as it is")


def run(args: argparse.Namespace) -> int:
    database = chosen_config(args.config).database
    replaced = restore(args.file, database, datetime.now(UTC))
    print(f"Restored {database} from {args.file}.")
    if replaced:
        print(f"The database that was there is now {replaced}.")
    return 0
