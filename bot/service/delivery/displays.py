"""Queueing the boards and pings of the places where a game is shown."""

from bot.game.clock import MINUTE, UNHURRIED
from bot.game.events import EventKind
from bot.service.play.changes import GameChanged
from bot.service.play.games import Game
from bot.service.play.timers import paused
from bot.service.play.turns import ComputerHeld
from bot.store.delivery.displays import Display, Note
from bot.store.delivery.posts import Lane, Manner, Payload, Priority
from bot.store.store import Listener, Store

AWAY_AFTER = 3 * MINUTE


class BoardPost(Payload, frozen=True):
    topic = "game"
    priority = Priority.CLOCK
    first: int | None = None
    """The first of the events that it announces; None if the board is only shown again."""
    count: int | None = None
    """How many events the game had then, for a server that keeps every board."""
    view: str | None = None
    """A view that was asked for by name."""
    resumed: bool = False
    """Play goes on after a break, so it pings even a player who seemed to be there."""
    note: Note = Note()


class PingPost(Payload, frozen=True):
    topic = "ping"
    priority = Priority.CLOCK
    turn: int


class ReminderPost(PingPost, frozen=True):
    topic = "reminder"


def board_lane(display: Display) -> Lane:
    return Lane(display.place.channel_id, f"game:{display.game_id}")


def post_board(
    store: Store, display: Display, board: BoardPost, now: int, *, viewer_id: int | None = None
) -> None:
    store.posts.add(
        board,
        display.place,
        now,
        game_id=display.game_id,
        user_id=viewer_id,
        subject=board_lane(display).subject,
        manner=Manner.KEEP if _keeps_boards(store, display) else Manner.UPDATE,
    )


def post_ping(store: Store, display: Display, ping: PingPost, now: int) -> None:
    """Queues a ping in place of the display's last one."""
    store.posts.add(
        ping,
        display.place,
        now,
        game_id=display.game_id,
        subject=_ping_lane(display).subject,
        manner=Manner.KEEP if _keeps_boards(store, display) else Manner.POST,
    )


def remove_ping(store: Store, display: Display, now: int) -> None:
    lane = _ping_lane(display)
    if store.messages.exists_or_is_queued(lane):
        store.posts.add_removal(display.place, lane.subject, now)


def awaited_at(store: Store, game: Game, display: Display) -> list[int]:
    """The users whom the game waits for, and who play at this display."""
    channels = store.running.channels(game.id)
    users = (game.seats[seat].user_id for seat in game.state.awaited)
    return [user for user in users if user and channels.get(user) == display.place.channel_id]


def awaited_displays(store: Store, game: Game) -> list[Display]:
    displays = store.displays.of_game(game.id)
    return [display for display in displays if awaited_at(store, game, display)]


def stop_clock(store: Store, game: Game, display: Display, now: int) -> None:
    """Stops the game's clock if it waits for somebody at this display."""
    if game.timer and awaited_at(store, game, display):
        store.running.set_timer(game.id, paused(game.timer, now))


def is_away(store: Store, game_id: int, user_id: int, now: int) -> bool:
    return now - store.running.seen_at(game_id, user_id) > AWAY_AFTER


def _show_change(store: Store, changed: GameChanged) -> None:
    before, game, now, newcomer, refused = changed
    first, ended = len(before.events), game.state.outcome is not None
    note = Note()
    if newcomer or refused:
        note = Note(first, newcomer, refused=(refused.code, refused.details) if refused else None)
    displays = store.displays.of_game(game.id)
    for display in displays:
        if ended and len(displays) > 1 and _is_deserted(store, display, now):
            store.messages.bury(board_lane(display))  # Or nothing new there would tell the result.
        if game.events[-1].kind is EventKind.EXPIRE:
            _end_quietly(store, game, display, BoardPost(first), now)
            continue
        post_board(store, display, BoardPost(first, len(game.events), note=note), now)
        if newcomer or refused:
            store.displays.save(display._replace(notes=(*display.notes, note)))
        if ended or _summons(game) != _summons(before):
            remove_ping(store, display, now)


def _summons(game: Game) -> tuple[int, int | None]:
    """What a ping tells: the turn, and when it runs out."""
    return game.state.turn_id, game.state.deadline


def _show_why_held(store: Store, held: ComputerHeld) -> None:
    for display in store.displays.of_game(held.game_id):
        post_board(store, display, BoardPost(), held.now)


def _end_quietly(store: Store, game: Game, display: Display, board: BoardPost, now: int) -> None:
    """Ends a game with no new message. Where the bot can only answer, the next tap shows it.

    A board whose player asked for no clock just goes.
    """
    game_id, place, subject = display.game_id, display.place, board_lane(display).subject
    if not store.messages.is_guest_chat(place.guild_id, place.channel_id):
        store.displays.remove(game_id, place.channel_id)
        if game.options.control == UNHURRIED:
            store.posts.add_removal(place, subject, now)
            return
    store.posts.add(board, place, now, game_id=game_id, subject=subject, manner=Manner.CLOSE)


def _is_deserted(store: Store, display: Display, now: int) -> bool:
    channels = store.running.channels(display.game_id).items()
    here = (user for user, channel_id in channels if channel_id == display.place.channel_id)
    return all(is_away(store, display.game_id, user, now) for user in here)


def _keeps_boards(store: Store, display: Display) -> bool:
    return store.guilds.settings(display.place.guild_id).keep_boards


def _ping_lane(display: Display) -> Lane:
    return Lane(display.place.channel_id, f"ping:{display.game_id}")


LISTENERS = (Listener(GameChanged, _show_change), Listener(ComputerHeld, _show_why_held))
