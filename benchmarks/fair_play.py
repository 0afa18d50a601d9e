"""`python -m benchmarks.fair_play`: how often the rule on help stops a game, and what it costs.

Seeded games between two random levels stand in both for a player's rated game and for their game
with the computer. Every game is played beside every position of every other. Exits with 1 past a
target.
"""

import argparse
import gc
import sys
from contextlib import closing
from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.reliability.figure import Figure
from bot.engine.players import choose
from bot.game.likeness import Counters, holds
from bot.game.options import LEVELS, Options
from bot.game.position import Position
from bot.game.records import Record
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, Variant
from bot.service.coach import analysis
from bot.service.play.creation import create_game
from bot.service.play.fair_play import MOST_ADDED, OPENING_MOVES
from bot.store.play.games import Seat, Source
from bot.store.schema import open_for_writing
from bot.store.store import Store
from tests.desk import Desk

EFFORT = 0.05
MOST_STOPPED = 0.05
RUNNING, THEIR_LENGTH, REPEATS, MOST_MILLISECONDS = 3000, 12, 7, 50
PAIRS = (
    (QUBIC, QUBIC),
    (SCORE_FOUR, SCORE_FOUR),
    (THREE_T, THREE_T),
    (QUBIC, SCORE_FOUR),
    (SCORE_FOUR, QUBIC),
)


def played(variant: Variant, rng: Random) -> list[Position]:
    """The position before each move."""
    levels, seed = rng.choices(LEVELS, k=2), rng.getrandbits(32)
    positions = [Position.start(variant)]
    while (seat := positions[-1].turn) is not None:
        positions.append(positions[-1].play(choose(positions[-1], levels[seat], seed, EFFORT).cell))
    return positions[:-1]


def stopped(rated: list[list[Position]], others: list[list[Position]]) -> Figure:
    """Each rated game weighs the same, and so does each of its positions."""
    shares, at_first_guarded = [], []
    for one, other in permutations(range(len(rated)), 2):
        computers_turns = others[other][one % 2 :: 2]
        stops = [
            counters.total > OPENING_MOVES
            and any(holds(position, counters, MOST_ADDED) for position in computers_turns)
            for counters in map(Counters.of, rated[one])
        ]
        shares.append(sum(stops) / len(stops))
        at_first_guarded.append(stops[OPENING_MOVES + 1])
    share, worst = sum(shares) / len(shares), sum(at_first_guarded) / len(at_first_guarded)
    return Figure(
        f"Games of {others[0][0].variant.id} stopped by one of {rated[0][0].variant.id}",
        f"{share:.1%}; {worst:.1%} while that stands at move {OPENING_MOVES + 1}",
        f"under {MOST_STOPPED:.0%}",
        share < MOST_STOPPED,
    )


def beside_running_games(rng: Random) -> Figure:
    """The worst case: all are rated, in the caller's server, and as long as the analysed one."""

    def moves() -> tuple[int, ...]:
        position = Position.start(QUBIC)
        while len(position.moves) < THEIR_LENGTH:
            after = position.play(rng.choice(position.legal_moves()))
            position = position if after.turn is None else after
        return position.moves

    def add_running(store: Store) -> None:
        for number in range(1, RUNNING + 1):
            seats, source = (Seat(2 * number), Seat(2 * number + 1)), Source("challenge")
            create_game(store, Options(), seats, desk.place, source, 0, opening=moves())

    with TemporaryDirectory() as folder, closing(open_for_writing(Path(folder, "db"))) as database:
        desk, times = Desk(database), []
        desk.run(add_running)
        gc.freeze()  # As the bot does, or a full collection of all that is imported may fall here.
        for _ in range(REPEATS):
            text, began = str(Record(QUBIC, 2, moves())), process_time()
            study = desk.ask(2, analysis.open_text, text)
            times.append(1000 * (process_time() - began))
            assert study.embargo is None, "a match would cut the search short"
    return Figure(
        f"CPU time of the transaction of `analyse` beside {RUNNING:,} running games",
        f"{min(times):.0f} to {max(times):.0f} ms",
        f"at most {MOST_MILLISECONDS} ms",
        max(times) <= MOST_MILLISECONDS,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    figures = [beside_running_games(rng)]
    games = {
        variant: [played(variant, rng) for _ in range(arguments.games)]
        for variant in (QUBIC, SCORE_FOUR, THREE_T)
    }
    figures += [stopped(games[rated], games[other]) for rated, other in PAIRS]
    print("| figure | measured | target |\n|---|---|---|", *figures, sep="\n")
    return int(not all(figure.met for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
