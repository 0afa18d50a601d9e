"""Changing a server's settings."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from bot.service.request import Request
from bot.store.settings import Key
from bot.store.store import Store

T = TypeVar("T")


class SettingSaved(NamedTuple):
    """A signal, also if the value is as it was. A listener may refuse it."""

    request: Request
    key: Key[Any]
    before: Any
    value: Any


def change(store: Store, request: Request, key: Key[T], value: T) -> None:
    guild_id = request.place.guild_id
    before = store.guilds.settings(guild_id)[key]
    store.guilds.mark_present(guild_id)
    store.guilds.save_setting(guild_id, key, value)
    store.publish(SettingSaved(request, key, before, value))


def change_all(store: Store, request: Request, values: Iterable[tuple[Key[Any], Any]]) -> None:
    for key, value in values:
        change(store, request, key, value)
