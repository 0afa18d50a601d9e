"""Games, their seats and their events."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.game.events import RULESET, Event, EventKind
from bot.game.options import Options
from bot.game.outcome import Outcome
from bot.store.play.options import decode_options, encode_options
from bot.store.table import Tables, remembered

_KINDS = {kind.value: kind for kind in EventKind}


class Scope(int):
    """Whose a game, a challenge or a rating is. It is what `guild_id` columns hold."""

    @property
    def is_server(self) -> bool:
        return self not in (WORLD, PRIVATE)

    @property
    def is_world(self) -> bool:
        return self == WORLD

    @property
    def is_private(self) -> bool:
        return self == PRIVATE


WORLD = Scope(-1)
"""Games between people anywhere, and their ratings."""
PRIVATE = Scope(0)
"""A direct message, or a chat where the bot is a guest. `Request.in_dm` tells them apart."""


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel above, if this one is a thread."""

    @property
    def scope(self) -> Scope:
        return Scope(self.guild_id)

    @property
    def in_server(self) -> bool:
        return self.scope.is_server


NOWHERE = Place(PRIVATE, 0)


class Seat(NamedTuple):
    """A person, the computer (with a level), or somebody erased (with neither)."""

    user_id: int | None
    level: float | None = None
    name: str = ""
    """As it was when the game began."""
    rank: int | None = None
    score: int | None = None
    place: Place = NOWHERE
    """Where its board is, or was last."""


class Source(NamedTuple):
    """What made a game. A feature gives its own name, and may give an id of its own."""

    name: str
    id: int | None = None
    official: bool = False
    """The game counts for something beyond itself: no hints or undos, and it is binding."""


class GameRow(NamedTuple):
    id: int
    place: Place
    options: Options
    seats: tuple[Seat, ...]
    ruleset: int
    series_id: int | None
    round: int
    hinted: bool
    status: str
    ending: str | None
    started_at: int
    ended_at: int | None
    pending_until: int | None = None
    """The end of the pause before it, until the game has begun."""
    source: Source = Source("challenge")

    @property
    def is_solo(self) -> bool:
        """One person against the computer."""
        return sum(not seat.level for seat in self.seats) == 1

    @property
    def is_world(self) -> bool:
        return self.place.scope.is_world


class Games(Tables):
    def add(
        self,
        place: Place,
        options: Options,
        seats: Sequence[Seat],
        source: Source,
        now: int,
        previous: GameRow | None = None,
    ) -> int:
        series = (previous.series_id or previous.id, previous.round + 1) if previous else (None, 0)
        game_id = self._insert(
            "INSERT INTO games (guild_id, channel_id, parent_id, ruleset, options, series_id,"
            " round, started_at, source, source_id, official)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(*place, RULESET, encode_options(options), *series, now, *source),
        )
        for index, seat in enumerate(seats):
            self._run(
                "INSERT INTO seats (game_id, seat, guild_id, channel_id, user_id, level, name)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                *(game_id, index, place.guild_id, place.channel_id, seat.user_id, seat.level),
                seat.name,
            )
            if seat.place != place:
                self.move_seat(game_id, index, seat.place)
        return game_id

    def move_seat(self, game_id: int, seat: int, to: Place) -> None:
        self._run(
            "UPDATE seats SET host_id = nullif(?, guild_id), channel_id = ?, parent_id = ?"
            " WHERE game_id = ? AND seat = ?",
            *(*to, game_id, seat),
        )

    @remembered("games", "seats")
    def get(self, game_id: int) -> GameRow | None:
        row = self._run(
            "SELECT guild_id, channel_id, parent_id, options,"
            " (SELECT json_group_array(json_array(seat, user_id, level, name, rank, score,"
            "  coalesce(host_id, guild_id), channel_id,"
            "  CASE channel_id WHEN games.channel_id THEN games.parent_id ELSE parent_id END))"
            "  FROM seats WHERE game_id = games.id),"
            " ruleset, series_id, round, hinted, status, ending, started_at, ended_at,"
            " pending_until, source, source_id, official FROM games WHERE id = ?",
            game_id,
        ).fetchone()
        if row is None:
            return None
        seats = tuple(
            Seat(user_id, level, name, rank, score, Place(*place))
            for _, user_id, level, name, rank, score, *place in sorted(json.loads(row[4]))
        )
        first = game_id, Place(*row[:3]), decode_options(row[3]), seats
        return GameRow._make((*first, *row[5:-3], Source(*row[-3:])))

    @remembered("events")
    def events(self, game_id: int) -> tuple[Event, ...]:
        # As one row: sqlite3 gives up the interpreter's lock for each, and a busy bot must then
        # wait to get it back.
        rows = self._value(
            "SELECT json_group_array(json_array(seq, kind, seat, hex(cells), at)) FROM events"
            " WHERE game_id = ?",
            game_id,
        )
        return tuple(
            Event(_KINDS[kind], seat, tuple(bytes.fromhex(cells)), at)
            for _, kind, seat, cells, at in sorted(json.loads(rows))
        )

    def length(self, game_id: int) -> int:
        return self._number("SELECT max(seq) + 1 FROM events WHERE game_id = ?", game_id) or 0

    def append(self, game_id: int, first_seq: int, events: tuple[Event, ...]) -> None:
        """Stores those of a game's events that are new: the ones from `first_seq` on."""
        for seq, (kind, seat, cells, at) in enumerate(events[first_seq:], first_seq):
            sql = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)"
            self._run(sql, game_id, seq, kind.value, seat, bytes(cells), at)
        self._known[("events",), "events", game_id] = events

    def finish(
        self, game_id: int, outcome: Outcome, scores: Sequence[int] | None, now: int
    ) -> None:
        self._run(
            "UPDATE games SET status = ?, ending = ?, ended_at = ? WHERE id = ?",
            *("finished" if outcome.ranks else "aborted", outcome.reason.value, now, game_id),
        )
        for seat, rank in enumerate(outcome.ranks or ()):
            self._run(
                "UPDATE seats SET rank = ?, score = ? WHERE game_id = ? AND seat = ?",
                *(rank, scores[seat] if scores else None, game_id, seat),
            )

    def mark_hinted(self, game_id: int) -> None:
        self._run("UPDATE games SET hinted = 1 WHERE id = ?", game_id)

    def exported_sources(self) -> list[str]:
        return [name for (name,) in self._run("SELECT name FROM exported_sources")]

    def all_ids(self) -> Iterator[int]:
        return (game_id for (game_id,) in self._run("SELECT id FROM games ORDER BY id"))

    def ids_of_user(self, user_id: int) -> list[int]:
        return self._column("SELECT game_id FROM seats WHERE user_id = ? ORDER BY 1", user_id)

    def past_ids(
        self, guild_id: int | None, user_id: int, limit: int, offset: int = 0
    ) -> list[int]:
        """A player's ended games that were played in one server, or anywhere; the latest first."""
        ended = (
            "SELECT game_id FROM seats WHERE user_id = ?1"
            " AND game_id NOT IN (SELECT game_id FROM running)"
        )
        sql = ended if guild_id is None else f"{ended} AND guild_id = ?2"
        if guild_id:
            sql += f" UNION {ended} AND guild_id = {WORLD} AND +host_id = ?2"
        sql += " ORDER BY game_id DESC LIMIT ?3 OFFSET ?4"
        return self._column(sql, user_id, guild_id, limit, offset)

    def recent_in_channel(self, channel_id: int, user_id: int, limit: int) -> list[int]:
        return self._column(
            "SELECT game_id FROM seats WHERE user_id = ? AND channel_id = ?"
            " ORDER BY game_id DESC LIMIT ?",
            *(user_id, channel_id, limit),
        )

    def latest_in_channel(self, channel_id: int, user_id: int) -> int | None:
        return next(iter(self.recent_in_channel(channel_id, user_id, 1)), None)

    def set_pending(self, game_id: int, until: int | None) -> None:
        self._run("UPDATE games SET pending_until = ? WHERE id = ?", until, game_id)

    def concede(self, game_id: int, seat: int) -> None:
        """Gives up the rest of the game's match, unless somebody has done so first."""
        sql = "UPDATE games SET conceded_by = coalesce(conceded_by, ?) WHERE id = ?"
        self._run(sql, seat, game_id)

    def conceded_by(self, game_id: int) -> int | None:
        return self._number("SELECT conceded_by FROM games WHERE id = ?", game_id)

    def has_sequel(self, game: GameRow) -> bool:
        sql = "SELECT 1 FROM games WHERE series_id = ? AND id > ?"
        return bool(self._value(sql, game.series_id or game.id, game.id))

    def series_points(self, game: GameRow, last_id: int) -> tuple[float, ...]:
        """For each seat of `game`, its player's points in the series, up to the game `last_id`.

        Seats rotate by one each round. Those who share first place share the game's point.
        """
        players = len(game.seats)
        rows = self._run(
            "SELECT (seat + round) % ?, sum(1.0 /"
            " (SELECT count(*) FROM seats WHERE game_id = games.id AND rank = 1))"
            " FROM games JOIN seats ON game_id = id"
            " WHERE (series_id = ? OR id = ?) AND id <= ? AND rank = 1 GROUP BY 1",
            *(players, game.series_id, game.series_id or game.id, last_id),
        )
        points = dict(rows)
        return tuple(points.get((seat + game.round) % players, 0.0) for seat in range(players))
