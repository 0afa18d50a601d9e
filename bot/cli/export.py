"""`qubic-bot export`: every game as a line of JSON, oldest first, from one snapshot."""

import argparse
import json

from bot.cli.config_option import chosen_config
from bot.service.people.export import all_games
from bot.store.database import transact
from bot.store.schema import reading_as_current
from bot.store.store import Store


def run(args: argparse.Namespace) -> int:
    with reading_as_current(chosen_config(args.config).database) as connection:
        transact(connection, _print_games)
    return 0


def _print_games(store: Store) -> None:
    for game in all_games(store):
        print(json.dumps(game))
