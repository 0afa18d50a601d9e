"""CPU time of a long arena's pass and a large server's month: `python -m benchmarks.standings`.

Exits with 1 past the target.
"""

import random
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks.reliability.figure import Figure
from bot.config import Limits
from bot.game.tournaments.scoring import Score
from bot.game.typed.months import parse_month
from bot.service import seasons
from bot.service.request import Request
from bot.service.tournaments import director, standings
from bot.store.schema import open_for_writing
from bot.store.seasons import Season, Seasons
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants, Presence
from bot.store.tournaments.fixtures import Fixture, Fixtures, FixtureStep
from bot.store.tournaments.tournaments import Tournaments
from tests.desk import Desk, person
from tests.registered import REGISTERED
from tests.service.tournaments.hall import Hall

TARGET_MS, REPEATS = 50, 7
FIELD, ARENA_GAMES = 128, 20_000
PLAYERS, OPPONENTS = 3000, 20

UseCase = Callable[[Store], Any]


def arena_pass(desk: Any, free: int) -> UseCase:
    """Pairs those who are free, starts their games, and reads the standings to show them."""
    hall, chance = Hall(desk), random.Random(0)
    hall.begin("arena 1day nothread", 2)
    for user_id in range(3, FIELD + 1):
        hall.join(user_id)

    def add_games(store: Store) -> None:
        fixtures, tournaments = store.tables(Fixtures), store.tables(Tournaments)
        fixtures.save(
            fixtures.unfinished(hall.id)[0]._replace(step=FixtureStep.OVER, score=Score.VOID)
        )
        for round_ in range(2, ARENA_GAMES + 1):
            first, second = chance.sample(range(1, FIELD + 1), 2)
            score = chance.choice([Score.FIRST_WINS, Score.SECOND_WINS])
            fixtures.add(
                Fixture(0, hall.id, round_, first, second, 1, FixtureStep.OVER, score=score)
            )
        arena = tournaments.save(tournaments.get(hall.id)._replace(round=ARENA_GAMES))
        standings.keep_subtotal(store, arena)
        for number in range(free + 3, FIELD + 1):
            store.tables(Entrants).set_presence(hall.id, number, Presence.PAUSED)

    def attend(store: Store) -> None:
        director.DUE.run(store, desk.now)
        assert len(store.tables(Fixtures).unfinished(hall.id)) == free // 2
        standings.table_of(store, store.tables(Tournaments).get(hall.id), desk.now)

    desk.run(add_games)
    return attend


def month(desk: Any) -> UseCase:
    def add_meetings(store: Store) -> None:
        for user_id in range(1, PLAYERS + 1):
            for step in range(1, OPPONENTS + 1):
                other_id = (user_id + step) % PLAYERS + 1
                store.tables(Seasons).add_meeting(
                    Season(1, "1970-01"), user_id, other_id, user_id * step % 3, step
                )

    desk.run(add_meetings)
    request = Request(person(1), desk.place, 0, Limits())
    return lambda store: seasons.table(store, request, parse_month("month"), 1)


SCENARIOS: dict[str, Callable[[Any], UseCase]] = {
    "A pass over an arena of 128 after 20,000 games, with 8 to pair": lambda d: arena_pass(d, 8),
    "The same with 126 to pair at once": lambda desk: arena_pass(desk, 126),
    "`leaderboard month`, with 3,000 players of 20 opponents each": month,
}


def milliseconds(scenario: Callable[[Any], UseCase]) -> list[float]:
    with TemporaryDirectory() as folder, closing(open_for_writing(Path(folder, "db"))) as database:
        use_case, times = scenario(Desk(database)), []
        for _ in range(REPEATS):
            database.execute("BEGIN")
            began = process_time()
            use_case(Store(database, REGISTERED.listeners))
            times.append(1000 * (process_time() - began))
            database.rollback()
    return times


def main() -> int:
    print("| work | best, worst | target |\n|---|---|---|")
    all_met = True
    for name, scenario in SCENARIOS.items():
        times = milliseconds(scenario)
        met = max(times) < TARGET_MS
        print(
            Figure(name, f"{min(times):.0f} ms, {max(times):.0f} ms", f"under {TARGET_MS} ms", met),
            flush=True,
        )
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
