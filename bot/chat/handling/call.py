"""One use of a command or a button: who asked, where, and how to answer."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.chat.computer import Computer
from bot.chat.failures import SEND_ERRORS
from bot.chat.handling.chosen_languages import ChosenLanguages
from bot.chat.handling.loose_typing import GAME_NUMBER
from bot.chat.handling.rate_limit import RateLimit
from bot.chat.sending.asides import Asides
from bot.chat.sending.destination import Destination
from bot.chat.sending.guest_messages import GuestMessages
from bot.chat.sending.outbox import Loaded, Outbox
from bot.chat.sending.outgoing import Composer
from bot.chat.sending.scroll import Scroll
from bot.chat.sending.sender import Parcel
from bot.chat.sending.threads import Threads
from bot.chat.servers import Servers
from bot.chat.transactions import Transactions
from bot.config import Limits
from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.game.typed.options import RequestedOptions
from bot.service.delivery import languages, posting
from bot.service.delivery.displays import BoardPost
from bot.service.delivery.plan import Interaction, Surface, plan
from bot.service.delivery.posting import Sent
from bot.service.play.games import Game
from bot.service.request import Person, Request
from bot.store.delivery.posts import Manner, Post
from bot.store.errors import StoreUnavailable
from bot.store.play.games import Place
from bot.store.settings import Settings
from bot.store.store import Store
from bot.ui.extra_buttons import Extras
from bot.ui.language import Reader, reading
from bot.ui.notices import PERMISSION_NAMES
from bot.ui.reply import Reply

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
StartAgainst = Callable[["Call", Sequence[Person], RequestedOptions], Awaitable[None]]


class ChannelGame(NamedTuple):
    """How the core's commands reach a game that a feature keeps for a whole channel."""

    take_over: Callable[[Call], Awaitable[bool]]
    """Answers a bare `board`, `resign`, `abort` or `end` if it is meant for such a game."""
    lines: Callable[[Call, Collection[int]], Awaitable[list[str]]]
    """For `games`, given the channels that may be named."""


@dataclass(frozen=True, slots=True)
class Backend:
    """The parts that serve a call."""

    client: discord.Client
    transactions: Transactions
    composer: Composer
    outbox: Outbox
    servers: Servers
    chosen_languages: ChosenLanguages
    computer: Computer
    threads: Threads
    scroll: Scroll
    rate_limit: RateLimit
    limits: Limits
    extras: Extras
    opponents: Mapping[str, StartAgainst]
    channel_games: Sequence[ChannelGame]
    guest_messages: GuestMessages = field(default_factory=GuestMessages)
    asides: Asides = field(default_factory=Asides)
    starting: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    """A lock for each channel in which a game is being started."""


def person_of(user: discord.abc.User, client: discord.Client) -> Person:
    known_member = isinstance(user, discord.Member)
    return Person(user.id, user.display_name, user.bot, user == client.user, known_member)


def _moves_on(game: Game, post: Post) -> bool:
    """Whether it tells of a move or a claim. The game paces those, so they are no flood."""
    first = post.payload.first if post.topic == BoardPost.topic else None
    return bool(first) and game.events[first or 0].kind in (EventKind.MOVE, EventKind.CLAIM)


def _grants(permissions: discord.Permissions, name: str) -> bool:
    return permissions.administrator or bool(getattr(permissions, name))


class Call(ABC):
    is_tap = False
    as_guest = False
    """In a chat where the bot is not a member, and can only answer."""
    client_language: str | None = None
    """That of the caller's Discord, if it is told and has a translation."""

    def __init__(
        self, backend: Backend, event_id: int, author: discord.User | discord.Member, channel: Any
    ) -> None:
        self.backend = backend
        self.event_id = event_id
        self.author = author
        self.channel = channel
        self.user = person_of(author, backend.client)
        self.people: dict[int, Person] = {}
        """Those whom the command mentions."""
        guild: discord.Guild | None = getattr(channel, "guild", None)
        self.guild = guild
        self.place = Place(
            guild.id if guild else 0, channel.id, getattr(channel, "parent_id", None)
        )
        self.destination = Destination.find(backend.client, self.place.guild_id, channel.id)
        self.name = ""
        self._game_id: int | None = None
        self._own_posts: list[Post] = []
        """What the caller waits for in this channel, and an interaction may carry."""
        self._other_posts: list[Post] = []
        self._loaded: dict[int, Loaded | None] = {}
        """By post, from the last use case. An answer takes time, and so outdates them."""
        self._carrying = ExitStack()

    @property
    def the_bot(self) -> Person:
        client = self.backend.client
        assert client.user is not None
        return person_of(client.user, client)

    async def settings(self) -> Settings:
        """Those of this server; outside one, the defaults."""
        return await self.backend.servers.settings(self.place.guild_id)

    async def reader(self, private: bool = False) -> Reader:
        """Whom an answer is written for: everybody here, or else the caller alone."""
        try:
            reader = await self.backend.servers.reader(self.place.guild_id, self.as_guest)
            language = None
            if private and self.can_whisper:
                chosen = await self.backend.chosen_languages.of(self.user.id)
                language = chosen or self.client_language
            if not (language or self.place.in_server):
                language = await self.read(languages.of_callers_chat, self.client_language)
        except StoreUnavailable:  # The handler meets the same fault, and says so.
            return Reader()
        return reader._replace(language=language or reader.language)

    @asynccontextmanager
    async def wording(self, private: bool) -> AsyncIterator[None]:
        """Words what follows for the caller alone, or for everybody. Without it, a tap is
        answered as if privately, and a command as it declares."""
        with reading(await self.reader(private)):
            yield

    async def read(
        self,
        use_case: Callable[Concatenate[Store, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.backend.transactions.read(
            lambda store, now: use_case(store, self._request(now), *args, **kwargs)
        )

    async def note(
        self,
        use_case: Callable[Concatenate[Store, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commits a use case that posts nothing, and that a power cut may undo."""
        result, _ = await self.backend.transactions.write(
            lambda store, now: use_case(store, self._request(now), *args, **kwargs), durable=False
        )
        return result

    async def act(
        self,
        use_case: Callable[Concatenate[Store, Request, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Commits a use case. Its news is posted after any answer that the handler gives."""
        outbox, in_sight = self.backend.outbox, self._in_sight()

        def transaction(store: Store, now: int) -> tuple[T, dict[int, Loaded | None]]:
            request = self._request(now)
            if not request.place.in_server:
                languages.note_caller(store, request, self.client_language)
            result = use_case(store, request, *args, **kwargs)
            posting.asked_by(store, request, in_sight)
            # The board is read here too, which spares a move one trip to the database.
            boards = (post for post in store.posts.added if post.topic == BoardPost.topic)
            here = (post for post in boards if post.channel_id == request.place.channel_id)
            return result, {post.id: outbox.load(post, store, now) for post in islice(here, 1)}

        (result, self._loaded), posts = await self.backend.transactions.write(transaction)
        if isinstance(result, Game) and any(_moves_on(result, post) for post in posts):
            self.backend.rate_limit.refund(self.user.id)
        for post in posts:
            if self._could_answer_with(post):
                self._own_posts.append(post)
                self._carrying.enter_context(outbox.carried_by(post.lane, self._carry))
            else:
                self._other_posts.append(post)
        return result

    async def deliver(self) -> None:
        """Sends what the use cases queued. The computer's reply joins the caller's move."""
        outbox = self.backend.outbox
        outbox.dispatch(self._other_posts)
        for post in self._own_posts:
            loaded, self._loaded = self._loaded.get(post.id), {}
            await outbox.deliver(post, loaded)
            if post.topic == BoardPost.topic and post.game_id and post.manner is Manner.UPDATE:
                for reply in await self.backend.computer.reply_in(post.game_id):
                    await outbox.deliver(reply)

    async def taken_over(self) -> bool:
        """Offers the command to the channel's own game. Says whether that has answered it."""
        for game in self.backend.channel_games:
            if await game.take_over(self):
                return True
        return False

    def take_game_number(self, text: str) -> str:
        """Notes which of the caller's games a command names, and returns its other words."""
        if named := GAME_NUMBER.search(text):
            self._game_id = int(named[1])
            return f"{text[: named.start()]} {text[named.end() :]}"
        return text

    def _in_sight(self) -> Collection[int]:
        """The messages in which the caller would notice an edit."""
        return ()

    def _could_answer_with(self, post: Post) -> bool:
        """Whether it could be the answer to this call, were there no other way to send it."""
        if post.channel_id != self.place.channel_id:
            return False
        interaction = self._as_interaction(self.backend.outbox.marks(post))
        return bool(plan(post.manner, None, Surface(may_post=False, interaction=interaction)))

    def _as_interaction(self, marks: Collection[str]) -> Interaction:
        """What a plan needs to know of this call, for a post that is known by these buttons."""
        return Interaction()

    async def reply(self, reply: Reply) -> bool:
        """Answers for all to see. Says whether Discord took it."""
        return await self._attempt(self._send(reply, private=False))

    async def whisper(self, reply: Reply) -> bool:
        """Answers the caller alone, unless the command was typed."""
        return await self._attempt(self._send(reply, private=True))

    async def show(self, reply: Reply) -> bool:
        """The answer to a command; for a button, a private one, in place of the last."""
        return await self.reply(reply)

    @property
    def forced_private(self) -> bool:
        """Whether Discord shows every answer to the caller alone."""
        return False

    @property
    def can_whisper(self) -> bool:
        return not self.place.in_server

    @property
    @abstractmethod
    def permissions(self) -> discord.Permissions:
        """The caller's, here and now."""

    def has_permission(self, name: str) -> bool:
        return _grants(self.permissions, name)

    def require(self, name: str, held: discord.Permissions | None = None) -> None:
        """Refuses a caller without this permission: here, or among those `held` elsewhere."""
        if not self.place.in_server:
            raise Refusal("servers_only")
        if not _grants(self.permissions if held is None else held, name):
            raise Refusal("needs_permission", permission=PERMISSION_NAMES[name])

    async def check_allowed_here(self) -> None:
        """Refuses the call if the server keeps the bot to other channels."""
        place = self.place
        allowed = (await self.settings()).channels
        channel = self.guild and self.guild.get_channel(place.parent_id or place.channel_id)
        here = {place.channel_id, place.parent_id, channel.category_id if channel else None}
        if allowed and here.isdisjoint(allowed):
            if self.guild and not any(map(self.guild.get_channel_or_thread, allowed)):
                raise Refusal("allowed_channels_gone")
            raise Refusal("not_allowed_here", channels=allowed)

    @asynccontextmanager
    async def answering(self, private: bool) -> AsyncIterator[None]:
        with self._carrying:
            yield

    @abstractmethod
    async def _send(self, reply: Reply, private: bool) -> bool: ...

    async def _carry(self, parcel: Parcel) -> Sent | None:
        """Sends a post as this call's answer, if it can."""
        return None

    def _request(self, now: int) -> Request:
        limits = self.backend.limits
        return Request(self.user, self.place, now, limits, self.as_guest, game_id=self._game_id)

    async def _attempt(self, sending: Awaitable[bool]) -> bool:
        """Says whether an answer went. A failure is only logged."""
        self._loaded = {}
        try:
            return await sending
        except SEND_ERRORS as error:
            log.warning("Could not answer %s in channel %d: %r", self.name, self.channel.id, error)
            return False
