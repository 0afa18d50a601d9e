"""A rematch is a challenge with its seats fixed."""

from bot.game.errors import Refusal
from bot.service.lobby import challenges
from bot.service.lobby.challenges import played_game
from bot.service.lobby.waiting import SHORTEST_WAIT
from bot.service.play.games import Game
from bot.service.request import Request
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.play.games import GameRow, Seat
from bot.store.store import Store

LOOKED_BACK = 10
"""How many of the caller's latest games in a channel can be played again."""


def rematch(store: Store, request: Request, game_id: int | None = None) -> Game | Challenge:
    """Offers a rematch of the caller's last game here, or agrees to one."""
    user, now = request.user, request.now
    ids = store.games.recent_in_channel(request.place.channel_id, user.id, LOOKED_BACK)
    recent = [row for row in map(store.games.get, ids) if row]
    game, seat = played_game(store, request, game_id or _last_ended(store, request, recent))
    if game.state.outcome is None:
        raise Refusal("still_running")
    later = (row for row in recent if row.id > game.id)
    if game.id not in ids or any(_players(row) == _players(game.row) for row in later):
        raise Refusal("stale_rematch" if game_id else "still_running")
    for offered in store.challenges.involving(user.id):
        if offered.rematch_of == game.id:
            return challenges.accept(store, request, offered)
    if game.row.place.in_server and not request.place.in_server:
        raise Refusal("rematch_in_server")
    if game.row.is_world and not challenges.reaches_world(store, request.place):
        raise Refusal("no_world_rematch")
    rotated = [*game.seats[1:], game.seats[0]]
    new_seat = (seat - 1) % len(rotated)
    del rotated[new_seat]
    invitations = (
        challenges.own_invitation(request, new_seat),
        *(_invitation(store, request, game, seat) for seat in rotated),
    )
    draft = Challenge(
        place=request.place,
        options=game.options.with_guide(game.state.guide),
        invitations=invitations,
        made_at=now,
        expires_at=now + SHORTEST_WAIT,
        world=game.row.is_world,
        rematch_of=game.id,
    )
    return challenges.issue(store, request, draft)


def _last_ended(store: Store, request: Request, recent: list[GameRow]) -> int:
    """The id of the game that a bare `rematch` means: one on offer, or the last to end here."""
    user_id, ids = request.user.id, [row.id for row in recent]
    for offered in reversed(store.challenges.involving(user_id)):
        if offered.rematch_of and offered.rematch_of in ids and offered.user_id != user_id:
            return offered.rematch_of
    for anywhere in store.games.past_ids(request.place.guild_id, user_id, limit=1):
        row = store.games.get(anywhere)
        for seat in row.seats if row else ():
            if seat.user_id == user_id and seat.place.parent_id == request.place.channel_id:
                raise Refusal("rematch_in_thread", channel=seat.place.channel_id)
    if not recent:
        raise Refusal("no_past_game_here")
    return max(recent, key=lambda row: (row.ended_at or 0, row.id)).id


def _players(row: GameRow) -> set[int | None]:
    return {seat.user_id for seat in row.seats}


def _invitation(store: Store, request: Request, game: Game, seat: Seat) -> Invitation:
    if seat.level:
        return Invitation(level=seat.level, named=True, accepted=True)
    place = seat.place
    closed = game.row.is_world and not challenges.reaches_world(store, place)
    removed = place.in_server and not store.guilds.is_present(place.guild_id)
    if seat.user_id is None or not place.channel_id or closed or removed:
        raise Refusal("opponent_erased")
    elsewhere = place.channel_id != request.place.channel_id
    return Invitation(seat.user_id, seat.name, named=True, place=place if elsewhere else None)
