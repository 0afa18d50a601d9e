"""Challenges and rematch offers that wait for an answer."""

from typing import Any, NamedTuple

from bot.game.options import Options
from bot.store.deadlines import Deadline
from bot.store.play.games import WORLD, Place
from bot.store.play.options import decode_options, encode_options
from bot.store.table import Tables

_JOINED = "id IN (SELECT challenge_id FROM invitations WHERE {} = ?)"

EXPIRY = Deadline("challenges", "expires_at")


class Invitation(NamedTuple):
    """One place at the table. With neither a user nor a level, anyone may take it."""

    user_id: int | None = None
    name: str = ""
    level: int | None = None
    named: bool = False
    accepted: bool = False
    seat: int | None = None
    """This and `thread` are what the player asked for in a challenge of their own."""
    thread: bool | None = None
    expires_at: int | None = None
    """Of the player's own open challenge, which stands again if this one comes to nothing."""
    seen_at: int = 0
    place: Place | None = None
    """Where the player is, if that is not the challenge's own channel."""

    @property
    def is_open(self) -> bool:
        return self.user_id is None and self.level is None


class Challenge(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    user_id: int
    options: Options
    seat: int | None
    """The challenger's seat, the others following in order; None draws lots."""
    thread: bool
    rematch_of: int | None
    expires_at: int
    invitations: tuple[Invitation, ...]
    """The challenger's comes first."""
    made_at: int = 0
    parent_id: int | None = None
    world: bool = False
    asking: bool = False
    """Every seat is taken, and those who may have gone are being asked."""
    opening: tuple[int, ...] | None = None
    """Moves to start after. Not stored: such a game is against the computer, so starts at once."""

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, self.parent_id)

    @property
    def places(self) -> list[Place]:
        """Where it is shown."""
        return list(dict.fromkeys(map(self.place_of, self.invitations)))

    @property
    def scope(self) -> int:
        return WORLD if self.world else self.guild_id

    @property
    def has_open_seat(self) -> bool:
        return any(each.is_open for each in self.invitations)

    @property
    def pairs_itself(self) -> bool:
        """It names nobody."""
        return self.invitations[0].expires_at is not None

    @property
    def user_ids(self) -> set[int]:
        return {each.user_id for each in self.invitations if each.user_id}

    def place_of(self, invitation: Invitation) -> Place:
        return invitation.place or self.place

    def invitation_of(self, user_id: int) -> Invitation | None:
        return next((each for each in self.invitations if each.user_id == user_id), None)


class Challenges(Tables):
    def add(self, challenge: Challenge) -> Challenge:
        """Stores it under a new id."""
        challenge_id = self._insert(
            "INSERT INTO challenges (guild_id, channel_id, parent_id, user_id, options, seat,"
            " thread, rematch_of, expires_at, made_at, world)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(*challenge.place, challenge.user_id),
            *(encode_options(challenge.options), challenge.seat, challenge.thread),
            *(challenge.rematch_of, challenge.expires_at, challenge.made_at, challenge.world),
        )
        challenge = challenge._replace(id=challenge_id)
        self.save(challenge)
        return challenge

    def save(self, challenge: Challenge) -> None:
        """All that can change while it stands."""
        sql = "UPDATE challenges SET expires_at = ?, asking = ? WHERE id = ?"
        self._run(sql, challenge.expires_at, challenge.asking, challenge.id)
        for number, invitation in enumerate(challenge.invitations):
            self._run(
                "REPLACE INTO invitations (challenge_id, place, user_id, name, level, named,"
                " accepted, seat, thread, expires_at, seen_at, host_id, channel_id, parent_id)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(challenge.id, number, *invitation[:-1], *(invitation.place or [None] * 3)),
            )

    def remove(self, challenge_id: int) -> None:
        self._run("DELETE FROM challenges WHERE id = ?", challenge_id)

    def get(self, challenge_id: int) -> Challenge | None:
        return next(iter(self._select("id = ?", challenge_id)), None)

    def in_channel(self, channel_id: int) -> list[Challenge]:
        """Those that are shown there, wherever they were made."""
        joined = _JOINED.format("channel_id")
        return self._select(f"channel_id = ? OR {joined}", channel_id, channel_id)

    def in_guild(self, guild_id: int) -> list[Challenge]:
        return self._select(f"guild_id = ? OR {_JOINED.format('host_id')}", guild_id, guild_id)

    def involving(self, user_id: int) -> list[Challenge]:
        return self._select(_JOINED.format("user_id"), user_id)

    def lapsed(self, now: int, limit: int) -> list[Challenge]:
        oldest = "SELECT id FROM challenges WHERE expires_at <= ? ORDER BY expires_at LIMIT ?"
        return self._select(f"id IN ({oldest})", now, limit)

    def count_by(self, user_id: int) -> int:
        return self._number("SELECT count(*) FROM challenges WHERE user_id = ?", user_id) or 0

    def _select(self, condition: str, *values: int) -> list[Challenge]:
        rows = self._run(
            "SELECT id, guild_id, channel_id, user_id, options, seat, thread, rematch_of,"
            f" expires_at, made_at, parent_id, world, asking FROM challenges WHERE {condition}"
            " ORDER BY id",
            *values,
        ).fetchall()
        return list(map(self._challenge, rows))

    def _challenge(self, row: tuple[Any, ...]) -> Challenge:
        options, invitations = decode_options(row[4]), self._invitations(row[0])
        return Challenge._make((*row[:4], options, *row[5:9], invitations, *row[9:], None))

    def _invitations(self, challenge_id: int) -> tuple[Invitation, ...]:
        rows = self._run(
            "SELECT user_id, name, level, named, accepted, seat, thread, expires_at, seen_at,"
            " host_id, channel_id, parent_id FROM invitations WHERE challenge_id = ?"
            " ORDER BY place",
            challenge_id,
        )
        return tuple(map(_invitation, rows))


def _invitation(row: tuple[Any, ...]) -> Invitation:
    return Invitation._make((*row[:-3], Place(*row[-3:]) if row[-2] else None))
