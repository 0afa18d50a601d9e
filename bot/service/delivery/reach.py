"""How a game that counts ends when its players are out of the bot's reach.

A server may remove the bot over its players' heads, so such a game is called off. But the bot
cannot tell who removed it, so each player is excused only once a month. That one excuse covers
all the games that they had running, until they come back to each.
"""

from bot.game.clock import DAY
from bot.service.delivery.relocation import OpenDM
from bot.service.due import expiring
from bot.service.play.games import Game, load
from bot.store.delivery.posts import Post
from bot.store.people.reach import CutOff, Excuses
from bot.store.store import Store

EXCUSED_ONCE_IN = 30 * DAY


def note_refusal(store: Store, post: Post, no_shared_server: bool) -> None:
    """Notes why a game's direct message could not be opened or sent."""
    opening = post.payload if isinstance(post.payload, OpenDM) else None
    game_id = opening.game if opening else post.game_id
    if game_id is None or post.place.in_server or not store.running.timer(game_id):
        return
    game = load(store, game_id)
    for seat, user_id in game.people.items():
        there = game.seats[seat].place.channel_id == post.channel_id
        if (seat in opening.seats) if opening else there:
            store.tables(CutOff).set(game_id, user_id, no_shared_server)


def settle_blame(store: Store, game: Game, now: int) -> int | None:
    """Returns the seat that loses on time, or else None, and uses up the excuses for that."""
    turn, unreached = game.state.turn, _unreached(store, game)
    assert turn is not None
    # If nobody has been reached, whoever shut the bot out could have chosen whose turn it is.
    is_unseen = game.timer is not None and game.timer.paused_at is not None
    nobody_reached = is_unseen and len(unreached) == len(game.active_people)
    is_cut_off = game.people.get(turn) in store.tables(CutOff).in_game(game.id)
    if not nobody_reached and not (turn in unreached and is_cut_off):
        return turn
    if not (game.state.binding or (game.rated and game.state.everyone_moved)):
        return None  # No rating is at stake, so it takes no excuse.
    excuses, absent = store.tables(Excuses), unreached if nobody_reached else [turn]
    given = {seat: excuses.given_since(game.people[seat], now - EXCUSED_ONCE_IN) for seat in absent}
    used_up = [seat for seat, at in given.items() if at and at < _last_at(store, game, seat)]
    if 0 < len(used_up) < len(game.active_people):
        return used_up[0]
    for seat in absent:
        if given[seat] is None:
            excuses.add(game.people[seat], now)
    return None


def _last_at(store: Store, game: Game, seat: int) -> int:
    """When the seat's player was last at this game."""
    return max(game.row.started_at, store.running.seen_at(game.id, game.people[seat]))


def _unreached(store: Store, game: Game) -> list[int]:
    """The seats that have no board, or whose direct messages have been cut off since."""
    cut_off, seats = store.tables(CutOff).in_game(game.id), []
    for seat in game.active_people:
        display = store.displays.get(game.id, game.seats[seat].place.channel_id)
        needed = len(game.events) if game.people.get(seat) in cut_off else 1
        if display is None or display.shown < needed:
            seats.append(seat)
    return seats


DUE = expiring(Excuses, EXCUSED_ONCE_IN)
