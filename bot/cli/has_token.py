"""Tells `make run`, by its exit code, whether to start the bot (0) or the demo (1)."""

from bot.cli.config_option import chosen_config
from bot.cli.failure import ADVISED
from bot.cli.token import find_token, no_token


def has_token() -> bool:
    try:
        config = chosen_config(None)
        if find_token(config):
            return True
    except ADVISED:
        return True  # `run` says what is wrong.
    print(f"{no_token(config)}\nStarting the demo instead.\n", flush=True)
    return False


if __name__ == "__main__":
    raise SystemExit(not has_token())
