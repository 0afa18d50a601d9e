"""Finding a tournament, and what its organisers do. The caller has checked their permission."""

from collections.abc import Collection
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.clock import MINUTE
from bot.game.errors import Refusal
from bot.game.tournaments.local_times import in_english
from bot.game.tournaments.scoring import Format
from bot.game.tournaments.typed_name import take_name
from bot.game.tournaments.typed_plan import TournamentPlan, parse_plan
from bot.game.tournaments.typed_times import take_start
from bot.game.typed.cells import fold
from bot.service.request import Request
from bot.service.tournaments import pairing, posts, stages
from bot.service.tournaments.errands import likely_length
from bot.service.tournaments.standings import Table, table_of
from bot.store.settings import Settings
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

MOST_IN_A_SERVER = 10
TIME_TO_JOIN = 2 * MINUTE


class Planned(NamedTuple):
    tournament: Tournament
    zone: ZoneInfo | None
    """In which its start was read, if the words named one."""
    guessed_zone: bool
    """Its start was read in UTC, as the server has chosen no time zone."""

    @staticmethod
    def of(store: Store, tournament: Tournament, plan: TournamentPlan) -> "Planned":
        settings = store.guilds.settings(tournament.place.guild_id)
        guessed = bool(plan.start and plan.start.local) and not settings.has_chosen(Settings.zone)
        return Planned(tournament, settings.zone if "start" in plan.named else None, guessed)


def create(store: Store, request: Request, text: str, may_open_threads: bool) -> Planned:
    place, now = request.place, request.now
    others = _live_in_server(store, request)
    settings = store.guilds.settings(place.guild_id)
    name, text = take_name(text)
    plan = parse_plan(text, settings.variant, now, settings.zone, settings.language)
    starts_at = start_of(plan, now)
    new = Tournament(
        id=0,
        place=place,
        format=plan.format,
        options=plan.options,
        rounds_asked=plan.rounds,
        length=plan.length,
        threads=plan.threads and may_open_threads,
        weekly_from=starts_at if plan.weekly else None,
        starts_at=starts_at,
        name=name or "",
    )
    check_channel_is_free(store, new, now)
    if len(others) >= MOST_IN_A_SERVER:
        raise Refusal("too_many_tournaments", limit=MOST_IN_A_SERVER)
    store.guilds.mark_present(place.guild_id)
    return Planned.of(store, stages.announce(store, new, now), plan)


def start_of(plan: TournamentPlan, now: int) -> int | None:
    if plan.start is None:
        return None
    at_once = plan.start.at == now and plan.format is Format.SWISS
    return now + TIME_TO_JOIN if at_once else plan.start.at


def check_is_start(store: Store, request: Request, text: str) -> None:
    """A form's start must not pass for a clock or a length."""
    zone = store.guilds.settings(request.place.guild_id).zone
    language = store.guilds.settings(request.place.guild_id).language
    if take_start(in_english(fold(text), language), request.now, zone)[0] is None:
        raise Refusal("start_unclear", word=text)


def check_channel_is_free(store: Store, new: Tournament, now: int) -> None:
    """A tournament holds its channel only for the time that it is likely to be played."""
    start, end = _likely_time(new, now)
    for other in _in_channel_of(store, new):
        other_start, other_end = _likely_time(other, now)
        if start < other_end and other_start < end:
            raise Refusal("tournament_here")


def check_is_alone(store: Store, request: Request, tournament: Tournament) -> None:
    """For a change that asks no question first, a guess between two is not good enough."""
    if _in_channel_of(store, tournament):
        raise Refusal("several_here")


def _in_channel_of(store: Store, tournament: Tournament) -> list[Tournament]:
    live = store.tables(Tournaments).live_in(tournament.place.guild_id)
    return [
        other for other in live if other.place == tournament.place and other.id != tournament.id
    ]


def _likely_time(tournament: Tournament, now: int) -> tuple[int, int]:
    start = tournament.starts_at or now
    return start, max(start + likely_length(tournament), now + TIME_TO_JOIN)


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
    posts.notify_all(store, tournament, posts.Notice.CANCELLED, request.now)
    return tournament


def finish(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament = find_running(store, request, tournament_id)
    stages.finish(store, tournament, request.now)
    return tournament


def channels(store: Store, request: Request) -> list[int]:
    return store.tables(Tournaments).channels(request.place.guild_id)


def meant(
    store: Store, request: Request, tournament_id: int | None, visible: Collection[int]
) -> Tournament:
    """The live one that a button names; else the next here, else the server's only one.

    Only one that is here or in a `visible` channel is found.
    """
    return _live(_seen(store, request, tournament_id, visible))


def find_live(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    """The one that the caller was found to mean, or else the next here."""
    if tournament_id is None:
        return meant(store, request, None, ())
    return _live(_named(store, request, tournament_id))


def find_running(store: Store, request: Request, tournament_id: int | None) -> Tournament:
    tournament = find_live(store, request, tournament_id)
    if tournament.stage is Stage.OPEN:
        raise Refusal("tournament_not_started")
    return tournament


def table(store: Store, request: Request, tournament_id: int) -> Table:
    return table_of(store, find_live(store, request, tournament_id), request.now)


def look(
    store: Store, request: Request, tournament_id: int | None, visible: Collection[int] = ()
) -> Table | None:
    """Like `meant`, but where there is none, the latest."""
    found = _seen(store, request, tournament_id, visible)
    found = found or store.tables(Tournaments).last_finished(request.place, visible)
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


def _live(found: Tournament | None) -> Tournament:
    if found is None:
        raise Refusal("no_tournament")
    if not found.live:
        raise Refusal("tournament_over")
    return found


def _seen(
    store: Store, request: Request, tournament_id: int | None, visible: Collection[int]
) -> Tournament | None:
    seen = {*visible, *request.place[1:]}
    if tournament_id:
        named = _named(store, request, tournament_id)
        if named.place.channel_id not in seen:
            raise Refusal("tournament_hidden")
        return named
    live: dict[int, Tournament] = {}
    for tournament in _live_in_server(store, request):
        if tournament.place.channel_id in seen:
            live.setdefault(tournament.place.channel_id, tournament)
    here = live.get(request.place.channel_id) or live.get(request.place.parent_id or 0)
    if here is None and len(live) > 1:
        raise Refusal("which_tournament", channels=tuple(live))
    return here or next(iter(live.values()), None)


def _live_in_server(store: Store, request: Request) -> list[Tournament]:
    if not request.place.in_server:
        raise Refusal("servers_only")
    return store.tables(Tournaments).live_in(request.place.guild_id)
