"""`python -m bot.engine.coach.generate` makes the puzzles anew, from games between low levels.

The games are seeded. Score Four's short puzzles come from early positions, since counters on pegs
cannot be thinned out. A win in 2 or more has at most three right first moves, and at least one
threat that is wrong. Tests check that no two puzzles are the same under symmetry, that each win has
exactly its length, and that each defence is the only one.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import inf
from pathlib import Path
from random import Random

from bot.engine.coach.findings import win_length
from bot.engine.coach.library import (
    DEFENCE_LENGTHS,
    FILE_NAME,
    WIN_LENGTHS,
    Deck,
    Goal,
    Puzzle,
    family_of,
)
from bot.engine.coach.rulings import rule_on_threat
from bot.engine.coach.sight import chance_in, is_threat, threes_of
from bot.engine.coach.solver import TacticsSolver
from bot.engine.players import choose
from bot.engine.qubic.board import boards_of, open_cells
from bot.engine.qubic.threats import GaveUp, ThreatSearch
from bot.game.geometry import LineKind, mask_of
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import SCORE_FOUR, Variant

QUOTAS = {
    **{Deck(goal, 1, axes): 50 for goal in (Goal.WIN, Goal.SPOT) for axes in (1, 2, 3)},
    **{Deck(Goal.DEFEND, 1, axes): 25 for axes in (1, 2, 3)},
    **{Deck(Goal.WIN, length): 150 for length in WIN_LENGTHS[1:]},
    **{Deck(Goal.DEFEND, length): 40 for length in DEFENCE_LENGTHS[1:]},
}
SCORE_FOUR_QUOTAS = {
    **{
        Deck(goal, 1, family_of(SCORE_FOUR, kind), SCORE_FOUR): quota
        for goal, quota in ((Goal.WIN, 20), (Goal.DEFEND, 10))
        for kind in LineKind
    },
    **{
        Deck(Goal.WIN, length, game=SCORE_FOUR): quota
        for length, quota in zip(WIN_LENGTHS[1:], (110, 110, 60, 60, 60, 20, 20, 20), strict=True)
    },
    **{Deck(Goal.DEFEND, length, game=SCORE_FOUR): 20 for length in DEFENCE_LENGTHS[1:]},
}
LEVELS = (1, 2, 3, 3)
RANDOM_OPENING = 4
"""Moves made at random, since the levels alone would keep to the same few cells."""
CARELESS = 0.15
"""The share of later moves made at random in Score Four, where no level leaves a flat line open."""
COUNTERS = range(9, 37)
FEW_COUNTERS = 16
"""The most in a short puzzle of Score Four, unless a slanted line needs others to stand on."""
MOST_STARTS = 3
NODES_EACH = 300_000
"""Positions that need more are left out, so that every answer is judged in a moment."""


def generate(quotas: dict[Deck, int]) -> list[Puzzle]:
    """At most one puzzle comes from each game, so that none continues another."""
    wanted, search = Counter(quotas), ThreatSearch()
    puzzles: dict[tuple[object, ...], Puzzle] = {}
    for seed in count():
        if not wanted:
            break
        variant = min(wanted, key=lambda deck: deck.goal is Goal.SPOT).variant
        found = [
            puzzle
            for position in _game(variant, seed)
            if len(position.moves) in COUNTERS
            for puzzle in _puzzles_in(position, search, wanted)
            if puzzle.deck in wanted and not _is_crowded(puzzle)
        ]
        Random(seed).shuffle(found)
        for puzzle in sorted(found, key=lambda each: -wanted[each.deck] / quotas[each.deck]):
            images = _images(puzzle)
            # A position with a symmetry of its own would look the same to two players.
            if len(images) == len(symmetries(variant)) and min(images) not in puzzles:
                puzzles[min(images)] = puzzle
                wanted -= Counter([puzzle.deck])
                break
    return list(puzzles.values())


def _is_crowded(puzzle: Puzzle) -> bool:
    variant = puzzle.variant
    if not variant.gravity or puzzle.length > (2 if puzzle.goal is Goal.WIN else 1):
        return False
    slanted = LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL
    needs_more = puzzle.length == 1 and variant.geometry.kind(puzzle.line) in slanted
    return len(puzzle.moves) > FEW_COUNTERS and not needs_more


def _images(puzzle: Puzzle) -> set[tuple[object, ...]]:
    variant = puzzle.variant
    turned = (puzzle.turned(symmetry).moves for symmetry in symmetries(variant))
    return {(variant.id, mask_of(moves[::2]), mask_of(moves[1::2])) for moves in turned}


def _game(variant: Variant, seed: int) -> Iterator[Position]:
    rng, position = Random(seed), Position.start(variant)
    levels = rng.choices(LEVELS, k=2)
    while position.turn is not None and len(position.moves) < COUNTERS.stop:
        yield position
        if len(position.moves) < RANDOM_OPENING or (variant.gravity and rng.random() < CARELESS):
            position = position.play(rng.choice(position.legal_moves()))
        else:
            position = position.play(choose(position, levels[len(position.moves) % 2], seed).cell)


def _puzzles_in(position: Position, search: ThreatSearch, wanted: Counter[Deck]) -> list[Puzzle]:
    search.allow(nodes=NODES_EACH)
    try:
        if position.variant.scored:
            puzzle = _line_to_spot(position)
        elif position.variant.gravity:
            puzzle = _on_pegs(position, wanted)
        elif search.any_win(*boards_of(position)):
            wins_wanted = any(deck.goal is Goal.WIN for deck in wanted)
            puzzle = _win(position, search) if wins_wanted else None
        else:
            puzzle = _defence(position, search, wanted)
    except GaveUp:
        return []
    return [puzzle] if puzzle else []


def _line_to_spot(position: Position) -> Puzzle | None:
    lines = position.lines_made((len(position.moves) - 1) % 2, position.moves[-1])
    return Puzzle(Goal.SPOT, 1, position.moves, lines[0]) if len(lines) == 1 else None


def _win(position: Position, search: ThreatSearch) -> Puzzle | None:
    """One line to complete; or a free choice among threats, of which few win and some do not."""
    own, other = boards_of(position)
    verdict = search.shortest_win(own, other)
    if not verdict.complete or verdict.win is None or open_cells(other, own, 3):
        return None
    win, chance = verdict.win, chance_in(position)
    threats = open_cells(own, other, 2).bit_count()
    fair = len(chance.lines) == 1 if chance else len(win.starts) <= min(MOST_STARTS, threats - 1)
    return Puzzle(Goal.WIN, win.length, position.moves, win.sequence) if fair else None


def _defence(position: Position, search: ThreatSearch, wanted: Counter[Deck]) -> Puzzle | None:
    own, other = boards_of(position)
    danger = search.shortest_win(other, own, DEFENCE_LENGTHS[-1])
    if not danger.complete or danger.win is None:
        return None
    length, chance = danger.win.length, chance_in(position)
    if (chance and len(chance.lines) > 1) or not (chance or Deck(Goal.DEFEND, length) in wanted):
        return None
    defences = search.safe_moves(own, other)
    if not defences.complete or len(defences.safe) != 1:
        return None
    if open_cells(own, other, 2) >> defences.safe[0] & 1:
        return None
    return Puzzle(Goal.DEFEND, length, position.moves, defences.safe + danger.win.sequence)


def _on_pegs(position: Position, wanted: Counter[Deck]) -> Puzzle | None:
    """A win or a defence in Score Four, on the same terms as Qubic's."""
    assert position.turn is not None
    solver, chance = TacticsSolver(inf, NODES_EACH), chance_in(position)
    if chance and len(chance.lines) > 1:
        return None
    if win := solver.win(position):
        length = win_length(win)
        puzzle = Puzzle(Goal.WIN, length, position.moves, win, position.variant)
        if threes_of(position, 1 - position.turn) or puzzle.deck not in wanted:
            return None
        if chance:
            return puzzle
        threats = [cell for cell in position.legal_moves() if is_threat(position, cell)]
        starts = sum(rule_on_threat(position, cell, length).right for cell in threats)
        return puzzle if starts <= min(MOST_STARTS, len(threats) - 1) else None
    danger = solver.win(replace(position, turn=1 - position.turn), DEFENCE_LENGTHS[-1])
    if danger is None:
        return None
    puzzle = Puzzle(Goal.DEFEND, win_length(danger), position.moves, danger, position.variant)
    if puzzle.deck not in wanted:
        return None
    safe = tuple(cell for cell in position.legal_moves() if not solver.loses(position, cell))
    only = len(safe) == 1 and not is_threat(position, safe[0])
    return puzzle._replace(solution=safe + danger) if only else None


def as_text(quotas: dict[Deck, int]) -> str:
    puzzles = sorted(generate(quotas), key=lambda puzzle: (puzzle.goal, puzzle.length))
    return "".join(f"{puzzle.as_text()}\n" for puzzle in puzzles)


def main() -> None:
    path = Path(__file__).with_name(FILE_NAME)
    text = as_text(QUOTAS) + as_text(SCORE_FOUR_QUOTAS)
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"{len(text.splitlines())} puzzles are in {path}")


if __name__ == "__main__":
    main()
