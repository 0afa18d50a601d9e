"""Who is reading, and whole sentences in their language.

The reader is set once for each command or post, so that wording needs no extra argument.
Placeholders are named, as in `_("{player} wins!", player=name)`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.lists import format_list

from bot.ui.catalogues import catalogue

ENGLISH = "en"


class Reader(NamedTuple):
    language: str = ENGLISH
    prefix: str = "!"
    """What examples start with; "/" for slash commands."""
    client_language: str | None = None
    """That of their Discord, if known: it lists the choices of slash commands in it."""
    taps_only: bool = False
    """In a chat without the bot, some who read may not have its commands."""


_DEFAULT = Reader()
_reader = ContextVar("reader", default=_DEFAULT)


def reader() -> Reader:
    return _reader.get()


@contextmanager
def reading(who: Reader) -> Iterator[None]:
    token = _reader.set(who)
    try:
        yield
    finally:
        _reader.reset(token)


def locale() -> Locale:
    """The reader's locale, for Babel's lists, numbers and dates. The English here is British."""
    language = reader().language
    return _locale("en_GB" if language == ENGLISH else language.replace("-", "_"))


_locale = cache(Locale.parse)


def _(message: str, /, **values: object) -> str:
    return catalogue(reader().language).gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The number is the placeholder `{count}`."""
    return catalogue(reader().language).ngettext(one, many, count).format(count=count, **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translates a short word with several meanings, such as "Draw", by its context."""
    return catalogue(reader().language).pgettext(context, message).format(**values)


def listing(items: Iterable[str]) -> str:
    """Joins items as in "a, b and c"."""
    return format_list(list(items), locale=locale())


def commas(items: Iterable[str]) -> str:
    """Joins items as in "a, b, c"."""
    return pgettext("between the items of a list", ", ").join(items)


class Plural(NamedTuple):
    """Marks a pair in a table, which is passed to `ngettext` when somebody reads it."""

    one: str
    many: str


def N_(message: str) -> str:
    """Marks text in a table, which is passed to `_` when somebody reads it."""
    return message
