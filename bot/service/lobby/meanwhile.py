"""Playing the computer while a challenge waits, and being called when somebody comes."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.service.delivery.news import pingable
from bot.service.play.focus import is_solo
from bot.service.play.games import Game, load
from bot.service.request import Request
from bot.store.delivery.posts import Payload, Post, Priority
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.play.games import Seat
from bot.store.store import Store


class CallPost(Payload, frozen=True):
    topic = "opponent_came"
    priority = Priority.CLOCK


class CallNews(NamedTuple):
    game_id: int
    player: Seat
    pingable: frozenset[int]


def with_computer(store: Store, challenge: Challenge, request: Request | None) -> list[Invitation]:
    """The players who have turned to the computer since they began to wait, but for the caller."""
    return [
        own
        for own in challenge.invitations
        if own.user_id
        and not (request and request.user.id == own.user_id)
        and any(
            is_solo(store, game_id) and store.running.seen_at(game_id, own.user_id) >= own.seen_at
            for game_id, _ in store.running.of_user(own.user_id)
        )
    ]


def call(
    store: Store, challenge: Challenge, players: Sequence[Invitation], game: Game, now: int
) -> None:
    """Tells them, where they waited, that their game has begun."""
    for own in players:
        store.posts.add(
            CallPost(), challenge.place_of(own), now, game_id=game.id, user_id=own.user_id
        )


def read_call(store: Store, post: Post[CallPost], now: int) -> CallNews | None:
    assert post.game_id is not None
    game = load(store, post.game_id)
    seat = game.seat_of(post.user_id or 0)
    if seat is None or game.state.outcome:
        return None
    return CallNews(game.id, game.seats[seat], pingable(store, post.guild_id, [post.user_id]))
