"""Running games: who plays where, their timers, and what is due."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.games import Place
from bot.store.table import Tables


class Timer(NamedTuple):
    """Ties a game's own clock to real time."""

    origin: int
    paused_at: int | None
    """Set from when news is committed until it is posted: nobody's time runs unannounced."""
    resumed_at: int
    due_at: int | None = None
    reminded_turn: int | None = None
    computer_to_move: bool = False

    def reading(self, now: int) -> int:
        return (now if self.paused_at is None else self.paused_at) - self.origin


class Running(Tables):
    def add(self, game_id: int, channel_id: int, user_ids: Iterable[int], now: int) -> None:
        self._run(
            "INSERT INTO running (game_id, origin, resumed_at) VALUES (?, ?, ?)", game_id, now, now
        )
        for user_id in user_ids:
            self._run("INSERT INTO playing VALUES (?, ?, ?)", user_id, channel_id, game_id)

    def remove(self, game_id: int) -> None:
        self._run("DELETE FROM running WHERE game_id = ?", game_id)

    def release(self, game_id: int, user_id: int | None) -> None:
        self._run("DELETE FROM playing WHERE game_id = ? AND user_id = ?", game_id, user_id)

    def timer(self, game_id: int) -> Timer | None:
        row = self._run(
            "SELECT origin, paused_at, resumed_at, due_at, reminded_turn, computer_to_move"
            " FROM running WHERE game_id = ?",
            game_id,
        ).fetchone()
        return Timer._make(row) if row else None

    def set_timer(self, game_id: int, timer: Timer) -> None:
        self._run(
            "UPDATE running SET origin = ?, paused_at = ?, resumed_at = ?, due_at = ?,"
            " reminded_turn = ?, computer_to_move = ? WHERE game_id = ?",
            *(*timer, game_id),
        )

    def give_back(self, since: int, now: int) -> None:
        """Sets every ticking clock back by the part of this span during which it ran."""
        self._run(
            "UPDATE running SET origin = origin + max(0, ? - max(?, resumed_at)),"
            " due_at = due_at + max(0, ? - max(?, resumed_at)), resumed_at = ?"
            " WHERE paused_at IS NULL",
            *(now, since, now, since, now),
        )

    def game_of(self, channel_id: int, user_id: int) -> int | None:
        return self._number(
            "SELECT game_id FROM playing WHERE user_id = ? AND channel_id = ?", user_id, channel_id
        )

    def of_user(self, user_id: int) -> list[tuple[int, Place]]:
        rows = self._run(
            "SELECT id, guild_id, games.channel_id, parent_id FROM playing"
            " JOIN games ON id = game_id WHERE user_id = ? ORDER BY id",
            user_id,
        )
        return [(game_id, Place(*place)) for game_id, *place in rows]

    def places(self, due_by: int | None = None) -> list[tuple[int, Place]]:
        sql = (
            "SELECT id, guild_id, channel_id, parent_id FROM running CROSS JOIN games ON id=game_id"
        )
        if due_by is None:
            rows = self._run(f"{sql} ORDER BY game_id")
        else:
            rows = self._run(f"{sql} WHERE due_at <= ?", due_by)
        return [(game_id, Place(*place)) for game_id, *place in rows]

    def under_channel(self, channel_id: int) -> list[int]:
        """Games in a channel and in its threads."""
        return self._column(
            "SELECT id FROM running CROSS JOIN games ON id = game_id"
            " WHERE ? IN (channel_id, parent_id) ORDER BY game_id",
            channel_id,
        )

    def count(self) -> int:
        return self._number("SELECT count(*) FROM running") or 0

    def due(self, now: int, limit: int) -> list[int]:
        return self._column(
            "SELECT game_id FROM running WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit
        )

    def next_due(self) -> int | None:
        return self._number("SELECT min(due_at) FROM running")

    def waiting_for_computer(self) -> list[int]:
        return self._column("SELECT game_id FROM running WHERE computer_to_move")
