"""Commands that discord.py's own matching passes over, because phones and people are untidy."""

import re
from collections.abc import Collection

_COMMAND = re.compile(r"\s*([a-z]+)(.*)", re.IGNORECASE | re.DOTALL)
# `!accept.`, `!move: 2b3`, `!m2b3`, `!challenge@friend`; but `!top10` may be another bot's.
_MAY_FOLLOW = re.compile(r"[.,!?:;]+(?!\w)|<@|[0-9.]+\s*[a-z]\s*[0-9]", re.IGNORECASE)


def loose_command(text: str, names: Collection[str], addressed: bool) -> tuple[str, str] | None:
    """The command and its words. `addressed`: the text cannot be meant for another bot."""
    match = _COMMAND.match(re.sub(r"^[\W_]+", "", text) if addressed else text)
    if match is None or match[1].lower() not in names:
        return None
    if not (addressed or _MAY_FOLLOW.match(match[2])):
        return None
    return match[1].lower(), match[2]
