"""Empties the outbox, in order for each lane: commit first, then post, then mark as posted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bot.chat.background import Background
from bot.chat.failures import (
    LOCKED_THREAD,
    NO_SHARED_SERVER,
    SEND_ERRORS,
    UNKNOWN_CHANNEL,
    code_of,
    is_refusal,
)
from bot.chat.sending.asides import Asides
from bot.chat.sending.bookkeeping import Bookkeeping
from bot.chat.sending.pace import Pace, with_priority
from bot.chat.sending.sender import Parcel, Sender
from bot.chat.sending.topic import Topic
from bot.chat.servers import Servers
from bot.chat.transactions import Transactions
from bot.chat.wall_clock import current_time
from bot.service.delivery import languages, places, posting, reach
from bot.service.delivery.plan import Old
from bot.service.delivery.posting import Sent
from bot.store.delivery.displays import Obstacle
from bot.store.delivery.messages import LiveMessage
from bot.store.delivery.posts import Errand, Lane, Manner, Post, Priority
from bot.store.errors import StoreUnavailable
from bot.store.store import Store
from bot.ui.language import reading
from bot.ui.refusals import unexpected
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

Carrier = Callable[[Parcel], Awaitable[Sent | None]]
"""Sends a post as the answer to an interaction, if it can."""

# On a slow machine, more would queue for the painter ahead of a running game's board.
BULK_AT_ONCE = 8


@dataclass
class _Traffic:
    """A lane's state. It exists while somebody delivers there, or waits to."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    carriers: list[Carrier] = field(default_factory=list)
    failures: int = 0
    last_tried: int = 0
    """A post's id."""


class Loaded(NamedTuple):
    """A post, with all that its delivery needs from the database."""

    post: Post
    old: LiveMessage | None
    news: object
    """Or the exception that reading it raised."""
    as_guest: bool
    language: str | None
    """Where it is not a server's."""


class Outbox:
    def __init__(
        self,
        transactions: Transactions,
        sender: Sender,
        pace: Pace,
        servers: Servers,
        background: Background,
        asides: Asides,
        topics: Iterable[Topic[Any]],
        errands: Mapping[str, Callable[[Errand], Awaitable[Iterable[Post] | None]]],
    ) -> None:
        self._transactions = transactions
        self._sender = sender
        self._pace = pace
        self._servers = servers
        self._background = background
        self._bookkeeping = Bookkeeping(transactions, background)
        self._asides = asides
        self._topics = {topic.name: topic for topic in topics}
        self._errands = errands
        self._traffic: WeakValueDictionary[Lane, _Traffic] = WeakValueDictionary()
        self._awaiting_turn: dict[tuple[Lane, Priority], Post] = {}
        self._bulk = asyncio.Semaphore(BULK_AT_ONCE)
        self._unmarked: dict[int, tuple[Loaded, Sent | None]] = {}
        """What became of posts that are still in the database, so that none goes twice."""

    def marks(self, post: Post) -> Collection[str]:
        topic = self._topics.get(post.topic)
        return topic.marks(post) if topic else ()

    @contextmanager
    def carried_by(self, lane: Lane, carrier: Carrier) -> Iterator[None]:
        """Meanwhile the lane's posts are offered to the carrier first, whoever delivers them."""
        traffic = self._traffic.setdefault(lane, _Traffic())
        traffic.carriers.append(carrier)
        try:
            yield
        finally:
            traffic.carriers.remove(carrier)

    def dispatch(self, posts: Iterable[Post]) -> None:
        """Delivers in the background, each post when its priority gets it a turn."""
        for post in posts:
            queue = post.lane, post.priority
            if (earlier := self._awaiting_turn.get(queue)) is None:
                self._background.spawn(self._deliver_in_turn(post))
            if earlier is None or earlier.id < post.id:
                self._awaiting_turn[queue] = post

    async def _deliver_in_turn(self, post: Post) -> None:
        async with self._bulk if post.priority is Priority.BULK else nullcontext():
            with with_priority(post.priority):
                traffic = self._traffic.get(post.lane)
                if not (traffic and traffic.carriers):  # An interaction's answer needs no turn.
                    await self._pace.take_turn_early(post.guild_id)
                await self._work_through(self._awaiting_turn.pop((post.lane, post.priority)), None)

    async def deliver(self, post: Post, loaded: Loaded | None = None) -> None:
        """Delivers at once, for a caller who waits. `loaded` is from the post's own transaction."""
        with with_priority(post.priority):
            await self._work_through(post, loaded)

    def load(self, last: Post, store: Store, now: int) -> Loaded | None:
        """The first post in the lane of `last`, unless all up to `last` have gone."""
        post = store.posts.first_in(last.lane)
        if post is None or post.id > last.id:
            return None
        news: object = None
        try:
            if post.manner is not Manner.REMOVE and post.topic not in self._errands:
                news = self._topics[post.topic].read(store, post, now)
        except Exception as error:
            news = error
        as_guest = store.messages.is_guest_chat(post.guild_id, post.channel_id)
        language = None if post.place.in_server else languages.of_chat(store, post.channel_id)
        return Loaded(post.as_sent(), store.messages.get(post.lane), news, as_guest, language)

    async def _work_through(self, last: Post, loaded: Loaded | None) -> None:
        """Delivers a lane's posts up to `last`. What fails is retried when it is due."""
        traffic = self._traffic.setdefault(last.lane, _Traffic())
        failures = traffic.failures
        try:
            async with traffic.lock:
                if loaded and (loaded.post.id != last.id or traffic.last_tried >= last.id):
                    loaded = None  # Another delivery may have got there first.
                # After a failure, those who were waiting must not cut the back-off short.
                while traffic.failures == failures:
                    found = loaded or await self._transactions.read(partial(self.load, last))
                    if found is None:
                        break
                    traffic.last_tried = found.post.id
                    await self._deliver_one(found, traffic)
                    if found.post.id == last.id:
                        break
        except StoreUnavailable as error:
            log.warning("Posts for channel %d wait for the database: %s", last.channel_id, error)
        except Exception:
            log.exception("Could not deliver to channel %d", last.channel_id)

    async def _deliver_one(self, found: Loaded, traffic: _Traffic) -> None:
        """Sends a post and marks it as sent, or else puts it off."""
        post, write = found.post, self._transactions.write
        if post.id not in self._unmarked:
            sent = None
            try:
                sent = await self._send(found, traffic.carriers)
            except SEND_ERRORS as error:
                if not (is_refusal(error) or posting.is_hopeless(post, current_time())):
                    log.warning(
                        "Post %d to %d will be retried: %r", post.id, post.channel_id, error
                    )
                    traffic.failures += 1
                    await write(lambda store, now: posting.failed(store, post, now))
                    return
                log.warning(
                    "Post %d to channel %d is given up: %s", post.id, post.channel_id, error
                )
                self.dispatch((await write(partial(_refused, post, code_of(error)))).posts)
            except StoreUnavailable:
                raise
            except Exception:  # It would fail again, and block its lane for ever.
                log.exception("Could not send post %d (%s, %s)", post.id, post.topic, post.subject)
            self._unmarked[post.id] = found, sent
        # At worst a power cut repeats the post, so only the move itself waits for the disk.
        following = await self._bookkeeping.write(partial(self._mark, *self._unmarked[post.id]))
        del self._unmarked[post.id]
        self.dispatch(following)
        for owner, message_ids in self._asides.outdated_by(post.lane).items():
            self._background.spawn(self._asides.delete(owner, message_ids))

    async def _send(self, found: Loaded, carriers: list[Carrier]) -> Sent | None:
        post, stored, news, as_guest, language = found
        old = self._sender.describe(post.channel_id, stored) if stored else None
        if post.manner is Manner.REMOVE:
            stray = post.payload.message
            await self._sender.delete(post, Old(stray) if stray else old, as_guest)
            return None
        reader = await self._servers.reader(post.guild_id, as_guest)
        reader = reader._replace(language=language or reader.language)
        if errand := self._errands.get(post.topic):
            with reading(reader):
                queued = await errand(post.payload)
            self.dispatch(queued or ())
        if news is None:
            return None
        with reading(reader):
            parcel = Parcel(post, self._word(post, news), old, self.marks(post))
            for carrier in carriers[::-1]:
                if sent := await carrier(parcel):
                    return sent
            return await self._sender.send(parcel, as_guest)

    def _word(self, post: Post, news: object) -> Reply:
        try:
            if isinstance(news, Exception):
                raise news
            return self._topics[post.topic].word(news)
        except Exception:  # One post that cannot be worded must not block its lane for ever.
            log.exception("Could not word post %d (%s, game %s)", post.id, post.topic, post.game_id)
            return unexpected()

    def _mark(self, found: Loaded, sent: Sent | None, store: Store, now: int) -> None:
        posting.posted(store, found.post, found.old, sent, now)
        if sent is None and found.news is not None and found.post.manner is not Manner.REFRESH:
            places.post_lost(store, found.post, now)
        if sent is None or isinstance(found.news, Exception):
            return  # If nobody was told, a clock stays paused.
        if shown := self._topics[found.post.topic].shown:
            shown(store, found.post, found.news, sent.notified, now)


def _refused(post: Post, code: int | None, store: Store, now: int) -> None:
    """Notes what a refusal says about the channel."""
    reach.note_refusal(store, post, no_shared_server=code == NO_SHARED_SERVER)
    if code == UNKNOWN_CHANNEL:
        places.channel_gone(store, post.channel_id, now)
    elif code == LOCKED_THREAD:
        displays = store.displays.under_channel(post.channel_id)
        places.reconsider(store, displays, lambda place, known: known | Obstacle.LOCKED, now)
