"""The games of a tournament, from their pairing to their result."""

import json
from collections.abc import Collection
from dataclasses import asdict
from enum import StrEnum
from typing import Any, NamedTuple

from bot.game.tournaments.matching import Pair
from bot.game.tournaments.scoring import Played, Score, Tally
from bot.store.table import Tables

_FIELDS = (
    "tournament_id, round, first, second, leg, step, thread_id, game_id, due_at, score, roll_call"
)


class FixtureStep(StrEnum):
    THREAD = "thread"
    """Waits for its thread, until `due_at`."""
    RETURN = "return"
    """Waits for the first game of its pairing."""
    READY = "ready"
    BUSY = "busy"
    """Waits for a player who has another game, until `due_at`."""
    PLAYING = "playing"
    """At `due_at`, it is time to see whether both players have come."""
    OVER = "over"


class RollCall(StrEnum):
    """While the first mover stays away, nothing else shows whether the second has come."""

    CALLED = "called"
    ANSWERED = "answered"


class Fixture(NamedTuple):
    id: int
    tournament_id: int
    round: int
    first: int
    second: int | None
    leg: int
    step: FixtureStep
    thread_id: int | None = None
    game_id: int | None = None
    due_at: int | None = None
    score: Score | None = None
    roll_call: RollCall | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


class Subtotal(NamedTuple):
    """An arena's tallies after its early rounds, so that those need not be read again."""

    round: int
    tallies: list[Tally]


def _fixture(row: tuple[Any, ...]) -> Fixture:
    step, score, roll_call = row[6], row[10], row[11]
    return Fixture._make(row)._replace(
        step=FixtureStep(step),
        score=score and Score(score),
        roll_call=roll_call and RollCall(roll_call),
    )


class Fixtures(Tables):
    def add(self, new: Fixture) -> None:
        self._run(f"INSERT INTO fixtures ({_FIELDS}) VALUES ({', '.join('?' * 11)})", *new[1:])

    def save(self, fixture: Fixture) -> None:
        self._run(
            "UPDATE fixtures SET step = ?, thread_id = ?, game_id = ?, due_at = ?, score = ?,"
            " roll_call = ? WHERE id = ?",
            *(*fixture[-6:], fixture.id),
        )

    def get(self, fixture_id: int) -> Fixture | None:
        return next(iter(self._where("id = ?", fixture_id)), None)

    def of_game(self, game_id: int) -> Fixture | None:
        return next(iter(self._where("game_id = ?", game_id)), None)

    def unfinished(self, tournament_id: int) -> list[Fixture]:
        # Left to itself, SQLite reads every game of the tournament.
        open_ids = "SELECT id FROM fixtures INDEXED BY fixtures_open WHERE tournament_id = ?"
        return self._where(f"id IN ({open_ids} AND score IS NULL)", tournament_id)

    def other_leg(self, fixture: Fixture) -> Fixture | None:
        key = fixture.tournament_id, fixture.round, fixture.second
        return next(iter(self._where("tournament_id = ? AND round = ? AND first = ?", *key)), None)

    def results(self, tournament_id: int, after_round: int = 0) -> list[Played]:
        """In the order of pairing."""
        # As one row, for the reason given in `Games.events`.
        rows = self._value(
            "SELECT json_group_array(json_array(id, first, second, score, round)) FROM fixtures"
            " WHERE tournament_id = ? AND round > ? AND score IS NOT NULL",
            tournament_id,
            after_round,
        )
        return [Played(a, b, Score(score), at) for _, a, b, score, at in sorted(json.loads(rows))]

    def subtotal(self, tournament_id: int) -> Subtotal:
        sql = "SELECT round, tallies FROM arena_subtotals WHERE tournament_id = ?"
        round_, tallies = self._run(sql, tournament_id).fetchone() or (0, "[]")
        return Subtotal(round_, [Tally(**fields) for fields in json.loads(tallies)])

    def save_subtotal(self, tournament_id: int, subtotal: Subtotal) -> None:
        tallies = json.dumps([asdict(tally) for tally in subtotal.tallies])
        sql = "REPLACE INTO arena_subtotals VALUES (?, ?, ?)"
        self._run(sql, tournament_id, subtotal.round, tallies)

    def meetings(self, tournament_id: int, players: Collection[int]) -> dict[Pair, int]:
        """How often these players have been paired with each other, in each order of seats."""
        among = "IN (SELECT value FROM json_each(?2))"
        rows = self._run(
            "SELECT first, second, count(*) FROM fixtures INDEXED BY fixtures_pair"
            f" WHERE tournament_id = ?1 AND first {among} AND second {among} GROUP BY 1, 2",
            tournament_id,
            json.dumps(list(players)),
        )
        return {(first, second): count for first, second, count in rows}

    def agreed_draws(self, fixture: Fixture) -> int:
        """Between its two players, in the games that the tournament has counted."""
        return (
            self._number(
                "SELECT count(*) FROM fixtures INDEXED BY fixtures_pair"
                " JOIN games ON games.id = game_id WHERE tournament_id = ?1 AND first IN (?2, ?3)"
                " AND second IN (?2, ?3) AND score = 'draw' AND ending = 'agreed'",
                fixture.tournament_id,
                *fixture.players,
            )
            or 0
        )

    def last_thread(self, tournament_id: int, first: int, second: int) -> int | None:
        """Where these two last met."""
        return self._number(
            "SELECT thread_id FROM fixtures INDEXED BY fixtures_pair WHERE tournament_id = ?"
            " AND first IN (?, ?) AND second IN (?, ?) ORDER BY id DESC",
            *(tournament_id, first, second, first, second),
        )

    def lose_thread(self, thread_id: int) -> None:
        sql = "UPDATE fixtures SET thread_id = NULL WHERE thread_id = ?"
        self._run(sql, thread_id)

    def put_off(self, span: int) -> None:
        """All the waits that real time measures."""
        self._run(
            "UPDATE fixtures SET due_at = due_at + ?"
            " WHERE score IS NULL AND step IN ('thread', 'busy')",
            span,
        )

    def _where(self, condition: str, *values: object) -> list[Fixture]:
        rows = self._run(f"SELECT id, {_FIELDS} FROM fixtures WHERE {condition}", *values)
        return list(map(_fixture, sorted(rows)))
