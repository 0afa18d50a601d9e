"""When the coach gives no help: the rule of `fair_play`, and guards for onlookers and puzzles."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.game.errors import Refusal
from bot.game.likeness import Counters, holds
from bot.game.position import Position
from bot.game.variants import Variant
from bot.service.coach.dealing import unsolved
from bot.service.play.fair_play import OPENING_MOVES, game_helped_by
from bot.service.request import Request
from bot.store.store import Store

OPENING_MOVES_IN_3T = 2
"""For onlookers. The third can complete a line."""
MOVES_AHEAD = 2
"""Just past a guarded position, each move that is tried would get its verdict."""
MOVES_BEFORE_PUZZLE = 6
"""From so near, a player could force the computer into the puzzle, and watch it solved."""


class Embargo(Enum):
    """Why an analysis board gives no advice."""

    PLAYING = auto()
    """The caller is in a fast game, or in 3T with claims. It holds for every position."""
    RUNNING_GAME = auto()
    """The position is like that of the caller's own game, or of one that they can watch."""
    PUZZLE = auto()
    TRYING = auto()
    """The board is for trying moves in a game that still runs. It holds for every position."""


def embargo_on(store: Store, request: Request, position: Position) -> Embargo | None:
    if _must_play_unaided(store, request.user.id, position.variant):
        return Embargo.PLAYING
    if game_helped_by(store, [request.user.id], [position]) or _is_on_show(
        store, request, position
    ):
        return Embargo.RUNNING_GAME
    return Embargo.PUZZLE if _gives_puzzle_away(store, request, [position]) else None


def check_may_advise(store: Store, request: Request, positions: Sequence[Position]) -> None:
    """Refuses a hint or a review in a game that copies the caller's rated game or puzzle."""
    if game_id := game_helped_by(store, [request.user.id], positions):
        raise Refusal("like_your_rated_game", number=game_id)
    if _gives_puzzle_away(store, request, positions):
        raise Refusal("like_your_puzzle")


def check_may_play_from(store: Store, request: Request, position: Position) -> None:
    """Refuses a game with the computer from a position that leads to the caller's open puzzle."""
    start = Counters.of(position)
    if start.total > OPENING_MOVES and any(
        holds(puzzle.position, start, MOVES_BEFORE_PUZZLE) for puzzle in unsolved(store, request)
    ):
        raise Refusal("like_your_puzzle")


def _must_play_unaided(store: Store, user_id: int, variant: Variant) -> bool:
    """With claims, the leads of nearby positions would show which lines are there to claim."""
    counting = dict(store.running.that_count([user_id]))
    rows = (store.games.get(game_id) for game_id, _ in store.running.of_user(user_id))
    return any(
        row.options.has_claims or (row.id in counting and row.options.control.is_fast)
        for row in rows
        if row and row.options.variant == variant
    )


def _is_on_show(store: Store, request: Request, position: Position) -> bool:
    """Whether an onlooker could pass advice on to the players of a rated, official or 3T game."""
    made, scored = len(position.moves), position.variant.scored
    opening = OPENING_MOVES_IN_3T if scored else OPENING_MOVES
    totals = range(max(made - MOVES_AHEAD, opening + 1), made + 2)
    games = store.running.in_sight(request.user.id, request.place, totals, also_casual=scored)
    return made > opening and any(holds(position, counters, MOVES_AHEAD) for _, counters in games)


def _gives_puzzle_away(store: Store, request: Request, positions: Sequence[Position]) -> bool:
    """A puzzle is guarded to the end of its solution."""
    for puzzle in unsolved(store, request):
        counters, most_added = Counters.of(puzzle.position), len(puzzle.solution) + 1
        if any(holds(position, counters, most_added) for position in positions):
            return True
    return False
