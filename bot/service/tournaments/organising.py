"""Finding a tournament, and what its organisers do. The caller has checked their permission."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.game.tournaments.scoring import Format
from bot.game.tournaments.typed_plan import parse_plan
from bot.service.request import Request
from bot.service.tournaments import pairing, posts, stages
from bot.service.tournaments.standings import Table, table_of
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments
from bot.store.zones import Zones

MOST_IN_A_SERVER = 10
TIME_TO_JOIN = 2 * MINUTE


class Created(NamedTuple):
    tournament: Tournament
    zone: ZoneInfo
    guessed_zone: bool
    """Its start was read in UTC, as the server has chosen no time zone."""


def create(store: Store, request: Request, text: str, may_open_threads: bool) -> Created:
    place, now, zones = request.place, request.now, store.tables(Zones)
    others = _live_in_server(store, request)
    settings, zone = store.guilds.settings(place.guild_id), zones.of(place.guild_id)
    plan = parse_plan(text, settings.variant, now, zone, settings.language)
    if any(each.place.channel_id == place.channel_id for each in others):
        raise Refusal("tournament_here")
    if len(others) >= MOST_IN_A_SERVER:
        raise Refusal("too_many_tournaments", limit=MOST_IN_A_SERVER)
    starts_at = plan.start.at if plan.start else None
    if starts_at == now and plan.format is Format.SWISS:
        starts_at += TIME_TO_JOIN
    store.guilds.mark_present(place.guild_id)
    new = Tournament(
        *(0, place, plan.format, plan.options, plan.rounds, plan.length),
        threads=plan.threads and may_open_threads,
        weekly_from=starts_at if plan.weekly else None,
        starts_at=starts_at,
    )
    guessed = bool(plan.start and plan.start.local) and not zones.chosen(place.guild_id)
    return Created(stages.announce(store, new, now), zone, guessed)


def start(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament = find_live(store, request, tournament_id)
    if tournament.stage is not Stage.OPEN:
        raise Refusal("tournament_started")
    if len(store.tables(Entrants).of(tournament.id)) < 2:
        raise Refusal("too_few_entrants")
    tournament = stages.begin(store, tournament, request.now)
    if tournament.format is Format.SWISS:  # So that the answer shows the first round.
        pairing.pair_round(store, tournament, request.now)
    return posts.show(store, store.tables(Tournaments).get(tournament.id), request.now)


def cancel(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament = find_live(store, request, tournament_id)
    stages.call_off(store, tournament, request.now)
    return tournament


def find_live(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    """The one that a button names; else the one here, else the server's only one."""
    found = _named(store, request, tournament_id) if tournament_id else _meant(store, request)
    if found is None:
        raise Refusal("no_tournament")
    if not found.live:
        raise Refusal("tournament_over")
    return found


def look(store: Store, request: Request, tournament_id: int | None) -> Table | None:
    """Like `find_live`, but where there is none, the latest."""
    found = _named(store, request, tournament_id) if tournament_id else _meant(store, request)
    found = found or store.tables(Tournaments).last_finished(*request.place[:2])
    return table_of(store, found, request.now) if found else None


def is_here(store: Store, request: Request) -> bool:
    """Whether this channel, or the one above this thread, has a live tournament."""
    live = store.tables(Tournaments).live_in(request.place.guild_id)
    return any(each.place.channel_id in request.place[1:] for each in live)


def bring_down(store: Store, request: Request, tournament_id: int) -> None:
    posts.show(store, find_live(store, request, tournament_id), request.now)


def _named(store: Store, request: Request, tournament_id: int) -> Tournament:
    found = store.tables(Tournaments).find(tournament_id)
    if found is None or found.place.guild_id != request.place.guild_id:
        raise Refusal("tournament_over")
    return found


def _meant(store: Store, request: Request) -> Tournament | None:
    live = {each.place.channel_id: each for each in _live_in_server(store, request)}
    here = live.get(request.place.channel_id) or live.get(request.place.parent_id or 0)
    if here is None and len(live) > 1:
        raise Refusal("which_tournament", channels=tuple(live))
    return here or next(iter(live.values()), None)


def _live_in_server(store: Store, request: Request) -> list[Tournament]:
    if not request.place.guild_id:
        raise Refusal("servers_only")
    return store.tables(Tournaments).live_in(request.place.guild_id)
