"""What is stored about a user, read a little at a time and put as players know it."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bot.game.events import Event
from bot.game.state import State
from bot.service.people.export import exported, timestamp
from bot.service.play.games import Game
from bot.service.request import Request
from bot.service.standings.ratings import POINTS_PER_MU, points
from bot.store.play.games import WORLD, GameRow
from bot.store.store import Store

Row = dict[str, Any]
StoredGame = tuple[GameRow, tuple[Event, ...], list[str]]

# As strings, like the export's: many readers of JSON round numbers this long.
_DISCORD_IDS = (
    "user_id",
    "other_id",
    "guild_id",
    "channel_id",
    "message_id",
    "role_id",
    "host_id",
    "parent_id",
)


class RowView(NamedTuple):
    """How the rows of a feature's table are shown to their user.

    Without one they are shown whole. Either way, ids, `*_at` times, `mu`, `sigma` and blobs are
    made readable afterwards.
    """

    table: str
    show: Callable[[Row], Row | None]
    """May change, add or leave out fields; None withholds the row."""


def with_json(*columns: str) -> Callable[[Row], Row]:
    """A view for a table that keeps JSON as text."""
    return lambda row: row | {column: json.loads(row[column]) for column in columns}


def _without_stranger(row: Row) -> Row:
    """Leaves out the id of an opponent in the world, of whom a player is told only the name."""
    return row | {"other_id": None} if row["guild_id"] == WORLD else row


def _without_other(row: Row) -> Row:
    """Leaves out the other person and their channel, which may be in another server."""
    theirs = ("blocked_id", "other_id", "channel_id")
    return {column: row[column] for column in row if column not in theirs}


CORE_VIEWS = (
    RowView("challenges", with_json("options")),
    # A challenge for the world is posted in other people's channels too.
    RowView("posts", lambda row: with_json("data")(row) | {"guild_id": None, "channel_id": None}),
    RowView("strengths", with_json("levels")),
    RowView("reports", _without_other),
    RowView("rivals", _without_stranger),
    RowView("rated_opponents", _without_stranger),
    *(RowView(table, _without_other) for table in ("blocks", "unaccepted", "withdrawn_terms")),
)


def contents(store: Store, request: Request) -> tuple[list[str], list[int]]:
    """The tables that may hold rows of the user's, and the ids of their games."""
    return store.erasure.tables_about_users(), store.games.ids_of_user(request.user.id)


def rows(store: Store, request: Request, table: str, limit: int, offset: int) -> list[Row]:
    return store.erasure.rows_about(request.user.id, table, limit, offset)


def games(store: Store, request: Request, game_ids: Iterable[int]) -> list[StoredGame]:
    """The games as the user may see them, without those that have been erased meanwhile."""
    found = (_as_seen_by(request.user.id, row) for row in map(store.games.get, game_ids) if row)
    sources = store.games.exported_sources()
    return [(row, store.games.events(row.id), sources) for row in found]


def _as_seen_by(user_id: int, row: GameRow) -> GameRow:
    seats = (seat if seat.user_id == user_id else seat._replace(user_id=None) for seat in row.seats)
    return row._replace(seats=tuple(seats)) if row.is_world else row


def shown_game(stored: StoredGame) -> Row:
    # Not by `load`, whose cache is for the games being played.
    row, events, sources = stored
    return exported(Game(row, events, State.replay(row.options, events), None), sources)


def shown_row(table: str, views: Iterable[RowView], row: Row) -> Row | None:
    show = next((view.show for view in views if view.table == table), None)
    shown = show(row) if show else row
    return None if shown is None else dict(_readable(*field) for field in shown.items())


def _readable(column: str, value: Any) -> tuple[str, Any]:
    if value is None:
        return column, None
    if column == "guild_id" and value == WORLD:
        return column, "world"
    if column in _DISCORD_IDS:
        return column, str(value) if value else None
    if column.endswith("_at"):
        return column, timestamp(value) if value else None
    if column.partition("_")[0] == "mu":
        return column.replace("mu", "rating", 1), points(value)
    if column == "sigma":
        return "uncertainty", round(value * POINTS_PER_MU)
    return column, value.hex() if isinstance(value, bytes) else value
