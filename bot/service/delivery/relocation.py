"""Giving a player's board a new place: a thread, the channel above one, or their direct messages.

While Discord is asked for a thread or a direct message, the board has no place.
"""

from collections.abc import Sequence

from bot.service.delivery.displays import (
    BoardPost,
    awaited_at,
    board_lane,
    post_board,
    remove_ping,
    stop_clock,
)
from bot.service.delivery.offers import offer_subject, post_offer
from bot.service.play import focus
from bot.service.play.creation import GameCreated
from bot.service.play.games import Game, load
from bot.service.play.turns import GameEvicted
from bot.service.request import Request
from bot.store.delivery.displays import Display, Note
from bot.store.delivery.posts import Errand, Payload, Post, Priority
from bot.store.people.users import ChatLanguage
from bot.store.play.games import NOWHERE, Place
from bot.store.store import Listener, Store


class SeatErrand(Errand, frozen=True):
    """Finds a place for some seats of a game. It outlives the server that they are leaving."""

    priority = Priority.CLOCK
    game: int
    seats: tuple[int, ...]
    language: str
    """That of the server."""


class OpenDM(SeatErrand, frozen=True):
    topic = "game_dm"


class OpenThread(SeatErrand, frozen=True):
    topic = "game_thread"


class ThreadPost(Payload, frozen=True):
    """Tells a channel that a game has begun in one of its threads."""

    topic = "game_in_thread"
    thread: int


def _find_place(
    store: Store, kind: type[SeatErrand], game_id: int, seats: Sequence[int], at: Place, now: int
) -> None:
    language = store.guilds.settings(at.guild_id).language
    errand = kind(guild_id=0, game=game_id, seats=tuple(seats), language=language)
    store.posts.add_errand(errand, now, about=game_id)


def _place_new_game(store: Store, created: GameCreated) -> None:
    game_id, seats, threads, now = created
    places = {number: seat.place for number, seat in enumerate(seats) if seat.user_id}
    for number, place in places.items():
        if place == NOWHERE:
            _find_place(store, OpenDM, game_id, [number], place, now)
        elif place.channel_id and place not in threads:
            store.displays.add(game_id, place)
    for place in threads:
        numbers = [number for number in places if places[number] == place]
        _find_place(store, OpenThread, game_id, numbers, place, now)


def _evict(store: Store, evicted: GameEvicted) -> None:
    for display in store.displays.of_game(evicted.game_id):
        if display.place.guild_id == evicted.guild_id:
            take_down(store, display, evicted.now)
            move_to_dms(store, load(store, evicted.game_id), display, evicted.now)


def move_on(store: Store, game: Game, display: Display, now: int) -> None:
    """Moves a display from a public thread to the channel above, or else to direct messages."""
    guild_id, _, parent_id = display.place
    allowed = store.guilds.settings(guild_id).channels
    is_public = game.official or store.displays.is_public(display.place)
    if parent_id and is_public and (not allowed or parent_id in allowed):
        seats = _vacate(store, game, display, now)
        _seat_at(store, game, seats, Place(guild_id, parent_id), now, moved=True)
    else:
        move_to_dms(store, game, display, now)


def move_to_dms(store: Store, game: Game, display: Display, now: int) -> None:
    for seat in _vacate(store, game, display, now):
        if display.place.in_server:
            _find_place(store, OpenDM, game.id, [seat], display.place, now)


def fetch(store: Store, request: Request, game: Game) -> bool:
    """Brings a server's game to a player there whom no direct message has reached."""
    seat = game.seat_of(request.user.id)
    if seat is None or seat not in game.active_people or game.timer is None:
        return False
    place = game.seats[seat].place
    display = store.displays.get(game.id, place.channel_id)
    unreached = not place.in_server and not (display and display.shown)
    if not (unreached and request.place.in_server and game.row.place.scope == request.place.scope):
        return False
    store.displays.remove(game.id, place.channel_id)
    _seat_at(store, game, [seat], request.place, request.now, moved=True)
    return True


def _vacate(store: Store, game: Game, display: Display, now: int) -> list[int]:
    """Takes the display away. Returns the seats that were playing at it."""
    channel_id = display.place.channel_id
    _give_break(store, game, display, now)
    store.displays.remove(game.id, channel_id)
    seats = [seat for seat in game.people if game.seats[seat].place.channel_id == channel_id]
    for seat in seats:
        focus.leave(store, game.id, game.people[seat], channel_id, now)
        store.games.move_seat(game.id, seat, NOWHERE)
        store.running.move(game.id, game.people[seat], NOWHERE.channel_id)
    return [seat for seat in seats if seat in game.active_people]


def _give_break(store: Store, game: Game, display: Display, now: int) -> None:
    """Stops a running clock once for each player, or moving the game would buy time to think."""
    if game.timer and game.timer.paused_at is None:
        awaited = awaited_at(store, game, display)
        if [user_id for user_id in awaited if store.running.take_break(game.id, user_id)]:
            stop_clock(store, game, display, now)


def take_down(store: Store, display: Display, now: int) -> None:
    """Deletes a display's messages."""
    remove_ping(store, display, now)
    for offer in store.offers.in_game(display.game_id):
        store.posts.add_removal(display.place, offer_subject(offer), now)
    store.posts.add_removal(display.place, board_lane(display).subject, now)


def waiting(errand: SeatErrand, store: Store, now: int) -> Game | None:
    """The game of an errand, unless the errand has been done."""
    row = store.games.get(errand.game)
    seat = row.seats[errand.seats[0]] if row else None
    if row is None or seat is None or seat.user_id is None:
        return None
    playing_in = store.running.channels(row.id).get(seat.user_id)
    done = seat.place.parent_id if isinstance(errand, OpenThread) else seat.place.channel_id
    return None if playing_in or done else load(store, row.id)


def arrive(errand: SeatErrand, place: Place, store: Store, now: int) -> None:
    game = waiting(errand, store, now)
    if game is None:
        return
    seats = [seat for seat in errand.seats if seat in game.people]
    if seats and not place.in_server and store.people.chat_language(place.channel_id) is None:
        language = ChatLanguage(game.people[seats[0]], errand.language)
        store.people.save_chat_language(place.channel_id, language)
    _seat_at(store, game, seats, place, now, moved=isinstance(errand, OpenDM))
    if place.parent_id:
        store.displays.note_public(place)
        parent = Place(place.guild_id, place.parent_id)
        store.posts.add(ThreadPost(place.channel_id), parent, now, game_id=game.id)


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
    note = Note(seq=len(game.events) - 1, moved=moved)
    store.displays.save(display._replace(notes=(note,)))
    post_board(store, display, BoardPost(resumed=moved, note=note), now)
    for offer in store.offers.in_game(game.id):
        post_offer(store, offer, place, now)


def read_thread(store: Store, post: Post[ThreadPost], now: int) -> tuple[Game, int]:
    assert post.game_id is not None
    return load(store, post.game_id), post.payload.thread


LISTENERS = (Listener(GameCreated, _place_new_game), Listener(GameEvicted, _evict))
