"""Giving a player's board a new place: a thread, the channel above one, or their direct messages.

While Discord is asked for a thread or a direct message, the board has no place and its clock
stands still.
"""

from collections.abc import Sequence

from bot.service.delivery.displays import (
    GAME_TOPIC,
    board_lane,
    post_board,
    remove_ping,
    stop_clock,
)
from bot.service.delivery.errands import send_errand
from bot.service.lobby.closings import OFFER_TOPIC, offer_subject
from bot.service.play import focus
from bot.service.play.games import Game, load
from bot.service.request import Request
from bot.store.delivery.displays import Display
from bot.store.delivery.posts import Manner, Post
from bot.store.people.users import ChatLanguage
from bot.store.play.games import NOWHERE, Place
from bot.store.store import Store

DM_ERRAND, THREAD_ERRAND, THREAD_TOPIC = "game_dm", "game_thread", "game_in_thread"


def order(
    store: Store, errand: str, game_id: int, seats: Sequence[int], guild_id: int, now: int
) -> None:
    """`guild_id` is where the players are now. The errand outlives that server."""
    language = store.guilds.settings(guild_id).language
    data = {"game": game_id, "seats": list(seats), "language": language}
    send_errand(store, 0, errand, game_id, now, data)


def move_on(store: Store, game: Game, display: Display, now: int) -> None:
    """From a public thread to the channel above it, and from anywhere else to direct messages."""
    guild_id, _, parent_id = display.place
    allowed = store.guilds.settings(guild_id).channels
    is_public = game.official or store.lobbies.is_public(display.place)
    if parent_id and is_public and (not allowed or parent_id in allowed):
        seats = _vacate(store, game, display, now)
        _seat_at(store, game, seats, Place(guild_id, parent_id), now, moved=True)
    else:
        move_to_dms(store, game, display, now)


def move_to_dms(store: Store, game: Game, display: Display, now: int) -> None:
    for seat in _vacate(store, game, display, now):
        if display.place.guild_id:
            order(store, DM_ERRAND, game.id, [seat], display.place.guild_id, now)


def fetch(store: Store, request: Request, game: Game) -> bool:
    """Brings a server's game to a player there whom no direct message has reached."""
    seat = game.seat_of(request.user.id)
    if seat is None or seat not in game.active_people or game.timer is None:
        return False
    place = game.seats[seat].place
    display = store.displays.get(game.id, place.channel_id)
    unreached = not place.guild_id and not (display and display.shown)
    if not (unreached and game.row.place.guild_id == request.place.guild_id > 0):
        return False
    store.displays.remove(game.id, place.channel_id)
    _seat_at(store, game, [seat], request.place, request.now, moved=True)
    return True


def _vacate(store: Store, game: Game, display: Display, now: int) -> list[int]:
    """Takes the display away. Returns the seats that were playing at it."""
    channel_id = display.place.channel_id
    stop_clock(store, game, display, now)
    store.displays.remove(game.id, channel_id)
    seats = [seat for seat in game.people if game.seats[seat].place.channel_id == channel_id]
    for seat in seats:
        focus.leave(store, game.id, game.people[seat], channel_id, now)
        store.games.move_seat(game.id, seat, NOWHERE)
        store.running.move(game.id, game.people[seat], NOWHERE.channel_id)
    return [seat for seat in seats if seat in game.active_people]


def take_down(store: Store, display: Display, now: int) -> None:
    """Deletes its messages."""
    remove_ping(store, display, now)
    topics = {offer_subject(each): OFFER_TOPIC for each in store.offers.in_game(display.game_id)}
    for subject, topic in {board_lane(display).subject: GAME_TOPIC, **topics}.items():
        store.posts.add(*display.place[:2], topic, now, {}, subject=subject, manner=Manner.REMOVE)


def waiting(post: Post, store: Store, now: int) -> Game | None:
    """The game of an errand, unless the errand has been done."""
    row = store.games.get(post.data["game"])
    seat = row.seats[post.data["seats"][0]] if row else None
    if row is None or seat is None or seat.user_id is None:
        return None
    playing_in = store.running.channels(row.id).get(seat.user_id)
    done = seat.place.parent_id if post.topic == THREAD_ERRAND else seat.place.channel_id
    return None if playing_in or done else load(store, row.id)


def arrive(post: Post, place: Place, store: Store, now: int) -> None:
    game = waiting(post, store, now)
    if game is None:
        return
    seats = [seat for seat in post.data["seats"] if seat in game.people]
    if seats and not place.guild_id and store.people.chat_language(place.channel_id) is None:
        language = ChatLanguage(game.people[seats[0]], post.data["language"])
        store.people.save_chat_language(place.channel_id, language)
    _seat_at(store, game, seats, place, now, moved=post.topic == DM_ERRAND)
    if place.parent_id:
        store.lobbies.note_public(place)
        data = {"thread": place.channel_id}
        store.posts.add(place.guild_id, place.parent_id, THREAD_TOPIC, now, data, game_id=game.id)


def _seat_at(
    store: Store, game: Game, seats: Sequence[int], place: Place, now: int, *, moved: bool
) -> None:
    """Shows the game and its offers there. If it has `moved`, the board says so."""
    for seat in seats:
        focus.make_way(store, place.channel_id, game.people[seat], now)
        store.games.move_seat(game.id, seat, place)
        store.running.move(game.id, game.people[seat], place.channel_id)
    if timer := store.running.timer(game.id):
        store.running.set_timer(game.id, timer._replace(pinged_turn=None))
    store.displays.add(game.id, place)
    display = store.displays.get(game.id, place.channel_id)
    assert display is not None
    store.displays.save(display._replace(notes={"moved": [len(game.events) - 1, moved]}))
    post_board(store, display, now, {"moved": moved, "resumed": moved})
    for offer in store.offers.in_game(game.id):
        store.posts.add(
            *(*place[:2], OFFER_TOPIC, now, {"id": offer.id, "seat": offer.agreed[-1]}),
            game_id=game.id,
            subject=offer_subject(offer),
            manner=Manner.UPDATE,
        )


def read_thread(store: Store, post: Post, now: int) -> tuple[Game, int]:
    assert post.game_id is not None
    return load(store, post.game_id), post.data["thread"]
