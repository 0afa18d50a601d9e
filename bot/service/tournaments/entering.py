"""Joining a tournament, pausing and leaving."""

from collections.abc import Iterable

from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.game.tournaments.scoring import Format, Score
from bot.service.people.export import timestamp
from bot.service.people.own_data import RowView
from bot.service.people.privacy import UserLeaving
from bot.service.play.changes import add_events
from bot.service.play.games import load
from bot.service.request import Person, Request
from bot.service.tournaments.games import settle
from bot.service.tournaments.organising import find_live
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrant, Entrants, Presence
from bot.store.tournaments.fixtures import Fixtures, FixtureStep
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

MOST_ENTRANTS = 128
ROW_VIEW = RowView("entrants", lambda row: row | {"free_since": timestamp(row["free_since"])})


def join(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament, entrants = find_live(store, request, tournament_id), store.tables(Entrants)
    own = entrants.find(tournament.id, request.user.id)
    if own and own.presence is Presence.IN:
        raise Refusal("joined_already")
    if entrants.is_barred(tournament.id, request.user.id):
        raise Refusal("removed_for_good")
    if is_too_late(tournament, request.now, returning=own is not None):
        raise Refusal("too_late_to_join")
    if is_full(other for other in entrants.of(tournament.id).values() if other != own):
        raise Refusal("tournament_full", limit=MOST_ENTRANTS)
    if own:
        entrants.set_presence(tournament.id, own.number, Presence.IN)
    else:
        entrants.add(tournament.id, request.user.id, request.now)
    store.people.remember(request.place.guild_id, request.user.id, request.user.name)
    store.tables(Tournaments).wake(tournament.id, request.now)
    return tournament


def is_too_late(tournament: Tournament, now: int, returning: bool) -> bool:
    if tournament.stage is Stage.RUNNING and tournament.format is Format.SWISS:
        return tournament.round == tournament.rounds or bool(
            tournament.round_robin and not returning
        )
    return tournament.ends_at is not None and now >= tournament.ends_at


def is_full(entrants: Iterable[Entrant]) -> bool:
    """Whoever has left holds no place."""
    return sum(entrant.presence is not Presence.WITHDRAWN for entrant in entrants) >= MOST_ENTRANTS


def pause(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament, own = _own_entry(store, request, tournament_id)
    _step_out(store, tournament, own, Presence.PAUSED, request.now)
    return tournament


def leave(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    game_id = game_at_stake(store, request, tournament_id)
    tournament, own = _own_entry(store, request, tournament_id)
    _step_out(store, tournament, own, Presence.WITHDRAWN, request.now)
    if game_id is not None:
        game = load(store, game_id)
        add_events(
            store, game, [Event(EventKind.RESIGN, game.seat_of(request.user.id))], request.now
        )
    return tournament


def game_at_stake(store: Store, request: Request, tournament_id: int | None) -> int | None:
    """The game that leaving resigns, or else a whole round would wait for it."""
    tournament, own = _own_entry(store, request, tournament_id)
    for fixture in store.tables(Fixtures).unfinished(tournament.id):
        if fixture.step is FixtureStep.PLAYING and own.number in fixture.players:
            return fixture.game_id if tournament.format is Format.SWISS else None
    return None


def removable(store: Store, request: Request, tournament_id: int | None, user_id: int) -> Entrant:
    entrant = store.tables(Entrants).find(find_live(store, request, tournament_id).id, user_id)
    if entrant is None or entrant.removed:
        raise Refusal("no_such_entrant")
    return entrant


def remove(store: Store, request: Request, tournament_id: int | None, user_id: int) -> Entrant:
    """Puts somebody out for good. Their running game is forfeited, but changes no rating.

    The organiser's own game is played on, as a moderator cannot end theirs.
    """
    tournament, now = find_live(store, request, tournament_id), request.now
    entrant = removable(store, request, tournament.id, user_id)
    store.tables(Entrants).bar(tournament.id, entrant)
    _step_out(store, tournament, entrant, Presence.WITHDRAWN, now)
    for fixture in store.tables(Fixtures).unfinished(tournament.id):
        if fixture.step is FixtureStep.PLAYING and entrant.number in fixture.players:
            assert fixture.game_id is not None
            game = load(store, fixture.game_id)
            if game.seat_of(request.user.id) is None:
                absent = (number == entrant.number for number in fixture.players)
                settle(store, fixture, Score.forfeit(*absent), now)
                add_events(store, game, [Event(EventKind.END)], now)
    return entrant


def forget(store: Store, leaving: UserLeaving) -> None:
    entrants = store.tables(Entrants)
    for tournament_id in entrants.tournaments_of(leaving.user_id):
        if own := entrants.find(tournament_id, leaving.user_id):
            tournament = store.tables(Tournaments).get(tournament_id)
            _step_out(store, tournament, own, Presence.WITHDRAWN, leaving.now)
            if not tournament.round_robin:  # Its schedule is made of all their numbers.
                entrants.remove_if_never_paired(tournament_id, own.number)
    entrants.anonymise(leaving.user_id)


def trophies(store: Store, request: Request, person: Person) -> dict[int, int]:
    return store.tables(Entrants).trophies(request.place.guild_id, person.id)


def _own_entry(
    store: Store, request: Request, tournament_id: int | None
) -> tuple[Tournament, Entrant]:
    tournament = find_live(store, request, tournament_id)
    own = store.tables(Entrants).find(tournament.id, request.user.id)
    if own is None or own.presence is Presence.WITHDRAWN:
        raise Refusal("not_an_entrant")
    return tournament, own


def _step_out(
    store: Store, tournament: Tournament, own: Entrant, presence: Presence, now: int
) -> None:
    if tournament.stage is Stage.OPEN:
        store.tables(Entrants).remove(tournament.id, own.number)
    else:
        store.tables(Entrants).set_presence(tournament.id, own.number, presence)
    store.tables(Tournaments).wake(tournament.id, now)
