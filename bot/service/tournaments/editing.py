"""Changing a tournament's terms, and following the server's settings."""

from bot.game.errors import Refusal
from bot.game.tournaments.scoring import Format
from bot.game.tournaments.swiss import round_robin_rounds
from bot.game.tournaments.typed_name import take_name
from bot.game.tournaments.typed_plan import MOST_ROUNDS, TournamentPlan, parse_plan
from bot.game.tournaments.typed_times import Start
from bot.service.request import Request
from bot.service.settings import SettingSaved
from bot.service.tournaments import organising, posts, stages
from bot.store.settings import Settings
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments


def edit(
    store: Store, request: Request, tournament_id: int | None, text: str
) -> organising.Planned:
    """Changes what the words name, and tells the entrants."""
    old, now = organising.find_live(store, request, tournament_id), request.now
    name, text = take_name(text)
    before = _plan_of(old)
    zone = store.guilds.settings(old.place.guild_id).zone
    language = store.guilds.settings(old.place.guild_id).language
    plan = parse_plan(text, old.options.variant, now, zone, language, base=before)
    replan = _before_start if old.stage is Stage.OPEN else _after_start
    new = old if plan._replace(named=before.named) == before else replan(store, old, plan, now)
    new = new._replace(name=old.name if name is None else name)
    if new == old:
        raise Refusal("nothing_to_edit")
    new = posts.show(store, new._replace(due_at=now), now)
    if new.stage is Stage.OPEN:
        posts.order(store, new, posts.KeepEvent, now)
    posts.notify_all(store, new, posts.Notice.CHANGED, now)
    return organising.Planned.of(store, new, plan)


def _plan_of(tournament: Tournament) -> TournamentPlan:
    return TournamentPlan(
        format=tournament.format,
        options=tournament.options,
        rounds=tournament.rounds or tournament.rounds_asked,
        length=tournament.length,
        start=Start(tournament.starts_at) if tournament.starts_at else None,
        weekly=tournament.weekly_from is not None,
        threads=tournament.threads,
    )


def _before_start(store: Store, old: Tournament, plan: TournamentPlan, now: int) -> Tournament:
    new = old._replace(
        format=plan.format,
        options=plan.options,
        rounds_asked=plan.rounds,
        length=plan.length,
        threads=plan.threads,
    )
    if "start" in plan.named:
        new = new._replace(starts_at=organising.start_of(plan, now), weekly_from=None)
        new = stages.with_reminder(new, now)
        organising.check_channel_is_free(store, new, now)
    return new._replace(weekly_from=(new.weekly_from or new.starts_at) if plan.weekly else None)


def _after_start(store: Store, old: Tournament, plan: TournamentPlan, now: int) -> Tournament:
    if plan != _plan_of(old)._replace(rounds=plan.rounds, length=plan.length, named=plan.named):
        raise Refusal("too_late_to_edit")
    if old.format is Format.ARENA:
        assert old.ends_at and old.length and plan.length
        ends_at = old.ends_at + plan.length - old.length
        if ends_at <= now:
            raise Refusal("arena_ran_longer")
        return old._replace(length=plan.length, ends_at=ends_at)
    possible = rounds_possible(old, len(store.tables(Entrants).of(old.id)))
    if plan.rounds is None or plan.rounds not in possible:
        raise Refusal("rounds_possible", least=possible[0], most=possible[-1])
    return old._replace(rounds_asked=plan.rounds, rounds=plan.rounds)


def rounds_possible(running: Tournament, field: int) -> range:
    most = max(running.rounds, min(MOST_ROUNDS, round_robin_rounds(field)))
    return range(max(1, running.round), most + 1)


def keep_channels(store: Store, saved: SettingSaved) -> None:
    """Refuses to shut the bot out of a channel that has a tournament."""
    if saved.key is not Settings.channels or not saved.value:
        return
    live = store.tables(Tournaments).live_in(saved.request.place.guild_id)
    places = (tournament.place for tournament in live)
    stranded = {place.channel_id for place in places if set(saved.value).isdisjoint(place[1:])}
    if stranded:
        raise Refusal("strands_tournament", channels=tuple(sorted(stranded)))


def tell_of_starts(store: Store, saved: SettingSaved) -> None:
    if saved.key is not Settings.zone or saved.value.key == saved.before.key:
        return
    live = store.tables(Tournaments).live_in(saved.request.place.guild_id)
    if any(each.weekly_from or (each.stage is Stage.OPEN and each.starts_at) for each in live):
        store.posts.add(posts.ZonePost(), saved.request.place, saved.request.now)
