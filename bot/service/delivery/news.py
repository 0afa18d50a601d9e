"""All that a message needs to know, read at the moment of posting it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from bot.game.errors import Refusal
from bot.service.play.fair_play import computer_waits_for, guide_waits_for
from bot.service.play.games import Game
from bot.service.play.pads import NOTHING
from bot.service.play.series import Match, match_of
from bot.service.request import Request
from bot.service.standings.ratings import ladder_of
from bot.service.standings.strengths import NextGame, next_game
from bot.store.delivery.posts import Payload, Post
from bot.store.lobby.challenges import Challenge
from bot.store.people.users import Preferences
from bot.store.standings.ratings import RatingChange
from bot.store.store import Store

T = TypeVar("T")


class GameNews(NamedTuple):
    game: Game
    preferences: Preferences
    pingable: frozenset[int]
    now: int
    first: int | None = None
    """The first of the game's events to tell of; None if the board is only shown again."""
    fresh: int | None = None
    """The first that no board here has shown yet."""
    live: bool = False
    view: str | None = None
    """One that was asked for by name."""
    layer: int = NOTHING
    """The plane that the player to move has picked on this board's pad."""
    awaited: Sequence[int] = ()
    """The users at this display whom the game waits for."""
    newcomer: bool = False
    refused: Refusal | None = None
    """Why claims that came with the move were not judged."""
    changes: tuple[RatingChange | None, ...] = ()
    series: tuple[float, ...] = ()
    """For each seat, its player's points in a series of rematches."""
    match: Match | None = None
    moved: bool = False
    """The board has just come to a direct message from a server."""
    computer_waits_for: int | None = None
    """The game in which the computer's move here would be help."""
    guide_waits_for: int | None = None
    """Likewise for the guide."""
    next_game: NextGame | None = None
    advice: Sequence[object] = ()
    """What features suggest after an ended game."""


class AdviceWanted(NamedTuple):
    """A signal that an ended game is about to be shown. A listener may add to `advice`."""

    game: Game
    advice: list[object]


class ChallengePost(Payload, frozen=True):
    topic = "challenge"
    id: int
    accepted: bool = False
    """The post's user has just taken a seat."""
    again: bool = False
    """It is only shown again, so it pings nobody."""
    role: int | None = None


class ChallengeNews(NamedTuple):
    challenge: Challenge
    accepted_by: int | None
    pingable: frozenset[int]
    may_accept: bool = True
    """Whether anybody in this channel can."""
    role_id: int | None = None
    offers_odds: bool = False


def game_news(store: Store, game: Game, now: int, viewer_id: int | None) -> GameNews:
    changes: tuple[RatingChange | None, ...] = ()
    advice: list[object] = []
    if game.state.outcome:
        store.publish(AdviceWanted(game, advice))
        ladder = ladder_of(game)
        changes = tuple(store.ratings.change(ladder, seat.user_id, game.id) for seat in game.seats)
    preferences = store.people.preferences(viewer_id)
    match = match_of(store, game)
    series = () if match else _series(store, game)
    return GameNews(
        game,
        preferences,
        frozenset(),
        now,
        changes=changes,
        series=series,
        match=match,
        computer_waits_for=computer_waits_for(store, game),
        guide_waits_for=guide_waits_for(store, game),
        next_game=next_game(store, game),
        advice=advice,
    )


def news_for_caller(
    store: Store, request: Request, find: Callable[[Store, Request, T], Game], which: T
) -> GameNews:
    """The game that `find` finds, as the caller likes to see it."""
    return game_news(store, find(store, request, which), request.now, request.user.id)


def read_challenge(store: Store, post: Post[ChallengePost], now: int) -> ChallengeNews | None:
    payload = post.payload
    challenge = store.challenges.get(payload.id)
    if challenge is None:
        return None
    here = [
        invitation
        for invitation in challenge.invitations
        if challenge.place_of(invitation).channel_id == post.channel_id
    ]
    invited = () if payload.again else here
    allowed = pingable(store, post.guild_id, (invitation.user_id for invitation in invited))
    joined = post.user_id if payload.accepted else None
    may_accept = any(
        not asked.accepted and (asked.user_id or post.place.in_server) for asked in here
    )
    may_accept |= not challenge.world and challenge.has_open_seat
    return ChallengeNews(challenge, joined, allowed, may_accept, payload.role)


def pingable(store: Store, guild_id: int, user_ids: Iterable[int | None]) -> frozenset[int]:
    """Those of these users whom both they and the server allow the bot to ping."""
    wanted = frozenset(user for user in user_ids if user and store.people.preferences(user).pings)
    return wanted if wanted and store.guilds.settings(guild_id).pings else frozenset()


def _series(store: Store, game: Game) -> tuple[float, ...]:
    """Each seat's points in a series of rematches. Only a game's first and last boards tell it."""
    state = game.state
    if game.row.series_id is None or (state.everyone_moved and not state.outcome):
        return ()
    return store.games.series_points(game.row, game.id if state.outcome else game.id - 1)
