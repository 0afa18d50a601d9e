"""Games by one tap: with the computer from a card, and in the world's standard pools."""

from typing import NamedTuple

from bot.game.clock import TimeControl
from bot.game.options import Options
from bot.game.typed.options import RequestedOptions
from bot.game.variants import Variant
from bot.service.delivery.displays import BoardPost, board_lane, post_board
from bot.service.lobby import challenges
from bot.service.play.games import Game, load
from bot.service.request import Person, Request
from bot.service.standings.ratings import WORLD_CLOCKS
from bot.store.lobby.challenges import Challenge
from bot.store.play.games import WORLD
from bot.store.play.options import encode_options
from bot.store.store import Store

POOL_CLOCKS = WORLD_CLOCKS[1:]
"""Few, so that those who wait meet. Their other terms are those of a bare `challenge world`."""


class WorldPool(NamedTuple):
    options: Options
    others: int
    """How many wait in it, without the caller."""
    joined: bool


def world_pools(store: Store, request: Request) -> list[WorldPool]:
    challenges.check_world(store, request)
    own = [
        challenge.options
        for challenge in store.challenges.involving(request.user.id)
        if challenge.world and challenge.pairs_itself and not challenge.is_confirming
    ]
    pools = []
    for options in (Options(control=control) for control in POOL_CLOCKS):
        joined = options in own
        pools.append(
            WorldPool(options, store.pool.size(WORLD, encode_options(options)) - joined, joined)
        )
    return pools


def join_pool(store: Store, request: Request, control: TimeControl) -> Game | Challenge:
    return challenges.challenge(store, request, [], RequestedOptions(control=control, world=True))


def play_computer(
    store: Store, request: Request, computer: Person, variant: Variant
) -> Game | Challenge:
    """Starts a game in a thread, as many may tap one card; or shows the one that waits there."""
    for game_id, place in store.running.of_user(request.user.id):
        display = store.displays.get(game_id, place.channel_id)
        if display is None or request.place.channel_id not in (place.channel_id, place.parent_id):
            continue
        game = load(store, game_id)
        if game.row.is_solo and game.options.variant == variant:
            store.messages.bury(board_lane(display))  # A new message also wakes an archived thread.
            post_board(store, display, BoardPost(), request.now, viewer_id=request.user.id)
            return game
    terms = RequestedOptions(variant, seat=0, thread=True)
    return challenges.challenge(store, request, [computer], terms)
