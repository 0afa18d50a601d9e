"""A game's board as a post: what it tells, whom it pings, and what follows once it is seen."""

from typing import NamedTuple

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.service.delivery.displays import (
    PING_TOPIC,
    awaited_at,
    board_lane,
    post_board,
    post_ping,
)
from bot.service.delivery.news import GameNews, game_news, pingable
from bot.service.delivery.relocation import fetch
from bot.service.play.games import Game, load
from bot.service.play.pads import NOTHING, movers_layer
from bot.service.play.timers import is_among_people, resume_clock, set_timer
from bot.service.request import Request
from bot.store.delivery.displays import Display
from bot.store.delivery.posts import Manner, Post
from bot.store.store import Store

AWAY_AFTER = 3 * MINUTE
# Of the events whose own boards were skipped. More might not fit in a message.
MOST_UNTOLD = 8


class PingNews(NamedTuple):
    game: Game
    user_ids: list[int]
    pingable: frozenset[int]
    board_id: int | None
    now: int


class PostedBoard(NamedTuple):
    display: Display
    message_id: int
    behind: bool
    """Whether it has not shown all that has happened."""


def read_board(store: Store, post: Post, now: int) -> GameNews | None:
    assert post.game_id is not None
    display = store.displays.get(post.game_id, post.channel_id)
    if post.manner in (Manner.KEEP, Manner.CLOSE):
        game = load(store, post.game_id, post.data.get("count"))
        first = fresh = post.data.get("first", len(game.events))
        notes = post.data
    elif display is None:
        return None
    else:
        game = load(store, post.game_id)
        fresh = display.shown
        first = min(first_to_tell(game), max(fresh, len(game.events) - MOST_UNTOLD))
        # Superseded; or the computer's reply is about to supersede it.
        if "first" in post.data and (fresh == len(game.events) or game.level_to_move):
            return None
        notes = {name: note for name, (at, note) in display.notes.items() if at >= first}
    if game.is_pending:
        return None
    code, details = notes.get("refused") or (None, {})
    news = game_news(store, game, now, post.user_id or _viewer(store, game, display))
    called = _to_call(store, game, display, post, now) if display else []
    return news._replace(
        first=first,
        fresh=fresh,
        layer=movers_layer(store, game, post.channel_id),
        pingable=pingable(store, post.guild_id, called),
        newcomer=notes.get("newcomer", False),
        moved=notes.get("moved", False),
        refused=Refusal(code, **details) if code else None,
        view=post.data.get("view"),
        live=post.manner is not Manner.KEEP,
    )


def first_to_tell(game: Game) -> int:
    """An event stays in a live board's text until everybody has moved since."""
    waiting = set(game.state.position.active_seats)
    for seq in reversed(range(len(game.events))):
        event = game.events[seq]
        if game.was_given(seq):
            break
        if event.kind is EventKind.MOVE:
            waiting.discard(event.seat)
        if event.kind is EventKind.UNDO or not waiting:
            return seq
    return 0


def board_shown(store: Store, post: Post, news: GameNews, notified: bool, now: int) -> None:
    game = news.game
    display = store.displays.get(game.id, post.channel_id)
    if display is None:
        return
    if game.state.outcome or post.manner is Manner.KEEP:
        store.messages.remove(post.lane)  # It stays for good.
    if game.state.outcome:
        store.displays.remove(game.id, post.channel_id)
        return
    store.displays.save(display._replace(shown=len(game.events)))
    if movers_layer(store, game, post.channel_id) not in (news.layer, NOTHING):
        post_board(store, display, now, {})  # A plane was picked while this board was on its way.
    if display.blocked or not (game.level_to_move or awaited_at(store, game, display)):
        return
    resume_clock(store, game, now)
    if not news.pingable:
        return
    current = load(store, game.id)
    turn_id, timer = current.state.turn_id, current.timer
    if timer and turn_id == game.state.turn_id and timer.pinged_turn != turn_id:
        set_timer(store, current, timer._replace(pinged_turn=turn_id))
        if not notified:
            post_ping(store, current, display, PING_TOPIC, now)


def bring_down(store: Store, request: Request, game_id: int, view: str | None) -> bool:
    """Says whether the game is played here. If not, the caller is about to be shown a copy."""
    if fetch(store, request, load(store, game_id)):
        return True
    display = store.displays.get(game_id, request.place.channel_id)
    if display is None:
        note_looking(store, request, game_id)
        return False
    store.messages.bury(board_lane(display))
    post_board(store, display, request.now, {"view": view}, request.user.id)
    return True


def note_looking(store: Store, request: Request, game_id: int) -> None:
    """A clock runs once its player has seen the position anywhere, unless they cannot move."""
    game, user_id = load(store, game_id), request.user.id
    display = store.displays.get(game_id, game.place_of(user_id).channel_id)
    can_move = not (game.is_pending or (display and display.blocked))
    if can_move and game.seat_of(user_id) in game.state.awaited:
        resume_clock(store, game, request.now)


def boards_here(store: Store, request: Request) -> list[PostedBoard]:
    return [
        PostedBoard(
            each,
            message.id if (message := store.messages.get(board_lane(each))) else 0,
            each.shown < store.games.length(each.game_id),
        )
        for each in store.displays.under_channel(request.place.channel_id)
    ]


def bring_up_to_date(store: Store, request: Request, display: Display) -> None:
    post_board(store, display, request.now, {})


def read_ping(store: Store, post: Post, now: int) -> PingNews | None:
    assert post.game_id is not None
    game, display = load(store, post.game_id), store.displays.get(post.game_id, post.channel_id)
    if display is None or game.state.turn_id != post.data["turn"]:
        return None
    user_ids = awaited_at(store, game, display)
    allowed = pingable(store, post.guild_id, user_ids)
    if not (allowed if post.topic == PING_TOPIC else user_ids):
        return None
    board = store.messages.get(board_lane(display))
    return PingNews(game, user_ids, allowed, board.id if board else None, now)


def is_deserted(store: Store, display: Display, now: int) -> bool:
    channels = store.running.channels(display.game_id).items()
    here = (user for user, channel_id in channels if channel_id == display.place.channel_id)
    return all(_is_away(store, display.game_id, user, now) for user in here)


def _is_away(store: Store, game_id: int, user_id: int, now: int) -> bool:
    return now - store.running.seen_at(game_id, user_id) > AWAY_AFTER


def _to_call(store: Store, game: Game, display: Display, post: Post, now: int) -> list[int]:
    """Whom this board pings. Those who are at the board get a while to move first."""
    if game.timer and game.timer.pinged_turn == game.state.turn_id:
        return []
    awaited = awaited_at(store, game, display)
    if post.manner is Manner.KEEP:
        return awaited
    if not is_among_people(game):
        return []
    away = any(_is_away(store, game.id, user, now) for user in awaited)
    return awaited if away or post.data.get("resumed") else []


def _viewer(store: Store, game: Game, display: Display | None) -> int | None:
    """Whose view and theme to use: the player to move, or failing that the nearest person."""
    seats = (game.state.turn, game.events[-1].seat, *game.active_people)
    users = [game.seats[seat].user_id for seat in seats if seat is not None]
    channels = store.running.channels(game.id)
    here = display.place.channel_id if display else None
    return next((user for user in users if user and channels.get(user, here) == here), None)
