"""`qubic-bot restore`: puts a backup in the database's place, while the bot is stopped."""

import argparse
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.config_option import add_config_option, chosen_config
from bot.cli.database import change
from bot.config import Config
from bot.service.heartbeat import give_back_down_time
from bot.service.people.privacy import repeat_erasures
from bot.store.backup import restore
from bot.store.people.erasure_notes import ErasureNotes
from bot.store.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="the backup; it is left as it is")


def run(args: argparse.Namespace) -> int:
    config = chosen_config(args.config)
    replaced = restore(args.file, config.database, datetime.now(UTC))
    print(f"Restored {config.database} from {args.file}.")
    if erased := _erase_again(config):
        print(f"Users who had asked to be forgotten since, and are erased again: {erased}.")
    if replaced:
        print(f"The database that was there is now {replaced}.")
    return 0


def _erase_again(config: Config) -> int:
    notes = ErasureNotes(config).all()

    def erase(store: Store, now: int) -> int:
        give_back_down_time(store, now)
        return repeat_erasures(store, notes, now)

    return change(config, erase) if notes else 0
