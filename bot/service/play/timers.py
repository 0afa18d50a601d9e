"""Starting and stopping a game's clock, and the moments at which the game needs attention."""

from bot.game.clock import DAY, MINUTE
from bot.service.play.games import Game
from bot.store.play.running import Timer
from bot.store.store import Store

LONG_CLOCK = 10 * MINUTE
# With less than this left on a total clock, the player is at the board.
TIME_SCRAMBLE = 2 * MINUTE
PING_AFTER = 2 * MINUTE


def paused(timer: Timer, now: int) -> Timer:
    return timer if timer.paused_at is not None else timer._replace(paused_at=now)


def resume_clock(store: Store, game: Game, now: int) -> None:
    """Starts the clock, as its player has been shown `game`; unless it has moved on since."""
    timer = store.running.timer(game.id, len(game.events))
    if timer and timer.paused_at is not None:
        origin = timer.origin + max(0, now - timer.paused_at)
        set_timer(store, game, timer._replace(origin=origin, paused_at=None, resumed_at=now))


def set_timer(store: Store, game: Game, timer: Timer) -> None:
    store.running.set_timer(game.id, scheduled(game, timer))


def scheduled(game: Game, timer: Timer) -> Timer:
    """The timer with the moment at which the game next needs attention."""
    if game.is_pending:
        return timer._replace(due_at=game.row.pending_until)
    if game.level_to_move:
        return timer._replace(due_at=None, computer_to_move=True)
    readings = game.state.deadline, reminder_at(game, timer), ping_at(game, timer)
    soonest = min(reading for reading in readings if reading is not None)
    return timer._replace(due_at=timer.origin + soonest, computer_to_move=False)


def reminder_at(game: Game, timer: Timer) -> int | None:
    """When to warn that time is short, on the game's own clock. None if no warning is left."""
    state = game.state
    if state.turn is None or timer.reminded_turn == state.turn_id or not is_among_people(game):
        return None
    span = state.clock.banks[state.turn]
    if max(span, state.clock.control.allowance) < LONG_CLOCK or span < TIME_SCRAMBLE:
        return None
    return state.clock.deadline(state.turn) - min(span // 4, DAY)


def ping_at(game: Game, timer: Timer) -> int | None:
    """When to ping the player to move, on the game's own clock. None if no ping is left."""
    state, began = game.state, game.state.clock.turn_began
    if state.deadline is None or timer.pinged_turn == state.turn_id or not is_among_people(game):
        return None
    return began + min(PING_AFTER, (state.deadline - began) // 2)


def is_among_people(game: Game) -> bool:
    """Whether a person waits for the mover. The computer can wait, so it has nobody pinged."""
    return len(game.active_people) > 1
