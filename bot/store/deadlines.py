"""Columns that hold deadlines, and the triggers through which every writer reports a new one."""

from collections.abc import Callable
from typing import NamedTuple

from bot.store.table import Tables


class Deadline(NamedTuple):
    """A column of moments. It needs an index, and holds NULL where nothing is due."""

    table: str
    column: str


POST_RETRY = Deadline("posts", "retry_at")


class Deadlines(Tables):
    def earliest(self, deadline: Deadline) -> int | None:
        table, column = deadline
        return self._number(f"SELECT min({column}) FROM {table} WHERE {column} IS NOT NULL")

    def report_to(self, report: Callable[[int], None], deadline: Deadline) -> None:
        """Has `report` called with each moment that this connection adds or brings forward.

        It may also hear of one that is rolled back.
        """
        table, column = deadline
        name = f"report_{table}_{column}"
        self._connection.create_function(name, 1, report)
        is_set = f"new.{column} IS NOT NULL"
        sooner = f"(old.{column} IS NULL OR new.{column} < old.{column})"
        for event, when in (("INSERT", is_set), ("UPDATE", f"{is_set} AND {sooner}")):
            self._run(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {name}_{event} AFTER {event} ON {table}"
                f" WHEN {when} BEGIN SELECT {name}(new.{column}); END"
            )
