"""Pairing a Swiss round, or those who are free in an arena."""

from bot.game.clock import MINUTE, SECOND
from bot.game.tournaments import arena, swiss
from bot.game.tournaments.matching import Pair
from bot.game.tournaments.scoring import Format, Played, Score
from bot.service.play.limits import in_fast_game
from bot.service.tournaments import posts
from bot.service.tournaments.posts import Notice
from bot.service.tournaments.standings import keep_subtotal, tallies
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants, Presence
from bot.store.tournaments.fixtures import Fixture, Fixtures, FixtureStep
from bot.store.tournaments.tournaments import Tournament, Tournaments

WAIT_FOR_SOMEBODY_NEW = 30 * SECOND
WAIT_FOR_THREAD = 2 * MINUTE


def pair_round(store: Store, tournament: Tournament, now: int) -> bool:
    """Says whether there was another round to pair."""
    entrants = store.tables(Entrants).of(tournament.id)
    present = {number for number, each in entrants.items() if each.presence is Presence.IN}
    if tournament.round == tournament.rounds or len(present) < 2:
        return False
    if tournament.round_robin:
        pairs = swiss.round_robin(entrants, tournament.round + 1)
    else:
        results = store.tables(Fixtures).results(tournament.id)
        pairs = swiss.pair_round(
            {t.player: t.points for t in tallies(store, tournament) if t.player in present},
            {frozenset((first, second or swiss.NOBODY)) for first, second, *_ in results},
            tournament.rounds - tournament.round,
        )
    if not pairs:
        return False
    tournament = _next_round(store, tournament)
    store.messages.bury(posts.lane_of(tournament))  # The last round's threads are listed below it.
    for pair in pairs:
        if not present.issuperset(pair):
            _award_unplayed(store, tournament, pair, present, now)
    _add(store, tournament, [pair for pair in pairs if present.issuperset(pair)], now)
    return True


def _award_unplayed(
    store: Store, tournament: Tournament, pair: Pair, present: set[int], now: int
) -> None:
    """A bye; or in a round robin, the two games that somebody who has left forfeits."""
    one, other = sorted(pair, reverse=True)
    if other != swiss.NOBODY:
        games = [
            Played(a, b, Score.forfeit(a not in present, b not in present))
            for a, b in (pair, pair[::-1])
        ]
    else:
        games = [Played(one, None, Score.BYE)] if one in present else []
    for leg, (first, second, score, _) in enumerate(games, 1):
        game = Fixture(0, tournament.id, tournament.round, first, second, leg, FixtureStep.OVER)
        store.tables(Fixtures).add(game._replace(score=score))
    notice = Notice.BYE if other == swiss.NOBODY else Notice.WALKOVER
    posts.notify(store, tournament, notice, list(present.intersection(pair)), now)


def pair_free(store: Store, tournament: Tournament, now: int) -> bool:
    """Says whether it paired anybody."""
    fixtures, entrants = store.tables(Fixtures), store.tables(Entrants).of(tournament.id)
    playing = {number for each in fixtures.unfinished(tournament.id) for number in each.players}
    present = [each for each in entrants.values() if each.presence is Presence.IN]
    free = [
        e for e in present if e.number not in playing and not in_fast_game(store, e.user_id or 0)
    ]
    if len(free) < 2:
        return False
    keep_subtotal(store, tournament)
    table = {tally.player: (tally, place) for place, tally in enumerate(tallies(store, tournament))}
    waiting = [
        arena.Waiting(
            *table[each.number],
            patient=len(present) > 2 and now < each.free_since + WAIT_FOR_SOMEBODY_NEW,
        )
        for each in sorted(free, key=lambda each: each.free_since)
    ]
    meetings = fixtures.meetings(tournament.id, [entrant.number for entrant in free])
    if pairs := arena.pair_free(waiting, meetings):
        _add(store, _next_round(store, tournament), pairs, now)
    return bool(pairs)


def _next_round(store: Store, tournament: Tournament) -> Tournament:
    following = tournament._replace(round=tournament.round + 1, changed=True)
    return store.tables(Tournaments).save(following)


def _add(store: Store, tournament: Tournament, pairs: list[Pair], now: int) -> None:
    fixtures, threads_wanted = store.tables(Fixtures), False
    for first, second in pairs:
        thread_id = fixtures.last_thread(tournament.id, first, second)
        game = Fixture(
            0, tournament.id, tournament.round, first, second, 1, FixtureStep.READY, thread_id
        )
        if tournament.threads and thread_id is None:
            game = game._replace(step=FixtureStep.THREAD, due_at=now + WAIT_FOR_THREAD)
            threads_wanted = True
        fixtures.add(game)
        if tournament.format is Format.SWISS:
            fixtures.add(
                Fixture(0, tournament.id, tournament.round, second, first, 2, FixtureStep.RETURN)
            )
    if threads_wanted:
        posts.order(store, tournament, posts.OpenThreads, now)
