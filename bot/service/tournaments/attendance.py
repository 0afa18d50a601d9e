"""Who is really there: the answer to a roll call, and entrants who have left the server."""

from collections.abc import Collection

from bot.game.errors import Refusal
from bot.game.events import Event, EventKind
from bot.service.play.changes import add_events
from bot.service.play.games import load
from bot.service.request import Request
from bot.service.tournaments.games import second_mover, yet_to_move
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrant, Entrants, Presence
from bot.store.tournaments.fixtures import Fixtures, FixtureStep, RollCall
from bot.store.tournaments.tournaments import MemberChecks, Stage, Tournaments


def answer_roll_call(store: Store, request: Request, tournament_id: int) -> None:
    """Notes that the caller has come, so that they win if their opponent stays away."""
    own = store.tables(Entrants).find(tournament_id, request.user.id)
    for fixture in store.tables(Fixtures).unfinished(tournament_id):
        if not (own and fixture.roll_call and fixture.game_id):
            continue
        if second_mover(fixture, load(store, fixture.game_id)) == own.number:
            store.tables(Fixtures).save(fixture._replace(roll_call=RollCall.ANSWERED))
            return
    raise Refusal("no_roll_call")


def blocked_entrants(store: Store, request: Request, tournament_id: int) -> list[Entrant]:
    """Those whom the caller, an entrant, has blocked and may yet be paired with."""
    blocked = {block.blocked_id for block in store.blocks.made_by(request.user.id)}
    field = _still_in(store, tournament_id)
    if all(entrant.user_id != request.user.id for entrant in field):
        return []
    return [entrant for entrant in field if entrant.user_id in blocked]


def to_check(tournament_id: int, numbers: Collection[int], store: Store, now: int) -> list[int]:
    """The user ids of those entrants who still take part."""
    field = _still_in(store, tournament_id)
    return [entrant.user_id for entrant in field if entrant.user_id and entrant.number in numbers]


def checked(tournament_id: int, gone: Collection[int], store: Store, now: int) -> None:
    """Puts out the users who have left the server. A game that they have moved in goes on."""
    entrants = store.tables(Entrants)
    leavers = {e.number for e in _still_in(store, tournament_id) if e.user_id in gone}
    for number in leavers:
        if store.tables(Tournaments).get(tournament_id).stage is Stage.OPEN:
            entrants.remove(tournament_id, number)
        else:
            entrants.set_presence(tournament_id, number, Presence.WITHDRAWN)
    for fixture in store.tables(Fixtures).unfinished(tournament_id):
        if fixture.step is FixtureStep.PLAYING and fixture.game_id:
            game = load(store, fixture.game_id)
            if seats := [seat for seat in yet_to_move(game) if fixture.players[seat] in leavers]:
                add_events(store, game, [Event(EventKind.RESIGN, seats[0])], now)
    if store.tables(MemberChecks).finish(tournament_id, now) or leavers:
        store.tables(Tournaments).wake(tournament_id, now, changed=bool(leavers))


def _still_in(store: Store, tournament_id: int) -> list[Entrant]:
    tournament = store.tables(Tournaments).find(tournament_id)
    entrants = store.tables(Entrants).of(tournament_id) if tournament and tournament.live else {}
    return [e for e in entrants.values() if e.presence in (Presence.IN, Presence.PAUSED)]
