"""Leaderboards, profiles and past games."""

from typing import NamedTuple

from bot.game.clock import DAY
from bot.game.errors import Refusal
from bot.game.events import EventKind, departures
from bot.game.variants import VARIANTS, Variant
from bot.service.play.games import load
from bot.service.play.series import Match, match_of
from bot.service.request import Person, Request
from bot.service.standings.ratings import points
from bot.store.play.games import WORLD, GameRow
from bot.store.standings.ratings import Ladder, Rating, RatingChange
from bot.store.standings.strengths import Strengths
from bot.store.standings.totals import Career, WinsDrawsLosses
from bot.store.store import Store

PAGE = 10
GRAPH_GAMES = 60
DROPPED_AT_ONCE = 5000
LISTED_FOR_DAYS = 60
"""After a player's last rated game."""


class Standing(NamedTuple):
    rank: int
    name: str
    rating: Rating


class Leaderboard(NamedTuple):
    variant: Variant
    page: int
    pages: int
    rows: list[Standing]
    own: Standing | None
    own_resting: bool = False
    """The caller has a rating, but has not played lately."""
    world: bool = False


class GameRating(NamedTuple):
    variant: Variant
    rating: Rating
    history: tuple[int, ...]
    scope: int


class Profile(NamedTuple):
    person: Person
    ratings: list[GameRating]
    career: Career
    levels_beaten: dict[str, float]
    strengths: dict[str, list[float]]
    """By variant, their level over the latest games for two with the computer."""
    against_caller: WinsDrawsLosses | None
    """The caller's results against this person, if it is somebody else."""


class PastGame(NamedTuple):
    row: GameRow
    change: RatingChange | None
    departures: dict[int, EventKind]
    match: Match | None


class History(NamedTuple):
    person: Person
    page: int
    has_more: bool
    games: list[PastGame]


def page_count(rows: int, wanted: int, size: int = PAGE) -> int:
    """Refuses a `wanted` page that these rows do not have."""
    pages = max(1, -(-rows // size))
    if not 1 <= wanted <= pages:
        raise Refusal("no_such_page", last=pages)
    return pages


class LeaderboardCleared(NamedTuple):
    """A signal: of one player, or of everybody."""

    guild_id: int
    user_id: int | None = None


def leaderboard(
    store: Store, request: Request, variant: Variant | None, page: int, world: bool = False
) -> Leaderboard:
    """A page of the server's ratings, or of the world's, the only ones outside a server."""
    scope = request.place.scope if request.place.in_server and not world else WORLD
    variant = variant or store.guilds.settings(scope).variant
    ladder = Ladder(scope, variant.id)
    since = request.now - LISTED_FOR_DAYS * DAY
    pages = page_count(store.ratings.count(ladder, since), page)
    skipped = (page - 1) * PAGE
    rows = [
        Standing(rank, store.people.name(scope, rating.user_id), rating)
        for rank, rating in enumerate(store.ratings.page(ladder, since, PAGE, skipped), skipped + 1)
    ]
    rating = store.ratings.get(ladder, request.user.id)
    rank = store.ratings.rank(ladder, since, rating) if rating else None
    own = Standing(rank, request.user.name, rating) if rating and rank else None
    return Leaderboard(variant, page, pages, rows, own, bool(rating and not rank), scope.is_world)


def profile(store: Store, request: Request, person: Person) -> Profile:
    guild_id = request.place.guild_id
    _check_visible(request, person)
    ratings = []
    with_world = request.as_guest or store.guilds.settings(guild_id).world
    for ladder, rating in store.ratings.of_user(person.id):
        scope = ladder.guild_id
        if request.in_dm or scope == guild_id or (scope == WORLD and with_world):
            history = tuple(map(points, store.ratings.history(ladder, person.id, GRAPH_GAMES)))
            ratings.append(GameRating(VARIANTS[ladder.variant_id], rating, history, scope))
    ratings.sort(key=lambda listed: -listed.rating.games)
    other = person.id != request.user.id
    return Profile(
        person,
        ratings,
        store.totals.career(request.sees_server, person.id),
        store.totals.levels_beaten(person.id),
        store.tables(Strengths).histories(person.id, players=2),
        store.totals.head_to_head(guild_id, request.user.id, person.id) if other else None,
    )


def history(store: Store, request: Request, person: Person, page: int) -> History:
    guild_id = request.place.guild_id
    _check_visible(request, person)
    ids = store.games.past_ids(request.sees_server, person.id, PAGE + 1, (page - 1) * PAGE)
    if page < 1 or (page > 1 and not ids):
        raise Refusal("no_more_history")
    rows = [row for game_id in ids[:PAGE] if (row := store.games.get(game_id))]
    games = [
        PastGame(
            row,
            store.ratings.change(
                Ladder(row.place.guild_id, row.options.variant.id), person.id, row.id
            ),
            departures(store.games.events(row.id)),
            match_of(store, load(store, row.id)) if row.options.best_of > 1 else None,
        )
        for row in rows
    ]
    name = person.name or store.people.name(guild_id, person.id)
    return History(person._replace(name=name), page, len(ids) > PAGE, games)


def _check_visible(request: Request, person: Person) -> None:
    if person.is_bot:
        raise Refusal("bots_have_no_record")
    if not request.place.in_server and person.id != request.user.id:
        raise Refusal("servers_only")


def drop_some_history(store: Store, request: Request) -> bool:
    """Does a share of a large reset, so that no move waits for it all. Says whether to go on."""
    return store.ratings.drop_changes(request.place.guild_id, DROPPED_AT_ONCE)


def reset_leaderboard(store: Store, request: Request) -> None:
    store.ratings.reset(request.place.guild_id)
    store.publish(LeaderboardCleared(request.place.guild_id))


def rated_name(store: Store, request: Request, user_id: int) -> str:
    if not store.ratings.has_any(request.place.guild_id, user_id):
        raise Refusal("not_on_leaderboard")
    return store.people.name(request.place.guild_id, user_id)


def remove_from_leaderboard(store: Store, request: Request, user_id: int) -> str:
    name = rated_name(store, request, user_id)
    store.ratings.remove(request.place.guild_id, user_id)
    store.publish(LeaderboardCleared(request.place.guild_id, user_id))
    return name
