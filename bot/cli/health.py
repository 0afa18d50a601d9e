"""`qubic-bot health`: reads the pulse that a connected, responsive bot leaves on disk."""

import argparse
import time
from pathlib import Path

from bot.cli.config_option import chosen_config
from bot.cli.failure import ADVISED, FAILED
from bot.config import Config

STALE_SECONDS = 60


def pulse_file(config: Config) -> Path:
    return Path(f"{config.database}.pulse")


def run(args: argparse.Namespace) -> int:
    try:
        age = time.time() - pulse_file(chosen_config(args.config)).stat().st_mtime
    except FileNotFoundError:
        problem = "the bot is not running, or has not connected to Discord yet."
    except (*ADVISED, OSError) as error:  # Docker knows no other exit codes than 0 and 1.
        problem = str(error)
    else:
        if abs(age) <= STALE_SECONDS:
            print("Healthy.")
            return 0
        problem = (
            f"no pulse for {age:.0f} s. The bot hangs, was killed, cannot reach Discord, or cannot "
            "write to its database. See its log."
        )
    print(f"Unhealthy: {problem}")
    return FAILED
