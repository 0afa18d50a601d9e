"""`qubic-bot restore`: puts a backup in the database's place, while the bot is stopped."""

import argparse
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.config_option import add_config_option, chosen_config
from bot.config import Config
from bot.game.clock import SECOND
from bot.service.heartbeat import give_back_down_time
from bot.service.people.privacy import repeat_erasures
from bot.store.backup import restore
from bot.store.database import transact
from bot.store.lock import sole_use
from bot.store.people.erasure_notes import ErasureNotes
from bot.store.schema import open_for_writing
from bot.store.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="the backup; it is left as it is")


def run(args: argparse.Namespace) -> int:
    config, now = chosen_config(args.config), datetime.now(UTC)
    replaced = restore(args.file, config.database, now)
    print(f"Restored {config.database} from {args.file}.")
    if erased := _erase_again(config, int(now.timestamp() * SECOND)):
        print(f"Users who had asked to be forgotten since, and are erased again: {erased}.")
    if replaced:
        print(f"The database that was there is now {replaced}.")
    return 0


def _erase_again(config: Config, now: int) -> int:
    notes = ErasureNotes(config).all()
    if not notes:
        return 0
    from bot.app import FEATURES  # Slow to import, and seldom needed.
    from bot.chat.commands import with_core

    def erase(store: Store) -> int:
        give_back_down_time(store, now)
        return repeat_erasures(store, notes, now)

    with sole_use(config.database), closing(open_for_writing(config.database)) as connection:
        return transact(connection, erase, listeners=with_core(FEATURES, config).listeners)
