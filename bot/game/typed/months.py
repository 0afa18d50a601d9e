"""A calendar month, as people type it. Text comes folded to lower case."""

import re
from typing import NamedTuple

from bot.game.errors import Unreadable

MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORD = r"(?:month(?:ly)?|season)"
_YEAR = r"(?P<year>2\d{3})"
_FORMS = (
    rf"{_YEAR}[-/.](?P<month>\d\d?)",
    rf"(?P<month>\d\d?)[-/.]{_YEAR}",
    rf"(?P<month>{MONTH_NAME})(?:[\s,]+{_YEAR})?",
)
ASKS_FOR_MONTH = (
    rf"(?:[^\W\d]+\s+|3t\s+)?(?:{_WORD}(?:\s+(?:[^\W\d].*|3t.*))?"
    rf"|\d+[-/.]\d+|{MONTH_NAME}(?:[\s,]+\d{{4}})?)"
)
"""Wider than what is understood, so that a wrong month is not taken for a wrong game."""


class Month(NamedTuple):
    """A name without a year is the latest such month. With neither, it counts back from now."""

    number: int | None = None
    year: int | None = None
    ago: int = 0


def parse_month(text: str) -> Month:
    text = re.sub(rf"^\W+|\W+$|\b{_WORD}\b", " ", text).strip()
    if text in ("", "this", "current", "now", "last", "previous"):
        return Month(ago=int(text in ("last", "previous")))
    for found in filter(None, (re.fullmatch(form, text) for form in _FORMS)):
        month = found["month"]
        number = int(month) if month.isdigit() else 1 + MONTHS.index(month[:3])
        if 1 <= number <= 12:
            return Month(number, int(found["year"]) if found["year"] else None)
    raise Unreadable("bad_month")
