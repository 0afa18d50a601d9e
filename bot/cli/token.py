"""Finding the bot's token. No message here may quote it."""

import os

from bot.cli.failure import Failure
from bot.config import Config

VARIABLE = "DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"


def find_token(config: Config) -> str | None:
    if token := os.environ.get(VARIABLE, "").strip():
        return token
    return config.token_file.read_text().strip() if config.token_file.exists() else None


def no_token(config: Config) -> Failure:
    return Failure(f"There is no Discord token. Set {VARIABLE}, or save it in {config.token_file}.")
