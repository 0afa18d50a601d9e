"""How a kind of post becomes a message."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.store.delivery.posts import Payload, Post
from bot.store.store import Store
from bot.ui.reply import Reply

News = TypeVar("News")


@dataclass(frozen=True)
class Topic(Generic[News]):
    payload: type[Payload]
    read: Callable[[Store, Post, int], News | None]
    """At the moment of posting. None if there is nothing left to say."""
    word: Callable[[News], Reply]
    marks: Callable[[Post], Collection[str]] = lambda post: ()
    """The ids of buttons by which a message on the post's subject is known."""
    shown: Callable[[Store, Post, News, bool, int], None] | None = None
    """Once it has appeared, with whether its pings notified anybody."""

    @property
    def name(self) -> str:
        return self.payload.topic
