"""What the parts of the store have in common."""

import re
import sqlite3
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Known = dict[tuple[Any, ...], Any]
"""Answers that a transaction has had, by the tables read, the method's name and its arguments."""

Read = TypeVar("Read", bound=Callable[..., Any])

_CHANGE = re.compile(r"(?:UPDATE|INSERT INTO|INSERT OR IGNORE INTO) (\w+)")


def remembered(*tables: str) -> Callable[[Read], Read]:
    """Lets a transaction ask once, until it changes one of `tables`. Callers share the answer."""

    def decorate(read: Read) -> Read:
        @wraps(read)
        def recall(self: "Tables", *arguments: object) -> Any:
            if not self._connection.in_transaction:
                return read(self, *arguments)
            key = tables, read.__name__, *arguments
            if key not in self._known:
                self._known[key] = read(self, *arguments)
            return self._known[key]

        return cast(Read, recall)

    return decorate


class Tables:
    def __init__(self, connection: sqlite3.Connection, known: Known | None = None) -> None:
        self._connection = connection
        self._known = {} if known is None else known

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        if self._known and not sql.startswith("SELECT"):
            change = _CHANGE.match(sql)  # Anything else, such as a deletion, may reach any table.
            for key in [key for key in self._known if not change or change[1] in key[0]]:
                del self._known[key]
        return self._connection.execute(sql, values)

    def _insert(self, sql: str, *values: object) -> int:
        return self._run(sql, *values).lastrowid or 0

    def _value(self, sql: str, *values: object) -> Any:
        row = self._run(sql, *values).fetchone()
        return row[0] if row else None

    def _number(self, sql: str, *values: object) -> int | None:
        value = self._value(sql, *values)
        return None if value is None else int(value)

    def _column(self, sql: str, *values: object) -> list[int]:
        return [value for (value,) in self._run(sql, *values)]
