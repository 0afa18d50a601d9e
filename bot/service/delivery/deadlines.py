"""Clocks that run out, and the pings and reminders before they do."""

from typing import NamedTuple

from bot.game.clock import HOUR, MINUTE
from bot.game.events import Event, EventKind
from bot.service.delivery.displays import (
    BoardPost,
    PingPost,
    ReminderPost,
    awaited_displays,
    post_board,
    post_ping,
)
from bot.service.delivery.reach import settle_blame
from bot.service.delivery.relocation import move_to_dms
from bot.service.due import DueJob
from bot.service.play.changes import add_events
from bot.service.play.games import Game, load
from bot.service.play.timers import ping_at, reminder_at, set_timer
from bot.store.play.running import GAME_CLOCK, Timer
from bot.store.store import Store

# So that a backlog never holds up a move for long.
GAMES_AT_ONCE = 50
OBSTACLE_GRACE = HOUR
"""How long even the shortest clock waits for a locked thread or an unavailable server."""
DM_GRACE = 10 * MINUTE
"""How long it waits for a player whose game has moved to direct messages that are closed."""


class TimeRanOut(NamedTuple):
    """A signal, before the player to move loses on time. A listener may end the game otherwise."""

    game: Game
    now: int


def _attend_to_games(store: Store, now: int) -> None:
    for game_id in store.running.due(now, GAMES_AT_ONCE):
        game = load(store, game_id)
        timer, state = game.timer, game.state
        assert timer is not None and state.deadline is not None
        if game.is_pending:
            _begin(store, game, timer, now)
        elif timer.paused_at is not None:
            _attend_unannounced(store, game, now)
        elif timer.reading(now) >= state.deadline:
            _run_out(store, game, now)
        else:
            _call_back(store, game, timer, now)


def _begin(store: Store, game: Game, timer: Timer, now: int) -> None:
    """Ends the pause before a game. Its clock starts once its board is shown."""
    store.games.set_pending(game.id, None)
    set_timer(store, load(store, game.id), timer._replace(origin=now, paused_at=now))
    for display in store.displays.of_game(game.id):
        post_board(store, display, BoardPost(first=0, count=len(game.events)), now)


def _run_out(store: Store, game: Game, now: int) -> None:
    seat = game.state.turn
    if game.outlives_its_place and seat is not None:
        seat = settle_blame(store, game, now)
        if seat is None:
            add_events(store, game, [Event(EventKind.UNREACHABLE)], now)
            return
    if seat == game.state.turn:
        store.publish(TimeRanOut(game, now))
    if store.running.timer(game.id) is None:
        return
    kind = EventKind.EXPIRE if game.row.is_solo else EventKind.TIMEOUT
    kind = EventKind.CLOSE if game.state.closing else kind
    add_events(store, game, [Event(kind, seat)], now)


def _call_back(store: Store, game: Game, timer: Timer, now: int) -> None:
    """Pings the player to move, or reminds them of their clock."""
    turn_id, ping = game.state.turn_id, None
    if (at := ping_at(game, timer)) is not None and timer.reading(now) >= at:
        timer, ping = timer._replace(pinged_turn=turn_id), PingPost(turn_id)
    if (at := reminder_at(game, timer)) is not None and timer.reading(now) >= at:
        timer, ping = timer._replace(reminded_turn=turn_id), ReminderPost(turn_id)
    set_timer(store, game, timer)
    if ping:
        for display in awaited_displays(store, game):
            post_ping(store, display, ping, now)


def _attend_unannounced(store: Store, game: Game, now: int) -> None:
    """Waits, moves or ends a game whose turn could not be shown, so that nobody stays stuck."""
    timer, deadline = game.timer, game.state.deadline
    assert timer is not None and timer.paused_at is not None and deadline is not None
    give_up_at = timer.origin + deadline
    awaited = awaited_displays(store, game)
    in_servers = [display for display in awaited if display.place.in_server]
    if any(display.blocked for display in awaited):
        give_up_at = max(give_up_at, timer.paused_at + OBSTACLE_GRACE)
    elif game.outlives_its_place:
        give_up_at = max(give_up_at, timer.paused_at + DM_GRACE)
    if store.posts.waiting_for(game.id, BoardPost.topic):
        store.running.set_timer(game.id, timer._replace(due_at=now + MINUTE))
    elif now < give_up_at:
        store.running.set_timer(game.id, timer._replace(due_at=give_up_at))
    elif game.outlives_its_place and in_servers:
        for display in in_servers:
            move_to_dms(store, game, display, now)
        store.running.set_timer(game.id, timer._replace(due_at=now + DM_GRACE))
    elif game.outlives_its_place:
        _run_out(store, game, now)  # Or shutting the bot out would be a way out of a loss.
    else:
        add_events(store, game, [Event(EventKind.UNREACHABLE)], now)


DUE = DueJob(GAME_CLOCK, _attend_to_games)
