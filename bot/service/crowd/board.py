"""The one live board of a crowd's game."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from bot.game.clock import DAY
from bot.service.delivery.news import pingable
from bot.service.request import Request
from bot.store.crowd import Ballot, CrowdGame, Crowds, Member
from bot.store.delivery.posts import Lane, Manner, Payload, Post
from bot.store.store import Store


class CrowdPost(Payload, frozen=True):
    topic = "crowd"
    keeps_in_sight = True  # Typed votes push it up, and it is their only answer.
    game: int
    running_already: bool = False
    """It answers somebody who asked for a new game."""


class CrowdNews(NamedTuple):
    game: CrowdGame
    challenger: Member | None
    """None against the computer, and once they have been erased."""
    ping_challenger: bool
    ballots: list[Ballot]
    """Of the open vote."""
    last_ballots: list[Ballot]
    """Of the vote that chose the crowd's last move."""
    closes_at: int | None
    next_level: float
    running_already: bool


def lane_of(game: CrowdGame) -> Lane:
    return Lane(game.place.channel_id, f"crowd:{game.id}")


def post_board(
    store: Store, game: CrowdGame, manner: Manner, now: int, running_already: bool = False
) -> None:
    """Queues the board. Unless it is a refresh itself, it takes the place of one that waits."""
    lane = lane_of(game)
    while manner is not Manner.REFRESH and (waiting := store.posts.first_in(lane)):
        if waiting.manner is not Manner.REFRESH:
            break
        store.posts.remove(waiting.id)
    payload = CrowdPost(game.id, running_already)
    store.posts.add(payload, game.place, now, subject=lane.subject, manner=manner)


def read_board(store: Store, post: Post[CrowdPost], now: int) -> CrowdNews | None:
    game = store.tables(Crowds).get(post.payload.game)
    return _news(store, game, post.payload.running_already) if game else None


def running_in_sight(store: Store, request: Request, sight: Collection[int]) -> list[CrowdNews]:
    """The games here, and in those of the server's channels that are named."""
    games = store.tables(Crowds).running_in_guild(request.place.guild_id)
    seen = {request.place.channel_id, *sight}
    return [_news(store, game) for game in games if game.place.channel_id in seen]


def _news(store: Store, game: CrowdGame, running_already: bool = False) -> CrowdNews:
    crowds = store.tables(Crowds)
    challenger = None if game.level else crowds.starter(game.id)
    crowds_last_turn = game.turn - 1 - (game.turn - 1 - game.crowd_seat) % 2
    ballots = crowds.ballots(game.id, game.turn) if game.crowd_to_move else []
    return CrowdNews(
        game=game,
        challenger=challenger,
        ping_challenger=bool(
            challenger and pingable(store, game.place.guild_id, [challenger.user_id])
        ),
        ballots=ballots,
        last_ballots=crowds.ballots(game.id, crowds_last_turn),
        closes_at=crowds.due_at(game.id) if ballots else None,
        next_level=crowds.strength(game.place.guild_id, game.position.variant).level,
        running_already=running_already,
    )


def challengers_time(game: CrowdGame) -> int:
    """For each move. The crowd may take days, so the challenger need not stay at the board."""
    return max(DAY, game.vote_length or 0)


def board_shown(store: Store, post: Post, news: CrowdNews, notified: bool, now: int) -> None:
    """Starts the challenger's time, if this is the first board to show their turn."""
    crowds = store.tables(Crowds)
    game = crowds.get(news.game.id)
    awaited = game and game.opponent_to_move and not (game.level or game.turn_shown)
    if game and awaited and game.turn == news.game.turn:
        crowds.save(replace(game, turn_shown=True), now + challengers_time(game), now)
