"""A player's preferences and a server's settings."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from bot.game.errors import Refusal
from bot.service.request import Request
from bot.store.guilds import Settings
from bot.store.people.users import Preferences
from bot.store.store import Store
from bot.store.zones import Zones

T = TypeVar("T")


class SettingsChanged(NamedTuple):
    """A signal."""

    guild_id: int


class ChannelsLimited(NamedTuple):
    """A signal: the server keeps the bot to these channels. A listener may refuse it."""

    guild_id: int
    channels: frozenset[int]


class ZoneChanged(NamedTuple):
    """A signal."""

    request: Request


class LeaderboardCleared(NamedTuple):
    """A signal: of one player, or of everybody."""

    guild_id: int
    user_id: int | None = None


def own_preferences(store: Store, request: Request) -> Preferences:
    return store.people.preferences(request.user.id)


def change_preferences(store: Store, request: Request, changes: dict[str, Any]) -> Preferences:
    preferences = own_preferences(store, request)._replace(**changes)
    if changes:
        store.people.save_preferences(request.user.id, preferences)
    return preferences


def server_settings(store: Store, request: Request) -> Settings:
    return store.guilds.settings(request.place.guild_id)


def change_settings(store: Store, request: Request, changes: dict[str, Any]) -> Settings:
    settings = server_settings(store, request)._replace(**changes)
    store.guilds.save_settings(request.place.guild_id, settings)
    if changes.get("channels"):
        store.publish(ChannelsLimited(request.place.guild_id, frozenset(settings.channels)))
    return settings


def change_setting(
    store: Store, request: Request, save: Callable[[Store, Request, T], object], value: T
) -> None:
    """The server's row exists by the time that a feature saves to a table of its own."""
    store.guilds.mark_present(request.place.guild_id)
    save(store, request, value)
    store.publish(SettingsChanged(request.place.guild_id))


def reset_leaderboard(store: Store, request: Request) -> None:
    store.ratings.reset(request.place.guild_id)
    store.publish(LeaderboardCleared(request.place.guild_id))


def rated_name(store: Store, request: Request, user_id: int) -> str:
    if not store.ratings.has_any(request.place.guild_id, user_id):
        raise Refusal("not_on_leaderboard")
    return store.people.name(request.place.guild_id, user_id)


def remove_from_leaderboard(store: Store, request: Request, user_id: int) -> str:
    name = rated_name(store, request, user_id)
    store.ratings.remove(request.place.guild_id, user_id)
    store.publish(LeaderboardCleared(request.place.guild_id, user_id))
    return name


def time_zone(store: Store, request: Request) -> str:
    return store.tables(Zones).of(request.place.guild_id).key


def set_time_zone(store: Store, request: Request, name: str) -> None:
    before = time_zone(store, request)
    store.tables(Zones).choose(request.place.guild_id, name)
    if name != before:
        store.publish(ZoneChanged(request))
