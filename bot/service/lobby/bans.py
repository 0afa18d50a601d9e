"""Putting somebody out of the world, and reporting an opponent there to the operator."""

from bot.game.clock import DAY
from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.service.due import expiring
from bot.service.lobby import waiting
from bot.service.lobby.blocks import game_with_opponents
from bot.service.play.changes import add_events
from bot.service.play.games import load
from bot.service.request import Request
from bot.store.lobby.bans import Bans, Reports
from bot.store.store import Store

REPORTS_KEPT = 90 * DAY


def ban(store: Store, user_id: int, now: int) -> bool:
    """The user loses their world games and matches. Says whether the ban is new."""
    bans = store.tables(Bans)
    is_new = bans.add(user_id, now)
    for challenge in store.challenges.involving(user_id):
        if challenge.world:
            waiting.leave(store, challenge, user_id, now)
    for game_id, _ in store.running.of_user(user_id):
        game = load(store, game_id)
        if game.row.is_world and (seat := game.seat_of(user_id)) is not None:
            store.games.concede(game_id, seat)
            add_events(store, game, [Event(EventKind.RESIGN, seat)], now)
    bans.hide(user_id)  # Last, since a loss would put them back on the leaderboard.
    store.blocks.forget_name(user_id)
    return is_new


def report(store: Store, request: Request, game_id: int) -> None:
    """Reports the caller's opponents in a world game, once."""
    game, reports = game_with_opponents(store, request, game_id), store.tables(Reports)
    if not game.row.is_world:
        raise Refusal("stale_button")
    others = set(game.people.values()) - {request.user.id}
    new = [reports.add(game_id, request.user.id, other_id, request.now) for other_id in others]
    if not any(new):
        raise Refusal("reported_already")


DUE = expiring(Reports, REPORTS_KEPT)
