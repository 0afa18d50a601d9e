"""Which of a player's games in a channel a typed command is for. Where in doubt, none."""

from bot.game.clock import DAY, MINUTE
from bot.game.errors import Refusal
from bot.service.request import Request
from bot.store.play.running import Playing
from bot.store.store import Store

LEFT_AFTER = 5 * MINUTE
"""A game with the computer that nobody has touched for so long makes way for a new one."""
_UNTIL_TOUCHED = 3650 * DAY


def typed_game(store: Store, request: Request) -> int | None:
    """Not even "the one where it is your turn": a move sent twice would land in the other."""
    here = store.running.here(request.place.channel_id, request.user.id)
    if request.game_id is not None:
        if request.game_id not in (each.game_id for each in here):
            raise Refusal("not_your_game_here", number=request.game_id)
        return request.game_id
    if len(here) > 1:
        here = _in_front(store, here, request.now)
    if len(here) > 1:
        ids = sorted(each.game_id for each in here)
        raise Refusal("which_of_yours", ids=", ".join(map(str, ids)), number=here[0].game_id)
    if here and here[0].aside_until > request.now:
        raise Refusal("other_game_ended", number=here[0].game_id)
    return here[0].game_id if here else None


def make_way(store: Store, channel_id: int, user_id: int, now: int) -> None:
    """Before another game of the user's comes to this channel."""
    for each in store.running.here(channel_id, user_id):
        if now - each.seen_at >= LEFT_AFTER and is_solo(store, each.game_id):
            store.running.set_aside(each.game_id, user_id, now + _UNTIL_TOUCHED)


def leave(store: Store, game_id: int, user_id: int, channel_id: int, now: int) -> None:
    """Before a game ends for the user, who may be typing a move for it just now."""
    here = store.running.here(channel_id, user_id)
    others = [each for each in here if each.game_id != game_id]
    if others and not any(_made_way(store, each, now) for each in here if each not in others):
        for each in others:
            store.running.set_aside(each.game_id, user_id, now + _UNTIL_TOUCHED)


def games_with_people(store: Store, user_id: int) -> int:
    """Games with the computer never keep a user from one of these."""
    return sum(not is_solo(store, game_id) for game_id, _ in store.running.of_user(user_id))


def is_solo(store: Store, game_id: int) -> bool:
    row = store.games.get(game_id)
    return row is not None and row.is_solo


def _in_front(store: Store, here: list[Playing], now: int) -> list[Playing]:
    """Whoever played the computer while they waited for an opponent may still be thinking there."""
    front = [each for each in here if not _made_way(store, each, now)]
    latest = max(each.seen_at for each in here)
    unnoticed = front and all(0 < each.seen_at < latest for each in front)
    return here if unnoticed or not front else front


def _made_way(store: Store, playing: Playing, now: int) -> bool:
    return playing.aside_until > now and is_solo(store, playing.game_id)
