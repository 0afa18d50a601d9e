"""`--config`, and the file that is used without it."""

import argparse
from pathlib import Path

from bot.config import Config, ConfigError, load_config, misnamed

USUAL_FILE = Path("config.toml")


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        metavar="FILE",
        type=Path,
        help=f"default: {USUAL_FILE} in the current folder, if there is one",
    )


def chosen_file(given: Path | None) -> Path | None:
    if given or USUAL_FILE.exists():
        return given or USUAL_FILE
    if hint := misnamed(USUAL_FILE):
        raise ConfigError(f"There is no {USUAL_FILE}.{hint}")
    return None


def chosen_config(given: Path | None) -> Config:
    return load_config(chosen_file(given))
