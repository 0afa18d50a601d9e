"""Runs tournaments. Whatever happens only wakes one; each step is worked out from its rows."""

from collections.abc import Iterator

from bot.game.clock import MINUTE, SECOND
from bot.game.tournaments.scoring import Format
from bot.service.delivery.places import ChannelGone, GuildLeft
from bot.service.due import DueJob
from bot.service.heartbeat import DownTime
from bot.service.tournaments import pairing, posts, stages
from bot.service.tournaments.games import attend_to_fixtures
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants
from bot.store.tournaments.fixtures import Fixtures
from bot.store.tournaments.tournaments import (
    NEXT_STEP,
    MemberChecks,
    Stage,
    Tournament,
    Tournaments,
)

AT_ONCE = 5
BETWEEN_EDITS = 3 * SECOND
# A start that is missed by more than this comes after a new warning.
LATE, NEW_WARNING = 5 * MINUTE, 2 * MINUTE
# Each waking is a heartbeat, so this is the most that a crash can add to an arena.
ARENA_BEAT = 30 * SECOND
SHORTEST_OVERTIME = 10 * MINUTE
WAIT_FOR_MEMBERS = 2 * MINUTE


def _attend(store: Store, now: int) -> None:
    tournaments = store.tables(Tournaments)
    for due in tournaments.due(now, AT_ONCE):
        if due.stage is Stage.OPEN:
            _await_start(store, due, now)
        # Read anew each time, since a game that ends changes its row.
        while (current := tournaments.get(due.id)).stage is Stage.RUNNING:
            attend_to_fixtures(store, current, now)
            go_on = _go_on_arena if current.format is Format.ARENA else _go_on_swiss
            if not go_on(store, tournaments.get(due.id), now):
                break
        if (current := tournaments.get(due.id)).live:
            if current.changed and not 0 <= now - current.shown_at < BETWEEN_EDITS:
                current = posts.show(store, current, now)
            moments = (each for each in _moments(store, current, now) if each and each > now)
            tournaments.save(current._replace(due_at=min(moments, default=None)))


def _await_start(store: Store, tournament: Tournament, now: int) -> None:
    if tournament.starts_at is None:
        return
    entrants = list(store.tables(Entrants).of(tournament.id))
    overdue = now - tournament.starts_at
    if overdue > LATE and entrants:
        tournament = tournament._replace(starts_at=now + NEW_WARNING, remind_at=now, changed=True)
    elif overdue >= 0:
        # People join an arena as it runs.
        if len(entrants) >= 2 or tournament.format is Format.ARENA:
            stages.begin(store, tournament, now)
        else:
            stages.finish(store, tournament, now)
        return
    if tournament.remind_at is not None and now >= tournament.remind_at:
        # It may have been announced a week ago, and this is when people decide to join.
        store.messages.bury(posts.lane_of(tournament))
        posts.show(store, tournament._replace(remind_at=None), now)
        posts.notify(store, tournament, posts.Notice.SOON, entrants, now)
        posts.check_members(store, tournament, entrants, now)


def _go_on_swiss(store: Store, tournament: Tournament, now: int) -> bool:
    """Says whether there are new pairings."""
    if store.tables(Fixtures).unfinished(tournament.id) or _awaits_members(store, tournament, now):
        return False
    if not (paired := pairing.pair_round(store, tournament, now)):
        stages.finish(store, tournament, now)
    return paired


def _awaits_members(store: Store, swiss: Tournament, now: int) -> bool:
    """Between slow rounds, asks who has left the server. Says whether the answer is awaited."""
    if swiss.options.control.is_fast or not 0 < swiss.round < swiss.rounds:
        return False
    checks = store.tables(MemberChecks)
    if (until := checks.until(swiss.id, swiss.round)) is None:
        checks.begin(swiss.id, swiss.round, until := now + WAIT_FOR_MEMBERS)
        posts.check_members(store, swiss, list(store.tables(Entrants).of(swiss.id)), now)
    return now < until


def _go_on_arena(store: Store, tournament: Tournament, now: int) -> bool:
    assert tournament.ends_at is not None
    if now < tournament.ends_at:
        return pairing.pair_free(store, tournament, now)
    if now >= _last_moment(tournament) or not store.tables(Fixtures).unfinished(tournament.id):
        stages.finish(store, tournament, now)
    elif tournament.shown_at < tournament.ends_at:
        store.tables(Tournaments).wake(tournament.id, now)
    return False


def _last_moment(arena: Tournament) -> int:
    """Games that run when its time is up still count, if they end by then."""
    assert arena.ends_at is not None
    return arena.ends_at + max(SHORTEST_OVERTIME, 3 * arena.options.control.allowance)


def _moments(store: Store, tournament: Tournament, now: int) -> Iterator[int | None]:
    yield from (tournament.remind_at, tournament.starts_at)
    yield store.tables(MemberChecks).until(tournament.id, tournament.round)
    if tournament.changed:
        yield tournament.shown_at + BETWEEN_EDITS
    yield from (each.due_at for each in store.tables(Fixtures).unfinished(tournament.id))
    if tournament.ends_at is not None:
        yield from (tournament.ends_at, _last_moment(tournament), now + ARENA_BEAT)
        for entrant in store.tables(Entrants).of(tournament.id).values():
            yield entrant.free_since + pairing.WAIT_FOR_SOMEBODY_NEW


def give_back(store: Store, down: DownTime) -> None:
    span = max(0, down.now - down.since)
    store.tables(Tournaments).extend_arenas(span)
    store.tables(Fixtures).put_off(span)


def channel_gone(store: Store, gone: ChannelGone) -> None:
    store.tables(Fixtures).lose_thread(gone.channel_id)
    for tournament in store.tables(Tournaments).live_under(gone.channel_id):
        if tournament.stage is Stage.OPEN:
            stages.call_off(store, tournament, gone.now)
        else:  # Or whoever is losing could delete everybody's medals.
            stages.wind_up(store, tournament, gone.now)


def guild_left(store: Store, left: GuildLeft) -> None:
    for tournament in store.tables(Tournaments).live_in(left.guild_id):
        stages.call_off(store, tournament, left.now)


DUE = DueJob(NEXT_STEP, _attend)
