"""The one message with which the bot greets a server."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.game.clock import DAY
from bot.game.variants import Variant
from bot.store.delivery.posts import Manner, Payload, Post
from bot.store.meta import RESTORED
from bot.store.play.games import Place
from bot.store.store import Store

NEW_FOR = DAY


class WelcomePost(Payload, frozen=True):
    topic = "welcome"


class Arrival(NamedTuple):
    """A server that has added the bot within `NEW_FOR`."""

    guild_id: int
    joined_at: int
    channel_ids: Sequence[int]
    """Where it could say hello, the best first."""


def welcome(store: Store, arrivals: Iterable[Arrival], now: int) -> None:
    """Greets those that are new. Call it before they are marked present.

    Discord's date of joining decides: after an outage or an upgrade, an old server can look new.
    """
    for guild_id, joined_at, channel_ids in arrivals:
        if store.guilds.is_present(guild_id) or joined_at < store.guilds.removed_at(guild_id):
            continue
        allowed = store.guilds.settings(guild_id).channels
        usable = [channel_id for channel_id in channel_ids if not allowed or channel_id in allowed]
        if usable and not store.meta.number(RESTORED):  # A backup may be older than the welcome.
            place = Place(guild_id, usable[0])
            store.posts.add(WelcomePost(), place, now, subject="welcome", manner=Manner.POST)


def read_welcome(store: Store, post: Post[WelcomePost], now: int) -> tuple[Variant, int]:
    """The server's default game, and the channel."""
    return store.guilds.settings(post.guild_id).variant, post.channel_id
