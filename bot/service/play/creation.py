"""The one way in which a game comes to be."""

from collections.abc import Collection, Mapping, Sequence

from bot.game.events import Event, EventKind
from bot.game.options import Options
from bot.service.delivery import relocation
from bot.service.play import focus
from bot.service.play.games import Game, load
from bot.service.play.record import record
from bot.store.play.games import NOWHERE, GameRow, Place, Seat, Source
from bot.store.store import Store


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
    """`place` gives its scope, and is where its players play unless `places` says otherwise.

    A player who is `NOWHERE` plays in their direct messages, and each of `threads` is first asked
    for a thread. `previous` is the game before it in a series. `seen_at` is when the players were
    last known to be there, which decides whether the first board pings. `opening` has the
    moves that are given.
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
    channels = {}
    for number, (user_id, *_, at) in enumerate(seats):
        if user_id is None:
            continue
        channels[user_id] = NOWHERE.channel_id if at in threads else at.channel_id
        if channels[user_id]:
            focus.make_way(store, at.channel_id, user_id, now)
            store.displays.add(game_id, at)
        elif at == NOWHERE:
            relocation.order(store, relocation.DM_ERRAND, game_id, [number], 0, now)
    for at in threads:
        numbers = [n for n, seat in enumerate(seats) if seat.user_id and seat.place == at]
        relocation.order(store, relocation.THREAD_ERRAND, game_id, numbers, at.guild_id, now)
    store.running.add(game_id, channels, seen_at, now)
    newcomers = [store.people.introduce(user, options.variant.id) for user in channels]
    game = load(store, game_id)
    binding = source.official or (previous is not None and options.best_of > 1)
    start = Event(EventKind.BINDING_START if binding else EventKind.START)
    moves = [Event(EventKind.GIVEN, n % len(seats), (cell,)) for n, cell in enumerate(opening)]
    return record(store, game, [start, *moves], now, newcomer=any(newcomers))
