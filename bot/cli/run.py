"""`qubic-bot run`: the bot on Discord, until it is told to stop."""

import argparse
import gc
import logging
import signal
import sys
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from bot.cli.config_option import add_config_option, chosen_file
from bot.cli.failure import ADVISED, FAILED, NEEDS_OPERATOR, Failure, require_extra
from bot.cli.logs import start_logging
from bot.cli.stopping import on_stop_signals, run_until_stopped
from bot.cli.token import find_token, no_token
from bot.config import load_config
from bot.store.backup import check_not_lost
from bot.store.lock import sole_use
from bot.store.schema import open_for_writing

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument(
        "--pause-on-failure",
        metavar="SECONDS",
        type=int,
        default=0,
        help="wait this long before exiting with an error, for supervisors that restart at once",
    )


def run(args: argparse.Namespace) -> int:
    with on_stop_signals(signal.default_int_handler), suppress(KeyboardInterrupt):
        status = _status_of_run(args.config)
        if status and args.pause_on_failure > 0:
            print(f"Exiting in {args.pause_on_failure} s.", file=sys.stderr)
            time.sleep(args.pause_on_failure)
        return status
    return 0


def _status_of_run(given_file: Path | None) -> int:
    try:
        _run(chosen_file(given_file))
    except ADVISED as error:
        print(error, file=sys.stderr)
        return NEEDS_OPERATOR
    except Exception:
        log.critical("Stopped by an unexpected error", exc_info=True)
        return FAILED
    return 0


def _run(config_file: Path | None) -> None:
    config = load_config(config_file)
    token = find_token(config)
    if token is None:
        raise Failure(f"{no_token(config)}\nTo try the bot without one, run: qubic-bot demo")
    if config.metrics.port:
        require_extra("metrics", "prometheus_client")
    start_logging(logging.INFO, token)
    with sole_use(config.database):
        release, source = version("qubic-bot"), config_file or "no config file"
        log.info(
            "Starting qubic-bot %s with %s and the database %s", release, source, config.database
        )
        check_not_lost(config.database, config.backups.folder)
        open_for_writing(config.database).close()  # So that a bad file costs no login.
        from bot.cli.serving.session import serve  # Slow, so after all that can fail at once.

        # Modules stay for good, and a tap makes thousands of objects that go by themselves.
        gc.freeze()
        gc.set_threshold(20_000)
        run_until_stopped(serve(config, token))
    log.info("Stopped")
