"""Who asks, where and when."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.config import Limits
from bot.store.play.games import Place


class Person(NamedTuple):
    id: int
    name: str
    is_bot: bool = False
    is_computer: bool = False
    """This very bot."""
    known_member: bool = True
    """Whether Discord named them as a member of the server."""


@dataclass(frozen=True, slots=True)
class Request:
    user: Person
    place: Place
    now: int
    limits: Limits
    as_guest: bool = False
    """In a chat where the bot is not a member, and can only answer."""
    may_open_thread: bool = False
    thread_id: int | None = None
    """The thread that was opened after `ThreadWanted`."""
    game_id: int | None = None
    """The game that a typed command names."""

    @property
    def in_dm(self) -> bool:
        """Alone with the bot."""
        return not (self.place.in_server or self.as_guest)

    @property
    def sees_server(self) -> int | None:
        """Whose games may be shown here. None: the caller's own, from every server."""
        return None if self.in_dm else self.place.guild_id


class ThreadWanted(Exception):
    """The game is ready to start. Open a thread for it, then ask again."""

    def __init__(self, variant_id: str, names: list[str]) -> None:
        super().__init__()
        self.variant_id = variant_id
        self.names = names
