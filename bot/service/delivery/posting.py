"""What follows when a post has been asked for, has been sent, or could not be."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.game.clock import DAY, MINUTE, SECOND
from bot.service.delivery.news import ChallengePost
from bot.service.request import Request
from bot.store.delivery.displays import Obstacle
from bot.store.delivery.messages import LiveMessage
from bot.store.delivery.posts import Manner, Post, Removal
from bot.store.play.games import Place
from bot.store.store import Store

FIRST_WAIT, LONGEST_WAIT = 2 * SECOND, 5 * MINUTE
# Attempts: a post may be old only because the bot was down.
FAIR_TRIAL = 10


class Sent(NamedTuple):
    message_id: int
    notified: bool
    """False for an edit, which pings nobody."""
    strays: tuple[int, ...] = ()
    """Earlier copies of it, sent just before the bot was killed."""


def asked_by(store: Store, request: Request, in_sight: Collection[int]) -> None:
    """After a caller's use case. Its answers go below what was typed, and the caller is here.

    After a tap, some messages are `in_sight`, and only a game's others move to the bottom.
    """
    channel_id, user_id = request.place.channel_id, request.user.id
    posts = [post for post in store.posts.added if post.channel_id == channel_id]
    if posts and request.as_guest:
        store.messages.note_guest_chat(channel_id, user_id)
    for post in posts:
        # A guest hears of no other messages, so it cannot know that a board is out of sight.
        follows_taps = post.game_id and not request.as_guest
        is_refreshed = post.topic == ChallengePost.topic and post.payload.again
        if post.manner is Manner.UPDATE and (follows_taps or not (in_sight or is_refreshed)):
            old = store.messages.get(post.lane)
            if old and old.id not in in_sight:
                store.messages.bury(post.lane)
    for game_id in {post.game_id for post in posts if post.game_id}:
        is_player = store.running.note_seen(game_id, user_id, request.now)
        if is_player and (display := store.displays.get(game_id, channel_id)) and display.blocked:
            store.displays.save(display._replace(blocked=Obstacle(0)))  # They got through.


def posted(store: Store, post: Post, old: LiveMessage | None, sent: Sent | None, now: int) -> None:
    store.posts.remove(post.id)
    if post.manner in (Manner.CLOSE, Manner.REMOVE):
        store.messages.remove(post.lane)
    if sent is None:
        return
    _delete(store, post, sent.strays, now)
    if post.manner in (Manner.POST, Manner.UPDATE) and not (old and old.id == sent.message_id):
        store.messages.put(post.lane, post.guild_id, sent.message_id)
        _delete(store, post, [old.id] if old else [], now)


def failed(store: Store, post: Post, now: int) -> None:
    store.posts.postpone(post, now + min(FIRST_WAIT << min(post.attempts, 20), LONGEST_WAIT))


def is_hopeless(post: Post, now: int) -> bool:
    """Giving up frees the lane's later posts, and lets the game's deadline abort it."""
    return post.attempts >= FAIR_TRIAL and now - post.created_at >= DAY


def delete_message(store: Store, place: Place, message_id: int, now: int) -> None:
    """Queues the deletion of a message that nothing keeps up to date any more."""
    store.posts.add(Removal(message_id), place, now, subject=Removal.topic, manner=Manner.REMOVE)


def _delete(store: Store, post: Post, message_ids: Iterable[int], now: int) -> None:
    for message_id in message_ids:
        delete_message(store, post.place, message_id, now)
