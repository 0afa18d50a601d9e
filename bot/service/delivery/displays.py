"""Queueing posts for the places where a game is shown."""

from typing import Any

from bot.service.play.games import Game
from bot.service.play.timers import paused
from bot.store.delivery.displays import Display
from bot.store.delivery.posts import Lane, Manner
from bot.store.store import Store

GAME_TOPIC, PING_TOPIC, REMINDER_TOPIC = "game", "ping", "reminder"


def board_lane(display: Display) -> Lane:
    return Lane(display.place.channel_id, f"game:{display.game_id}")


def keeps_boards(store: Store, display: Display) -> bool:
    return store.guilds.settings(display.place.guild_id).keep_boards


def post_board(
    store: Store, display: Display, now: int, data: dict[str, Any], user_id: int | None = None
) -> None:
    manner = Manner.KEEP if keeps_boards(store, display) else Manner.UPDATE
    store.posts.add(
        *(*display.place[:2], GAME_TOPIC, now, data),
        game_id=display.game_id,
        user_id=user_id,
        subject=board_lane(display).subject,
        manner=manner,
    )


def post_last_edit(store: Store, display: Display, now: int, data: dict[str, Any]) -> None:
    """Ends a game with no new message. Where the bot can only answer, the next tap shows it."""
    where, subject = display.place[:2], board_lane(display).subject
    if not store.messages.is_guest_chat(*where):
        store.displays.remove(display.game_id, display.place.channel_id)
    store.posts.add(
        *where, GAME_TOPIC, now, data, game_id=display.game_id, subject=subject, manner=Manner.CLOSE
    )


def post_everywhere(
    store: Store, game: Game, topic: str, now: int, data: dict[str, Any], subject: str, how: Manner
) -> None:
    for display in store.displays.of_game(game.id):
        where = display.place[:2]
        store.posts.add(*where, topic, now, data, game_id=game.id, subject=subject, manner=how)


def awaited_at(store: Store, game: Game, display: Display) -> list[int]:
    """The users whom the game waits for, and who play at this display."""
    channels = store.running.channels(game.id)
    users = (game.seats[seat].user_id for seat in game.state.awaited)
    return [user for user in users if user and channels.get(user) == display.place.channel_id]


def stop_clock(store: Store, game: Game, display: Display, now: int) -> None:
    """If the game waits for somebody at this display."""
    if game.timer and awaited_at(store, game, display):
        store.running.set_timer(game.id, paused(game.timer, now))


def awaited_displays(store: Store, game: Game) -> list[Display]:
    return [each for each in store.displays.of_game(game.id) if awaited_at(store, game, each)]


def post_ping(store: Store, game: Game, display: Display, topic: str, now: int) -> None:
    """One at a time, and it is deleted when the turn has passed."""
    store.posts.add(
        *(*display.place[:2], topic, now, {"turn": game.state.turn_id}),
        game_id=game.id,
        subject=_ping_lane(display).subject,
        manner=Manner.KEEP if keeps_boards(store, display) else Manner.POST,
    )


def remove_ping(store: Store, display: Display, now: int) -> None:
    lane = _ping_lane(display)
    if store.messages.get(lane) or store.posts.first_in(lane):
        where = display.place[:2]
        store.posts.add(*where, PING_TOPIC, now, {}, subject=lane.subject, manner=Manner.REMOVE)


def _ping_lane(display: Display) -> Lane:
    return Lane(display.place.channel_id, f"ping:{display.game_id}")
