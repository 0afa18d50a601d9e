"""Who is in a tournament."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.people.erasure import FINGERPRINTS
from bot.store.play.games import Seat
from bot.store.table import Tables


class Presence(StrEnum):
    IN = "in"
    PAUSED = "paused"
    WITHDRAWN = "withdrawn"


class Entrant(NamedTuple):
    number: int
    """From 1, in the order of entry."""
    user_id: int | None
    """None once erased."""
    name: str
    presence: Presence
    free_since: int
    trophy: int | None
    removed: bool = False
    """By an organiser: withdrawn for good, and with no medal."""

    @property
    def seat(self) -> Seat:
        return Seat(self.user_id, name=self.name)


class Entrants(Tables):
    def of(self, tournament_id: int) -> dict[int, Entrant]:
        rows = self._run(
            "SELECT number, user_id, coalesce(members.name, ''), presence, free_since, trophy,"
            " removed FROM entrants JOIN tournaments ON id = tournament_id"
            " LEFT JOIN members USING (guild_id, user_id) WHERE tournament_id = ? ORDER BY number",
            tournament_id,
        )
        return {row[0]: Entrant._make((*row[:3], Presence(row[3]), *row[4:])) for row in rows}

    def find(self, tournament_id: int, user_id: int) -> Entrant | None:
        entrants = self.of(tournament_id).values()
        return next((each for each in entrants if each.user_id == user_id), None)

    def add(self, tournament_id: int, user_id: int, now: int) -> None:
        self._run(
            "INSERT INTO entrants (tournament_id, number, user_id, presence, free_since)"
            " SELECT ?, coalesce(max(number), 0) + 1, ?, 'in', ? FROM entrants"
            " WHERE tournament_id = ?",
            *(tournament_id, user_id, now, tournament_id),
        )

    def remove(self, tournament_id: int, number: int) -> None:
        sql = "DELETE FROM entrants WHERE tournament_id = ? AND number = ?"
        self._run(sql, tournament_id, number)

    def remove_if_never_paired(self, tournament_id: int, number: int) -> None:
        self._run(
            "DELETE FROM entrants WHERE tournament_id = ? AND number = ? AND NOT EXISTS (SELECT 1"
            " FROM fixtures WHERE tournament_id = entrants.tournament_id"
            " AND number IN (first, second))",
            tournament_id,
            number,
        )

    def bar(self, tournament_id: int, entrant: Entrant) -> None:
        self._set("removed", True, tournament_id, entrant.number)
        self._run("INSERT INTO removed_entrants VALUES (?, ?)", entrant.user_id, tournament_id)

    def is_barred(self, tournament_id: int, user_id: int) -> bool:
        sql = (
            "SELECT 1 FROM removed_entrants WHERE tournament_id = ?1 AND user_id = ?2 UNION ALL"
            " SELECT 1 FROM removed_fingerprints WHERE tournament_id = ?1 AND fingerprint = ?2 % ?3"
        )
        return bool(self._value(sql, tournament_id, user_id, FINGERPRINTS))

    def lift_bars(self, tournament_id: int) -> None:
        for table in ("removed_entrants", "removed_fingerprints"):
            self._run(f"DELETE FROM {table} WHERE tournament_id = ?", tournament_id)

    def set_presence(self, tournament_id: int, number: int, presence: Presence) -> None:
        self._set("presence", presence, tournament_id, number)

    def set_free(self, tournament_id: int, number: int, now: int) -> None:
        self._set("free_since", now, tournament_id, number)

    def award(self, tournament_id: int, number: int, place: int) -> None:
        self._set("trophy", place, tournament_id, number)

    def anonymise(self, user_id: int) -> None:
        """Unlinks a user from their results. Where they are barred, a fingerprint keeps them so."""
        self._run(
            "INSERT OR IGNORE INTO removed_fingerprints"
            " SELECT tournament_id, user_id % ? FROM removed_entrants WHERE user_id = ?",
            FINGERPRINTS,
            user_id,
        )
        self._run("UPDATE entrants SET user_id = NULL WHERE user_id = ?", user_id)

    def tournaments_of(self, user_id: int) -> list[int]:
        """Those that have yet to end."""
        return self._column(
            "SELECT id FROM entrants JOIN tournaments ON id = tournament_id"
            " WHERE user_id = ? AND stage IN ('open', 'running')",
            user_id,
        )

    def trophies(self, guild_id: int, user_id: int) -> dict[int, int]:
        """How often the player came first, second and third."""
        rows = self._run(
            "SELECT trophy, count(*) FROM entrants CROSS JOIN tournaments ON id = tournament_id"
            " WHERE user_id = ? AND guild_id = ? AND trophy GROUP BY trophy ORDER BY trophy",
            *(user_id, guild_id),
        )
        return dict(rows.fetchall())

    def _set(self, column: str, value: object, tournament_id: int, number: int) -> None:
        sql = f"UPDATE entrants SET {column} = ? WHERE tournament_id = ? AND number = ?"
        self._run(sql, value, tournament_id, number)
