"""Tournaments: their terms, and how far they have got."""

import json
from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

from bot.game.options import Options
from bot.game.tournaments.scoring import Format
from bot.store.deadlines import Deadline
from bot.store.play.games import Place
from bot.store.play.options import decode_options, encode_options
from bot.store.table import Tables

_TERMS = "guild_id, channel_id, parent_id, format, options, rounds_asked, length, threads"
_COURSE = (
    *("weekly_from", "stage", "starts_at", "remind_at", "ends_at"),
    *("rounds", "round", "round_robin", "due_at", "event_id", "changed", "shown_at", "empty_weeks"),
    "name",
)
_SELECT = f"SELECT id, {_TERMS}, {', '.join(_COURSE)} FROM tournaments"
_LIVE = "stage IN ('open', 'running')"

NEXT_STEP = Deadline("tournaments", "due_at")


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(NamedTuple):
    id: int
    place: Place
    format: Format
    options: Options
    rounds_asked: int | None
    length: int | None
    threads: bool
    weekly_from: int | None
    """A start in its series, whose local time it keeps. The next is at least a week after it."""
    stage: Stage = Stage.OPEN
    starts_at: int | None = None
    """None while it waits for an organiser."""
    remind_at: int | None = None
    ends_at: int | None = None
    """When an arena stops pairing; afterwards, when the tournament ended."""
    rounds: int = 0
    round: int = 0
    round_robin: bool = False
    due_at: int | None = None
    event_id: int | None = None
    """Discord's scheduled event."""
    changed: bool = False
    """Since its live message was last brought up to date, which was at `shown_at`."""
    shown_at: int = 0
    empty_weeks: int = 0
    """How many of its series, just before it, had no game. Once it has ended, it counts too."""
    name: str = ""
    """A user's text."""

    @property
    def live(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.RUNNING)

    def anew(self) -> "Tournament":
        """With the same terms, and nothing of its course."""
        return self._replace(**self._field_defaults)._replace(name=self.name)


def _tournament(row: tuple[Any, ...]) -> Tournament:
    head = row[0], Place(*row[1:4]), Format(row[4]), decode_options(row[5])
    return Tournament._make((*head, *row[6:10], Stage(row[10]), *row[11:]))


def _values(tournament: Tournament) -> tuple[Any, ...]:
    options = encode_options(tournament.options)
    return (*tournament.place, tournament.format, options, *tournament[4:])


class Tournaments(Tables):
    def add(self, new: Tournament) -> Tournament:
        values = _values(new)
        marks = ", ".join("?" * len(values))
        sql = f"INSERT INTO tournaments ({_TERMS}, {', '.join(_COURSE)}) VALUES ({marks})"
        return new._replace(id=self._insert(sql, *values))

    def save(self, tournament: Tournament) -> Tournament:
        changes = ", ".join(f"{column} = ?" for column in (*_TERMS.split(", "), *_COURSE))
        values = _values(tournament)
        self._run(f"UPDATE tournaments SET {changes} WHERE id = ?", *values, tournament.id)
        return tournament

    def wake(self, tournament_id: int, now: int, changed: bool = True) -> None:
        sql = f"UPDATE tournaments SET due_at = ?, changed = changed OR ? WHERE id = ? AND {_LIVE}"
        self._run(sql, now, changed, tournament_id)

    def get(self, tournament_id: int) -> Tournament:
        (found,) = self._where("id = ?", tournament_id)
        return found

    def find(self, tournament_id: int) -> Tournament | None:
        return next(iter(self._where("id = ?", tournament_id)), None)

    def live_under(self, channel_id: int) -> list[Tournament]:
        """In a channel and in its threads."""
        return self._where(f"{_LIVE} AND ? IN (channel_id, parent_id)", channel_id)

    def extend_arenas(self, span: int) -> None:
        sql = f"UPDATE tournaments SET ends_at = ends_at + ?, changed = 1 WHERE {_LIVE}"
        self._run(f"{sql} AND ends_at IS NOT NULL", span)

    def live_in(self, guild_id: int) -> list[Tournament]:
        """Those that are running, then the others by their start."""
        order = "stage = 'open', starts_at, id"
        return self._where(f"guild_id = ? AND {_LIVE} ORDER BY {order}", guild_id)

    def channels(self, guild_id: int) -> list[int]:
        """Those that have, or had, a tournament."""
        sql = "SELECT DISTINCT channel_id FROM tournaments WHERE guild_id = ?"
        return self._column(sql, guild_id)

    def last_finished(self, here: Place, others: Collection[int]) -> Tournament | None:
        """In this channel, or else in one of the others."""
        channel_ids = [here.channel_id, *others]
        found = self._where(
            "guild_id = ? AND stage = 'finished' AND channel_id IN (SELECT value FROM json_each(?))"
            " ORDER BY channel_id != ?, ends_at DESC, id DESC LIMIT 1",
            here.guild_id,
            json.dumps(channel_ids),
            here.channel_id,
        )
        return next(iter(found), None)

    def has_unsent(self, channel_id: int, topic: str) -> bool:
        sql = "SELECT 1 FROM posts WHERE channel_id = ? AND topic = ?"
        return bool(self._value(sql, channel_id, topic))

    def due(self, now: int, limit: int) -> list[Tournament]:
        return self._where("due_at <= ? ORDER BY due_at LIMIT ?", now, limit)

    def _where(self, condition: str, *values: object) -> list[Tournament]:
        return list(map(_tournament, self._run(f"{_SELECT} WHERE {condition}", *values)))


class MemberChecks(Tables):
    """A slow Swiss waits between its rounds to hear from Discord who is still in the server."""

    def begin(self, tournament_id: int, after_round: int, until: int) -> None:
        self._run("REPLACE INTO member_checks VALUES (?, ?, ?)", tournament_id, after_round, until)

    def until(self, tournament_id: int, after_round: int) -> int | None:
        """When the wait ends, or ended. None if it has not begun."""
        sql = "SELECT until FROM member_checks WHERE tournament_id = ? AND after_round = ?"
        return self._number(sql, tournament_id, after_round)

    def finish(self, tournament_id: int, now: int) -> bool:
        """Says whether the tournament was waiting."""
        sql = "UPDATE member_checks SET until = ?2 WHERE tournament_id = ?1 AND until > ?2"
        return bool(self._run(sql, tournament_id, now).rowcount)
