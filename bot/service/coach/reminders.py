"""A direct message each day, for a player who asked for it and has not done the daily puzzle."""

from typing import NamedTuple

from bot.game.clock import DAY
from bot.service.coach.days import calendar_of, callers_calendar
from bot.service.coach.records import solver_of
from bot.service.due import DueJob
from bot.service.request import Request
from bot.store.coach.daily import DAILY_REMINDER, Reminder, Reminders
from bot.store.coach.puzzles import Puzzles, Status
from bot.store.delivery.posts import Payload, Post, Priority
from bot.store.people.users import ChatLanguage
from bot.store.play.games import PRIVATE, Place
from bot.store.store import Store

MOST_IGNORED = 3
AT_ONCE = 50


class ReminderPost(Payload, frozen=True):
    topic = "daily_reminder"
    priority = Priority.BULK


class ReminderNews(NamedTuple):
    day: int
    streak: int
    is_last: bool
    """Unless it is heeded."""


def start(store: Store, request: Request, channel_id: int, client_language: str | None) -> int:
    """Reminders come at this time of day, which needs no time zone. Returns the first's time."""
    guild_id, user_id = callers_calendar(store, request).guild_id, request.user.id
    store.people.save_chat_language(channel_id, ChatLanguage(user_id, client_language))
    store.tables(Reminders).save(Reminder(user_id, guild_id, channel_id, request.now + DAY))
    return request.now + DAY


def stop(store: Store, request: Request) -> None:
    store.tables(Reminders).stop(request.user.id)


def queue_reminders(store: Store, now: int) -> None:
    """Sends those that are due, and none for days when the bot was down."""
    reminders = store.tables(Reminders)
    for reminder in reminders.due(now, AT_ONCE):
        if reminder.ignored >= MOST_IGNORED:
            reminders.stop(reminder.user_id)
            continue
        today = calendar_of(store, reminder.guild_id, now).today
        attempts = store.tables(Puzzles).dailies(reminder.user_id)
        if not any(done.day == today and done.status is not Status.OPEN for done in attempts):
            place = Place(PRIVATE, reminder.channel_id)
            store.posts.add(ReminderPost(), place, now, user_id=reminder.user_id)
            reminder = reminder._replace(ignored=reminder.ignored + 1)
        reminders.save(reminder._replace(due_at=now + DAY - (now - reminder.due_at) % DAY))


def reminder_news(store: Store, post: Post[ReminderPost], now: int) -> ReminderNews | None:
    assert post.user_id is not None
    reminder = store.tables(Reminders).get(post.user_id)
    if reminder is None:
        return None
    return ReminderNews(
        calendar_of(store, reminder.guild_id, now).today,
        solver_of(store, post.user_id).streak.length_at(now),
        is_last=reminder.ignored >= MOST_IGNORED,
    )


DUE = DueJob(DAILY_REMINDER, queue_reminders)
