"""A user's data as indented JSON. Only its compressed form is held in memory."""

import gzip
import io
import json
from collections.abc import Iterable

from bot.service.people.own_data import Row

LARGEST_PLAIN = 5_000_000
# Half of what Discord takes in any server, so that the last addition fits as well.
FULL_AT = 5_000_000

_encode = json.JSONEncoder(ensure_ascii=False).encode


class DataFile:
    """Add the tables, each in one run of calls, and then the games."""

    def __init__(self, user_id: int) -> None:
        self._buffer = io.BytesIO()
        self._packer = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=6)
        self._table: str | None = None
        self._has_games = False
        self._write(f'{{\n  "user_id": "{user_id}",\n  "records": {{')

    @property
    def full(self) -> bool:
        return self._buffer.tell() >= FULL_AT

    def add_rows(self, table: str, rows: Iterable[Row | None]) -> None:
        for row in filter(None, rows):
            if table == self._table:
                self._write(",")
            else:
                self._write("\n    ]," if self._table else "", f"\n    {_encode(table)}: [")
            self._table = table
            self._write(_entry(row, 6))

    def add_games(self, games: Iterable[Row]) -> None:
        for game in games:
            self._write("," if self._has_games else self._end_of_records())
            self._has_games = True
            self._write(_entry(game, 4))

    def finish(self) -> tuple[str, bytes]:
        """Its extension, and its content."""
        self._write("" if self._has_games else self._end_of_records(), "\n  ]\n}\n")
        is_small = self._packer.tell() <= LARGEST_PLAIN
        self._packer.close()
        packed = self._buffer.getvalue()
        return ("json", gzip.decompress(packed)) if is_small else ("json.gz", packed)

    def _end_of_records(self) -> str:
        return ("\n    ]" if self._table else "") + '\n  },\n  "games": ['

    def _write(self, *texts: str) -> None:
        self._packer.write("".join(texts).encode())


def _entry(record: Row, depth: int) -> str:
    """A field to a line, and a line for each of a game's events: `indent=` would spend eight."""
    fields = []
    for name, value in record.items():
        shown = _encode(value)
        if isinstance(value, list) and value and isinstance(value[0], dict):
            shown = "[\n    " + ",\n    ".join(map(_encode, value)) + "\n  ]"
        fields.append(f"  {_encode(name)}: {shown}")
    return ("\n{\n" + ",\n".join(fields) + "\n}").replace("\n", "\n" + " " * depth)
