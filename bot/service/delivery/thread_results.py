"""Telling a channel how a game in one of its public threads ended."""

from typing import NamedTuple

from bot.service.play.changes import GameEnded
from bot.service.play.games import Game, load
from bot.service.play.series import Match, match_of
from bot.service.request import Request
from bot.store.delivery.posts import Payload, Post
from bot.store.play.games import Place
from bot.store.store import Store


class ResultPost(Payload, frozen=True):
    topic = "thread_result"
    thread: int


class ThreadResult(NamedTuple):
    game: Game
    match: Match | None
    thread_id: int


def note_public_thread(store: Store, request: Request) -> None:
    store.displays.note_public(request.place)


def tell_parents(store: Store, ended: GameEnded) -> None:
    """Posts the result above each public thread. A match is told once.

    An abort is no news, nor is a game alone with the computer.
    """
    game, now = ended
    match, outcome = match_of(store, game), game.state.outcome
    if game.row.is_solo or not (match.winners if match else outcome and outcome.ranks):
        return
    for _, place, *_ in store.displays.of_game(game.id):
        allowed = store.guilds.settings(place.guild_id).channels
        welcome = not allowed or place.parent_id in allowed
        if place.parent_id and welcome and store.displays.is_public(place):
            parent = Place(place.guild_id, place.parent_id)
            store.posts.add(ResultPost(place.channel_id), parent, now, game_id=game.id)


def read_result(store: Store, post: Post[ResultPost], now: int) -> ThreadResult:
    assert post.game_id is not None
    game = load(store, post.game_id)
    return ThreadResult(game, match_of(store, game), post.payload.thread)
