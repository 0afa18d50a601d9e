"""What `make run` starts: the bot if there is a token, or else the demo."""

from bot.cli import main
from bot.cli.config_option import chosen_config
from bot.cli.failure import ADVISED
from bot.cli.token import find_token, no_token


def chosen_command() -> str:
    try:
        config = chosen_config(None)
        if find_token(config):
            return "run"
    except ADVISED:
        return "run"  # Which says what is wrong.
    print(f"{no_token(config)}\nStarting the demo instead.\n", flush=True)
    return "demo"


if __name__ == "__main__":
    raise SystemExit(main([chosen_command()]))
