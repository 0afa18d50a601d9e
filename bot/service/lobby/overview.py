"""What `games` lists: open challenges and running games."""

from collections.abc import Collection
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.service.delivery.displays import board_lane
from bot.service.lobby import challenges
from bot.service.play.games import Game, load, visible_game
from bot.service.play.slow_games import awaiting
from bot.service.request import Request
from bot.store.lobby.challenges import Challenge
from bot.store.play.games import Place
from bot.store.store import Store

GAMES_A_PAGE, CHALLENGES_A_PAGE = 10, 5

Sight = Collection[int]
"""The channels and threads that the caller can see."""


class ListedGame(NamedTuple):
    game: Game
    place: Place
    board_id: int | None
    own_turn: bool


class Overview(NamedTuple):
    challenges: list[Challenge]
    games: list[ListedGame]
    page: int
    has_more: bool
    request: Request
    partial: bool = False
    """Whether the caller may see more than everybody here."""


def overview(store: Store, request: Request, sight: Sight, page: int) -> Overview:
    places, standing = _games(store, request, sight), _challenges(store, request, sight)
    return _page(store, request, places, standing, page)


def public_overview(store: Store, request: Request, sight: Sight, shared: Sight) -> Overview:
    """The caller's own, and what stands in the channels that everybody here can see."""
    user_id = request.user.id
    own = dict(store.running.of_user(user_id))
    all_places, all_standing = _games(store, request, sight), _challenges(store, request, sight)
    places = {id_: place for id_, place in all_places.items() if id_ in own}
    places |= _games(store, request, shared)
    standing = [
        challenge
        for challenge in all_standing
        if challenge.invitation_of(user_id) or _sees(store, request, shared, challenge.place)
    ]
    partial = len(places) < len(all_places) or len(standing) < len(all_standing)
    return _page(store, request, places, standing, 1)._replace(partial=partial)


def _page(
    store: Store, request: Request, places: dict[int, Place], standing: list[Challenge], page: int
) -> Overview:
    """One page of the list. The caller's games come first, led by those that wait for them."""
    own = dict(store.running.of_user(request.user.id))
    awaited = {game_id: rank for rank, game_id in enumerate(awaiting(store, request))}

    def order(game_id: int) -> tuple[int, bool, bool, int]:
        elsewhere = request.place.channel_id not in places[game_id][1:]
        return awaited.get(game_id, len(awaited)), game_id not in own, elsewhere, game_id

    ids = sorted(places, key=order)
    pages = max(1, -(-len(ids) // GAMES_A_PAGE), -(-len(standing) // CHALLENGES_A_PAGE))
    page = min(max(page, 1), pages)
    listed = []
    for game_id in ids[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]:
        display = store.displays.get(game_id, places[game_id].channel_id)
        board = store.messages.get(board_lane(display)) if display else None
        game = load(store, game_id)
        board_id = board.id if board else None
        listed.append(ListedGame(game, places[game_id], board_id, game_id in awaited))
    standing = standing[(page - 1) * CHALLENGES_A_PAGE : page * CHALLENGES_A_PAGE]
    return Overview(standing, listed, page, page < pages, request)


def take(store: Store, request: Request, sight: Sight, challenge_id: int) -> Game | Challenge:
    """Accepts a listed challenge, which may stand in another channel."""
    found = store.challenges.get(challenge_id)
    if found is None or not _sees(store, request, sight, found.place):
        raise Refusal("challenge_gone")
    return challenges.accept(store, request, found)


def watched(store: Store, request: Request, which: tuple[Sight, int]) -> Game:
    """A listed game, if the caller plays in it or can see one of its boards."""
    sight, game_id = which
    game = visible_game(store, request, game_id)
    seen = any(_sees(store, request, sight, seat.place) for seat in game.seats)
    if not seen and game.seat_of(request.user.id) is None:
        raise Refusal("no_such_game")
    return game


def _sees(store: Store, request: Request, sight: Sight, place: Place) -> bool:
    if place.channel_id == request.place.channel_id or place.channel_id in sight:
        return True
    return place.parent_id in sight and store.displays.is_public(place)  # An archived thread.


def _games(store: Store, request: Request, sight: Sight) -> dict[int, Place]:
    own = dict(store.running.of_user(request.user.id))
    if request.in_dm:
        return own
    (guild_id, channel_id, _), in_server = request.place, request.place.in_server
    displays = store.displays
    places: dict[int, Place] = {}
    for game_id, place, *_ in (
        displays.in_guild(guild_id) if in_server else displays.under_channel(channel_id)
    ):
        is_own = own.get(game_id) == place
        seen = _sees(store, request, sight, place) or (is_own and place.parent_id in sight)
        nearer = game_id not in places or is_own or (game_id not in own and channel_id in place[1:])
        if seen and nearer and store.running.timer(game_id):
            places[game_id] = place
    for game_id in own.keys() - places.keys() if in_server else ():
        row = store.games.get(game_id)
        if row and row.place.guild_id == guild_id and not own[game_id].in_server:
            places[game_id] = request.place  # It has left the server, and can be fetched back.
    return places


def _challenges(store: Store, request: Request, sight: Sight) -> list[Challenge]:
    guild_id, channel_id, _ = request.place
    if request.in_dm:
        return store.challenges.involving(request.user.id)
    stored = store.challenges
    found = stored.in_guild(guild_id) if request.place.in_server else stored.in_channel(channel_id)
    return [
        challenge
        for challenge in found
        if challenge.has_open_seat and _sees(store, request, sight, challenge.place)
    ]
