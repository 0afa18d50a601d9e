"""The outbox: news that is committed but not yet posted."""

import sqlite3
from enum import IntEnum, StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, cast

import msgspec
from typing_extensions import TypeVar

from bot.game.clock import SECOND
from bot.store.play.games import Place
from bot.store.table import Tables

# Whoever commits a post sends it at once; the retry is for when that goes wrong.
FIRST_RETRY = 30 * SECOND
REFRESH_AFTER = 5 * SECOND

_LANE = "channel_id = ? AND subject = ?"
_KIND = "channel_id, subject, topic, manner"
_PAYLOADS: dict[str, type["Payload"]] = {}


class Priority(IntEnum):
    """Which posts go first, when there are more than Discord takes."""

    CLOCK = 0
    """Somebody's time runs, or starts when it appears."""
    ANSWER = 1
    BULK = 2
    """Nobody waits for it."""


class Payload(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a post is about. Its topic and fields are stored, so a change needs a migration.

    It holds no name and no user's id: see `Posts.add_name`.
    """

    topic: ClassVar[str]
    priority: ClassVar[Priority] = Priority.ANSWER
    keeps_in_sight: ClassVar[bool] = False
    """Whether a REFRESH, when its time comes, goes as an UPDATE."""

    def __init_subclass__(cls) -> None:
        if "topic" in vars(cls):
            _PAYLOADS[cls.topic] = cls


class Removal(Payload, frozen=True):
    """Deletes a message: this one, or else the one that the channel has on the post's subject."""

    topic = "stray"
    message: int | None = None


class Errand(Payload, frozen=True):
    """Work with Discord other than posting. It waits in the outbox, so it outlives a restart."""

    guild_id: int
    """It is dropped when the bot leaves this server; never, if 0."""


P = TypeVar("P", bound=Payload, covariant=True, default=Any)


class Manner(StrEnum):
    """What a post does to the message that its channel has on its subject."""

    KEEP = "keep"
    """Nothing: it is a message of its own, and stays."""
    POST = "post"
    """Takes its place, at the bottom of the channel."""
    UPDATE = "update"
    """Edits it; like POST if it is missing or out of sight."""
    REFRESH = "refresh"
    """Edits it where it is, if there is one: as bulk, and once for all that asked in 5 s."""
    CLOSE = "close"
    """Edits it for the last time, if there is one."""
    REMOVE = "remove"
    """Deletes it."""


class Lane(NamedTuple):
    """Posts leave in order within a lane, and wait for no other lane."""

    channel_id: int
    subject: str = ""


class Post(NamedTuple, Generic[P]):
    id: int
    guild_id: int
    channel_id: int
    topic: str
    data: str
    game_id: int | None
    user_id: int | None
    created_at: int
    attempts: int = 0
    subject: str = ""
    manner: Manner = Manner.KEEP

    @property
    def payload(self) -> P:
        # Not strict, as a flag that was read from SQLite is 0 or 1.
        return cast(P, msgspec.json.decode(self.data, type=_PAYLOADS[self.topic], strict=False))

    @property
    def priority(self) -> Priority:
        declared = _PAYLOADS.get(self.topic, Payload).priority
        return Priority.BULK if self.manner is Manner.REFRESH else declared

    def as_sent(self) -> "Post[P]":
        moves = self.manner is Manner.REFRESH and _PAYLOADS.get(self.topic, Payload).keeps_in_sight
        return self._replace(manner=Manner.UPDATE) if moves else self

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id)

    @property
    def lane(self) -> Lane:
        return Lane(self.channel_id, self.subject)


_COLUMNS = ", ".join(Post._fields)


def _post(row: tuple[Any, ...]) -> Post:
    return Post._make((*row[:-1], Manner(row[-1])))


class Posts(Tables):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self.added: list[Post] = []
        """The posts that this transaction has queued."""

    def add(
        self,
        payload: Payload,
        place: Place,
        now: int,
        *,
        game_id: int | None = None,
        user_id: int | None = None,
        subject: str = "",
        manner: Manner = Manner.KEEP,
    ) -> int:
        """Queues a post, and returns its id."""
        guild_id, channel_id, topic = place.guild_id, place.channel_id, payload.topic
        data = msgspec.json.encode(payload).decode()
        post: Post = Post(
            0, guild_id, channel_id, topic, data, game_id, user_id, now, 0, subject, manner
        )
        if manner is Manner.REFRESH:
            return self._add_refresh(post)
        self.added.append(post._replace(id=self._store(post, now + FIRST_RETRY)))
        return self.added[-1].id

    def _add_refresh(self, post: Post) -> int:
        """Joins one that is not yet due, or else waits behind the oldest. The scheduler sends it.

        The oldest may be on its way. Were it replaced, steady changes could put it off for ever.
        """
        refreshes = f"FROM posts WHERE {_LANE} AND manner = 'refresh'"
        untaken = f"SELECT id {refreshes} AND retry_at = created_at + {REFRESH_AFTER}"
        if waiting := self._number(untaken, *post.lane):
            return waiting
        self._run(f"DELETE {refreshes} AND id > (SELECT min(id) {refreshes})", *post.lane * 2)
        return self._store(post, post.created_at + REFRESH_AFTER)

    def _store(self, post: Post, retry_at: int) -> int:
        sql = f"INSERT INTO posts ({_COLUMNS}, retry_at) VALUES (NULL{', ?' * len(post)})"
        return self._insert(sql, *post[1:], retry_at)

    def add_removal(self, place: Place, subject: str, now: int) -> None:
        """Queues the deletion of the channel's message on a subject."""
        self.add(Removal(), place, now, subject=subject, manner=Manner.REMOVE)

    def add_errand(self, errand: Errand, now: int, *, about: int) -> None:
        """Queues an errand. Those of one type that are `about` one id are run in order."""
        no_channel = Place(errand.guild_id, channel_id=0)
        self.add(errand, no_channel, now, subject=f"{errand.topic}:{about}")

    def add_name(self, post_id: int, part: str, user_id: int, name: str) -> None:
        self._run("INSERT INTO post_names VALUES (?, ?, ?, ?)", post_id, part, user_id, name)

    def names(self, post_id: int) -> dict[str, str]:
        """The names in a post, by their part in it. Those who have been erased are missing."""
        return dict(self._run("SELECT part, name FROM post_names WHERE post_id = ?", post_id))

    def first_in(self, lane: Lane) -> Post | None:
        sql = f"SELECT {_COLUMNS} FROM posts WHERE {_LANE} ORDER BY id LIMIT 1"
        row = self._run(sql, *lane).fetchone()
        return _post(row) if row else None

    def remove(self, post_id: int) -> None:
        self._run("DELETE FROM posts WHERE id = ?", post_id)

    def remove_in_channel(self, channel_id: int) -> None:
        self._run("DELETE FROM posts WHERE channel_id = ?", channel_id)

    def remove_in_guild(self, guild_id: int) -> None:
        self._run("DELETE FROM posts WHERE guild_id = ?", guild_id)

    def postpone(self, post: Post, retry_at: int) -> None:
        """Puts off a post that failed, and the later ones in its lane, to keep their order."""
        self._run("UPDATE posts SET attempts = attempts + 1 WHERE id = ?", post.id)
        self._run(f"UPDATE posts SET retry_at = ? WHERE {_LANE}", retry_at, *post.lane)

    def take_due(self, now: int, everything: bool = False) -> list[Post]:
        """In each lane that is due, the latest post of each kind, since their priorities differ.
        Puts off the lane's next retry."""
        lanes = "SELECT channel_id, subject FROM posts WHERE retry_at <= ? OR ?"
        in_due_lane = f"WHERE (channel_id, subject) IN ({lanes})"
        latest = f"SELECT max(id) FROM posts {in_due_lane} GROUP BY {_KIND}"
        sql = f"SELECT {_COLUMNS} FROM posts WHERE id IN ({latest}) ORDER BY id"
        due = list(map(_post, self._run(sql, now, everything)))
        self._run(
            f"UPDATE posts SET retry_at = ? {in_due_lane}", now + FIRST_RETRY, now, everything
        )
        return due

    def waiting_for(self, game_id: int, topic: str) -> bool:
        return bool(
            self._value("SELECT 1 FROM posts WHERE game_id = ? AND topic = ?", game_id, topic)
        )

    def count(self) -> int:
        return self._number("SELECT count(*) FROM posts") or 0
