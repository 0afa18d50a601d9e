"""Reviews of ended games."""

from typing import NamedTuple

from bot.engine.coach.findings import Mark, Review, Slip
from bot.engine.coach.sight import review_by_sight
from bot.game.errors import Refusal
from bot.game.position import Position
from bot.game.state import State
from bot.service.coach.sight import positions_of
from bot.service.games import Game, ended_game
from bot.service.request import Request
from bot.store.people import Preferences
from bot.store.store import Store

JOB = "bot.engine.coach.review:review"
SEARCH_SECONDS = 2.5


class Lesson(NamedTuple):
    game: Game
    positions: list[Position]
    look: Preferences
    review: Review | None
    """None until the engine has searched the game."""

    @property
    def loser(self) -> int | None:
        """Of two players."""
        outcome = self.game.state.outcome
        return 1 - outcome.leaders[0] if outcome and len(outcome.leaders) == 1 else None


def lesson(store: Store, request: Request, game_id: int | None) -> Lesson:
    game = ended_game(store, request, game_id)
    if not game.state.position.moves:
        raise Refusal("nothing_to_review")
    positions = positions_of(game.state)
    if game.options.variant.scored:
        review: Review | None = _missed_lines(game.state)
    elif game.options.players > 2:
        review = review_by_sight(positions)
    else:
        review = _kept(store, game.id)
    return Lesson(game, positions, store.people.preferences(request.user.id), review)


def keep(store: Store, request: Request, game_id: int, review: Review) -> Lesson:
    store.coaching.keep_review(ended_game(store, request, game_id).id, review)
    return lesson(store, request, game_id)


def _kept(store: Store, game_id: int) -> Review | None:
    if (findings := store.coaching.review(game_id)) is None:
        return None
    rows, *rest = findings
    marks = tuple(
        Mark(move, Slip(slip), tuple(cells), tuple(passed_up), *more)
        for move, slip, cells, passed_up, *more in rows
    )
    return Review(marks, *rest)


def _missed_lines(state: State) -> Review:
    moves = state.position.moves
    marks = (
        Mark(max(moves.index(cell) for cell in line if cell in moves), Slip.MISSED_LINE, line)
        for _, line in state.missed
    )
    return Review(tuple(sorted(marks)))
