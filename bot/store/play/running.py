"""Running games: who plays where, their timers, and what is due."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.game.likeness import Counters
from bot.game.variants import VARIANTS
from bot.store.deadlines import Deadline
from bot.store.play.games import Place
from bot.store.table import Tables, remembered

GAME_CLOCK = Deadline("running", "due_at")


class Timer(NamedTuple):
    """Ties a game's own clock to real time."""

    origin: int
    paused_at: int | None
    """Set from when news is committed until it is posted: nobody's time runs unannounced."""
    resumed_at: int
    due_at: int | None = None
    reminded_turn: int | None = None
    computer_to_move: bool = False
    pinged_turn: int | None = None

    def reading(self, now: int) -> int:
        return (now if self.paused_at is None else self.paused_at) - self.origin


_TIMER = ", ".join(Timer._fields)
_SET_TIMER = ", ".join(f"{name} = ?" for name in Timer._fields)


class Playing(NamedTuple):
    """One of a user's running games in a channel."""

    game_id: int
    seen_at: int
    parked_until: int
    """Until then a typed command must name this game."""


def _with_counters(rows: Iterable[tuple[int, str, str]]) -> list[tuple[int, Counters]]:
    return [
        (game_id, Counters(VARIANTS[variant_id], bytes.fromhex(placed)))
        for game_id, variant_id, placed in rows
    ]


class Running(Tables):
    def add(self, game_id: int, channels: Mapping[int, int], seen_at: int, now: int) -> None:
        """Starts a game's timer. `channels` says where each user plays."""
        self._run(
            "INSERT INTO running (game_id, origin, resumed_at) VALUES (?, ?, ?)", game_id, now, now
        )
        for user_id, channel_id in channels.items():
            sql = "INSERT INTO playing (user_id, channel_id, game_id, seen_at) VALUES (?, ?, ?, ?)"
            self._run(sql, user_id, channel_id, game_id, seen_at)

    def channels(self, game_id: int) -> dict[int, int]:
        """Where each user who is still in the game plays."""
        return {user_id: channel_id for user_id, channel_id, _ in self._players(game_id)}

    def seen_at(self, game_id: int, user_id: int) -> int:
        return next((at for user, _, at in self._players(game_id) if user == user_id), 0)

    @remembered("playing")
    def _players(self, game_id: int) -> list[tuple[int, int, int]]:
        sql = "SELECT user_id, channel_id, seen_at FROM playing WHERE game_id = ?"
        return self._run(sql, game_id).fetchall()

    def note_seen(self, game_id: int, user_id: int, now: int) -> bool:
        """Notes that the user is at this game's board. False if they do not play in it."""
        sql = "UPDATE playing SET seen_at = ?, aside_until = 0 WHERE game_id = ? AND user_id = ?"
        return self._run(sql, now, game_id, user_id).rowcount > 0

    def park(self, game_id: int, user_id: int, until: int) -> None:
        sql = "UPDATE playing SET aside_until = ? WHERE game_id = ? AND user_id = ?"
        self._run(sql, until, game_id, user_id)

    def move(self, game_id: int, user_id: int, channel_id: int) -> None:
        sql = "UPDATE playing SET channel_id = ? WHERE game_id = ? AND user_id = ?"
        self._run(sql, channel_id, game_id, user_id)

    def take_break(self, game_id: int, user_id: int) -> bool:
        """Uses up the player's one stop of the clock for a change of place. False if it is used."""
        sql = "UPDATE playing SET had_break = 1 WHERE game_id = ? AND user_id = ? AND NOT had_break"
        return self._run(sql, game_id, user_id).rowcount > 0

    def remove(self, game_id: int) -> None:
        self._run("DELETE FROM running WHERE game_id = ?", game_id)

    def release(self, game_id: int, user_id: int | None) -> None:
        self._run("DELETE FROM playing WHERE game_id = ? AND user_id = ?", game_id, user_id)

    @remembered("running", "events")
    def timer(self, game_id: int, length: int | None = None) -> Timer | None:
        """None if the game has ended, or has more events than `length`."""
        row = self._run(
            f"SELECT {_TIMER} FROM running WHERE game_id = ? AND NOT EXISTS"
            " (SELECT 1 FROM events WHERE game_id = running.game_id AND seq = ?)",
            game_id,
            length,
        ).fetchone()
        return Timer._make(row) if row else None

    def set_timer(self, game_id: int, timer: Timer) -> None:
        self._run(f"UPDATE running SET {_SET_TIMER} WHERE game_id = ?", *timer, game_id)

    def give_back(self, since: int, now: int) -> None:
        """Sets every ticking clock back by the part of this span during which it ran."""
        self._run(
            "UPDATE running SET origin = origin + max(0, ? - max(?, resumed_at)),"
            " due_at = due_at + max(0, ? - max(?, resumed_at)), resumed_at = ?"
            " WHERE paused_at IS NULL",
            *(now, since, now, since, now),
        )

    def here(self, channel_id: int, user_id: int) -> list[Playing]:
        """A user's games in a channel, the one that they last looked at first."""
        rows = self._run(
            "SELECT game_id, seen_at, aside_until FROM playing WHERE user_id = ? AND channel_id = ?"
            " ORDER BY aside_until, seen_at DESC, game_id DESC",
            *(user_id, channel_id),
        )
        return list(map(Playing._make, rows))

    def game_of(self, channel_id: int, user_id: int) -> int | None:
        """The user's game in a channel: the likeliest, if there are several."""
        return next((playing.game_id for playing in self.here(channel_id, user_id)), None)

    def of_user(self, user_id: int) -> list[tuple[int, Place]]:
        rows = self._run(
            "SELECT game_id, coalesce(guild_id, 0), channel_id, parent_id FROM playing"
            " LEFT JOIN displays USING (game_id, channel_id) WHERE user_id = ? ORDER BY game_id",
            user_id,
        )
        return [(game_id, Place(*place)) for game_id, *place in rows]

    def under_channel(self, channel_id: int) -> list[int]:
        """Games in a channel and in its threads."""
        return self._column(
            "SELECT DISTINCT game_id FROM displays CROSS JOIN running USING (game_id)"
            " WHERE channel_id = ? OR parent_id = ? ORDER BY game_id",
            *(channel_id, channel_id),
        )

    def count(self) -> int:
        return self._number("SELECT count(*) FROM running") or 0

    def count_between_people(self) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM playing GROUP BY game_id HAVING count(*) > 1)"
        return self._number(sql) or 0

    def left_alone(self, before: int) -> int | None:
        """Of the games with the computer that have not moved since `before`, the next to end."""
        return self._number(
            "SELECT game_id FROM running WHERE"
            " (SELECT count(*) FROM seats WHERE game_id = running.game_id AND level IS NULL) = 1"
            " AND origin + (SELECT max(at) FROM events WHERE game_id = running.game_id) < ?"
            " ORDER BY due_at IS NULL, due_at LIMIT 1",
            before,
        )

    def due(self, now: int, limit: int = -1) -> list[int]:
        return self._column(
            "SELECT game_id FROM running WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit
        )

    def waiting_for_computer(self) -> list[int]:
        """Games with the computer to move, but for those held by a game that has not moved on."""
        return self._column(
            "SELECT game_id FROM running WHERE computer_to_move AND (held_by IS NULL OR held_at"
            " IS NOT (SELECT max(seq) + 1 FROM events WHERE events.game_id = held_by))"
        )

    def held_by(self, game_id: int) -> int | None:
        return self._number("SELECT held_by FROM running WHERE game_id = ?", game_id)

    def hold(self, game_id: int, held_by: int, its_length: int) -> None:
        """The computer is not asked for its move again until one of the two games changes."""
        sql = "UPDATE running SET held_by = ?, held_at = ? WHERE game_id = ?"
        self._run(sql, held_by, its_length, game_id)

    def set_position(self, game_id: int, counters: Counters, timer: Timer, *, counts: bool) -> None:
        """Stores all that changes with a game's events. `counts` is for a rated or official one."""
        columns = f"counters = ?, counts = ?, held_by = NULL, {_SET_TIMER}"
        sql = f"UPDATE running SET {columns} WHERE game_id = ?"
        self._run(sql, counters.placed.hex(), counts, *timer, game_id)
        self._known[("running", "events"), "timer", game_id] = timer

    def that_count(self, user_ids: Collection[int]) -> list[tuple[int, Counters]]:
        """The rated and official games of any of these users."""
        rows = self._run(
            "SELECT DISTINCT game_id, json_extract(options, '$.variant'), counters"
            " FROM json_each(?) AS users CROSS JOIN playing ON user_id = users.value"
            " CROSS JOIN running USING (game_id) CROSS JOIN games ON games.id = game_id"
            " WHERE counts",
            json.dumps(list(user_ids)),
        )
        return _with_counters(rows)

    def in_sight(
        self, user_id: int, place: Place, totals: range, also_casual: bool
    ) -> list[tuple[int, Counters]]:
        """Games with so many counters, in this channel or server or one that the user is in."""
        # As one row: sqlite3 gives up the interpreter's lock for each.
        rows = self._value(
            "SELECT json_group_array(json_array(id, json_extract(options, '$.variant'), counters))"
            " FROM running CROSS JOIN games ON id = game_id"
            " WHERE (counts OR ?) AND length(counters) / 4 BETWEEN ? AND ? AND EXISTS"
            " (SELECT 1 FROM displays AS shown WHERE shown.game_id = running.game_id AND"
            " (shown.channel_id = ? OR shown.guild_id != 0 AND (shown.guild_id = ?"
            " OR shown.guild_id IN (SELECT guild_id FROM members WHERE user_id = ?))))",
            *(also_casual, totals.start, totals.stop - 1),
            *(place.channel_id, place.guild_id, user_id),
        )
        return _with_counters(json.loads(rows))
