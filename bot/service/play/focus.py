"""Which of a player's games in a channel a typed command is for. Where in doubt, none.

A game is *parked* when a command that does not name it is unlikely to be meant for it. It stays so
until its player touches it.
"""

from bot.game.clock import DAY, MINUTE
from bot.game.errors import Refusal
from bot.service.request import Request
from bot.store.play.running import Playing
from bot.store.store import Store

LEFT_AFTER = 5 * MINUTE
"""A game with the computer that nobody has touched for so long makes way for a new one."""
_UNTIL_TOUCHED = 3650 * DAY


def typed_game(store: Store, request: Request) -> int | None:
    """The caller's game here that a typed command is for; None if they have none.

    It never picks "the one where it is your turn": a move sent twice would land in the other.
    """
    here = store.running.here(request.place.channel_id, request.user.id)
    if request.game_id is not None:
        if request.game_id not in (playing.game_id for playing in here):
            raise Refusal("not_your_game_here", number=request.game_id)
        return request.game_id
    if len(here) > 1:
        here = _in_front(store, here, request.now)
    if len(here) > 1:
        ids = sorted(playing.game_id for playing in here)
        raise Refusal("which_of_yours", ids=", ".join(map(str, ids)), number=here[0].game_id)
    if here and here[0].parked_until > request.now:
        raise Refusal("at_other_game", number=here[0].game_id)
    return here[0].game_id if here else None


def make_way(store: Store, channel_id: int, user_id: int, now: int) -> None:
    """Parks the user's idle games with the computer, before another game comes to this channel."""
    for playing in store.running.here(channel_id, user_id):
        if now - playing.seen_at >= LEFT_AFTER and is_solo(store, playing.game_id):
            store.running.park(playing.game_id, user_id, now + _UNTIL_TOUCHED)


def leave(store: Store, game_id: int, user_id: int, channel_id: int, now: int) -> None:
    """Parks the user's other games here as one ends: they may be typing a move for it just now."""
    here = store.running.here(channel_id, user_id)
    others = [playing for playing in here if playing.game_id != game_id]
    if others and not any(
        _made_way(store, playing, now) for playing in here if playing not in others
    ):
        for playing in others:
            store.running.park(playing.game_id, user_id, now + _UNTIL_TOUCHED)


def turn_to(store: Store, request: Request, game_id: int) -> None:
    """Parks the caller's other games here, as they look at one of theirs on a board of its own."""
    user_id, now = request.user.id, request.now
    if store.running.note_seen(game_id, user_id, now):
        for playing in store.running.here(request.place.channel_id, user_id):
            if playing.game_id != game_id:
                store.running.park(playing.game_id, user_id, now + _UNTIL_TOUCHED)


def games_with_people(store: Store, user_id: int) -> int:
    """How many of the user's running games have another person in them."""
    return sum(not is_solo(store, game_id) for game_id, _ in store.running.of_user(user_id))


def is_solo(store: Store, game_id: int) -> bool:
    row = store.games.get(game_id)
    return row is not None and row.is_solo


def _in_front(store: Store, here: list[Playing], now: int) -> list[Playing]:
    """The games that have not made way; or all, if the user may not have noticed the new one."""
    front = [playing for playing in here if not _made_way(store, playing, now)]
    latest = max(playing.seen_at for playing in here)
    unnoticed = front and all(0 < playing.seen_at < latest for playing in front)
    return here if unnoticed or not front else front


def _made_way(store: Store, playing: Playing, now: int) -> bool:
    return playing.parked_until > now and is_solo(store, playing.game_id)
