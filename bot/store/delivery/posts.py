"""The outbox: news that is committed but not yet posted."""

import json
import sqlite3
from enum import StrEnum
from typing import Any, NamedTuple

from bot.game.clock import SECOND
from bot.store.table import Tables

# Whoever commits a post sends it at once; the retry is for when that goes wrong.
FIRST_RETRY = 30 * SECOND

_LANE = "channel_id = ? AND subject = ?"


class Manner(StrEnum):
    """What a post does to the message that its channel has on its subject."""

    KEEP = "keep"
    """Nothing: it is a message of its own, and stays."""
    POST = "post"
    """Takes its place, at the bottom of the channel."""
    UPDATE = "update"
    """Edits it; like POST if it is missing or out of sight."""
    CLOSE = "close"
    """Edits it for the last time, if there is one."""
    REMOVE = "remove"
    """Deletes it."""


class Lane(NamedTuple):
    """Posts leave in order within a lane, and wait for no other lane."""

    channel_id: int
    subject: str = ""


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
    subject: str = ""
    manner: Manner = Manner.KEEP

    @property
    def lane(self) -> Lane:
        return Lane(self.channel_id, self.subject)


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
        subject: str = "",
        manner: Manner = Manner.KEEP,
    ) -> int:
        """`data` holds no name and no user's id: see `add_name`."""
        post_id = self._insert(
            "INSERT INTO posts (guild_id, channel_id, topic, data, game_id, user_id, created_at,"
            " retry_at, subject, manner) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(guild_id, channel_id, topic, json.dumps(data), game_id, user_id),
            *(now, now + FIRST_RETRY, subject, manner.value),
        )
        where = post_id, guild_id, channel_id
        self.added.append(Post(*where, topic, data, game_id, user_id, now, 0, subject, manner))
        return post_id

    def add_name(self, post_id: int, part: str, user_id: int, name: str) -> None:
        self._run("INSERT INTO post_names VALUES (?, ?, ?, ?)", post_id, part, user_id, name)

    def names(self, post_id: int) -> dict[str, str]:
        """By their part in it. Those who have been erased are missing."""
        return dict(self._run("SELECT part, name FROM post_names WHERE post_id = ?", post_id))

    def first_in(self, lane: Lane) -> Post | None:
        row = self._run(
            "SELECT id, guild_id, channel_id, topic, data, game_id, user_id, created_at, attempts,"
            f" subject, manner FROM posts WHERE {_LANE} ORDER BY id LIMIT 1",
            *lane,
        ).fetchone()
        if row is None:
            return None
        return Post._make((*row[:4], json.loads(row[4]), *row[5:-1], Manner(row[-1])))

    def remove(self, post_id: int) -> None:
        self._run("DELETE FROM posts WHERE id = ?", post_id)

    def remove_in_channel(self, channel_id: int) -> None:
        self._run("DELETE FROM posts WHERE channel_id = ?", channel_id)

    def remove_in_guild(self, guild_id: int) -> None:
        self._run("DELETE FROM posts WHERE guild_id = ?", guild_id)

    def postpone(self, post: Post, retry_at: int) -> None:
        """Later posts in its lane wait too, so that they stay in order."""
        self._run("UPDATE posts SET attempts = attempts + 1 WHERE id = ?", post.id)
        self._run(f"UPDATE posts SET retry_at = ? WHERE {_LANE}", retry_at, *post.lane)

    def take_due(self, now: int, everything: bool = False) -> list[tuple[Lane, int]]:
        """(lane, its latest post) where posts are due, and are now somebody's job again."""
        rows = self._run(
            "SELECT channel_id, subject, max(id) FROM posts GROUP BY channel_id, subject"
            " HAVING min(retry_at) <= ? OR ? ORDER BY min(id)",
            *(now, everything),
        )
        due = [(Lane(channel_id, subject), last_id) for channel_id, subject, last_id in rows]
        for lane, _ in due:
            self._run(f"UPDATE posts SET retry_at = ? WHERE {_LANE}", now + FIRST_RETRY, *lane)
        return due

    def next_retry(self) -> int | None:
        return self._number("SELECT min(retry_at) FROM posts")

    def waiting_for(self, game_id: int, topic: str) -> bool:
        return bool(
            self._value("SELECT 1 FROM posts WHERE game_id = ? AND topic = ?", game_id, topic)
        )

    def count(self) -> int:
        return self._number("SELECT count(*) FROM posts") or 0
