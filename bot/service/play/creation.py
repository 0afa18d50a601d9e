"""The one way in which a game comes to be."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.game.events import Event, EventKind
from bot.game.options import Options
from bot.service.play import focus
from bot.service.play.changes import add_events
from bot.service.play.games import Game, load
from bot.store.play.games import NOWHERE, GameRow, Place, Seat, Source
from bot.store.store import Store


class OtherPlay(NamedTuple):
    """A signal that somebody in a server plays a game that a feature keeps by itself."""

    guild_id: int
    now: int


class GameCreated(NamedTuple):
    """A signal that a game needs places to be shown in. Its first `GameChanged` follows."""

    game_id: int
    seats: Sequence[Seat]
    threads: Collection[Place]
    """The places of seats at which a thread is to be opened for it."""
    now: int


def create_game(
    store: Store,
    options: Options,
    seats: Sequence[Seat],
    place: Place,
    source: Source,
    now: int,
    previous: GameRow | None = None,
    *,
    places: Mapping[int, Place] | None = None,
    threads: Collection[Place] = (),
    seen_at: int = 0,
    opening: Sequence[int] = (),
    pending_until: int | None = None,
) -> Game:
    """Stores a game and starts it.

    `place` gives its scope, and is where its players play unless `places` says otherwise. A player
    who is `NOWHERE` plays in their direct messages, and each of `threads` is first asked for a
    thread. `previous` is the game before it in a series. `seen_at` is when the players were last
    known to be there, which decides whether the first board pings. `opening` has the given moves.
    """
    names = {seat.user_id: store.people.name(place.guild_id, seat.user_id or 0) for seat in seats}
    if previous and options.best_of > 1:  # A match keeps the names with which it began.
        names |= {seat.user_id: seat.name for seat in previous.seats}
    seats = [
        seat._replace(name=names[seat.user_id], place=(places or {}).get(seat.user_id or 0, place))
        for seat in seats
    ]
    if any(seat.user_id and place.in_server and seat.place.scope == place.scope for seat in seats):
        store.guilds.mark_present(place.guild_id)
    game_id = store.games.add(place, options, seats, source, now, previous)
    if pending_until is not None:
        store.games.set_pending(game_id, pending_until)
    channels = {
        seat.user_id: NOWHERE.channel_id if seat.place in threads else seat.place.channel_id
        for seat in seats
        if seat.user_id is not None
    }
    for user_id, channel_id in channels.items():
        if channel_id:
            focus.make_way(store, channel_id, user_id, now)
    store.publish(GameCreated(game_id, seats, threads, now))
    store.running.add(game_id, channels, seen_at, now)
    newcomers = [store.people.introduce(user, options.variant.id) for user in channels]
    game = load(store, game_id)
    binding = source.official or (previous is not None and options.best_of > 1)
    start = Event(EventKind.BINDING_START if binding else EventKind.START)
    moves = [Event(EventKind.GIVEN, n % len(seats), (cell,)) for n, cell in enumerate(opening)]
    return add_events(store, game, [start, *moves], now, newcomer=any(newcomers))
