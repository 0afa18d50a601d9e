"""The puzzle of the day, and its post in a server's channel."""

from typing import NamedTuple

from bot.engine.coach.library import Deck, Goal, Puzzle, puzzle_in
from bot.game.clock import DAY
from bot.service.delivery.places import ChannelGone
from bot.service.due import DueJob
from bot.service.request import Request
from bot.store.coach.daily import DAILY_POST, DailyPosts
from bot.store.delivery.posts import Payload, Post, Priority
from bot.store.play.games import Place
from bot.store.store import Store

LENGTHS = (2, 2, 3, 3, 4, 5, 6)
"""From Monday to Sunday."""
_FIRST_MONDAY = 4
POSTS_AT_ONCE = 50


class DailyPost(Payload, frozen=True):
    topic = "daily"
    priority = Priority.BULK
    day: int


class DailyNews(NamedTuple):
    day: int
    puzzle: Puzzle


def daily_puzzle(day: int) -> Puzzle:
    week, weekday = divmod(day - _FIRST_MONDAY, len(LENGTHS))
    length = LENGTHS[weekday]
    earlier = week * LENGTHS.count(length) + LENGTHS[:weekday].count(length)
    return puzzle_in(Deck(Goal.WIN, length), earlier)


def queue_daily_posts(store: Store, now: int) -> None:
    """Days that passed while the bot was down are left out."""
    day = now // DAY
    for guild_id, channel_id in store.tables(DailyPosts).due(now, POSTS_AT_ONCE):
        store.posts.add(DailyPost(day), Place(guild_id, channel_id), now)
        store.tables(DailyPosts).put_off(guild_id, (day + 1) * DAY)


def daily_news(store: Store, post: Post[DailyPost], now: int) -> DailyNews | None:
    day = post.payload.day
    return DailyNews(day, daily_puzzle(day)) if day == now // DAY else None


def channel(store: Store, request: Request) -> int | None:
    return store.tables(DailyPosts).channel(request.place.guild_id)


def set_channel(store: Store, request: Request, channel_id: int | None) -> None:
    """A new channel gets today's puzzle at once."""
    posts, guild_id = store.tables(DailyPosts), request.place.guild_id
    if channel_id != posts.channel(guild_id):
        posts.set_channel(guild_id, channel_id)
        posts.put_off(guild_id, 0)
    queue_daily_posts(store, request.now)


def stop_posting(store: Store, gone: ChannelGone) -> None:
    store.tables(DailyPosts).stop_in(gone.channel_id)


DUE = DueJob(DAILY_POST, queue_daily_posts)
