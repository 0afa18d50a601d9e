"""Finding and erasing all that is stored about a user or a server.

The tables are found by their `user_id`, `other_id` and `guild_id` columns, so that a new table
cannot be forgotten.
"""

from typing import Any

from bot.store.table import Tables

FINGERPRINTS = 2**31 - 1
"""What must outlast an erasure for a while is filed under the remainder of the id by this."""

_THEIRS = "user_id = ?1 AND game_id <= ?2"
_ALL_GAMES = 2**63 - 1
# Those in which everybody else is the computer, or has been erased.
_GAMES_ALONE = (
    f"SELECT game_id FROM seats AS own WHERE {_THEIRS} AND NOT EXISTS"
    " (SELECT 1 FROM seats WHERE game_id = own.game_id AND user_id != own.user_id)"
)
_DIRECT_CHANNELS = (
    "SELECT channel_id FROM chat_languages WHERE user_id = ?1"
    f" UNION SELECT channel_id FROM seats WHERE {_THEIRS} AND coalesce(host_id, guild_id) = 0"
    " EXCEPT SELECT channel_id FROM guest_chats EXCEPT VALUES (0)"
)
_THEIR_MESSAGES = (
    f"channel_id IN ({_DIRECT_CHANNELS}) OR (channel_id, subject) IN"
    f" (SELECT channel_id, 'game:' || game_id FROM displays WHERE game_id IN ({_GAMES_ALONE}))"
)
_USER_COLUMNS = ("user_id", "other_id")
_NO_HOST = "host_id = 0, channel_id = 0, parent_id = NULL"


class Erasure(Tables):
    happened = False
    """In this transaction."""

    def tables_about_users(self) -> list[str]:
        return self._tables_with("user_id")

    def rows_about(self, user_id: int, table: str, limit: int, offset: int) -> list[dict[str, Any]]:
        sql = f"SELECT * FROM {table} WHERE user_id = ? LIMIT ? OFFSET ?"
        cursor = self._run(sql, user_id, limit, offset)
        columns = [column[0] for column in cursor.description]
        return [dict(zip(columns, row, strict=True)) for row in cursor]

    def user_ids(self) -> list[int]:
        """Everybody of whom anything is stored."""
        parts = (
            f"SELECT DISTINCT {column} FROM {table} WHERE {column} NOT NULL"
            for column in _USER_COLUMNS
            for table in self._tables_with(column)
        )
        return self._column(" UNION ".join(parts))

    def nth_game(self, user_id: int, number: int) -> int | None:
        """The id of the user's game of this number, counted from the oldest, if there is one."""
        sql = "SELECT game_id FROM seats WHERE user_id = ? ORDER BY game_id LIMIT 1 OFFSET ?"
        return self._number(sql, user_id, number - 1)

    def erase_user(self, user_id: int) -> list[tuple[int, int, int]]:
        """Erases all that is stored about the user but a ban. Returns as `erase_games` does."""
        self.happened = True
        orphans = self.erase_games(user_id, _ALL_GAMES)
        for column in _USER_COLUMNS:
            for table in [name for name in self._tables_with(column) if name != "bans"]:
                self._run(f"DELETE FROM {table} WHERE {column} = ?", user_id)
        return orphans

    def erase_games(self, user_id: int, last_id: int) -> list[tuple[int, int, int]]:
        """Takes the user out of their games up to this one. Those that were only theirs go, and
        so do the rows of their direct messages.

        Returns the server, channel and id of each message that can no longer be kept up to date.
        """
        orphans = self._run(
            f"SELECT guild_id, channel_id, message_id FROM messages WHERE ({_THEIR_MESSAGES})"
            " AND channel_id NOT IN (SELECT channel_id FROM guest_chats)",
            user_id,
            last_id,
        ).fetchall()
        for sql in (
            f"DELETE FROM messages WHERE {_THEIR_MESSAGES}",
            *(
                f"DELETE FROM {table} WHERE channel_id IN ({_DIRECT_CHANNELS})"
                for table in ("displays", "warnings", "withdrawn_terms")
            ),
            # An earlier share may have queued the deletion of a board.
            f"DELETE FROM posts WHERE channel_id IN ({_DIRECT_CHANNELS}) AND manner != 'remove'",
            f"DELETE FROM posts WHERE game_id IN ({_GAMES_ALONE})",
            f"DELETE FROM games WHERE id IN ({_GAMES_ALONE})",
            # The other seats stay, empty, so that opponents keep their games.
            f"UPDATE seats SET {_NO_HOST} WHERE {_THEIRS} AND host_id NOT NULL",
            f"UPDATE seats SET user_id = NULL, name = '' WHERE {_THEIRS}",
        ):
            self._run(sql, user_id, last_id)
        return orphans

    def erase_guild(self, guild_id: int, most_games: int) -> None:
        """Erases some of its games, and the rest of the server once they are all gone."""
        self.happened = True
        erased = self._run(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
            *(guild_id, most_games),
        ).rowcount
        if erased < most_games:
            # World games belong to their players, and only forget where they were shown.
            self._run(f"UPDATE seats SET {_NO_HOST} WHERE host_id = ?", guild_id)
            for table in set(self._tables_with("guild_id")) - {"seats"}:
                self._run(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)

    def _tables_with(self, column: str) -> list[str]:
        rows = self._run(
            "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
            " WHERE t.type = 'table' AND c.name = ? ORDER BY t.name",
            column,
        )
        return [name for (name,) in rows]
