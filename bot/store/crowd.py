"""The crowd's games, who takes part in them, their ballots, and each server's strength."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.position import Position
from bot.game.strength import Strength, as_level, in_tenths
from bot.game.variants import VARIANTS, Variant
from bot.store.deadlines import Deadline
from bot.store.play.games import Place
from bot.store.table import Tables

CROWD_DUE = Deadline("crowd_games", "due_at")


class CrowdEnding(StrEnum):
    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out_of_time"
    LAPSED = "lapsed"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True, kw_only=True)
class CrowdGame:
    id: int = 0
    place: Place
    position: Position
    crowd_seat: int
    level: float | None
    """The computer's. None if the crowd plays the member who started the game."""
    vote_length: int | None
    """If a clock was named."""
    turn_at: int
    first_ballot_at: int | None = None
    turn_shown: bool = False
    """Whether the challenger's turn has appeared in the channel, which starts their time."""
    waits_for: int | None = None
    """The rated game that holds back the computer's move."""
    ending: CrowdEnding | None = None

    @property
    def turn(self) -> int:
        """The number of moves made. None is taken back, so it names the position."""
        return len(self.position.moves)

    @property
    def crowd_to_move(self) -> bool:
        return self.ending is None and self.position.turn == self.crowd_seat

    @property
    def opponent_to_move(self) -> bool:
        return self.ending is None and self.position.turn == 1 - self.crowd_seat

    @property
    def winner(self) -> int | None:
        given_up = self.ending in (CrowdEnding.RESIGNED, CrowdEnding.OUT_OF_TIME)
        return self.crowd_seat if given_up else self.position.winner


class Member(NamedTuple):
    user_id: int
    name: str
    started: bool
    voted_at: int | None


class Ballot(NamedTuple):
    cell: int
    name: str


class Crowds(Tables):
    def get(self, game_id: int) -> CrowdGame | None:
        return next(iter(self._games("id = ?", game_id)), None)

    def running_in(self, channel_id: int) -> CrowdGame | None:
        return next(iter(self._games("channel_id = ? AND ending IS NULL", channel_id)), None)

    def running_in_guild(self, guild_id: int) -> list[CrowdGame]:
        return self._games("guild_id = ? AND ending IS NULL", guild_id)

    def running_with(self, user_id: int) -> list[CrowdGame]:
        theirs = "SELECT crowd_game FROM crowd_members WHERE user_id = ?"
        return self._games(f"ending IS NULL AND id IN ({theirs})", user_id)

    def with_open_vote(self) -> list[CrowdGame]:
        return self._games("ending IS NULL AND first_ballot_at NOT NULL")

    def due(self, now: int, limit: int) -> list[CrowdGame]:
        return self._games("due_at <= ? ORDER BY due_at LIMIT ?", now, limit)

    def due_at(self, game_id: int) -> int:
        return int(self._value("SELECT due_at FROM crowd_games WHERE id = ?", game_id))

    def add(self, game: CrowdGame) -> int:
        """Stores a game's terms, and returns its id. `save` must follow."""
        tenths = game.level and in_tenths(game.level)
        return self._insert(
            "INSERT INTO crowd_games VALUES"
            " (NULL, ?1, ?2, ?3, ?4, x'', ?5, ?6, ?7, ?8, NULL, 0, NULL, NULL, ?8, ?8)",
            *game.place,
            game.position.variant.id,
            game.crowd_seat,
            tenths,
            game.vote_length,
            game.turn_at,
        )

    def save(self, game: CrowdGame, due_at: int, now: int) -> None:
        self._run(
            "UPDATE crowd_games SET moves = ?, turn_at = ?, first_ballot_at = ?, turn_shown = ?,"
            " waits_for = ?, ending = ?, due_at = ?, due_set_at = ? WHERE id = ?",
            bytes(game.position.moves),
            game.turn_at,
            game.first_ballot_at,
            game.turn_shown,
            game.waits_for,
            game.ending,
            due_at,
            now,
            game.id,
        )

    def give_back(self, since: int, now: int) -> None:
        """Moves every deadline on by the time since then, or since it was set."""
        lost = "max(0, ?2 - max(?1, due_set_at))"
        self._run(
            f"UPDATE crowd_games SET due_at = due_at + {lost},"
            f" first_ballot_at = first_ballot_at + {lost}, due_set_at = ?2",
            since,
            now,
        )

    def remove(self, game_id: int) -> None:
        self._run("DELETE FROM crowd_games WHERE id = ?", game_id)

    def remove_under_channel(self, channel_id: int) -> None:
        self._run("DELETE FROM crowd_games WHERE ? IN (channel_id, parent_id)", channel_id)

    def remove_in_guild(self, guild_id: int) -> None:
        self._run("DELETE FROM crowd_games WHERE guild_id = ?", guild_id)

    def member(self, game_id: int, user_id: int) -> Member | None:
        return next(iter(self._members("user_id = ?", game_id, user_id)), None)

    def starter(self, game_id: int) -> Member | None:
        """None once they have been erased."""
        return next(iter(self._members("started", game_id)), None)

    def members(self, game_id: int) -> list[Member]:
        return self._members("1", game_id)

    def save_member(self, game_id: int, member: Member) -> None:
        self._run("REPLACE INTO crowd_members VALUES (?, ?, ?, ?, ?)", game_id, *member)

    def ballot_of(self, game: CrowdGame, user_id: int) -> int | None:
        sql = "SELECT cell FROM crowd_votes WHERE crowd_game = ? AND turn = ? AND user_id = ?"
        return self._number(sql, game.id, game.turn, user_id)

    def ballots(self, game_id: int, turn: int) -> list[Ballot]:
        """The earliest first."""
        sql = (
            "SELECT cell, name FROM crowd_votes JOIN crowd_members USING (crowd_game, user_id)"
            " WHERE crowd_game = ? AND turn = ? ORDER BY crowd_votes.rowid"
        )
        return list(map(Ballot._make, self._run(sql, game_id, turn)))

    def cast(self, game: CrowdGame, user_id: int, cell: int) -> None:
        """Takes the place of the user's earlier ballot, as the latest of all."""
        sql = "REPLACE INTO crowd_votes VALUES (?, ?, ?, ?)"
        self._run(sql, game.id, game.turn, user_id, cell)

    def forget_earlier_votes(self, game: CrowdGame) -> None:
        self._run("DELETE FROM crowd_votes WHERE crowd_game = ? AND turn < ?", game.id, game.turn)

    def strength(self, guild_id: int, variant: Variant) -> Strength:
        sql = "SELECT tenths, stride FROM crowd_strengths WHERE guild_id = ? AND variant = ?"
        return Strength(*self._run(sql, guild_id, variant.id).fetchone() or ())

    def save_strength(self, guild_id: int, variant: Variant, strength: Strength) -> None:
        sql = "REPLACE INTO crowd_strengths VALUES (?, ?, ?, ?)"
        self._run(sql, guild_id, variant.id, strength.tenths, strength.stride)

    def _members(self, condition: str, *values: object) -> list[Member]:
        sql = "SELECT user_id, name, started, voted_at FROM crowd_members WHERE crowd_game = ?"
        return list(map(Member._make, self._run(f"{sql} AND {condition}", *values)))

    def _games(self, condition: str, *values: object) -> list[CrowdGame]:
        cursor = self._run(f"SELECT * FROM crowd_games WHERE {condition}", *values)
        columns = [column[0] for column in cursor.description]
        rows = [dict(zip(columns, row, strict=True)) for row in cursor]
        return [
            CrowdGame(
                id=row["id"],
                place=Place(row["guild_id"], row["channel_id"], row["parent_id"]),
                position=Position.start(VARIANTS[row["variant"]], moves=row["moves"]),
                crowd_seat=row["crowd_seat"],
                level=row["tenths"] and as_level(row["tenths"]),
                vote_length=row["vote_length"],
                turn_at=row["turn_at"],
                first_ballot_at=row["first_ballot_at"],
                turn_shown=bool(row["turn_shown"]),
                waits_for=row["waits_for"],
                ending=row["ending"] and CrowdEnding(row["ending"]),
            )
            for row in rows
        ]
