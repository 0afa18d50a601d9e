"""Reviews of ended games."""

from typing import NamedTuple

from bot.engine.coach.findings import Mark, Review, Slip
from bot.engine.coach.sight import review_by_sight
from bot.engine.coach.values import can_analyse
from bot.game.errors import Refusal
from bot.game.position import Position
from bot.game.state import State
from bot.service.coach import stored
from bot.service.coach.embargo import check_may_advise
from bot.service.coach.overlooked import positions_of
from bot.service.play.games import Game, ended_game
from bot.service.request import Request
from bot.store.coach.findings import Findings
from bot.store.people.users import Preferences
from bot.store.store import Store

SEARCH_SECONDS = 2.5
SECOND_SEARCH_SECONDS = 4.0
MOST_ABORTED = 50
"""So many in a row are passed over, in search of a finished game."""


class Lesson(NamedTuple):
    """An ended game, with all that its review's pages show."""

    game: Game
    positions: list[Position]
    preferences: Preferences
    found: Review | None
    """What the search found; None until the engine has searched the game."""
    running_id: int | None = None
    """The caller's game here, which they may have meant by naming none."""
    aborted_id: int | None = None
    """The caller's latest game, if it was aborted and so passed over."""

    @property
    def review(self) -> Review:
        """What was found, with the lines that were never claimed. No given move is blamed."""
        found, state = self.found, self.game.state
        assert found is not None
        played = [mark for mark in found.marks if mark.move >= state.given]
        marks = tuple(sorted([*played, *_missed_lines(state)]))
        index = marks.index(found.turning) if found.turning in marks else None
        return found._replace(marks=marks, turning_point=index)

    @property
    def loser(self) -> int | None:
        """The seat that lost a game of two; None after a draw."""
        outcome = self.game.state.outcome
        return 1 - outcome.leaders[0] if outcome and len(outcome.leaders) == 1 else None


def lesson(store: Store, request: Request, game_id: int | None) -> Lesson:
    """The game with this id, or else the caller's latest finished one, and any review of it."""
    if game_id is None and request.as_guest:
        game_id = _last_finished(store, request)
        if game_id is None:
            raise Refusal("still_running" if _running_here(store, request) else "no_past_game")
    game = latest = ended_game(store, request, game_id)
    if game_id is None and latest.row.status == "aborted":
        game = ended_game(store, request, _last_finished(store, request))
    if not game.state.moved:
        raise Refusal("nothing_to_review")
    positions, review = positions_of(game.state), _kept(store, game.id)
    check_may_advise(store, request, positions)
    if review is None and game.options.variant.scored:  # The missed lines need no search.
        review = Review((), complete=not can_analyse(positions[0]))
    elif game.options.players > 2:
        review = review_by_sight(positions)
    return Lesson(
        game,
        positions,
        store.people.preferences(request.user.id),
        review,
        running_id=_running_here(store, request) if game_id is None else None,
        aborted_id=None if game.id == latest.id else latest.id,
    )


def keep(store: Store, request: Request, game_id: int, review: Review) -> Review:
    """Stores a review, and returns the one to show.

    Only a fuller review replaces one that is kept, since buttons point into that.
    """
    game = ended_game(store, request, game_id)
    kept = _kept(store, game.id)
    if kept is not None and (kept.complete or _fullness(kept) >= _fullness(review)):
        return kept
    store.tables(Findings).keep_review(game_id, stored.named(review))
    return review


def _last_finished(store: Store, request: Request) -> int | None:
    """In a guest's chat, one from there: another chat's game is not for these people."""
    user_id, most = request.user.id, MOST_ABORTED + 1
    if request.as_guest:
        ids = store.games.recent_in_channel(request.place.channel_id, user_id, most)
    else:
        ids = store.games.past_ids(request.sees_server, user_id, most)
    rows = filter(None, map(store.games.get, ids))
    return next((row.id for row in rows if row.status == "finished"), None)


def _fullness(review: Review) -> tuple[bool, bool, int]:
    return review.complete, review.turning_point is not None, len(review.marks)


def _running_here(store: Store, request: Request) -> int | None:
    for game_id, place in store.running.of_user(request.user.id):
        if request.place.channel_id in (place.channel_id, place.parent_id):
            return game_id
    return None


def _kept(store: Store, game_id: int) -> Review | None:
    findings = store.tables(Findings).review(game_id)
    return None if findings is None else stored.review_from(findings)


def _missed_lines(state: State) -> list[Mark]:
    moves = state.position.moves
    return [
        Mark(max(moves.index(cell) for cell in line if cell in moves), Slip.MISSED_LINE, line)
        for _, line in state.missed
    ]
