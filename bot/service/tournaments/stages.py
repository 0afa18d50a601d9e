"""A tournament opens, begins and ends."""

from bot.game.clock import MINUTE
from bot.game.tournaments.scoring import Format, Score, medals
from bot.game.tournaments.swiss import round_robin_rounds, usual_rounds
from bot.game.tournaments.typed_times import next_week
from bot.service.tournaments import posts
from bot.service.tournaments.standings import tallies
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants
from bot.store.tournaments.fixtures import Fixtures, FixtureStep
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

WARNINGS = (10 * MINUTE, MINUTE)
"""Entrants are pinged so long before the start: the first of these that leaves time to join."""
MOST_EMPTY_WEEKS = 4


def with_reminder(tournament: Tournament, now: int) -> Tournament:
    start = tournament.starts_at or now
    times = (start - ahead for ahead in WARNINGS if start - now >= 2 * ahead)
    return tournament._replace(remind_at=next(times, None))


def with_rounds(swiss: Tournament, field: int) -> Tournament:
    """As it would be played by so many. A field too small for its rounds plays a round robin."""
    rounds, most = swiss.rounds_asked or usual_rounds(field), round_robin_rounds(field)
    return swiss._replace(rounds=min(rounds, most), round_robin=rounds >= most)


def announce(store: Store, new: Tournament, now: int) -> Tournament:
    new = store.tables(Tournaments).add(with_reminder(new, now)._replace(due_at=now))
    if new.starts_at is not None:
        posts.order(store, new, posts.KeepEvent, now)
    return posts.show(store, new, now)


def begin(store: Store, tournament: Tournament, now: int) -> Tournament:
    if tournament.starts_at is not None and now < tournament.starts_at:
        posts.order(store, tournament, posts.KeepEvent, now)
        if tournament.weekly_from is not None:  # Or its usual time would bring it once more.
            tournament = tournament._replace(weekly_from=tournament.starts_at)
    tournament = tournament._replace(
        stage=Stage.RUNNING, starts_at=now, remind_at=None, changed=True, due_at=now
    )
    if tournament.format is Format.ARENA:
        assert tournament.length is not None
        tournament = tournament._replace(ends_at=now + tournament.length)
    else:
        tournament = with_rounds(tournament, len(store.tables(Entrants).of(tournament.id)))
    store.messages.bury(posts.lane_of(tournament))
    return store.tables(Tournaments).save(tournament)


def finish(store: Store, tournament: Tournament, now: int) -> None:
    """With a podium, if a game was played. Then a weekly one is announced again."""
    table, entrants = tallies(store, tournament), store.tables(Entrants).of(tournament.id)
    empty_weeks = 0 if any(tally.games for tally in table) else tournament.empty_weeks + 1
    _close(store, tournament._replace(empty_weeks=empty_weeks), Stage.FINISHED, now)
    contenders = (tally for tally in table if not entrants[tally.player].removed)
    for number, medal in medals(contenders).items():
        store.tables(Entrants).award(tournament.id, number, medal)
    posts.show_podium(store, tournament, now)
    if tournament.weekly_from is not None and empty_weeks < MOST_EMPTY_WEEKS:
        zone = store.guilds.settings(tournament.place.guild_id).zone
        starts_at = next_week(tournament.weekly_from, zone, now)
        following = tournament.anew()._replace(starts_at=starts_at, empty_weeks=empty_weeks)
        announce(store, following, now)


def wind_up(store: Store, running: Tournament, now: int) -> None:
    """Pairs nobody again, and ends a weekly series. The games already paired decide the medals."""
    ends_at = running.ends_at and min(running.ends_at, now)
    last = running._replace(rounds=running.round, ends_at=ends_at, weekly_from=None, due_at=now)
    store.tables(Tournaments).save(last)


def call_off(store: Store, tournament: Tournament, now: int) -> None:
    posts.show(store, _close(store, tournament, Stage.CANCELLED, now), now)


def _close(store: Store, tournament: Tournament, stage: Stage, now: int) -> Tournament:
    """Games that are still running go on, but no longer count for it."""
    fixtures = store.tables(Fixtures)
    for fixture in fixtures.unfinished(tournament.id):
        fixtures.save(fixture._replace(step=FixtureStep.OVER, due_at=None, score=Score.VOID))
    store.tables(Entrants).lift_bars(tournament.id)
    posts.order(store, tournament, posts.KeepEvent, now)
    closed = tournament._replace(stage=stage, ends_at=now, due_at=None)
    return store.tables(Tournaments).save(closed)
