"""Empties the outbox, in order for each lane: commit first, then post, then mark as posted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from bot.chat.background import Background
from bot.chat.failures import LOCKED_THREAD, SEND_ERRORS, UNKNOWN_CHANNEL, code_of, is_refusal
from bot.chat.sending.asides import Asides
from bot.chat.sending.sender import Parcel, Sender
from bot.chat.sending.topic import Topic
from bot.chat.servers import Servers
from bot.chat.transactions import Transactions
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service.delivery import languages, places, posting
from bot.service.delivery.posting import Sent
from bot.store.delivery.displays import Obstacle
from bot.store.delivery.messages import LiveMessage
from bot.store.delivery.posts import Errand, Lane, Manner, Post
from bot.store.errors import StoreUnavailable
from bot.store.store import Store
from bot.ui.language import reading
from bot.ui.refusals import unexpected
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

Carrier = Callable[[Parcel], Awaitable[Sent | None]]
"""Sends a post as the answer to an interaction, if it can."""

# Discord takes 50 requests a second, and a board may need three: search, post and delete.
# discord.py does not pace a burst, and its 429s count towards a ban.
BACKLOG_PER_SECOND = 12


@dataclass
class _Traffic:
    """Exists while somebody delivers to a lane, or waits to."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    carriers: list[Carrier] = field(default_factory=list)
    failures: int = 0


class _Next(NamedTuple):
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
        servers: Servers,
        background: Background,
        asides: Asides,
        topics: Iterable[Topic[Any]],
        errands: Mapping[str, Callable[[Errand], Awaitable[Iterable[Post] | None]]],
    ) -> None:
        self._transactions = transactions
        self._sender = sender
        self._servers = servers
        self._background = background
        self._asides = asides
        self._topics = {topic.name: topic for topic in topics}
        self._errands = errands
        self._traffic: WeakValueDictionary[Lane, _Traffic] = WeakValueDictionary()
        self._unmarked: dict[int, tuple[_Next, Sent | None]] = {}
        """Posts dealt with while the database could not be written."""
        self._backlog: dict[Lane, int] = {}
        self._second_began, self._sent_this_second = 0, 0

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

    def work_off(self, deliveries: Iterable[tuple[Lane, int]], now: int) -> int | None:
        """Like `dispatch`, but paced. Returns when to call again, if some are left."""
        for lane, last_id in deliveries:
            self._backlog[lane] = max(last_id, self._backlog.get(lane, 0))
        if not 0 <= now - self._second_began < SECOND:
            self._second_began, self._sent_this_second = now, 0
        for lane in list(islice(self._backlog, BACKLOG_PER_SECOND - self._sent_this_second)):
            self._sent_this_second += 1
            self._background.spawn(self.deliver(lane, self._backlog.pop(lane)))
        return self._second_began + SECOND if self._backlog else None

    def dispatch(self, posts: Iterable[Post]) -> None:
        """Delivers in the background."""
        for post in posts:
            self._background.spawn(self.deliver(post.lane, post.id))

    async def deliver(self, lane: Lane, last_id: int) -> None:
        """Later posts are left to those who queued them. What fails here is retried when due."""
        traffic = self._traffic.setdefault(lane, _Traffic())
        failures = traffic.failures
        try:
            async with traffic.lock:
                # After a failure, those who were waiting must not cut the back-off short.
                while traffic.failures == failures:
                    found = await self._transactions.read(partial(self._read, lane, last_id))
                    if found is None:
                        break
                    await self._deliver_one(found, traffic)
                    if found.post.id == last_id:
                        break
        except StoreUnavailable as error:
            log.warning("Posts for channel %d wait for the database: %s", lane.channel_id, error)
        except Exception:
            log.exception("Could not deliver to channel %d", lane.channel_id)

    def _read(self, lane: Lane, last_id: int, store: Store, now: int) -> _Next | None:
        post = store.posts.first_in(lane)
        if post is None or post.id > last_id:
            return None
        news: object = None
        try:
            if post.manner is not Manner.REMOVE and post.topic not in self._errands:
                news = self._topics[post.topic].read(store, post, now)
        except Exception as error:
            news = error
        as_guest = store.messages.is_guest_chat(post.guild_id, post.channel_id)
        language = None if post.guild_id else languages.of_chat(store, post.channel_id)
        return _Next(post, store.messages.get(lane), news, as_guest, language)

    async def _deliver_one(self, found: _Next, traffic: _Traffic) -> None:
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
        _, following = await write(partial(self._mark, *self._unmarked[post.id]), durable=False)
        del self._unmarked[post.id]
        self.dispatch(following)
        for owner, message_ids in self._asides.outdated_by(post.lane).items():
            self._background.spawn(self._asides.delete(owner, message_ids))

    async def _send(self, found: _Next, carriers: list[Carrier]) -> Sent | None:
        post, old, news, as_guest, language = found
        if post.manner is Manner.REMOVE:
            if (message_id := post.payload.message or (old and old.id)) and not as_guest:
                await self._sender.delete(post, message_id)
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
            to_bottom = self._sender.goes_to_bottom(post, old)
            parcel = Parcel(post, self._word(post, news), old, self.marks(post), to_bottom)
            for carrier in carriers[::-1]:
                if sent := await carrier(parcel):
                    return sent
            return None if as_guest else await self._sender.send(parcel)

    def _word(self, post: Post, news: object) -> Reply:
        try:
            if isinstance(news, Exception):
                raise news
            return self._topics[post.topic].word(news)
        except Exception:  # One post that cannot be worded must not block its lane for ever.
            log.exception("Could not word post %d (%s, game %s)", post.id, post.topic, post.game_id)
            return unexpected()

    def _mark(self, found: _Next, sent: Sent | None, store: Store, now: int) -> None:
        posting.posted(store, found.post, found.old, sent, now)
        if sent is None and found.news is not None:
            places.post_lost(store, found.post, now)
        if sent is None or isinstance(found.news, Exception):
            return  # If nobody was told, a clock stays paused.
        if shown := self._topics[found.post.topic].shown:
            shown(store, found.post, found.news, sent.notified, now)


def _refused(post: Post, code: int | None, store: Store, now: int) -> None:
    if code == UNKNOWN_CHANNEL:
        places.channel_gone(store, post.channel_id, now)
    elif code == LOCKED_THREAD:
        displays = store.displays.under_channel(post.channel_id)
        places.reconsider(store, displays, lambda place, known: known | Obstacle.LOCKED, now)
