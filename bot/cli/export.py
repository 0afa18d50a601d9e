"""`qubic-bot export`: every game as a line of JSON, oldest first, from one snapshot."""

import argparse
import json
from contextlib import closing

from bot.config import load_config
from bot.service.export import all_games
from bot.store.database import transact
from bot.store.schema import open_for_reading
from bot.store.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE")


def run(args: argparse.Namespace) -> int:
    with closing(open_for_reading(load_config(args.config).database)) as connection:
        transact(connection, _print_games)
    return 0


def _print_games(store: Store) -> None:
    for game in all_games(store):
        print(json.dumps(game))
