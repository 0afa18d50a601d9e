"""What a pad remembers: the plane that its player picked, and whether they are looking at it."""

from collections.abc import Sequence

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.service.play.changes import GameEnded
from bot.service.play.games import Game, games_in_server, load
from bot.service.request import Request
from bot.store.play.pads import Pads, PadUse
from bot.store.store import Store

NOTHING = -1
"""No plane, or no cell, has been picked."""
GAME_PAD = "game"
IN_MIND_FOR = 10 * MINUTE

Address = Sequence[int | str]
"""What a pad's buttons hold. First comes the board; the numbers name a position on it."""


def use_pad(
    store: Store, request: Request, kind: str, address: Address, layer: int, takes_typing: bool
) -> int:
    """Notes that the caller is at this pad. Returns `layer`, or else the one picked before."""
    if layer == NOTHING:
        layer = picked_layer(store, request.user.id, request.place.channel_id, kind, address)
    if request.place.in_server:
        store.guilds.mark_present(request.place.guild_id)
    use = PadUse(kind, tuple(map(str, address)), layer, request.now)
    store.tables(Pads).save(request.user.id, request.place, use, in_sight=takes_typing)
    return layer


def put_away(store: Store, request: Request) -> None:
    store.tables(Pads).look_away(request.user.id, request.place.channel_id)


def put_pads_away(store: Store, signal: GameEnded) -> None:
    """Puts the players' pads out of sight, so that a move typed too late answers no puzzle."""
    for user_id in signal.game.people.values():
        store.tables(Pads).look_away(user_id, signal.game.place_of(user_id).channel_id)


def picked_layer(store: Store, user_id: int, channel_id: int, kind: str, address: Address) -> int:
    """The plane that the user has picked on this pad. A pick lasts as long as its position."""
    use = store.tables(Pads).get(user_id, channel_id, kind, str(address[0]))
    return use.layer if use and _numbers(use.address) == _numbers(address) else NOTHING


def movers_layer(store: Store, game: Game, channel_id: int) -> int:
    """The plane that the player to move picked in this channel."""
    state = game.state
    user_id = None if state.turn is None else game.seats[state.turn].user_id
    if user_id is None:
        return NOTHING
    return picked_layer(store, user_id, channel_id, GAME_PAD, (game.id, state.turn_id))


def pad_in_mind(store: Store, request: Request) -> PadUse | None:
    """The pad in sight, if it was used so lately that a bare cell is meant for it."""
    use = pad_in_sight(store, request)
    return use if use and request.now - use.used_at <= IN_MIND_FOR else None


def pad_typed_at(store: Store, request: Request) -> PadUse | None:
    """The pad for which a typed cell is meant; None if it is for a game. Refuses where in doubt.

    It is whichever the player used last. But a pad is forgotten in time, and a game that moves on
    draws the eye: after both the game has the cell, and after only one of them it is in doubt.
    """
    use = pad_in_sight(store, request)
    if use is None or request.game_id is not None:
        return None
    playing = store.running.here(request.place.channel_id, request.user.id)
    here = [load(store, game.game_id) for game in playing]
    forgotten = request.now - use.used_at > IN_MIND_FOR
    moved_on = [game for game in here if _changed_since(game, use.used_at)]
    if not here or not (forgotten or moved_on):
        return use
    if forgotten and moved_on:
        return None
    raise Refusal("game_or_pad", number=(moved_on or here)[0].id)


def pad_in_sight(store: Store, request: Request) -> PadUse | None:
    """The pad that the caller last used here, unless they have since touched a game nearby."""
    user_id = request.user.id
    use = store.tables(Pads).in_sight(user_id, request.place.channel_id)
    if use is None:
        return None
    games = games_in_server(store, request, user_id)
    touched = any(store.running.seen_at(game_id, user_id) > use.used_at for game_id, _ in games)
    return None if touched else use


def _changed_since(game: Game, moment: int) -> bool:
    return game.timer is not None and game.timer.origin + game.events[-1].at > moment


def _numbers(address: Address) -> list[str]:
    return [part for part in map(str, address) if part.isdecimal()]
