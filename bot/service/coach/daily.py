"""The daily puzzle's post in a server: when it comes, whom it lists, and when it stops coming."""

from typing import NamedTuple

from bot.engine.coach.library import Puzzle
from bot.service.coach.days import Calendar, Tier, calendar_of, daily_puzzle
from bot.service.delivery.places import GuildJoined
from bot.service.due import DueJob
from bot.service.play.creation import GameCreated, OtherPlay
from bot.service.settings import SettingSaved
from bot.store.coach.daily import DAILY_POST, DailyPosts, DailyServer
from bot.store.coach.puzzles import Attempt
from bot.store.delivery.posts import Lane, Manner, Payload, Post, Priority
from bot.store.play.games import Place
from bot.store.settings import Key, Settings
from bot.store.store import Store

MORNING = 8
"""The hour of the post, in the server's time zone."""
MOST_IGNORED = 3
MOST_NAMED = 8
POSTS_AT_ONCE = 50
CHANNEL = Key[int | None]("daily", None)


class DailyPost(Payload, frozen=True):
    topic = "daily"
    priority = Priority.BULK
    day: int


class Solvers(NamedTuple):
    total: int
    first_names: list[str]
    yesterday: int
    """The total of the day before."""


class DailyNews(NamedTuple):
    day: int
    easy: Puzzle
    hard: Puzzle
    solvers: dict[Tier, Solvers]
    streak: int
    is_last: bool
    """Unless somebody plays."""


def queue_daily_posts(store: Store, now: int) -> None:
    """Posts today's puzzle where it is due, and none for days when the bot was down."""
    servers = store.tables(DailyPosts)
    for guild_id in servers.due(now, POSTS_AT_ONCE):
        server, calendar = servers.get(guild_id), calendar_of(store, guild_id, now)
        assert server is not None and server.due_at is not None
        is_for_today = calendar.day_of(server.due_at) == calendar.today
        morning = calendar.moment(calendar.today, MORNING)
        if server.ignored >= MOST_IGNORED or not store.guilds.is_present(guild_id):
            servers.save(server._replace(due_at=None))
        elif now < morning and not is_for_today:
            servers.save(server._replace(due_at=morning))
        else:
            _post(store, server, calendar)


def _post(store: Store, server: DailyServer, calendar: Calendar) -> None:
    servers, today = store.tables(DailyPosts), calendar.today
    place = _place(store, server.guild_id)
    if place is None:
        servers.stop(server.guild_id)
        return
    store.messages.remove(_lane(place.channel_id))  # Yesterday's stays as it is.
    store.posts.add(
        DailyPost(today), place, calendar.now, subject=DailyPost.topic, manner=Manner.POST
    )
    servers.forget_solvers(server.guild_id, before_day=today - 1)
    due_at = calendar.moment(today + 1, MORNING)
    servers.save(server._replace(due_at=due_at, posted_day=today, ignored=server.ignored + 1))


def daily_news(store: Store, post: Post[DailyPost], now: int) -> DailyNews | None:
    """None for a post whose day has passed before it could be sent."""
    day, guild_id, servers = post.payload.day, post.guild_id, store.tables(DailyPosts)
    server, calendar = servers.get(guild_id), calendar_of(store, guild_id, now)
    if server is None or (day < calendar.today and post.manner is not Manner.REFRESH):
        return None

    def solvers(tier: Tier) -> Solvers:
        user_ids = servers.solvers(guild_id, day, tier)
        names = [store.people.name(guild_id, user_id) for user_id in user_ids[:MOST_NAMED]]
        return Solvers(len(user_ids), names, len(servers.solvers(guild_id, day - 1, tier)))

    return DailyNews(
        day,
        easy=daily_puzzle(day, Tier.EASY, calendar.game),
        hard=daily_puzzle(day, Tier.HARD, calendar.game),
        solvers={tier: solvers(tier) for tier in Tier},
        streak=server.streak.length_at(now),
        is_last=server.ignored >= MOST_IGNORED,
    )


def note_solved(store: Store, calendar: Calendar, attempt: Attempt) -> None:
    """Lists the solver of a daily puzzle on the server's post, and keeps up its streak."""
    assert attempt.day is not None
    servers = store.tables(DailyPosts)
    server = servers.get(calendar.guild_id)
    if server is None or attempt.game != calendar.game or attempt.day < calendar.today - 1:
        return
    if servers.add_solver(server.guild_id, attempt.day, attempt.deck, attempt.user_id):
        servers.save(server._replace(streak=calendar.kept(server.streak, attempt.day)))
        if attempt.day <= server.posted_day:
            _refresh(store, server, calendar.now)


def note_played(store: Store, guild_id: int, now: int) -> None:
    """Somebody is playing in this server. If it was quiet, the next morning brings a post."""
    server = store.tables(DailyPosts).get(guild_id)
    if server is None or not server.ignored:
        return
    calendar = calendar_of(store, guild_id, now)
    mornings = (calendar.moment(calendar.today + days, MORNING) for days in (0, 1))
    due_at = server.due_at or next(morning for morning in mornings if morning > now)
    store.tables(DailyPosts).save(server._replace(due_at=due_at, ignored=0))
    if server.ignored >= MOST_IGNORED:  # Its last post says that it is the last.
        _refresh(store, server, now)


def note_game(store: Store, created: GameCreated) -> None:
    for guild_id in {seat.place.guild_id for seat in created.seats if seat.place.in_server}:
        note_played(store, guild_id, created.now)


def note_other_play(store: Store, play: OtherPlay) -> None:
    note_played(store, play.guild_id, play.now)


def follow_settings(store: Store, saved: SettingSaved) -> None:
    """A new channel gets today's puzzle at once. The post follows the server's zone and game."""
    guild_id, now = saved.request.place.guild_id, saved.request.now
    server, calendar = store.tables(DailyPosts).get(guild_id), calendar_of(store, guild_id, now)
    if saved.key is CHANNEL and (saved.value != saved.before or not (server and server.due_at)):
        if saved.before:
            store.messages.remove(_lane(saved.before))
        _post(store, (server or DailyServer(guild_id))._replace(ignored=0), calendar)
    elif server and server.due_at and saved.key is Settings.zone:
        due_at = calendar.moment(max(server.posted_day + 1, calendar.today), MORNING)
        store.tables(DailyPosts).save(server._replace(due_at=due_at))
    elif server and saved.key is Settings.variant:
        _refresh(store, server, now)


def resume(store: Store, joined: GuildJoined) -> None:
    """A server that adds the bot again gets today's puzzle, if it has missed it."""
    if store.guilds.settings(joined.guild_id)[CHANNEL]:
        server = store.tables(DailyPosts).get(joined.guild_id) or DailyServer(joined.guild_id)
        calendar = calendar_of(store, joined.guild_id, joined.now)
        due_at = server.due_at or calendar.moment(calendar.today, MORNING)
        store.tables(DailyPosts).save(server._replace(due_at=due_at, ignored=0))


def _refresh(store: Store, server: DailyServer, now: int) -> None:
    if place := _place(store, server.guild_id):
        payload = DailyPost(server.posted_day)
        store.posts.add(payload, place, now, subject=DailyPost.topic, manner=Manner.REFRESH)


def _place(store: Store, guild_id: int) -> Place | None:
    channel_id = store.guilds.settings(guild_id)[CHANNEL]
    return Place(guild_id, channel_id) if channel_id else None


def _lane(channel_id: int) -> Lane:
    return Lane(channel_id, DailyPost.topic)


DUE = DueJob(DAILY_POST, queue_daily_posts)
