"""Challenges and rematch offers that wait for an answer."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.game.options import Options
from bot.store.deadlines import Deadline
from bot.store.play.games import WORLD, Place, Scope
from bot.store.play.options import decode_options, encode_options
from bot.store.table import Tables

_FIELDS = (
    "user_id, name, level, named, accepted, seat, thread, expires_at, seen_at,"
    " host_id, channel_id, parent_id"
)
_JOINED = "id IN (SELECT challenge_id FROM invitations WHERE {} = ?)"

EXPIRY = Deadline("challenges", "expires_at")


class Invitation(NamedTuple):
    """One seat of a challenge. With neither a user nor a level, anyone may take it."""

    user_id: int | None = None
    name: str = ""
    level: float | None = None
    named: bool = False
    accepted: bool = False
    seat: int | None = None
    """The seat that the player asked for in a challenge of their own; None draws lots."""
    thread: bool | None = None
    """Whether they want a thread; None if they do not mind."""
    expires_at: int | None = None
    """Of the player's own open challenge, which stands again if this one comes to nothing."""
    seen_at: int = 0
    place: Place | None = None
    """Where the player is, if that is not the challenge's own channel."""

    @property
    def is_open(self) -> bool:
        return self.user_id is None and self.level is None


class ChallengeState(StrEnum):
    DRAFT = "draft"
    """Not stored, and so without an id: it may start, or be paired, at once."""
    WAITING = "waiting"
    """For somebody to take a seat."""
    CONFIRMING = "confirming"
    """Every seat is taken, and those who may have gone are asked whether they are still there."""


@dataclass(frozen=True, kw_only=True)
class Challenge:
    id: int = 0
    state: ChallengeState = ChallengeState.DRAFT
    place: Place
    options: Options
    invitations: tuple[Invitation, ...]
    """The challenger's comes first."""
    made_at: int
    expires_at: int
    world: bool = False
    rematch_of: int | None = None
    opening: tuple[int, ...] | None = None
    """Moves to start after. Not stored: such a game is against the computer, so starts at once."""

    @property
    def challenger(self) -> Invitation:
        return self.invitations[0]

    @property
    def user_id(self) -> int:
        """The challenger's."""
        assert self.challenger.user_id is not None
        return self.challenger.user_id

    @property
    def is_confirming(self) -> bool:
        return self.state is ChallengeState.CONFIRMING

    @property
    def places(self) -> list[Place]:
        """Where it is shown."""
        return list(dict.fromkeys(map(self.place_of, self.invitations)))

    @property
    def scope(self) -> Scope:
        return WORLD if self.world else self.place.scope

    @property
    def awaited(self) -> list[Invitation]:
        return [invitation for invitation in self.invitations if not invitation.accepted]

    @property
    def has_open_seat(self) -> bool:
        return any(invitation.is_open for invitation in self.invitations)

    @property
    def pairs_itself(self) -> bool:
        """Whether it names nobody, and so waits in the pool."""
        return self.challenger.expires_at is not None

    @property
    def user_ids(self) -> set[int]:
        return {invitation.user_id for invitation in self.invitations if invitation.user_id}

    def place_of(self, invitation: Invitation) -> Place:
        return invitation.place or self.place

    def invitation_of(self, user_id: int) -> Invitation | None:
        return next((own for own in self.invitations if own.user_id == user_id), None)

    def with_invitation(self, old: Invitation, new: Invitation) -> "Challenge":
        invitations = list(self.invitations)
        invitations[invitations.index(old)] = new
        return replace(self, invitations=tuple(invitations))


class Challenges(Tables):
    def add(self, challenge: Challenge) -> Challenge:
        """Stores it under a new id."""
        sql = (
            "INSERT INTO challenges (guild_id, channel_id, parent_id, user_id, options, world,"
            " rematch_of, state, made_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        )
        terms = encode_options(challenge.options), challenge.world, challenge.rematch_of
        course = challenge.state, challenge.made_at, challenge.expires_at
        new_id = self._insert(sql, *challenge.place, challenge.user_id, *terms, *course)
        challenge = replace(challenge, id=new_id)
        self.save(challenge)
        return challenge

    def save(self, challenge: Challenge) -> None:
        """Stores what can change while it stands: its state, expiry and invitations."""
        sql = "UPDATE challenges SET expires_at = ?, state = ? WHERE id = ?"
        self._run(sql, challenge.expires_at, challenge.state, challenge.id)
        sql = f"REPLACE INTO invitations (challenge_id, place, {_FIELDS}) VALUES (?{', ?' * 13})"
        for number, (*fields, place) in enumerate(challenge.invitations):
            self._run(sql, challenge.id, number, *fields, *place or (None, None, None))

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
        sql = (
            "SELECT id, state, options, made_at, expires_at, world, rematch_of, guild_id,"
            f" channel_id, parent_id FROM challenges WHERE {condition} ORDER BY id"
        )
        rows = self._run(sql, *values).fetchall()
        return [
            Challenge(
                id=id_,
                state=ChallengeState(state),
                place=Place(*place),
                options=decode_options(options),
                invitations=self._invitations(id_),
                made_at=made_at,
                expires_at=expires_at,
                world=bool(world),
                rematch_of=rematch_of,
            )
            for id_, state, options, made_at, expires_at, world, rematch_of, *place in rows
        ]

    def _invitations(self, challenge_id: int) -> tuple[Invitation, ...]:
        sql = f"SELECT {_FIELDS} FROM invitations WHERE challenge_id = ? ORDER BY place"
        return tuple(
            Invitation._make((*fields, Place(host, channel, parent) if channel else None))
            for *fields, host, channel, parent in self._run(sql, challenge_id)
        )
