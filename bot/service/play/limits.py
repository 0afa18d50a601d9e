"""What keeps somebody from a new game: too many aborts, a fast clock running, or a full bot."""

from bot.config import Limits
from bot.game.clock import DAY, MINUTE, TimeControl
from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.service.play.changes import add_events
from bot.service.play.games import Game, load
from bot.service.request import Request
from bot.store.store import Store

ABORTS_ALLOWED = 4
WAIT = 10 * MINUTE
FORGIVEN_AFTER = 30 * MINUTE
MAKES_ROOM_AFTER = DAY


def note_abort(store: Store, request: Request, game: Game) -> None:
    """Counts an abort against the caller, if it leaves a person without a game."""
    if len(game.active_people) > 1:
        count, latest = store.people.aborts(request.user.id)
        count = count + 1 if request.now - latest < FORGIVEN_AFTER else 1
        store.people.save_aborts(request.user.id, count, request.now)


def check_not_waiting(store: Store, request: Request) -> None:
    """Refuses a caller who has lately aborted again and again."""
    count, latest = store.people.aborts(request.user.id)
    if count > ABORTS_ALLOWED and request.now < latest + WAIT:
        raise Refusal("aborts_too_often", until=latest + WAIT)


def would_be_second(store: Store, user_id: int, control: TimeControl) -> bool:
    """Whether a game would give the user a second fast clock. Whatever starts one asks first.

    A match's next game need not, as it takes the place of the last in one transaction.
    """
    return control.is_fast and in_fast_game(store, user_id)


def in_fast_game(store: Store, user_id: int) -> bool:
    """Whether the user has a fast clock against a person. Against the computer it costs nothing."""
    rows = (store.games.get(game_id) for game_id, _ in store.running.of_user(user_id))
    return any(row and not row.is_solo and row.options.control.is_fast for row in rows)


def has_room_for_people(store: Store, limits: Limits) -> bool:
    """Whether a game between people may start. Those with the computer take none of its room."""
    most = limits.running_games
    return store.running.count() < most or store.running.count_between_people() < most


def make_room_for_computer(store: Store, limits: Limits, now: int) -> bool:
    """Whether a game with the computer may start. In a full bot, one that was left ends for it."""
    if store.running.count() < limits.running_games:
        return True
    game_id = store.running.left_alone(now - MAKES_ROOM_AFTER)
    if game_id is not None:
        game = load(store, game_id)
        add_events(store, game, [Event(EventKind.EXPIRE, game.state.turn)], now)
    return game_id is not None
