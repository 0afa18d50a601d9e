"""`python -m benchmarks.lessons [losses] [first seed]`: whether a novice's review names a move
that stops the win that was really played.

The novices and the check use the rules alone, and none of the coach's code.

The check plays the named move, then has the winner repeat their real moves against every reply.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, islice
from random import Random

from benchmarks.opponents import Player, baseline, beginner, computer, play
from bot.engine.coach.review import review
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, Variant
from bot.service.coach.reviews import SEARCH_SECONDS

CHANCE_TO_SEE = {1: 0.9, 2: 0.6, 3: 0.3}
"""A three, by the number of axes along which its line runs."""
LEVELS = (1, 2, 3, 4)


def dreamer(position: Position, seed: int) -> int:
    """Builds its own lines, and often misses a three that slants."""
    seat, rng, geometry = (
        position.turn,
        Random(f"{seed} {position.moves}"),
        position.variant.geometry,
    )
    assert seat is not None
    for owner in (seat, 1 - seat):
        for cell in position.legal_moves():
            for line in position.lines_made(owner, cell):
                if rng.random() < CHANCE_TO_SEE[len(geometry.axes(line))]:
                    return cell
    own, other = position.boards[seat], position.boards[1 - seat]

    def merit(cell: int) -> float:
        lines = (mask for _, mask in geometry.lines_through[cell] if not mask & other)
        return sum(min((mask & own).bit_count(), 2) for mask in lines) + 3 * rng.random()

    return max(position.legal_moves(), key=merit)


NOVICES: tuple[Player, ...] = (dreamer, beginner, baseline)


def losses(variant: Variant, first_seed: int) -> Iterator[list[Position]]:
    """Each novice meets each level, moving first and second."""
    for seed in count(first_seed):
        rng = Random(seed)
        seat, players = rng.randrange(2), [computer(rng.choice(LEVELS))]
        players.insert(seat, rng.choice(NOVICES))
        final = play(variant, players, seed)
        if final.winner == 1 - seat:
            yield list(accumulate(final.moves, Position.play, initial=Position.start(variant)))


def winning_cells(position: Position, seat: int) -> list[int]:
    return [cell for cell in position.legal_moves() if position.lines_made(seat, cell)]


def still_wins(position: Position, real_moves: Sequence[int]) -> bool:
    """Whether the player to move forces a win by repeating their moves, against every reply.

    They take any win in one, block where they must, and skip a move that is no longer possible.
    """
    seat = position.turn
    if seat is None:
        return False
    if winning_cells(position, seat):
        return True
    gravity, legal = position.variant.gravity, position.legal_moves()
    left = [c for c in real_moves if (position.landing(c) if gravity else c) in legal]
    if len(left) < 2:
        return False
    if blocks := winning_cells(position, 1 - seat):
        after = position.play(blocks[0])
    else:
        cell = left.pop(0)
        after = position.play(position.drop_target(cell) if gravity else cell)
    replies = sorted(after.legal_moves(), key=lambda reply: reply not in left)
    return bool(replies) and all(still_wins(after.play(reply), left) for reply in replies)


def stops(positions: Sequence[Position], move: int, cell: int) -> bool:
    return not still_wins(positions[move].play(cell), positions[-1].moves[move + 1 :: 2])


def judge(positions: Sequence[Position]) -> list[str]:
    """The columns in which this loss counts."""
    final = positions[-1]
    assert final.winner is not None
    found = review(positions, 1 - final.winner, SEARCH_SECONDS)
    mark = None if found.turning_point is None else found.marks[found.turning_point]
    if mark is None or mark.better is None or mark.move % 2 == final.winner:
        return []
    later = range(mark.move + 2, len(final.moves), 2)
    verdicts = {
        "the named move stops it": stops(positions, mark.move, mark.better),
        "so did the move played": stops(positions, mark.move, final.moves[mark.move]),
        "so would a later move": any(
            stops(positions, move, cell) for move in later for cell in positions[move].legal_moves()
        ),
        "a slower win is proved": mark.hopeless,
    }
    return [column for column, holds in verdicts.items() if holds]


def main(wanted: int = 150, first_seed: int = 100_000) -> None:
    for variant in (QUBIC, SCORE_FOUR):
        games = islice(losses(variant, first_seed), wanted)
        counts = Counter(column for positions in games for column in judge(positions))
        print(f"{variant.id}, {wanted} losses:")
        for column, total in counts.most_common():
            print(f"  {column}: {total} ({total / wanted:.1%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
