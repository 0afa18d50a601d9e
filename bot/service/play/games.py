"""A stored game together with its state, and the ways to find one."""

from functools import lru_cache
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.events import Event, EventKind, departures
from bot.game.options import Options
from bot.game.state import State
from bot.game.variants import Variant
from bot.service.play.focus import typed_game
from bot.service.request import Person, Request
from bot.store.play.games import GameRow, Place, Seat
from bot.store.play.running import Timer
from bot.store.store import Store

SET_UP = "position"
"""The source of a game against the computer from a position that its player chose."""


class NoGame(NamedTuple):
    """A signal that a command found no game. A listener may raise a refusal that helps more."""

    request: Request


class Game(NamedTuple):
    row: GameRow
    events: tuple[Event, ...]
    state: State
    timer: Timer | None
    """None once the game has ended."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.row.seats

    @property
    def options(self) -> Options:
        return self.row.options

    @property
    def rated(self) -> bool:
        against_computer = any(seat.level for seat in self.seats)
        return not (
            self.options.casual or against_computer or self.state.undone or self.state.unplayed
        )

    @property
    def official(self) -> bool:
        return self.row.source.official

    @property
    def may_have_guide(self) -> bool:
        """An unrated game never becomes rated, so this holds to its end."""
        return self.options.allows_guide and not (self.rated or self.official)

    @property
    def outlives_its_place(self) -> bool:
        """Whether it moves when its channel goes, so that this is no way out of a loss."""
        counts = self.rated or self.official or self.options.best_of > 1 or self.row.is_world
        return counts and not self.row.place.scope.is_private and not self.row.is_solo

    @property
    def set_up(self) -> bool:
        """Its player chose the position, so it counts for no record and no level."""
        return self.row.source.name == SET_UP

    @property
    def opening(self) -> tuple[int, ...]:
        """The moves that were given, whatever made the game."""
        return tuple(event.cells[0] for event in self.events if event.kind is EventKind.GIVEN)

    @property
    def order_of_play(self) -> list[int]:
        """The seats, from the one that moves first once the given moves are made."""
        return [(self.state.given + turn) % len(self.seats) for turn in range(len(self.seats))]

    def was_given(self, seq: int) -> bool:
        return self.events[seq].kind is EventKind.GIVEN

    @property
    def is_pending(self) -> bool:
        """It has its players, but is neither shown nor played until the pause before it is over."""
        return self.timer is not None and self.row.pending_until is not None

    @property
    def people(self) -> dict[int, int]:
        """The user id for each seat that has one."""
        return {n: seat.user_id for n, seat in enumerate(self.seats) if seat.user_id is not None}

    @property
    def active_people(self) -> list[int]:
        """The seats of those still playing, without the computer."""
        return [seat for seat in self.state.position.active_seats if not self.seats[seat].level]

    @property
    def level_to_move(self) -> float | None:
        return None if self.state.turn is None else self.seats[self.state.turn].level

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def place_of(self, user_id: int) -> Place:
        seat = self.seat_of(user_id)
        return self.row.place if seat is None else self.seats[seat].place

    def deadline(self, now: int) -> int | None:
        """In real time, supposing that the clock runs from now on."""
        if self.state.deadline is None or self.level_to_move:
            return None
        reading = self.timer.reading(now) if self.timer else self.events[-1].at
        return now + self.state.deadline - reading


def load(store: Store, game_id: int, event_count: int | None = None) -> Game:
    """The game as it is, or as it was after its first so many events."""
    row = store.games.get(game_id)
    if row is None:
        raise Refusal("no_such_game")
    events = store.games.events(game_id)[:event_count]
    state = _recent_replay(game_id, row.options).state_after(events)
    return Game(row, events, state, store.running.timer(game_id))


class _Replay:
    """Works out a game's state, going on from the last one if the events begin alike."""

    def __init__(self, options: Options) -> None:
        self._start = State.replay(options)
        self._last: tuple[tuple[Event, ...], State] = ((), self._start)

    def state_after(self, events: tuple[Event, ...]) -> State:
        known, state = self._last
        if events[: len(known)] != known:
            known, state = (), self._start
        for event in events[len(known) :]:
            state = state.apply(event)
        self._last = events, state
        return state


@lru_cache(maxsize=256)
def _recent_replay(game_id: int, options: Options) -> _Replay:
    return _Replay(options)


def visible_game(store: Store, request: Request, game_id: int) -> Game:
    """The game, if it was played in the caller's server or chat; in a DM, if it is theirs."""
    game = load(store, game_id)
    if guild_id := request.place.guild_id:
        places = game.row.place, *(seat.place for seat in game.seats)
        visible = any(place.guild_id == guild_id for place in places)
    else:
        seated = game.seat_of(request.user.id) is not None
        visible = seated and (request.in_dm or game.row.place.scope.is_private)
        visible |= request.as_guest and game.row.place == request.place
    if not visible:
        raise Refusal("no_such_game")
    return game


def own_game(store: Store, request: Request, game_id: int | None = None) -> tuple[Game, int]:
    """The running game that a button names, or else the caller's here; and the caller's seat."""
    game = visible_game(store, request, _game_here(store, request) if game_id is None else game_id)
    seat = game.seat_of(request.user.id)
    if game.state.outcome:
        raise Refusal("game_over")
    if seat is None:
        own = store.running.game_of(request.place.channel_id, request.user.id)
        raise Refusal("other_game", number=own) if own else Refusal("not_your_game")
    if seat in game.state.position.dropped:
        raise Refusal("you_dropped_out")
    if game.is_pending:
        raise Refusal("between_games")
    return game, seat


def ended_game(store: Store, request: Request, game_id: int | None) -> Game:
    """The game with this id, or else the caller's latest in this server."""
    if game_id is None:
        latest = store.games.past_ids(request.sees_server, request.user.id, limit=1)
        if not latest:
            playing = store.running.game_of(request.place.channel_id, request.user.id)
            raise Refusal("still_running" if playing else "no_past_game")
        game_id = latest[0]
    game = visible_game(store, request, game_id)
    if game.state.outcome is None:
        raise Refusal("still_running")
    return game


def game_to_watch(store: Store, request: Request, player: Person | None) -> Game:
    """That player's or the caller's game here, else the only one here, else their last."""
    channel_id, user_id = request.place.channel_id, (player or request.user).id
    game_id = store.running.game_of(channel_id, user_id) or _game_in_thread(store, request, user_id)
    if game_id is None and player is None:
        game_id = _displaced_game(store, request)
    if game_id is None and (player is None or player.is_computer):
        running = store.running.under_channel(channel_id)
        if player:
            running = [id_ for id_ in running if any(seat.level for seat in load(store, id_).seats)]
        if len(running) > 1:
            raise Refusal("which_game")
        game_id = running[0] if running else None
    game_id = game_id or store.games.latest_in_channel(channel_id, user_id)
    if game_id is None:
        raise Refusal("not_playing", name=player.name) if player else _no_game(store, request)
    return load(store, game_id)


def numbered_game(store: Store, request: Request, game_id: int) -> Game:
    """The game, if it is the caller's or in this channel. Not every member sees every channel."""
    game, channel_id = visible_game(store, request, game_id), request.place.channel_id
    nearby = any(channel_id in seat.place[1:] for seat in game.seats)
    if not nearby and game.seat_of(request.user.id) is None:
        raise Refusal("no_such_game")
    return game


def variant_at_hand(store: Store, request: Request) -> Variant:
    """The game that the caller is playing here, or else the server's default."""
    game_id = store.running.game_of(request.place.channel_id, request.user.id)
    row = None if game_id is None else store.games.get(game_id)
    return row.options.variant if row else store.guilds.settings(request.place.guild_id).variant


def is_playing_here(store: Store, request: Request) -> bool:
    return store.running.game_of(request.place.channel_id, request.user.id) is not None


def games_in_server(store: Store, request: Request, user_id: int) -> list[tuple[int, Place]]:
    """A user's running games in the caller's server, oldest first."""
    games = store.running.of_user(user_id)
    return [(id_, place) for id_, place in games if place.guild_id == request.place.guild_id]


def _no_game(store: Store, request: Request) -> Refusal:
    """Names the game that the caller may think they are in."""
    if displaced := _displaced_game(store, request):
        return Refusal("game_displaced", number=displaced)
    store.publish(NoGame(request))
    channel_id, user_id = request.place.channel_id, request.user.id
    for challenge in reversed(store.challenges.in_channel(channel_id)):
        if own := challenge.invitation_of(user_id):
            return Refusal("not_accepted_yet" if own.accepted else "accept_first")
    latest = store.games.latest_in_channel(channel_id, user_id)
    if latest is None:
        return Refusal("no_game")
    game = load(store, latest)
    late = [seat for seat, how in departures(game.events).items() if how is EventKind.TIMEOUT]
    if game.state.outcome is None:
        return Refusal("you_dropped_out")
    return Refusal("time_ran_out" if game.seat_of(user_id) in late else "last_game_over")


def _game_here(store: Store, request: Request) -> int:
    game_id = typed_game(store, request)
    if game_id is not None:
        return game_id
    user_id = request.user.id
    own = (
        store.running.of_user(user_id)
        if request.in_dm
        else games_in_server(store, request, user_id)
    )
    nearby = [place for _, place in reversed(own) if place.channel_id]
    if not nearby:
        raise _no_game(store, request)
    below = [place for place in nearby if place.parent_id == request.place.channel_id]
    raise Refusal("game_elsewhere", channel=(below or nearby)[0].channel_id)


def _displaced_game(store: Store, request: Request) -> int | None:
    """A game of the caller's that began in this server, and has had to leave it."""
    for game_id, place in store.running.of_user(request.user.id) if request.place.in_server else ():
        row = None if place.in_server else store.games.get(game_id)
        if row and row.place.guild_id == request.place.guild_id:
            return game_id
    return None


def _game_in_thread(store: Store, request: Request, user_id: int) -> int | None:
    games = store.running.of_user(user_id)
    return next((id_ for id_, place in games if place.parent_id == request.place.channel_id), None)
