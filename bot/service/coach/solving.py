"""Playing a puzzle out."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.coach import jobs
from bot.engine.coach.findings import Moves, Ruling
from bot.engine.coach.library import Goal, Puzzle
from bot.engine.coach.sight import chance_in, is_threat
from bot.engine.job import Job
from bot.game.errors import Refusal
from bot.game.notation import cell_name, check_on_board
from bot.game.position import Position
from bot.game.typed.cells import parse_claims, parse_move
from bot.game.variants import Variant
from bot.service.coach import daily
from bot.service.coach.days import Calendar, Tier, callers_calendar
from bot.service.coach.records import rated, solver_of
from bot.service.play.games import NoGame, is_playing_here
from bot.service.play.pads import pad_in_mind
from bot.service.request import Request
from bot.store.coach.daily import Reminders
from bot.store.coach.puzzles import Attempt, PuzzleRecord, Puzzles, Status
from bot.store.people.users import Preferences
from bot.store.store import Store

PUZZLE_PAD = "puzzle"


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    QUIET = auto()
    """No threat, so not what the task asks for; but not proved to fail. Never the last move."""


class Progress(NamedTuple):
    attempt: Attempt
    solver: PuzzleRecord
    preferences: Preferences
    calendar: Calendar
    reminded: bool | None = None
    """Whether the solver gets reminders of the daily puzzle; None if none can be asked for here."""
    other_tier: Tier | None = None
    """The same day's other puzzle, if it is still to be done."""
    judgement: Judgement | None = None
    ruling: Ruling | None = None
    """On the answer that has just been given."""
    mu_before: float | None = None
    """If the rating has just changed."""

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.attempt)

    @property
    def played(self) -> Moves:
        return self.attempt.solution[: 2 * self.attempt.step]

    @property
    def position(self) -> Position:
        return Position.start(self.puzzle.variant, 2, self.attempt.moves + self.played)

    @property
    def moves_left(self) -> int:
        return self.attempt.length - self.attempt.step

    @property
    def has_hint(self) -> bool:
        """For the move that is to be found now."""
        return self.attempt.hinted == self.attempt.step + 1


def puzzle_of(attempt: Attempt) -> Puzzle:
    goal = Goal(attempt.goal)
    return Puzzle(goal, attempt.length, attempt.moves, attempt.solution, attempt.game)


def progress(store: Store, request: Request, attempt: Attempt) -> Progress:
    user_id = attempt.user_id
    found = Progress(
        attempt,
        solver_of(store, user_id),
        store.people.preferences(user_id),
        callers_calendar(store, request),
    )
    if attempt.day is None:
        return found
    attempts = days_attempts(store, user_id, attempt.day, attempt.game)
    left = (tier for tier in Tier if tier not in attempts or attempts[tier].status is Status.OPEN)
    return found._replace(
        reminded=None if request.as_guest else bool(store.tables(Reminders).get(user_id)),
        other_tier=next((tier for tier in left if tier != attempt.deck), None),
    )


def days_attempts(store: Store, user_id: int, day: int, game: Variant) -> dict[Tier, Attempt]:
    dailies = store.tables(Puzzles).dailies(user_id)
    return {Tier(found.deck): found for found in dailies if (found.day, found.game) == (day, game)}


def own_puzzle(store: Store, request: Request, attempt_id: int | None = None) -> Progress:
    """The one that a button names, or else the one at hand."""
    puzzles = store.tables(Puzzles)
    attempt = (
        puzzles.at_hand(request.user.id) if attempt_id is None else puzzles.attempt(attempt_id)
    )
    if attempt is None:
        raise Refusal("no_puzzle" if attempt_id is None else "puzzle_replaced")
    if attempt.user_id != request.user.id:
        raise Refusal("not_your_puzzle")
    return progress(store, request, attempt)


def open_puzzle(
    store: Store, request: Request, attempt_id: int | None = None, step: int | None = None
) -> Progress:
    """A button passes the step for which it was made."""
    found = own_puzzle(store, request, attempt_id)
    if found.attempt.status is not Status.OPEN:
        raise Refusal("puzzle_over")
    if step not in (None, found.attempt.step):
        raise Refusal("puzzle_moved_on")
    return found


def point_to_puzzle(store: Store, signal: NoGame) -> None:
    """For a game's command, such as `claim`, from somebody who is at a puzzle."""
    if _is_in_mind(store, signal.request):
        raise Refusal("only_a_puzzle")


def is_only_board(store: Store, request: Request) -> bool:
    """Whether the caller is at a puzzle, and has no game here that they could mean."""
    names_no_game = request.game_id is None and not is_playing_here(store, request)
    return names_no_game and _is_in_mind(store, request)


def _is_in_mind(store: Store, request: Request) -> bool:
    """Whether a puzzle is the board that the caller has just been looking at here."""
    pad = pad_in_mind(store, request)
    return pad is not None and pad.kind == PUZZLE_PAD


def is_at_hand(store: Store, request: Request, attempt_id: int) -> bool:
    held = store.tables(Puzzles).at_hand(request.user.id)
    return held is not None and held.id == attempt_id


def take_in_hand(store: Store, request: Request, attempt_id: int) -> None:
    store.tables(Puzzles).take_in_hand(own_puzzle(store, request, attempt_id).attempt)


def read_answer(asked: Progress, text: str) -> Moves:
    """A cell; or, for a line to spot, the cells that name it."""
    position = asked.position
    if asked.puzzle.goal is Goal.SPOT:
        return _read_line(position, text)
    with Refusal.about(position.variant, position.legal_moves):
        return tapped_answer(asked, parse_move(position, text))


def tapped_answer(asked: Progress, cell: int) -> Moves:
    position = asked.position
    check_on_board(position.variant, cell)
    if asked.puzzle.goal is Goal.SPOT:
        if cell == position.moves[-1]:
            raise Refusal("spot_unreadable")
        return position.moves[-1], cell
    if position.owner(cell) is not None:
        raise Refusal("puzzle_cell_taken", cell=cell_name(position.variant, cell))
    if cell not in position.legal_moves():
        raise Refusal("stale_button")
    return (cell,)


def _read_line(position: Position, text: str) -> Moves:
    """One cell is enough, since the last counter is another."""
    for cells in (text, f"{cell_name(position.variant, position.moves[-1])} {text}"):
        with suppress(Refusal):
            if len(lines := parse_claims(position.variant, cells)) == 1:
                return lines[0]
    raise Refusal("spot_unreadable")


def ruling_on(asked: Progress, answer: Moves) -> Ruling | Job[Ruling] | None:
    """None for a quiet move. Only a threat or a defence off the solution needs the engine."""
    puzzle, position, cell = asked.puzzle, asked.position, answer[0]
    rest = puzzle.solution[len(asked.played) :]
    if puzzle.goal is Goal.SPOT:
        return Ruling(set(answer) <= set(puzzle.solution), answer)
    if cell == rest[0]:
        return Ruling(True, rest)
    after = position.play(cell)
    if after.winner is not None:
        return Ruling(True, answer)
    if puzzle.goal is Goal.WIN and asked.moves_left == 1:
        return Ruling(False, answer)
    if puzzle.goal is Goal.WIN:
        threat = is_threat(position, cell)
        return jobs.rule_on_threat(position, cell, asked.moves_left) if threat else None
    if (chance := chance_in(after)) and chance.owner == after.turn:
        return Ruling(False, (cell, next(iter(chance.threes))))
    return jobs.rule_on_defence(position, cell)


def answer(store: Store, request: Request, asked: Progress, ruling: Ruling) -> Progress:
    """A wrong answer is taken back, so the player can try again; but it has counted."""
    now = open_puzzle(store, request, asked.attempt.id, asked.attempt.step)
    attempt = now.attempt
    if not ruling.right:
        attempt = attempt._replace(slips=attempt.slips + 1)
    elif now.puzzle.goal is not Goal.WIN:
        attempt = attempt._replace(status=Status.SOLVED)
    elif len(ruling.sequence) > 1:
        attempt = attempt._replace(solution=now.played + ruling.sequence, step=attempt.step + 1)
    else:
        attempt = attempt._replace(solution=now.played + ruling.sequence, status=Status.SOLVED)
    judgement = Judgement.RIGHT if ruling.right else Judgement.WRONG
    return _saved(store, request, now, attempt)._replace(judgement=judgement, ruling=ruling)


def give_up(store: Store, request: Request, attempt_id: int) -> Progress:
    now = open_puzzle(store, request, attempt_id)
    return _saved(store, request, now, now.attempt._replace(status=Status.SHOWN))


def hint(store: Store, request: Request, attempt_id: int | None, step: int | None) -> Progress:
    """Makes the puzzle unrated, unless a wrong try has counted already."""
    now = open_puzzle(store, request, attempt_id, step)
    attempt = now.attempt._replace(hinted=now.attempt.step + 1, rated=False)
    return _saved(store, request, now, attempt)


def solved_daily(store: Store, request: Request, attempt_id: int) -> Progress:
    found = own_puzzle(store, request, attempt_id)
    if found.attempt.day is None or found.attempt.status is not Status.SOLVED:
        raise Refusal("stale_button")
    return found


def share(store: Store, request: Request, attempt_id: int) -> Progress:
    """Notes that a result has been shared. Returns the puzzle as it was before."""
    found = solved_daily(store, request, attempt_id)
    store.tables(Puzzles).save(found.attempt._replace(shared=True))
    return found


def credit_daily(store: Store, request: Request, attempt: Attempt) -> None:
    """A solved daily puzzle keeps up the solver's streak, and that of the server."""
    assert attempt.day is not None
    solver, calendar = solver_of(store, attempt.user_id), callers_calendar(store, request)
    streak = calendar.kept(solver.streak, attempt.day)
    best = max(streak.length, solver.best_streak)
    store.tables(Puzzles).save_solver(solver._replace(streak=streak, best_streak=best))
    if request.place.in_server:
        store.people.remember(calendar.guild_id, request.user.id, request.user.name)
    daily.note_solved(store, calendar, attempt)


def _saved(store: Store, request: Request, before: Progress, attempt: Attempt) -> Progress:
    puzzles, solved = store.tables(Puzzles), attempt.status is Status.SOLVED
    decided = attempt.is_decided and not before.attempt.is_decided
    if attempt.day is None and decided:
        puzzles.count_answer(attempt.user_id, attempt.deck)
    if attempt.rated and decided:
        puzzles.save_solver(rated(before.solver, before.puzzle.goal, attempt.length, solved))
    if attempt.day is not None and solved:
        credit_daily(store, request, attempt)
    mu_before = before.solver.mu if attempt.rated and decided else None
    return progress(store, request, puzzles.save(attempt))._replace(mu_before=mu_before)
