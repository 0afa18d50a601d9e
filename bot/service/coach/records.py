"""Puzzle ratings, daily streaks and the puzzle leaderboard."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.engine.coach.library import Goal
from bot.game.errors import Refusal
from bot.service.request import Person, Request
from bot.service.standings.leaderboards import PAGE, page_count
from bot.service.standings.ratings import mu_of
from bot.store.coach.findings import Findings, Sight
from bot.store.coach.puzzles import PuzzleRecord, Puzzles
from bot.store.store import Store

PUZZLES_TO_ESTABLISH = 10
DIFFICULTY = {
    Goal.WIN: dict(enumerate((1250, 1500, 1700, 1850, 2000, 2120, 2230, 2330, 2420), 1)),
    Goal.DEFEND: dict(enumerate((1300, 1800, 2050, 2250), 1)),
}
"""In rating points, by length. They are fixed, so that ratings compare between servers."""
DIFFICULTY_SIGMA = 2.0

# A solver's uncertainty is kept from dwindling, so that the rating follows one who improves.
_MODEL = BradleyTerryFull(tau=0.3)


class SolverStanding(NamedTuple):
    rank: int
    name: str
    solver: PuzzleRecord


class SolverBoard(NamedTuple):
    page: int
    pages: int
    rows: list[SolverStanding]
    own: SolverStanding | None


class Learning(NamedTuple):
    overlooked: list[Sight]
    solver: PuzzleRecord | None
    now: int


def learning(store: Store, request: Request, person: Person) -> Learning:
    overlooked = store.tables(Findings).overlooked(person.id, request.sees_server)
    return Learning(overlooked, store.tables(Puzzles).solver(person.id), request.now)


def solver_of(store: Store, user_id: int) -> PuzzleRecord:
    return store.tables(Puzzles).solver(user_id) or PuzzleRecord(user_id, _MODEL.mu, _MODEL.sigma)


def is_established(solver: PuzzleRecord) -> bool:
    return solver.rated_puzzles >= PUZZLES_TO_ESTABLISH


def rated(solver: PuzzleRecord, goal: Goal, length: int, solved: bool) -> PuzzleRecord:
    difficulty = mu_of(DIFFICULTY[goal][length])
    (after,), _ = _MODEL.rate(
        [[_MODEL.rating(solver.mu, solver.sigma)], [_MODEL.rating(difficulty, DIFFICULTY_SIGMA)]],
        ranks=[1.0, 2.0] if solved else [2.0, 1.0],
    )
    return solver._replace(
        mu=after.mu,
        sigma=after.sigma,
        solved=solver.solved + solved,
        failed=solver.failed + (not solved),
    )


def note_member(store: Store, request: Request) -> None:
    """So that the caller is ranked here: their rating may come from elsewhere."""
    guild_id, user = request.place.guild_id, request.user
    if request.place.in_server and store.tables(Puzzles).solver(user.id):
        store.people.remember(guild_id, user.id, user.name)


def leaderboard(store: Store, request: Request, page: int) -> SolverBoard:
    ranked = store.tables(Puzzles).ranked(request.place.guild_id, PUZZLES_TO_ESTABLISH)
    return _page_of(store, request, ranked, page)


def streaks(store: Store, request: Request, page: int) -> SolverBoard:
    ranked = store.tables(Puzzles).ranked_by_streak(request.place.guild_id, request.now)
    return _page_of(store, request, ranked, page)


def _page_of(store: Store, request: Request, ranked: list[int], page: int) -> SolverBoard:
    guild_id, user = request.place.guild_id, request.user
    if not request.place.in_server:
        raise Refusal("servers_only")
    pages = page_count(len(ranked), page)

    def standing(index: int) -> SolverStanding:
        name = store.people.name(guild_id, ranked[index])
        return SolverStanding(index + 1, name, solver_of(store, ranked[index]))

    rows = [standing(index) for index in range(len(ranked))[(page - 1) * PAGE : page * PAGE]]
    own = standing(ranked.index(user.id)) if user.id in ranked else None
    return SolverBoard(page, pages, rows, own)
