"""Moving, claiming and leaving, and a moderator's `end`."""

from contextlib import suppress
from typing import NamedTuple

from bot.game.claims import JudgedClaims, check_may_claim, judge
from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.game.geometry import Line
from bot.game.notation import cell_names, check_on_board
from bot.game.position import Position
from bot.game.state import State
from bot.game.typed.cells import parse_claims, parse_move, split_claims
from bot.game.variants import Variant
from bot.service.play.changes import add_events
from bot.service.play.fair_play import computer_waits_for
from bot.service.play.games import Game, games_in_server, load, own_game, visible_game
from bot.service.play.limits import note_abort
from bot.service.request import Person, Request
from bot.store.store import Store


class ComputerHeld(NamedTuple):
    """A signal that the computer's move in a game now waits for another game."""

    game_id: int
    now: int


class GameEvicted(NamedTuple):
    """A signal that a moderator has sent a world game out of their server."""

    game_id: int
    guild_id: int
    now: int


def game_to_move_in(
    store: Store, request: Request, game_id: int | None = None, turn_id: int | None = None
) -> tuple[Game, int]:
    """The game in which it is the caller's turn, and their seat.

    A button passes the game and the turn for which it was made.
    """
    game, seat = own_game(store, request, game_id)
    state = game.state
    if state.turn is None:
        raise Refusal("no_more_moves")
    if turn_id not in (None, state.turn_id):
        raise Refusal("stale_board")
    if state.turn != seat:
        raise Refusal("not_your_turn", player=game.seats[state.turn], number=game.id)
    return game, seat


def move(store: Store, request: Request, text: str, claims: str | None = None) -> Game:
    """Plays a typed move. Claims may also follow the cell in `text`."""
    try:
        game, seat = game_to_move_in(store, request)
    except Refusal as refusal:
        if refusal.code == "which_of_yours":
            _advise_move(store, request, refusal, text)
        raise
    with Refusal.about(game.options.variant, game.state.position.legal_moves):
        cell, following = split_claims(text)
        claims = "; ".join(filter(None, (following, claims))) or following
        return _move(store, request, game, seat, parse_move(game.state.position, cell), claims)


def _advise_move(store: Store, request: Request, refusal: Refusal, text: str) -> None:
    """Makes the refusal's example the typed cell, in a game where it can be played now."""
    here = store.running.here(request.place.channel_id, request.user.id)
    games = [load(store, playing.game_id) for playing in here]
    games = [game for game in games if game.state.turn == game.seat_of(request.user.id)] or games
    advised, cells = games[0], games[0].state.position.legal_moves()
    for game in reversed(games):
        with suppress(Refusal):
            cell = parse_move(game.state.position, split_claims(text)[0])
            if cell in game.state.position.legal_moves():
                advised, cells = game, (cell,)
    refusal.details["number"] = advised.id
    refusal.variant, refusal.free = advised.options.variant, cells


def place(store: Store, request: Request, game_id: int, turn_id: int, cell: int) -> Game:
    game, seat = game_to_move_in(store, request, game_id, turn_id)
    with Refusal.about(game.options.variant, game.state.position.legal_moves):
        check_on_board(game.options.variant, cell)
        return _move(store, request, game, seat, cell)


def place_or_ask(
    store: Store, request: Request, game_id: int, turn_id: int, cell: int
) -> Game | None:
    """Makes the move; or returns the game, unchanged, if a legal move must be confirmed."""
    if not store.people.preferences(request.user.id).confirm:
        place(store, request, game_id, turn_id, cell)
        return None
    game, _ = game_to_move_in(store, request, game_id, turn_id)
    position = game.state.position
    with Refusal.about(position.variant, position.legal_moves):
        check_on_board(position.variant, cell)
        position.play(cell)
    return game


def note_presence(store: Store, request: Request, game_id: int) -> None:
    """Somebody who taps on another's turn is at the board, and needs no ping at once."""
    store.running.note_seen(game_id, request.user.id, request.now)


def _move(
    store: Store, request: Request, game: Game, seat: int, cell: int, claims: str | None = None
) -> Game:
    if game.row.place.guild_id == request.place.guild_id:
        store.people.remember(request.place.guild_id, request.user.id, request.user.name)
    events = [Event(EventKind.MOVE, seat, (cell,))]
    refused = None
    if claims is not None:
        moved = game.state.apply(events[0])
        try:
            check_may_claim(moved, seat)
            judged, refused = _judge(moved, seat, parse_claims(game.options.variant, claims))
            events += judged
        except Refusal as refusal:  # The move stands whatever becomes of the claims.
            refused = refusal
    return add_events(store, game, events, request.now, refused=refused)


def claim(store: Store, request: Request, text: str) -> Game:
    game, seat = game_to_claim_in(store, request)
    with Refusal.about(game.options.variant):
        events, refused = _judge(game.state, seat, parse_claims(game.options.variant, text))
    return add_events(store, game, events, request.now, refused=refused)


def claim_cells(
    store: Store, request: Request, game_id: int, counter: int, cells: tuple[int, ...]
) -> Game:
    game, seat = game_to_claim_in(store, request, game_id, counter)
    with Refusal.about(game.options.variant):
        check_on_board(game.options.variant, *cells)
        if len(set(cells)) < 2:
            raise Refusal("claim_needs_two")
        events, refused = _judge(game.state, seat, [cells])
    return add_events(store, game, events, request.now, refused=refused)


def game_to_claim_in(
    store: Store, request: Request, game_id: int | None = None, counter: int | None = None
) -> tuple[Game, int]:
    """The game in which the caller may claim, and their seat. A button names game and counter."""
    game, seat = own_game(store, request, game_id)
    if counter not in (check_may_claim(game.state, seat), None):
        raise Refusal("stale_claim")
    return game, seat


def _judge(
    state: State, seat: int, claims: list[tuple[int, ...]]
) -> tuple[list[Event], Refusal | None]:
    """The claims' events, and the refusal of those that caused none; raised if none did."""
    judged = judge(state, seat, claims)
    refusal = _unscored(state.options.variant, judged)
    if refusal and not judged.events:
        raise refusal
    return judged.events, refusal


def _unscored(variant: Variant, judged: JudgedClaims) -> Refusal | None:
    """Names the claims that caused no event."""
    _, repeats, slips, dropped = judged
    unscored = dict.fromkeys(repeats + slips + dropped)
    line = "; ".join(cell_names(variant, cells) for cells in unscored)
    if not unscored:
        return None
    if dropped and not (repeats or slips):
        return Refusal("claims_dropped", line=line)
    if len(unscored) > 1:
        return Refusal("claims_unscored", line=line)
    return Refusal("claimed_already" if repeats else "claim_slip", line=line)


def done(store: Store, request: Request, game_id: int | None = None) -> Game:
    game, seat = own_game(store, request, game_id)
    if not game.state.closing:
        raise Refusal("not_closing")
    if seat in game.state.done:
        raise Refusal("already_done")
    return add_events(store, game, [Event(EventKind.DONE, seat)], request.now)


def computer_moves(
    store: Store, game_id: int, position: Position, cell: int, claims: tuple[Line, ...], now: int
) -> None:
    """Plays the computer's move, unless the game has changed or gone while it thought."""
    if store.running.timer(game_id) is None:
        return
    game = load(store, game_id)
    seat = game.state.turn
    if seat is None or game.state.position != position:
        return
    if held_by := computer_waits_for(store, game):
        _hold(store, game, held_by, now)
        return
    events = [Event(EventKind.MOVE, seat, (cell,))]
    if game.options.has_claims:
        events += judge(game.state.apply(events[0]), seat, claims).events
    add_events(store, game, events, now)


def _hold(store: Store, game: Game, held_by: int, now: int) -> None:
    """Keeps the computer's move back, and shows once why it waits."""
    if store.running.held_by(game.id) != held_by:
        store.publish(ComputerHeld(game.id, now))
    store.running.hold(game.id, held_by, store.games.length(held_by))


def resign(
    store: Store, request: Request, game_id: int | None = None, only_if_aborts: bool = False
) -> Game:
    game, seat = own_game(store, request, game_id)
    if not game.state.everyone_moved:
        note_abort(store, request, game)
    elif only_if_aborts:
        raise Refusal("no_longer_abort")
    return add_events(store, game, [Event(EventKind.RESIGN, seat)], request.now)


def abort(store: Store, request: Request) -> Game:
    game, seat = own_game(store, request)
    if game.state.everyone_moved:
        raise Refusal("too_late_to_abort")
    note_abort(store, request, game)
    return add_events(store, game, [Event(EventKind.ABORT, seat)], request.now)


def game_to_end(store: Store, request: Request, target: Person | int) -> Game:
    """The running game that a moderator means, by its id or by one of its players."""
    if isinstance(target, Person):
        places = games_in_server(store, request, target.id)
        here = [(id_, at) for id_, at in places if at.channel_id == request.place.channel_id]
        if not places:
            raise Refusal("not_playing", name=target.name)
        if len(here or places) > 1:
            raise Refusal("which_id", ids=", ".join(str(game_id) for game_id, _ in places))
        target = (here or places)[0][0]
    game = visible_game(store, request, target)
    if game.state.outcome:
        raise Refusal("game_over")
    if game.row.is_world:
        return game
    counts = game.rated or game.official or game.options.best_of > 1
    if counts and game.seat_of(request.user.id) is not None:
        raise Refusal("own_rated_game")
    return game


def end(store: Store, request: Request, game_id: int) -> Game:
    """Ends a game for a moderator. A world game only leaves their server."""
    game = game_to_end(store, request, game_id)
    if not game.row.is_world:
        return add_events(store, game, [Event(EventKind.END)], request.now)
    store.publish(GameEvicted(game.id, request.place.guild_id, request.now))
    return game
