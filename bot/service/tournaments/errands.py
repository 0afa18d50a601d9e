"""What a tournament's errands read and note: its pairings' threads, and its scheduled event."""

from typing import NamedTuple

from bot.game.clock import DAY
from bot.game.tournaments.swiss import usual_rounds
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrant, Entrants
from bot.store.tournaments.fixtures import Fixtures, FixtureStep
from bot.store.tournaments.tournaments import Tournament, Tournaments

MOVES_IN_A_GAME = 20
LONGEST_EVENT = 90 * DAY


class WantedThread(NamedTuple):
    tournament: Tournament
    fixture_id: int
    players: list[Entrant]


def threads_wanted(tournament_id: int, store: Store, now: int) -> list[WantedThread]:
    tournament = store.tables(Tournaments).get(tournament_id)
    entrants = store.tables(Entrants).of(tournament_id)
    return [
        WantedThread(tournament, each.id, [entrants[number] for number in each.players])
        for each in store.tables(Fixtures).unfinished(tournament_id)
        if each.step is FixtureStep.THREAD
    ]


def note_threads(threads: dict[int, int | None], store: Store, now: int) -> None:
    """For each fixture its thread, or None to play in the channel."""
    for fixture_id, thread_id in threads.items():
        fixture = store.tables(Fixtures).get(fixture_id)
        if fixture and fixture.step is FixtureStep.THREAD:
            ready = fixture._replace(step=FixtureStep.READY, thread_id=thread_id, due_at=None)
            store.tables(Fixtures).save(ready)
            store.tables(Tournaments).wake(fixture.tournament_id, now)


def tournament(tournament_id: int, store: Store, now: int) -> Tournament:
    return store.tables(Tournaments).get(tournament_id)


def note_event(tournament_id: int, event_id: int | None, store: Store, now: int) -> None:
    tournaments = store.tables(Tournaments)
    tournaments.save(tournaments.get(tournament_id)._replace(event_id=event_id))


def likely_length(tournament: Tournament) -> int:
    control = tournament.options.control
    game = control.allowance * (MOVES_IN_A_GAME if control.increment is None else 2)
    rounds = tournament.rounds_asked or usual_rounds(2)
    return tournament.length or min(2 * rounds * game, LONGEST_EVENT)
