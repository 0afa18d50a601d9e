"""`qubic-bot demo`: the real bot on a simulated Discord, in a browser or a terminal."""

import argparse
import logging
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from bot.cli.failure import require_extra
from bot.cli.logs import start_logging
from bot.cli.stopping import run_until_stopped
from bot.config import Backups, load_config
from bot.store.lock import sole_use


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--terminal",
        action="store_true",
        help="read lines such as 'player1: !play' from standard input, instead of serving a page",
    )
    parser.add_argument(
        "--config", metavar="FILE", help="keep the games in its database; default: keep nothing"
    )


def run(args: argparse.Namespace) -> int:
    require_extra("demo", "simcord")
    from bot.cli.demo.browser import play_in_browser
    from bot.cli.demo.terminal import play_in_terminal

    start_logging(logging.WARNING)
    config = load_config(args.config)
    with ExitStack() as stack:
        if args.config is None:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="qubic-demo-"))
            config = replace(
                config, database=Path(folder, "demo.db"), backups=Backups(Path(folder))
            )
        stack.enter_context(sole_use(config.database))
        run_until_stopped(play_in_terminal(config) if args.terminal else play_in_browser(config))
    return 0
