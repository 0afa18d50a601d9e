"""A player who aborts again and again must wait a while."""

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.service.play.games import Game
from bot.service.request import Request
from bot.store.store import Store

ABORTS_ALLOWED = 4
WAIT = 10 * MINUTE
FORGIVEN_AFTER = 30 * MINUTE


def note_abort(store: Store, request: Request, game: Game) -> None:
    if len(game.active_people) > 1:
        count, latest = store.people.aborts(request.user.id)
        count = count + 1 if request.now - latest < FORGIVEN_AFTER else 1
        store.people.save_aborts(request.user.id, count, request.now)


def check_not_waiting(store: Store, request: Request) -> None:
    count, latest = store.people.aborts(request.user.id)
    if count > ABORTS_ALLOWED and request.now < latest + WAIT:
        raise Refusal("aborts_too_often", until=latest + WAIT)
