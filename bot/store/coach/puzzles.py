"""Puzzles in progress, and their solvers' records."""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.store.table import Tables

_ATTEMPT = (
    "SELECT id, user_id, day, deck, request, rated, goal, length, moves, solution, step, slipped,"
    " status FROM puzzle_attempts"
)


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
    request: str
    """What was asked for, so that the next puzzle can be of the same sort."""
    rated: bool
    goal: str
    length: int
    moves: tuple[int, ...]
    solution: tuple[int, ...]
    """It follows the solver, who may find another than the shipped one."""
    step: int = 0
    """The right moves so far."""
    slipped: bool = False
    status: Status = Status.OPEN


class PuzzleRecord(NamedTuple):
    user_id: int
    mu: float
    sigma: float
    solved: int = 0
    failed: int = 0
    streak: int = 0
    best_streak: int = 0
    last_day: int = 0
    """Of the latest daily puzzle solved."""

    @property
    def rated_puzzles(self) -> int:
        return self.solved + self.failed

    def streak_on(self, day: int) -> int:
        return self.streak if day <= self.last_day + 1 else 0


class Puzzles(Tables):
    def attempt(self, attempt_id: int) -> Attempt | None:
        return self._attempt("id = ?", attempt_id)

    def latest(self, user_id: int, daily: bool) -> Attempt | None:
        return self._attempt("user_id = ? AND (day IS NOT NULL) = ?", user_id, daily)

    def at_hand(self, user_id: int) -> Attempt | None:
        return self._attempt("user_id = ? AND at_hand", user_id)

    def take_in_hand(self, attempt: Attempt) -> None:
        sql = "UPDATE puzzle_attempts SET at_hand = (id = ?) WHERE user_id = ?"
        self._run(sql, attempt.id, attempt.user_id)

    def begin(self, attempt: Attempt) -> Attempt:
        """Takes the place of the player's last daily puzzle, or their last other one."""
        attempt_id = self._insert(
            "INSERT OR REPLACE INTO puzzle_attempts"
            " VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
            *(bytes(value).hex() if isinstance(value, tuple) else value for value in attempt[1:]),
        )
        return attempt._replace(id=attempt_id)

    def save(self, attempt: Attempt) -> None:
        self._run(
            "UPDATE puzzle_attempts SET solution = ?, step = ?, slipped = ?, status = ?"
            " WHERE id = ?",
            *(
                bytes(attempt.solution).hex(),
                attempt.step,
                attempt.slipped,
                attempt.status,
                attempt.id,
            ),
        )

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
        row = self._run("SELECT * FROM solvers WHERE user_id = ?", user_id).fetchone()
        return PuzzleRecord._make(row) if row else None

    def save_solver(self, solver: PuzzleRecord) -> None:
        self._run("INSERT OR REPLACE INTO solvers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *solver)

    def ranked(self, guild_id: int, established_after: int) -> list[int]:
        """The rated solvers who have been seen in this server, the best first."""
        return self._column(
            "SELECT user_id FROM members CROSS JOIN solvers USING (user_id)"
            " WHERE guild_id = ? AND solved + failed > 0"
            " ORDER BY solved + failed >= ? DESC, mu DESC, user_id",
            *(guild_id, established_after),
        )

    def _attempt(self, condition: str, *values: object) -> Attempt | None:
        row: Any = self._run(f"{_ATTEMPT} WHERE {condition}", *values).fetchone()
        if row is None:
            return None
        *first, moves, solution, step, slipped, status = row
        cells = (tuple(bytes.fromhex(text)) for text in (moves, solution))
        return Attempt._make((*first, *cells, step, bool(slipped), Status(status)))
