"""The language of a chat outside the bot's servers: a direct message, or one where it is a guest.

It is that of the person who began what is going on there, so that a board does not change its
language with every tap.
"""

from bot.service.request import Request
from bot.store.people.users import ChatLanguage
from bot.store.store import Store


def of_chat(store: Store, channel_id: int) -> str | None:
    return _language(store, store.people.chat_language(channel_id))


def of_callers_chat(store: Store, request: Request, client_language: str | None) -> str | None:
    return _language(store, _followed(store, request, client_language))


def note_caller(store: Store, request: Request, client_language: str | None) -> None:
    """Before their use case, for the posts that will follow it."""
    followed = _followed(store, request, client_language)
    store.people.save_chat_language(request.place.channel_id, followed)


def _followed(store: Store, request: Request, client_language: str | None) -> ChatLanguage:
    channel_id, user_id = request.place.channel_id, request.user.id
    known = store.people.chat_language(channel_id)
    if known and known.user_id == user_id:
        return ChatLanguage(user_id, client_language or known.client_language)
    if known and (
        store.displays.under_channel(channel_id) or store.challenges.in_channel(channel_id)
    ):
        return known
    return ChatLanguage(user_id, client_language)


def _language(store: Store, chat: ChatLanguage | None) -> str | None:
    if chat is None:
        return None
    return store.people.preferences(chat.user_id).language or chat.client_language
