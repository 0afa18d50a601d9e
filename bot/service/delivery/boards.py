"""A game's board as a post: what it tells, whom it pings, and what follows once it is seen."""

from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.service.delivery.displays import (
    BoardPost,
    PingPost,
    ReminderPost,
    awaited_at,
    board_lane,
    is_away,
    post_board,
    post_ping,
)
from bot.service.delivery.news import GameNews, game_news, pingable
from bot.service.delivery.relocation import fetch
from bot.service.play import focus
from bot.service.play.games import Game, load, visible_game
from bot.service.play.pads import NOTHING, movers_layer
from bot.service.play.timers import is_among_people, resume_clock, set_timer
from bot.service.request import Request
from bot.store.delivery.displays import Display
from bot.store.delivery.posts import Manner, Post
from bot.store.store import Store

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


def read_board(store: Store, post: Post[BoardPost], now: int) -> GameNews | None:
    """A live board shows the game as it is now, and any other as it was when it was queued."""
    assert post.game_id is not None
    board, display = post.payload, store.displays.get(post.game_id, post.channel_id)
    if post.manner in (Manner.KEEP, Manner.CLOSE):
        game = load(store, post.game_id, board.count)
        first = fresh = len(game.events) if board.first is None else board.first
        notes = [board.note]
    elif display is None:
        return None
    else:
        game = load(store, post.game_id)
        fresh = display.shown
        first = min(first_to_tell(game), max(fresh, len(game.events) - MOST_UNTOLD))
        # Superseded; or the computer's reply is about to supersede it.
        if board.first is not None and (fresh == len(game.events) or game.level_to_move):
            return None
        notes = [note for note in display.notes if note.seq >= first]
    if game.is_pending:
        return None
    refusals = [Refusal(note.refused[0], **note.refused[1]) for note in notes if note.refused]
    news = game_news(store, game, now, post.user_id or _viewer(store, game, display))
    awaited = awaited_at(store, game, display) if display else []
    pinged = awaited if _pings(store, game, awaited, post, now) else []
    if display and not display.shown:
        pinged = [*pinged, *_new_to_thread(store, game, display)]
    return news._replace(
        first=first,
        fresh=fresh,
        layer=movers_layer(store, game, post.channel_id),
        pingable=pingable(store, post.guild_id, pinged),
        awaited=awaited,
        newcomer=any(note.newcomer for note in notes),
        moved=any(note.moved for note in notes),
        refused=refusals[-1] if refusals else None,
        view=board.view,
        live=post.manner is not Manner.KEEP,
    )


def first_to_tell(game: Game) -> int:
    """The first event in a live board's text. Each stays until everybody has moved since."""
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
    """Once a board has appeared: starts the clock, and pings if the board itself could not."""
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
        post_board(store, display, BoardPost(), now)  # A plane was picked meanwhile.
    if display.blocked or not (game.level_to_move or news.awaited):
        return
    resume_clock(store, game, now)
    if not news.pingable:
        return
    current = load(store, game.id)
    turn_id, timer = current.state.turn_id, current.timer
    if timer and turn_id == game.state.turn_id and timer.pinged_turn != turn_id:
        set_timer(store, current, timer._replace(pinged_turn=turn_id))
        if not notified:
            post_ping(store, display, PingPost(turn_id), now)


def bring_down(store: Store, request: Request, game_id: int, view: str | None) -> bool:
    """Posts the board again at the bottom. False if it is not played here, so a copy must do."""
    if fetch(store, request, load(store, game_id)):
        return True
    display = store.displays.get(game_id, request.place.channel_id)
    if display is None:
        note_looking(store, request, game_id)
        return False
    store.messages.bury(board_lane(display))
    post_board(store, display, BoardPost(view=view), request.now, viewer_id=request.user.id)
    return True


def change_view(store: Store, request: Request, game_id: int, view: str) -> bool:
    """Makes it the caller's view. Redraws the board here, or is False if that is not theirs now."""
    game, user_id = visible_game(store, request, game_id), request.user.id
    store.people.save_preferences(user_id, store.people.preferences(user_id)._replace(view=view))
    display = store.displays.get(game_id, request.place.channel_id)
    if display is None or game.state.outcome or _viewer(store, game, display) != user_id:
        return False
    bring_up_to_date(store, request, display)
    return True


def note_looking(store: Store, request: Request, game_id: int) -> None:
    """The caller sees the game away from its board. Their clock starts, unless they cannot move."""
    game, user_id = load(store, game_id), request.user.id
    focus.turn_to(store, request, game_id)
    display = store.displays.get(game_id, game.place_of(user_id).channel_id)
    can_move = not (game.is_pending or (display and display.blocked))
    if can_move and game.seat_of(user_id) in game.state.awaited:
        resume_clock(store, game, request.now)


def boards_here(store: Store, request: Request) -> list[PostedBoard]:
    return [
        PostedBoard(
            display,
            message.id if (message := store.messages.get(board_lane(display))) else 0,
            display.shown < store.games.length(display.game_id),
        )
        for display in store.displays.under_channel(request.place.channel_id)
    ]


def bring_up_to_date(store: Store, request: Request, display: Display) -> None:
    post_board(store, display, BoardPost(), request.now)


def read_ping(store: Store, post: Post[PingPost], now: int) -> PingNews | None:
    assert post.game_id is not None
    game, display = load(store, post.game_id), store.displays.get(post.game_id, post.channel_id)
    if display is None or game.state.turn_id != post.payload.turn:
        return None
    user_ids = awaited_at(store, game, display)
    allowed = pingable(store, post.guild_id, user_ids)
    if not (user_ids if post.topic == ReminderPost.topic else allowed):
        return None
    board = store.messages.get(board_lane(display))
    return PingNews(game, user_ids, allowed, board.id if board else None, now)


def _pings(store: Store, game: Game, awaited: list[int], post: Post[BoardPost], now: int) -> bool:
    """Whether this board pings. Those who are at the board get a while to move first."""
    if game.timer and game.timer.pinged_turn == game.state.turn_id:
        return False
    if post.manner is Manner.KEEP:
        return True
    away = any(is_away(store, game.id, user, now) for user in awaited)
    return is_among_people(game) and (away or post.payload.resumed)


def _new_to_thread(store: Store, game: Game, display: Display) -> list[int]:
    """Players whose first game in this thread it is. Only a mention puts it in their sidebar."""
    if not display.place.parent_id or game.official:  # There the pairing has mentioned them.
        return []
    channel_id = display.place.channel_id
    return [
        user_id
        for user_id in game.people.values()
        if store.games.recent_in_channel(channel_id, user_id, 2) == [game.id]
    ]


def _viewer(store: Store, game: Game, display: Display | None) -> int | None:
    """Whose view and theme to use: the player to move, or failing that the nearest person."""
    seats = (game.state.turn, game.events[-1].seat, *game.active_people)
    users = [game.seats[seat].user_id for seat in seats if seat is not None]
    channels = store.running.channels(game.id)
    here = display.place.channel_id if display else None
    return next((user for user in users if user and channels.get(user, here) == here), None)
