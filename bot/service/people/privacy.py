"""Erasing what is stored about a user, or about a server that has removed the bot."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.events import Event, EventKind
from bot.service.delivery.posting import delete_message
from bot.service.due import DueJob
from bot.service.lobby import waiting
from bot.service.play import matches
from bot.service.play.changes import add_events
from bot.service.play.games import load
from bot.service.request import Request
from bot.store.guilds import REMOVAL
from bot.store.meta import LAST_ERASURE
from bot.store.people.erasure_notes import ErasureNote, digest_of
from bot.store.people.reach import Excuses
from bot.store.play.games import Place
from bot.store.store import Store

ERASED_AT_ONCE = 50
"""Games, in one transaction."""


class UserLeaving(NamedTuple):
    """A signal, before a user's games are resigned and their rows erased."""

    user_id: int
    now: int


def forget_old_games(store: Store, request: Request) -> bool:
    """Does a share of a large erasure, so that no move waits for it all. Says whether to go on."""
    user_id, now = request.user.id, request.now
    last_id = store.erasure.nth_game(user_id, ERASED_AT_ONCE)
    if last_id is not None:
        _leave(store, user_id, now)
        _delete_messages(store, store.erasure.erase_games(user_id, last_id), now)
    return last_id is not None


def time_for_note(store: Store, request: Request) -> int:
    """When the caller's erasure begins: later than any that this database has finished."""
    return max(request.now, (store.meta.number(LAST_ERASURE) or 0) + 1)


def forget(store: Store, request: Request, noted_at: int | None = None) -> None:
    """Erases the caller, and marks the note of that time as carried out."""
    _erase(store, request.user.id, request.now)
    if noted_at is not None:
        store.meta.put(LAST_ERASURE, noted_at)


def repeat_erasures(store: Store, notes: Sequence[ErasureNote], now: int) -> int:
    """Carries out the erasures that are newer than this database. Returns how many it held."""
    last = store.meta.number(LAST_ERASURE) or 0
    missed = {note.digest for note in notes if note.erased_at > last}
    if not missed:
        return 0
    found = [user_id for user_id in store.erasure.user_ids() if digest_of(user_id) in missed]
    for user_id in found:
        _erase(store, user_id, now)
    store.meta.put(LAST_ERASURE, max(note.erased_at for note in notes))
    return len(found)


def _erase(store: Store, user_id: int, now: int) -> None:
    _leave(store, user_id, now)
    store.blocks.forget_name(user_id)
    store.tables(Excuses).forget_user(user_id)
    _delete_messages(store, store.erasure.erase_user(user_id), now)


def _leave(store: Store, user_id: int, now: int) -> None:
    """Gives up everything that the user takes part in."""
    matches.concede_all(store, user_id)
    store.publish(UserLeaving(user_id, now))
    while running := store.running.of_user(user_id):  # The end of one may start a match's next.
        game = load(store, running[0][0])
        add_events(store, game, [Event(EventKind.RESIGN, game.seat_of(user_id))], now)
    for challenge in store.challenges.involving(user_id):
        waiting.leave(store, challenge, user_id, now)


def _delete_messages(store: Store, messages: list[tuple[int, int, int]], now: int) -> None:
    for guild_id, channel_id, message_id in messages:
        delete_message(store, Place(guild_id, channel_id), message_id, now)


def erasing_servers(after: int) -> DueJob:
    """So long after a server has removed the bot."""

    def run(store: Store, now: int) -> None:
        removed = store.guilds.longest_removed()
        if removed and removed[1] + after <= now:
            store.erasure.erase_guild(removed[0], ERASED_AT_ONCE)

    return DueJob(REMOVAL, run, wake_at=lambda removed_at, now: removed_at + after)
