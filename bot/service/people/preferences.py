"""A player's preferences."""

from typing import Any

from bot.game.variants import Variant
from bot.service.request import Request
from bot.store.people.users import Preferences
from bot.store.store import Store


def own_preferences(store: Store, request: Request) -> Preferences:
    return store.people.preferences(request.user.id)


def change_preferences(store: Store, request: Request, changes: dict[str, Any]) -> Preferences:
    preferences = own_preferences(store, request)._replace(**changes)
    if changes:
        store.people.save_preferences(request.user.id, preferences)
    return preferences


def note_taught(store: Store, request: Request, variant: Variant) -> None:
    """The caller is no newcomer to this game any more."""
    store.people.introduce(request.user.id, variant.id)
