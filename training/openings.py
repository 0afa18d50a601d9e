"""`python -m training.openings > bot/engine/openings.txt` makes the openings anew.

A candidate is a few random counters, moved about until the open lines of both sides are as wanted.
A balanced one is kept if no winner can be proved, and self-play is near to even. One for odds
gives the side to move a lead that grows with its grade.
"""

from collections.abc import Callable, Iterator
from itertools import count, islice, product
from random import Random
from statistics import fmean

from benchmarks.opponents import computer, ignore_the_clock
from bot.engine.openings import BALANCED, GRADES, counters_in
from bot.engine.qubic.board import boards_of, canonical
from bot.engine.qubic.player import NODES_PER_SECOND
from bot.engine.qubic.proof_search import ProofSearch
from bot.engine.qubic.threats import shortest_win
from bot.game.errors import Illegal
from bot.game.position import Position
from bot.game.records import Record
from bot.game.variants import QUBIC, SCORE_FOUR, Variant

BALANCED_OPENINGS = 200
ODDS_OPENINGS = 10
"""For each game, grade and seat."""
LEADS = {QUBIC: (2, 6, 16, 26, 35), SCORE_FOUR: (10, 20, 30, 40, 50)}
"""For each grade, in the measure of `WORTH`. A candidate comes as near to it as it can."""
WORTH = (1, 2, 4, 1000, 1000)
"""Of an open line, by the counters on it. No opening has a three."""
TEMPO = 7
"""What the move is worth in Qubic, in the same measure."""
STEPS = 600
PROOF_NODES = int(1.6 * NODES_PER_SECOND)
TRIALS = (4, 1.0, 6, 0.26), (6, 0.04, 1, 0), (5, 1.0, 2, 0.5)
"""A level, its effort, the games, and how far from even one opening's score may be.

Level 6 ends an opening alike on almost every seed, so there only a draw is even.
"""
MOST_DRIFT = 1.0
"""How far from even the scores of all openings so far may add up to, at each level."""


def prospects(position: Position) -> tuple[int, int]:
    """The worth of the open lines of the side to move, and of the other's."""
    own, other = position.boards if position.turn == 0 else position.boards[::-1]
    masks = position.variant.geometry.line_masks
    return (
        sum(WORTH[(own & mask).bit_count()] for mask in masks if not other & mask),
        sum(WORTH[(other & mask).bit_count()] for mask in masks if not own & mask),
    )


def candidate(
    variant: Variant, counters: int, flaw: Callable[[int, int], float], rng: Random
) -> Position:
    """So many counters, moved about to lessen the flaw in their `prospects`."""

    def placed(spots: list[int]) -> Position:
        position = Position.start(variant)
        for spot in spots:
            position = position.play(position.drop_target(spot) if variant.gravity else spot)
        return position

    def cost(spots: list[int]) -> float:
        try:
            return flaw(*prospects(placed(spots)))
        except Illegal:
            return float("inf")

    cells = range(variant.geometry.cell_count)
    spots = rng.sample(cells, counters)
    least = cost(spots)
    for _ in range(STEPS):
        changed = spots.copy()
        changed[rng.randrange(counters)] = rng.choice(cells)
        if (found := cost(changed)) <= least:
            spots, least = changed, found
    return placed(spots)


def score(opening: Position, mover: float, other: float, seed: int, effort: float = 1.0) -> float:
    """The points of the side to move, in one game between two levels."""
    position = opening
    while position.turn is not None:
        level = mover if position.turn == opening.turn else other
        position = position.play(computer(level, effort)(position, seed))
    return 0.5 if position.winner is None else float(position.winner == opening.turn)


def drift_with(opening: Position, drift: list[float]) -> list[float] | None:
    """Each level's drift from even if the opening were added. None if it is not fit to be."""
    own, other = boards_of(opening)
    if shortest_win(own, other).win or shortest_win(other, own).win:
        return None
    if ProofSearch(nodes=PROOF_NODES // 10).value(own, other):
        return None
    after = []
    for before, (level, effort, games, room) in zip(drift, TRIALS, strict=True):
        lead = fmean(score(opening, level, level, seed, effort) for seed in range(games)) - 0.5
        if abs(lead) > room or abs(before + lead) > MOST_DRIFT:
            return None
        after.append(before + lead)
    return None if ProofSearch(nodes=PROOF_NODES).value(own, other) else after


def liveliness(own: int, other: int) -> float:
    """Least where counters block each other. Nearly every sparse position is won for somebody."""
    return max(own + TEMPO, other) + (own + other) / 5


def balanced() -> Iterator[Position]:
    seen, drift = set(), [0.0] * len(TRIALS)
    for seed in count():
        rng = Random(seed)
        opening = candidate(QUBIC, rng.choice((9, 10, 11, 12)), liveliness, rng)
        if (boards := canonical(*boards_of(opening))) not in seen:
            seen.add(boards)
            if after := drift_with(opening, drift):
                drift = after
                yield opening


def odds(variant: Variant, grade: int, seat: int) -> Iterator[Position]:
    """Openings that favour this seat, which is to move."""
    lead, counters = LEADS[variant][grade - 1], counters_in(grade, seat)
    for seed in count():
        rng = Random(f"{variant.id} {counters} {seed}")
        opening = candidate(variant, counters, lambda own, other: abs(own - other - lead), rng)
        if not opening.threes():
            yield opening


def main() -> None:
    ignore_the_clock()
    for opening in islice(balanced(), BALANCED_OPENINGS):
        print(BALANCED, Record.of(opening), flush=True)
    for variant, grade, seat in product(LEADS, GRADES, range(2)):
        for opening in islice(odds(variant, grade, seat), ODDS_OPENINGS):
            print(grade, Record.of(opening), flush=True)


if __name__ == "__main__":
    main()
