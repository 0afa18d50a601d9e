"""A server's settings for finding opponents, and which of its threads are public."""

from typing import NamedTuple

from bot.store.play.games import Place
from bot.store.table import Tables


class Lobby(NamedTuple):
    world: bool = False
    """Whether its members may challenge the world."""
    role_id: int | None = None
    """The role that open challenges ping."""
    pinged_at: int | None = None


class Lobbies(Tables):
    def get(self, guild_id: int) -> Lobby:
        sql = "SELECT world, role_id, pinged_at FROM lobbies WHERE guild_id = ?"
        row = self._run(sql, guild_id).fetchone()
        return Lobby(bool(row[0]), *row[1:]) if row else Lobby()

    def save(self, guild_id: int, lobby: Lobby) -> None:
        self._run("REPLACE INTO lobbies VALUES (?, ?, ?, ?)", guild_id, *lobby)

    def note_public(self, thread: Place) -> None:
        sql = "INSERT OR IGNORE INTO public_threads VALUES (?, ?)"
        self._run(sql, thread.channel_id, thread.guild_id)

    def is_public(self, thread: Place) -> bool:
        sql = "SELECT 1 FROM public_threads WHERE channel_id = ?"
        return bool(self._value(sql, thread.channel_id))

    def forget_thread(self, channel_id: int) -> None:
        self._run("DELETE FROM public_threads WHERE channel_id = ?", channel_id)
