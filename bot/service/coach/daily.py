"""The puzzle of the day, and its post in a server's channel."""

from typing import NamedTuple

from bot.engine.coach.library import Deck, Goal, Puzzle, puzzle_in
from bot.game.clock import DAY
from bot.service.delivery.places import GuildJoined
from bot.service.due import DueJob
from bot.service.settings import SettingSaved
from bot.store.coach.daily import DAILY_POST, DailyPosts
from bot.store.delivery.posts import Payload, Post, Priority
from bot.store.play.games import Place
from bot.store.settings import Key
from bot.store.store import Store

LENGTHS = (2, 2, 3, 3, 4, 5, 6)
"""From Monday to Sunday."""
_FIRST_MONDAY = 4
POSTS_AT_ONCE = 50
CHANNEL = Key[int | None]("daily", None)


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
    """Posts today's puzzle where it is due, and none for days when the bot was down."""
    for guild_id in store.tables(DailyPosts).due(now, POSTS_AT_ONCE):
        _post(store, guild_id, now)


def _post(store: Store, guild_id: int, now: int) -> None:
    day, channel_id = now // DAY, store.guilds.settings(guild_id)[CHANNEL]
    if channel_id and store.guilds.is_present(guild_id):
        store.posts.add(DailyPost(day), Place(guild_id, channel_id), now)
        store.tables(DailyPosts).put_off(guild_id, (day + 1) * DAY)
    else:
        store.tables(DailyPosts).stop(guild_id)


def daily_news(store: Store, post: Post[DailyPost], now: int) -> DailyNews | None:
    day = post.payload.day
    return DailyNews(day, daily_puzzle(day)) if day == now // DAY else None


def follow_channel(store: Store, saved: SettingSaved) -> None:
    """A new channel gets today's puzzle at once."""
    if saved.key is CHANNEL and saved.value != saved.before:
        _post(store, saved.request.place.guild_id, saved.request.now)


def resume(store: Store, joined: GuildJoined) -> None:
    """A server that adds the bot again gets today's puzzle, if it has missed it."""
    if store.guilds.settings(joined.guild_id)[CHANNEL]:
        store.tables(DailyPosts).start(joined.guild_id, joined.now)


DUE = DueJob(DAILY_POST, queue_daily_posts)
