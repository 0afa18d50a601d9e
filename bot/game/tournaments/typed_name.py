"""A tournament's name, which is typed in quotation marks among its other words."""

import re

from bot.game.errors import Ambiguous, Illegal, Unreadable

LONGEST_NAME = 32

_MARKS = '"“”„«»「」＂'
_KEYWORD = r"\b(?:named?|called|title)\b"
_NAME = re.compile(rf"(?:{_KEYWORD}[\s:=]{{0,3}})?[{_MARKS}]([^{_MARKS}]*)[{_MARKS}]", re.I)


def take_name(text: str) -> tuple[str | None, str]:
    """The name, if one is given, and the other words. `""` gives an empty name."""
    names = [" ".join(name.split()) for name in _NAME.findall(text)]
    rest = _NAME.sub(" ", text)
    # Without the marks, nothing tells where "Friday Cup weekly" ends.
    if re.search(rf"{_KEYWORD}|[{_MARKS}]", rest, re.I):
        raise Unreadable("name_unquoted")
    if len(names) > 1:
        raise Ambiguous("plan_conflict", first=names[0], second=names[1])
    if names and len(names[0]) > LONGEST_NAME:
        raise Illegal("name_long", limit=LONGEST_NAME)
    return next(iter(names), None), rest


def quoted(name: str) -> str:
    """Any name, as it would be typed."""
    return '"' + re.sub(f"[{_MARKS}]", "'", name) + '"'
