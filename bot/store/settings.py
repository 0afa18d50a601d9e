"""What a server's settings are: their names, their defaults, and how their values are stored."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, field
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar, overload
from zoneinfo import ZoneInfo

from bot.game.clock import TimeControl
from bot.game.variants import QUBIC, VARIANTS

T = TypeVar("T")


@dataclass(frozen=True)
class Key(Generic[T]):
    """One setting. If its value is a channel's or a role's id, it is unset when that is deleted."""

    name: str
    """As stored, and as typed after `settings`."""
    default: T
    to_json: Callable[[Any], object] = lambda value: value
    from_json: Callable[[Any], T] = lambda stored: stored

    @overload
    def __get__(self, settings: Settings, owner: type) -> T: ...
    @overload
    def __get__(self, settings: object, owner: type) -> Self: ...
    def __get__(self, settings: object, owner: type) -> T | Self:
        return settings[self] if isinstance(settings, Settings) else self


@dataclass(frozen=True)
class Settings:
    """A server's values. `Settings.pings` is a key; `settings.pings` is `settings[Settings.pings]`.

    A feature declares its keys in its own module.
    """

    _chosen: Mapping[str, Any] = field(default_factory=dict)

    language = Key("language", "en")
    prefix = Key[str | None]("prefix", None)
    channels = Key[tuple[int, ...]]("channels", (), from_json=tuple)
    """Where the bot may be used; empty for everywhere."""
    variant = Key("game", QUBIC, attrgetter("id"), VARIANTS.__getitem__)
    control = Key("clock", TimeControl(), astuple, lambda stored: TimeControl(*stored))
    keep_boards = Key("boards", False)
    """A new post for every move, in place of one live board."""
    threads = Key("threads", False)
    pings = Key("pings", True)
    zone = Key("timezone", ZoneInfo("UTC"), attrgetter("key"), ZoneInfo)
    world = Key("world", False)
    """Whether its members may challenge the world."""
    role_id = Key[int | None]("role", None)
    """The role that open challenges ping."""

    def __getitem__(self, key: Key[T]) -> T:
        return key.from_json(self._chosen[key.name]) if self.has_chosen(key) else key.default

    def has_chosen(self, key: Key[Any]) -> bool:
        return key.name in self._chosen
