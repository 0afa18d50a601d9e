"""Seasons: the month's table, its champion, and the champion's role."""

from typing import Any, NamedTuple

from bot.game.errors import Refusal
from bot.game.seasons import Placing, end_of, month_after, month_at, month_meant, placings
from bot.game.typed.months import Month
from bot.service.delivery.news import pingable
from bot.service.due import DueJob
from bot.service.people.own_data import RowView
from bot.service.people.privacy import UserLeaving
from bot.service.play.changes import GameEnded
from bot.service.request import Person, Request
from bot.service.settings import SettingSaved
from bot.service.standings.leaderboards import PAGE, LeaderboardCleared, page_count
from bot.store.delivery.posts import Errand, Payload, Post, Priority
from bot.store.play.games import Place
from bot.store.seasons import SEASON_END, Holder, Season, Seasons
from bot.store.settings import Key, Settings
from bot.store.store import Store

CLOSED_AT_ONCE = 10
PODIUM = 3
CHANNEL = Key[int | None]("champion", None)
"""Where the champion is announced."""
ROLE = Key[int | None]("crown", None)


class SeasonRow(NamedTuple):
    placing: Placing
    name: str


class MonthTable(NamedTuple):
    month: str
    ends_at: int | None
    """None once it has ended."""
    page: int
    pages: int
    rows: list[SeasonRow]
    own: SeasonRow | None


class ChampionPost(Payload, frozen=True):
    topic = "champion"
    priority = Priority.BULK
    month: str


class ChangeRole(Errand, frozen=True):
    topic = "champion_role"
    priority = Priority.BULK
    user: int
    role: int
    give: bool


class ChampionNews(NamedTuple):
    month: str
    podium: list[SeasonRow]
    pingable: frozenset[int]


def _current(store: Store, guild_id: int, now: int) -> str:
    month = month_at(now, store.guilds.settings(guild_id).zone)
    # A change of time zone can set the calendar back into a month that has been closed.
    closed = store.tables(Seasons).last_closed(guild_id)
    return month if month > closed else month_after(closed)


def count_game(store: Store, ended: GameEnded) -> None:
    game, now = ended
    guild_id, outcome = game.row.place.guild_id, game.state.outcome
    if not (game.row.place.in_server and game.rated and outcome and outcome.ranks):
        return
    seasons, season = store.tables(Seasons), Season(guild_id, _current(store, guild_id, now))
    seasons.open(season, end_of(season.month, store.guilds.settings(guild_id).zone))
    ranks = {user_id: outcome.ranks[seat] for seat, user_id in game.people.items()}
    for user_id, own in ranks.items():
        for other_id, other in ranks.items():
            if other_id != user_id:
                seasons.add_meeting(season, user_id, other_id, (own < other) + (own <= other), now)
    for user_id in ranks:
        seasons.count_in_full(season, user_id)


def table(store: Store, request: Request, asked: Month, page: int) -> MonthTable:
    guild_id, seasons = request.place.guild_id, store.tables(Seasons)
    if not request.place.in_server:
        raise Refusal("servers_only")
    current = _current(store, guild_id, request.now)
    month = month_meant(asked, current)
    if month > current:
        raise Refusal("month_to_come")
    season = Season(guild_id, month)
    everybody = seasons.placings(season) or placings(seasons.totals(season))
    pages = page_count(len(everybody), page)
    own = [each for each in everybody if each.user_id == request.user.id]
    return MonthTable(
        month,
        end_of(month, store.guilds.settings(guild_id).zone) if month == current else None,
        *(page, pages),
        _named(store, guild_id, everybody[(page - 1) * PAGE : page * PAGE]),
        next(iter(_named(store, guild_id, own)), None),
    )


def titles(store: Store, request: Request, person: Person) -> list[str]:
    return store.tables(Seasons).titles(request.place.guild_id, person.id)


def _named(store: Store, guild_id: int, some: list[Placing]) -> list[SeasonRow]:
    return [SeasonRow(each, store.people.name(guild_id, each.user_id)) for each in some]


def _close_ended(store: Store, now: int) -> None:
    seasons = store.tables(Seasons)
    for season in seasons.ended(now, CLOSED_AT_ONCE):
        guild_id, month = season
        seasons.close(season, placings(seasons.totals(season)))
        if channel_id := store.guilds.settings(guild_id)[CHANNEL]:
            store.posts.add(ChampionPost(month), Place(guild_id, channel_id), now)
        _crown(store, guild_id, now)


def read_champion(store: Store, post: Post[ChampionPost], now: int) -> ChampionNews | None:
    month = post.payload.month
    everybody = store.tables(Seasons).placings(Season(post.guild_id, month))
    best = [each for each in everybody if each.rank <= PODIUM and each.points]
    if not best or best[0].rank != 1:
        return None
    allowed = pingable(store, post.guild_id, [best[0].user_id])
    return ChampionNews(month, _named(store, post.guild_id, best), allowed)


def _crown(store: Store, guild_id: int, now: int) -> None:
    """The latest champion holds the role until there is another."""
    seasons = store.tables(Seasons)
    role_id = store.guilds.settings(guild_id)[ROLE]
    latest = seasons.placings(Season(guild_id, seasons.last_closed(guild_id)))
    champion = next((each.user_id for each in latest if each.rank == 1 and each.points), None)
    _hand_over(store, guild_id, Holder(champion, role_id) if champion and role_id else None, now)


def _hand_over(store: Store, guild_id: int, new: Holder | None, now: int) -> None:
    old = store.tables(Seasons).holder(guild_id)
    store.tables(Seasons).save_holder(guild_id, new)
    # Given again even to its holder, in case Discord refused it the last time.
    for holder, give in ((old if old != new else None, False), (new, True)):
        if holder:
            errand = ChangeRole(guild_id, user=holder.user_id, role=holder.role_id, give=give)
            store.posts.add_errand(errand, now, about=guild_id)


def follow_settings(store: Store, saved: SettingSaved) -> None:
    guild_id, seasons = saved.request.place.guild_id, store.tables(Seasons)
    if saved.key is ROLE:
        _crown(store, guild_id, saved.request.now)
    if saved.key is Settings.zone:
        for season in seasons.open_in(guild_id):
            seasons.open(season, end_of(season.month, saved.value))


def clear(store: Store, cleared: LeaderboardCleared) -> None:
    store.tables(Seasons).drop_meetings(cleared.guild_id, cleared.user_id)


def take_role_back(store: Store, leaving: UserLeaving) -> None:
    """Afterwards the bot would not know whom to take it from."""
    for guild_id in store.tables(Seasons).held_by(leaving.user_id):
        _hand_over(store, guild_id, None, leaving.now)


def _in_own_data(row: dict[str, Any]) -> dict[str, Any]:
    shown = {name: row[name] for name in row if name not in ("halves", "opponent")}
    return shown | {"score": row["halves"] / 2}


ROW_VIEW = RowView("season_meetings", _in_own_data)
DUE = DueJob(SEASON_END, _close_ended)
