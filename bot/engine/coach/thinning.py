"""Short puzzles with fewer counters, for a newcomer's eye."""

from itertools import chain

from bot.engine.coach.library import Goal, Puzzle
from bot.engine.coach.sight import is_chain, threes_of

LONGEST = 2
"""With fewer blockers, a longer win could have a short cut."""


def thinned(puzzle: Puzzle, counters: int) -> Puzzle:
    """With that many counters, or the fewest more that leave the same task.

    Under gravity the counters hold each other up, so those puzzles are shipped with few.
    """
    if puzzle.variant.gravity:
        return puzzle
    if puzzle.goal is Goal.SPOT or puzzle.length > (LONGEST if puzzle.goal is Goal.WIN else 1):
        return puzzle
    needed, moves = _on_its_lines(puzzle), puzzle.moves
    for count in range(counters + (len(moves) - counters) % 2, len(moves), 2):
        for order in (1, -1):
            sides = (sorted(moves[n::2][::order], key=lambda c: c not in needed) for n in range(2))
            kept = tuple(chain(*zip(*sides, strict=False)))[:count]
            fewer = puzzle._replace(moves=kept)
            if needed <= set(kept) and _same_task(puzzle, fewer):
                return fewer
    return puzzle


def _on_its_lines(puzzle: Puzzle) -> set[int]:
    if puzzle.length == 1:
        return set(puzzle.line).intersection(puzzle.moves)
    position, attacker = puzzle.position, len(puzzle.moves) % 2
    threes = threes_of(position.play(puzzle.solution[0]), attacker).values()
    return set(chain(*chain(*threes))).intersection(puzzle.moves)


def _same_task(puzzle: Puzzle, fewer: Puzzle) -> bool:
    before, after = puzzle.position, fewer.position
    if any(threes_of(before, seat) != threes_of(after, seat) for seat in range(2)):
        return False
    return puzzle.length == 1 or is_chain(after, puzzle.solution)
