"""Puzzles in progress, and their solvers' records."""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.game.variants import QUBIC, VARIANTS, Variant
from bot.store.table import Tables


class Status(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    SHOWN = "shown"


class Attempt(NamedTuple):
    id: int
    user_id: int
    day: int | None
    """Only a daily puzzle has one."""
    deck: str
    """For a daily puzzle, its tier."""
    request: str
    """What was asked for, so that the next puzzle can be of the same sort."""
    rated: bool
    goal: str
    length: int
    moves: tuple[int, ...]
    solution: tuple[int, ...]
    """It follows the solver, who may find another than the shipped one."""
    game: Variant = QUBIC
    step: int = 0
    """The right moves so far."""
    slips: int = 0
    status: Status = Status.OPEN
    hinted: int = 0
    """The number of the move for which the last hint was given."""
    shared: bool = False

    @property
    def is_decided(self) -> bool:
        """Whether it has counted: at the first slip or hint, or else at the end."""
        return bool(self.slips or self.hinted) or self.status is not Status.OPEN


_COLUMNS = ", ".join(Attempt._fields)
_SOLVER = "user_id, mu, sigma, solved, failed, streak, last_day, streak_until, best_streak"


class Streak(NamedTuple):
    """Days with a solved daily puzzle."""

    length: int = 0
    last_day: int = 0
    until: int = 0

    def length_at(self, now: int) -> int:
        return self.length if now < self.until else 0


class PuzzleRecord(NamedTuple):
    user_id: int
    mu: float
    sigma: float
    solved: int = 0
    failed: int = 0
    streak: Streak = Streak()
    best_streak: int = 0

    @property
    def rated_puzzles(self) -> int:
        return self.solved + self.failed


class Puzzles(Tables):
    def attempt(self, attempt_id: int) -> Attempt | None:
        return self._attempt("id = ?", attempt_id)

    def latest(self, user_id: int) -> Attempt | None:
        """The player's one puzzle that is not a daily one."""
        return self._attempt("user_id = ? AND day IS NULL", user_id)

    def dailies(self, user_id: int) -> list[Attempt]:
        return self._attempts("user_id = ? AND day NOT NULL", user_id)

    def forget_dailies(self, user_id: int, before_day: int) -> None:
        self._run("DELETE FROM puzzle_attempts WHERE user_id = ? AND day < ?", user_id, before_day)

    def at_hand(self, user_id: int) -> Attempt | None:
        return self._attempt("user_id = ? AND at_hand", user_id)

    def take_in_hand(self, attempt: Attempt) -> None:
        sql = "UPDATE puzzle_attempts SET at_hand = (id = ?) WHERE user_id = ?"
        self._run(sql, attempt.id, attempt.user_id)

    def save(self, attempt: Attempt) -> Attempt:
        """Puts it in its player's hand. A new one, unless daily, replaces their last such."""
        values = attempt._asdict() | {
            "id": attempt.id or None,
            "moves": bytes(attempt.moves).hex(),
            "solution": bytes(attempt.solution).hex(),
            "game": attempt.game.id,
        }
        sql = f"REPLACE INTO puzzle_attempts (at_hand, {_COLUMNS}) VALUES (1{', ?' * len(values)})"
        attempt = attempt._replace(id=self._insert(sql, *values.values()))
        self.take_in_hand(attempt)
        return attempt

    def answered(self, user_id: int, deck: str) -> int:
        sql = "SELECT answered FROM puzzle_decks WHERE user_id = ? AND deck = ?"
        return self._number(sql, user_id, deck) or 0

    def answered_in_all(self, user_id: int) -> int:
        sql = "SELECT sum(answered) FROM puzzle_decks WHERE user_id = ?"
        return self._number(sql, user_id) or 0

    def count_answer(self, user_id: int, deck: str) -> None:
        self._run(
            "INSERT INTO puzzle_decks VALUES (?, ?, 1, NULL) ON CONFLICT (user_id, deck)"
            " DO UPDATE SET answered = answered + 1, skipped_counters = NULL",
            *(user_id, deck),
        )

    def note_skipped(self, attempt: Attempt) -> None:
        self._run(
            "INSERT INTO puzzle_decks VALUES (?1, ?2, 0, ?3)"
            " ON CONFLICT (user_id, deck) DO UPDATE SET skipped_counters = ?3",
            *(attempt.user_id, attempt.deck, len(attempt.moves)),
        )

    def skipped(self, user_id: int) -> dict[str, int]:
        """The decks whose next puzzle was skipped, each with the number of counters that it had."""
        sql = (
            "SELECT deck, skipped_counters FROM puzzle_decks WHERE user_id = ? AND skipped_counters"
        )
        return dict(self._run(sql, user_id))

    def solver(self, user_id: int) -> PuzzleRecord | None:
        row = self._run(f"SELECT {_SOLVER} FROM solvers WHERE user_id = ?", user_id).fetchone()
        return PuzzleRecord._make((*row[:5], Streak._make(row[5:8]), row[8])) if row else None

    def save_solver(self, solver: PuzzleRecord) -> None:
        sql = f"REPLACE INTO solvers ({_SOLVER}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._run(sql, *solver[:5], *solver.streak, solver.best_streak)

    def ranked_by_streak(self, guild_id: int, now: int) -> list[int]:
        """Those with a daily streak who have been seen in this server, the longest first."""
        sql = (
            "SELECT user_id FROM members CROSS JOIN solvers USING (user_id)"
            " WHERE guild_id = ? AND streak_until > ?"
            " ORDER BY solvers.streak DESC, solvers.best_streak DESC, streak_until, user_id"
        )
        return self._column(sql, guild_id, now)

    def ranked(self, guild_id: int, established_after: int) -> list[int]:
        """The rated solvers who have been seen in this server, the best first."""
        return self._column(
            "SELECT user_id FROM members CROSS JOIN solvers USING (user_id)"
            " WHERE guild_id = ? AND solved + failed > 0"
            " ORDER BY solved + failed >= ? DESC, mu DESC, user_id",
            *(guild_id, established_after),
        )

    def _attempt(self, condition: str, *values: object) -> Attempt | None:
        return next(iter(self._attempts(condition, *values)), None)

    def _attempts(self, condition: str, *values: object) -> list[Attempt]:
        rows = self._run(f"SELECT {_COLUMNS} FROM puzzle_attempts WHERE {condition}", *values)
        return list(map(_read_attempt, rows))


def _read_attempt(row: Any) -> Attempt:
    stored: Any = Attempt._make(row)
    return Attempt._make(row)._replace(
        moves=tuple(bytes.fromhex(stored.moves)),
        solution=tuple(bytes.fromhex(stored.solution)),
        game=VARIANTS[stored.game],
        status=Status(stored.status),
    )
