"""What a person is doing in a channel, which decides what they may mean and what may help."""

from typing import NamedTuple

from bot.game.events import EventKind
from bot.service.play.games import load
from bot.service.play.pads import pad_in_mind
from bot.service.request import Request
from bot.store.store import Store


class Situation(NamedTuple):
    playing: bool = False
    to_move: bool = False
    at_pad: bool = False
    """They have just used a lesson, a puzzle or another board that takes typed cells."""
    moves_made: tuple[int, int] | None = None
    """The game, and how often the person has moved in it, undone moves included."""
    in_challenge: bool = False
    """As its maker, or invited, or free to accept it."""
    may_answer: bool = False
    """Somebody else's challenge or offer."""
    may_cancel: bool = False
    may_start: bool = True
    has_played: bool = False
    may_look_back: bool = False
    """Their last game in this server has moves to look back on."""
    has_board: bool = False
    alone: bool = False
    """In a direct message with the bot."""
    barred: frozenset[str] = frozenset()
    """Commands that the channel, the person's permissions or their own conditions rule out."""


def situation(store: Store, request: Request) -> Situation:
    channel_id, user_id = request.place.channel_id, request.user.id
    challenges = store.challenges.in_channel(channel_id)
    invitations = [i for c in challenges for i in c.invitations]
    has_played = store.games.latest_in_channel(channel_id, user_id) is not None
    last_ended = store.games.past_ids(request.place.guild_id, user_id, limit=1)
    found = Situation(
        at_pad=pad_in_mind(store, request) is not None,
        in_challenge=any(i.user_id == user_id or i.is_open for i in invitations),
        may_answer=any(not i.accepted and i.user_id == user_id for i in invitations)
        or any(c.user_id != user_id and c.has_open_seat for c in challenges),
        may_cancel=any(i.user_id == user_id and i.accepted for i in invitations),
        may_start=len(store.running.of_user(user_id)) < request.limits.games_per_user,
        has_played=has_played,
        may_look_back=any(load(store, each).state.moved for each in last_ended),
        has_board=has_played or len(store.running.under_channel(channel_id)) == 1,
        alone=request.in_dm,
    )
    here = store.running.here(channel_id, user_id)
    if not here:
        return found
    game = load(store, game_id := here[0].game_id)
    seat = game.seat_of(user_id)
    moves = sum(event.kind is EventKind.MOVE and event.seat == seat for event in game.events)
    agreed = [seat in offer.agreed for offer in store.offers.in_game(game_id)]
    return found._replace(
        playing=True,
        to_move=any(_to_move(store, each.game_id, user_id) for each in here),
        moves_made=(game_id, moves),
        may_answer=not all(agreed),
        may_cancel=found.may_cancel or any(agreed),
        may_start=False,  # They could, but one who is in a game most likely means that game.
        has_board=True,
    )


def _to_move(store: Store, game_id: int, user_id: int) -> bool:
    game = load(store, game_id)
    return game.state.turn == game.seat_of(user_id)
