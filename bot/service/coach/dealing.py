"""Choosing a player's next puzzle."""

from __future__ import annotations

import secrets
from random import Random
from typing import NamedTuple

from bot.engine.coach.library import Deck, Goal, Puzzle, deck_named, deck_size, puzzle_in
from bot.engine.coach.thinning import thinned
from bot.game.clock import DAY
from bot.game.errors import Refusal
from bot.game.geometry import LineKind
from bot.game.symmetry import symmetries
from bot.game.variants import Variant
from bot.service.coach.daily import daily_puzzle
from bot.service.coach.records import DIFFICULTY, solver_of
from bot.service.coach.solving import Progress, progress
from bot.service.request import Request
from bot.service.standings.ratings import points
from bot.store.coach.findings import Findings
from bot.store.coach.puzzles import Attempt, PuzzleRecord, Puzzles, Status
from bot.store.store import Store

DAILIES_DEALT = "dailies_dealt"
EASIER_BY = range(50, 300)
"""A puzzle is aimed so many points below the rating, so that most are solved."""
DEFENCE_SHARE = 0.25
FIRST_COUNTERS = 6
"""A newcomer's short puzzles start with so few, and get two more with each answer."""

_AXES = dict(zip(LineKind, (1, 1, 2, 1, 2, 3), strict=True))
"""Along how many axes each kind of line moves."""


class Order(NamedTuple):
    """What a player asks for. Whatever is left out is chosen for them."""

    goal: Goal | None = None
    length: int | None = None
    kind: LineKind | None = None

    def __str__(self) -> str:
        return ",".join(str(part or "") for part in self)

    @staticmethod
    def from_text(text: str) -> Order:
        goal, length, kind = text.split(",")
        return Order.checked(
            Goal(goal) if goal else None,
            int(length) if length else None,
            LineKind(kind) if kind else None,
        )

    @staticmethod
    def checked(goal: Goal | None, length: int | None, kind: LineKind | None) -> Order:
        if length is None:
            return Order(goal, None, kind)
        if kind or goal is Goal.SPOT:
            raise Refusal("puzzle_conflict")
        goal = goal or Goal.WIN
        if length not in DIFFICULTY[goal]:
            raise Refusal("puzzle_length", last=max(DIFFICULTY[goal]))
        return Order(goal, length)

    @staticmethod
    def drill(kind: LineKind, variant: Variant) -> Order:
        return Order(Goal.SPOT if variant.scored else None, kind=kind)


def deal(store: Store, request: Request, order: Order | None) -> Progress:
    """Puts a puzzle in the caller's hand: their open one, or a new one. No order is the daily."""
    user_id = request.user.id
    attempt = store.tables(Puzzles).latest(user_id, daily=order is None)
    if attempt is None or not _comes_again(attempt, request, order):
        if attempt and attempt.rated and _is_unanswered(attempt):
            store.tables(Puzzles).note_skipped(attempt)
        new = _new_daily(store, request) if order is None else _new(store, user_id, order)
        attempt = store.tables(Puzzles).begin(new)
    store.people.remember(request.place.guild_id, user_id, request.user.name)
    store.tables(Puzzles).take_in_hand(attempt)
    return progress(store, request, attempt)


def dealt_already(store: Store, request: Request, order: Order | None) -> Progress | None:
    """What `deal` would give, if that is at hand and so needs no write."""
    attempt = store.tables(Puzzles).at_hand(request.user.id)
    if attempt is None or not _comes_again(attempt, request, order):
        return None
    return progress(store, request, attempt)


def unfinished_daily(store: Store, request: Request) -> Progress | None:
    """Yesterday's daily, if it was begun or a streak hangs on it: today's would replace it."""
    attempt = store.tables(Puzzles).latest(request.user.id, daily=True)
    yesterday = request.now // DAY - 1
    if attempt is None or attempt.day != yesterday or attempt.status is not Status.OPEN:
        return None
    found = progress(store, request, attempt)
    return found if attempt.step or attempt.slipped or found.solver.streak_on(yesterday) else None


def unsolved(store: Store, request: Request) -> list[Puzzle]:
    """Those that the caller has open or has skipped, and today's daily even before it is opened."""
    puzzles, user_id, today = store.tables(Puzzles), request.user.id, request.now // DAY
    daily, other = puzzles.latest(user_id, daily=True), puzzles.latest(user_id, daily=False)
    found = [
        progress(store, request, attempt).puzzle
        for attempt in (daily, other)
        if attempt and attempt.status is Status.OPEN
    ]
    if daily is None or daily.day != today:
        found.append(daily_puzzle(today))
    for name, counters in puzzles.skipped(user_id).items():
        found.append(thinned(_next_in(store, user_id, deck_named(name)), counters))
    return found


def drill_order(store: Store, request: Request, goal: Goal | None) -> Order:
    """An order for the kind of line that the player overlooks most, here or else anywhere."""
    overlooked, user_id = store.tables(Findings).overlooked, request.user.id
    kinds = overlooked(user_id, request.place.guild_id) or overlooked(user_id, None)
    if not kinds:
        raise Refusal("nothing_overlooked")
    return Order(goal, kind=kinds[0].kind)


def _comes_again(attempt: Attempt, request: Request, order: Order | None) -> bool:
    """Whether to show this attempt again: it is today's daily, or an unanswered one that fits."""
    if order is None:
        return attempt.day == request.now // DAY
    waiting = attempt.day is None and _is_unanswered(attempt)
    return waiting and str(order) in (attempt.request, str(Order()))


def _is_unanswered(attempt: Attempt) -> bool:
    return attempt.status is Status.OPEN and not attempt.slipped


def _next_in(store: Store, user_id: int, deck: Deck) -> Puzzle:
    """Each player goes through a deck in an order of their own."""
    answered, size = store.tables(Puzzles).answered(user_id, str(deck)), deck_size(deck)
    shuffled = Random(f"{user_id} {deck}").sample(range(size), size)
    return puzzle_in(deck, shuffled[answered % size])


def _new(store: Store, user_id: int, order: Order) -> Attempt:
    puzzles, deck = store.tables(Puzzles), _deck_for(store, solver_of(store, user_id), order)
    # A skipped puzzle comes back with the counters that it had, which are the ones guarded.
    counters = puzzles.skipped(user_id).get(str(deck))
    counters = counters or FIRST_COUNTERS + 2 * puzzles.answered_in_all(user_id)
    puzzle = _turned_at_random(thinned(_next_in(store, user_id, deck), counters), order.kind)
    first_time = puzzles.answered(user_id, str(deck)) < deck_size(deck)
    # A drill tells where to look, and the second time through a deck is memory.
    rated = order.kind is None and deck.goal in DIFFICULTY and first_time
    return Attempt(0, user_id, None, str(deck), str(order), rated, *puzzle)


def _new_daily(store: Store, request: Request) -> Attempt:
    """Today's puzzle, turned another way for each player so that it is hard to copy."""
    day = request.now // DAY
    puzzle = daily_puzzle(day)
    # Dealt in turn, so that no two of 191 players in a row share one. The first is the post's.
    others = symmetries(puzzle.goal.variant)[1:]
    dealt = store.meta.number(DAILIES_DEALT) or 0
    store.meta.put(DAILIES_DEALT, dealt + 1)
    puzzle = puzzle.turned(Random(day).sample(others, len(others))[dealt % len(others)])
    return Attempt(0, request.user.id, day, "", str(Order()), False, *puzzle)


def _deck_for(store: Store, solver: PuzzleRecord, order: Order) -> Deck:
    """The deck that the order names; what it leaves open is chosen by the solver's rating."""
    axes = _AXES[order.kind] if order.kind else 0
    if order.goal is Goal.SPOT or order.length:
        return Deck(order.goal or Goal.WIN, order.length or 1, axes)
    if order.kind:  # Completing and blocking take turns.
        goals = [order.goal] if order.goal else [Goal.WIN, Goal.DEFEND]
        decks = [Deck(goal, 1, axes) for goal in goals]
        return min(
            decks, key=lambda deck: store.tables(Puzzles).answered(solver.user_id, str(deck))
        )
    # The same until a puzzle is answered, so that asking again finds no easier one.
    answered = store.tables(Puzzles).answered_in_all(solver.user_id)
    rng = Random(f"{solver.user_id} {answered}")
    aim = points(solver.mu) - rng.choice(EASIER_BY) if answered else 0
    goal = order.goal or (Goal.DEFEND if answered and rng.random() < DEFENCE_SHARE else Goal.WIN)
    # Whoever asks for a defence means more than a plain block.
    lengths = list(DIFFICULTY[goal])[order.goal is Goal.DEFEND :]
    return Deck(goal, min(lengths, key=lambda length: abs(DIFFICULTY[goal][length] - aim)))


def _turned_at_random(puzzle: Puzzle, kind: LineKind | None) -> Puzzle:
    """Under a random symmetry. For a drill, one that makes its line of the kind asked for."""
    variant = puzzle.goal.variant
    choices = symmetries(variant)
    if kind:
        line, kind_of = puzzle.line, variant.geometry.kind
        choices = tuple(to for to in choices if kind_of(tuple(to[cell] for cell in line)) is kind)
    return puzzle.turned(secrets.choice(choices))
