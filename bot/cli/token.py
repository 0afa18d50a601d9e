"""The bot's token, however it was pasted. No message here may quote it."""

import base64
import os
import re
from contextlib import suppress

from bot.cli.failure import Failure
from bot.config import CURLY_QUOTES, Config, misnamed, read_text, visible

VARIABLE = "DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"
_WHERE = f"Open {PORTAL}, choose your application, then Bot, then Reset Token."

_EDGE = f"[\\s\"'`<>{CURLY_QUOTES}]*"
_PASTED = re.compile(
    rf"(?:(?:export\s+|set\s+|\$env:)?{_EDGE}\w*token\s*[=:])?{_EDGE}(?:bot\s+)?{_EDGE}"
    rf"([a-z0-9_.+/=-]*){_EDGE}[;,]?(?:\s+#.*)?",
    re.IGNORECASE,
)


def find_token(config: Config) -> str | None:
    token = _token_in_variable()
    if token is None and os.access(config.token_file, os.F_OK):
        token = _token_in(read_text(config.token_file), str(config.token_file))
    return token


def application_id(token: str) -> int | None:
    """A bot token starts with it, in base 64. None means that this is no bot token."""
    first, *rest = token.split(".")
    with suppress(ValueError):
        digits = base64.b64decode(first + "==")
        if len(rest) == 2 and digits.isdigit():
            return int(digits)
    return None


def no_token(config: Config) -> str:
    return (
        f"There is no Discord token. {_WHERE}\n"
        f"Set {VARIABLE} to it, or save it in {config.token_file}.{misnamed(config.token_file)}"
    )


def token_source(config: Config) -> str:
    return VARIABLE if _token_in_variable() else str(config.token_file)


def how_to_replace(token: str, config: Config) -> str:
    likely = (
        "It stops working when it is reset, and when Discord finds it published."
        if application_id(token)
        else "A bot token has three parts with dots between them; the application ID, the public "
        "key and the client secret will not do."
    )
    return f"{likely}\n{_WHERE} Put the new one in {token_source(config)}."


def _token_in_variable() -> str | None:
    return _token_in(visible(os.environ.get(VARIABLE, "")), VARIABLE)


def _token_in(text: str, source: str) -> str | None:
    lines = [line for line in map(str.strip, text.splitlines()) if line[:1] not in ("", "#")]
    pasted = _PASTED.fullmatch(" ".join(lines))
    if not pasted or not pasted[1].isascii():
        raise Failure(
            f"{source} should hold the token alone, on one line: letters, digits, dots, - and _ "
            "with no spaces. Paste it again."
        )
    return pasted[1] or None
