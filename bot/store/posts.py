"""The outbox: news that is committed but not yet posted."""

import json
import sqlite3
from typing import Any, NamedTuple

from bot.game.clock import SECOND
from bot.store.table import Tables

# Whoever commits a post sends it at once; the retry is for when that goes wrong.
FIRST_RETRY = 30 * SECOND


class Post(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    topic: str
    data: dict[str, Any]
    game_id: int | None
    user_id: int | None
    created_at: int
    attempts: int = 0


class Posts(Tables):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self.added: list[Post] = []
        """Those of this transaction."""

    def add(
        self,
        guild_id: int,
        channel_id: int,
        topic: str,
        now: int,
        data: dict[str, Any],
        *,
        game_id: int | None = None,
        user_id: int | None = None,
    ) -> None:
        post_id = self._insert(
            "INSERT INTO posts (guild_id, channel_id, topic, data, game_id, user_id, created_at,"
            " retry_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(guild_id, channel_id, topic, json.dumps(data), game_id, user_id),
            *(now, now + FIRST_RETRY),
        )
        self.added.append(Post(post_id, guild_id, channel_id, topic, data, game_id, user_id, now))

    def first_in_channel(self, channel_id: int) -> Post | None:
        row = self._run(
            "SELECT id, guild_id, channel_id, topic, data, game_id, user_id, created_at, attempts"
            " FROM posts WHERE channel_id = ? ORDER BY id LIMIT 1",
            channel_id,
        ).fetchone()
        return Post._make((*row[:4], json.loads(row[4]), *row[5:])) if row else None

    def remove(self, post_id: int) -> None:
        self._run("DELETE FROM posts WHERE id = ?", post_id)

    def remove_in_channel(self, channel_id: int) -> None:
        self._run("DELETE FROM posts WHERE channel_id = ?", channel_id)

    def remove_in_guild(self, guild_id: int) -> None:
        self._run("DELETE FROM posts WHERE guild_id = ?", guild_id)

    def postpone(self, post: Post, retry_at: int) -> None:
        """Later posts in the channel wait too, so that they stay in order."""
        self._run("UPDATE posts SET attempts = attempts + 1 WHERE id = ?", post.id)
        self._run("UPDATE posts SET retry_at = ? WHERE channel_id = ?", retry_at, post.channel_id)

    def take_due(self, now: int, everything: bool = False) -> list[tuple[int, int]]:
        """(channel, its latest post) where posts are due, and are now somebody's job again."""
        due = self._run(
            "SELECT channel_id, max(id) FROM posts GROUP BY channel_id"
            " HAVING min(retry_at) <= ? OR ? ORDER BY min(id)",
            *(now, everything),
        ).fetchall()
        for channel_id, _ in due:
            self._run(
                "UPDATE posts SET retry_at = ? WHERE channel_id = ?", now + FIRST_RETRY, channel_id
            )
        return due

    def next_retry(self) -> int | None:
        return self._number("SELECT min(retry_at) FROM posts")

    def waiting_for(self, game_id: int, topic: str) -> bool:
        return bool(
            self._value("SELECT 1 FROM posts WHERE game_id = ? AND topic = ?", game_id, topic)
        )

    def count(self) -> int:
        return self._number("SELECT count(*) FROM posts") or 0
