"""Where games are shown, and which of those threads are public."""

from collections.abc import Sequence
from enum import IntFlag
from typing import Any, NamedTuple

import msgspec

from bot.store.play.games import Place
from bot.store.table import Tables, remembered


class Obstacle(IntFlag):
    """Why nobody can play at a display. The values are stored."""

    LOCKED = 1
    UNAVAILABLE = 2
    HIDDEN = 4


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a board says besides the game's events, for as long as it tells of the event `seq`."""

    seq: int = 0
    newcomer: bool = False
    """One of the players has never played this game before."""
    moved: bool = False
    """The board has just come here from another place."""
    refused: tuple[str, dict[str, Any]] | None = None
    """The code and details of the refusal of claims that came with a move."""


class Display(NamedTuple):
    """A channel in which a running game is shown."""

    game_id: int
    place: Place
    shown: int = 0
    """How many of the game's events its board has shown."""
    blocked: Obstacle = Obstacle(0)
    notes: tuple[Note, ...] = ()


_NOTES = msgspec.json.Decoder(tuple[Note, ...])


class Displays(Tables):
    def add(self, game_id: int, place: Place) -> None:
        self._run(
            "INSERT OR IGNORE INTO displays (game_id, guild_id, channel_id, parent_id, notes)"
            " VALUES (?, ?, ?, ?, '[]')",
            game_id,
            *place,
        )

    def remove(self, game_id: int, channel_id: int) -> None:
        self._run("DELETE FROM displays WHERE game_id = ? AND channel_id = ?", game_id, channel_id)

    def save(self, display: Display) -> None:
        self._run(
            "UPDATE displays SET shown = ?, blocked = ?, notes = ?"
            " WHERE game_id = ? AND channel_id = ?",
            display.shown,
            int(display.blocked),
            msgspec.json.encode(display.notes).decode(),
            display.game_id,
            display.place.channel_id,
        )

    def get(self, game_id: int, channel_id: int) -> Display | None:
        shown = self.of_game(game_id)
        return next((display for display in shown if display.place.channel_id == channel_id), None)

    @remembered("displays")
    def of_game(self, game_id: int) -> Sequence[Display]:
        return self._select("game_id = ?", game_id)

    def under_channel(self, channel_id: int) -> list[Display]:
        """The displays in a channel and in its threads."""
        return self._select("channel_id = ? OR parent_id = ?", channel_id, channel_id)

    def in_guild(self, guild_id: int) -> list[Display]:
        return self._select("guild_id = ?", guild_id)

    def everywhere(self) -> list[Display]:
        return self._select("1")

    def note_public(self, thread: Place) -> None:
        sql = "INSERT OR IGNORE INTO public_threads VALUES (?, ?)"
        self._run(sql, thread.channel_id, thread.guild_id)

    def is_public(self, thread: Place) -> bool:
        sql = "SELECT 1 FROM public_threads WHERE channel_id = ?"
        return bool(self._value(sql, thread.channel_id))

    def forget_thread(self, channel_id: int) -> None:
        self._run("DELETE FROM public_threads WHERE channel_id = ?", channel_id)

    def _select(self, condition: str, *values: int) -> list[Display]:
        rows = self._run(
            "SELECT game_id, guild_id, channel_id, parent_id, shown, blocked, notes FROM displays"
            f" WHERE {condition}",
            *values,
        ).fetchall()
        return [
            Display(game_id, Place(*place), shown, Obstacle(blocked), _NOTES.decode(notes))
            for game_id, *place, shown, blocked, notes in rows
        ]
