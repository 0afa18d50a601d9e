"""Choosing a player's next puzzle."""

from __future__ import annotations

from itertools import product
from random import Random, SystemRandom
from typing import NamedTuple

from bot.engine.coach.library import (
    GAMES,
    Deck,
    Goal,
    Puzzle,
    deck_named,
    deck_size,
    family_of,
    puzzle_in,
    variant_for,
)
from bot.engine.coach.thinning import thinned
from bot.game.errors import Refusal
from bot.game.geometry import LineKind
from bot.game.symmetry import symmetries
from bot.game.variants import QUBIC, VARIANTS, Variant
from bot.service.coach import daily
from bot.service.coach.days import Tier, callers_calendar, daily_puzzle, days_on_earth
from bot.service.coach.records import DIFFICULTY, solver_of
from bot.service.coach.solving import Progress, credit_daily, days_attempts, progress, puzzle_of
from bot.service.play.games import variant_at_hand
from bot.service.request import Request
from bot.service.standings.ratings import points
from bot.store.coach.daily import Reminders
from bot.store.coach.findings import Findings
from bot.store.coach.puzzles import Attempt, PuzzleRecord, Puzzles, Status
from bot.store.store import Store

DAILIES_DEALT = "dailies_dealt"
DAYS_KEPT = 3
"""Of earlier daily puzzles. No server can still deal one that is older."""
EASIER_BY = range(50, 300)
"""A puzzle is aimed so many points below the rating, so that most are solved."""
DEFENCE_SHARE = 0.25
FIRST_COUNTERS = 6
"""A newcomer's short puzzles start with so few, and get two more with each answer."""
FORK_LENGTH = 2


class Order(NamedTuple):
    """What a player asks for. Whatever is left out is chosen for them."""

    goal: Goal | None = None
    length: int | None = None
    kind: LineKind | None = None
    forks: bool = False
    """Practice in making two threats at once."""
    game: Variant | None = None

    def __str__(self) -> str:
        parts = (self.goal, self.length, self.kind, int(self.forks), self.game and self.game.id)
        return ",".join(str(part or "") for part in parts)

    @property
    def is_drill(self) -> bool:
        return self.forks or self.kind is not None

    @staticmethod
    def from_text(text: str) -> Order:
        goal, length, kind, forks, game = text.split(",")
        return Order(
            Goal(goal) if goal else None,
            int(length) if length else None,
            LineKind(kind) if kind else None,
            bool(forks),
            VARIANTS[game] if game else None,
        ).checked()

    def checked(self) -> Order:
        """Refuses parts that do not go together."""
        goal, length = self.goal, self.length
        if self.game and self.game.scored:
            if goal not in (None, Goal.SPOT):
                raise Refusal("puzzle_conflict")
            return self._replace(goal=Goal.SPOT, game=None).checked()
        if self.forks and (goal or self.kind or length is not None):
            raise Refusal("puzzle_conflict")
        if goal is Goal.SPOT and self.game:
            raise Refusal("puzzle_conflict")
        if length is None:
            return self
        if self.kind or goal is Goal.SPOT:
            raise Refusal("puzzle_conflict")
        goal = goal or Goal.WIN
        if length not in DIFFICULTY[goal]:
            raise Refusal("puzzle_length", last=max(DIFFICULTY[goal]))
        return self._replace(goal=goal)

    @staticmethod
    def drill(kind: LineKind, variant: Variant) -> Order:
        return Order(kind=kind, game=variant).checked()


def deal(store: Store, request: Request, order: Order) -> Progress:
    """Puts a puzzle in the caller's hand: their open one, or a new one."""
    puzzles, user_id = store.tables(Puzzles), request.user.id
    attempt = puzzles.latest(user_id)
    if attempt is None or not _comes_again(store, request, attempt, order):
        if attempt and attempt.rated and not attempt.is_decided:
            puzzles.note_skipped(attempt)
        attempt = _new(store, user_id, _with_game(store, request, order))
    return _hand_over(store, request, attempt)


def deal_daily(
    store: Store, request: Request, tier: Tier | None = None, day: int | None = None
) -> Progress:
    """Puts a daily puzzle in the caller's hand. A post's button names the day, if that is recent.

    With no tier it is the easy one, until that is over or the hard one has been opened.
    """
    calendar, user_id = callers_calendar(store, request), request.user.id
    if day is None or abs(day - calendar.today) > 1:
        day = calendar.today
    store.tables(Puzzles).forget_dailies(user_id, before_day=calendar.today - DAYS_KEPT)
    attempts = days_attempts(store, user_id, day, calendar.game)
    tier = tier or _next_tier(attempts)
    attempt = attempts.get(tier) or _new_daily(store, user_id, day, tier, calendar.game)
    # The player's own day may have turned while the server's has not, and they did come.
    for done in attempts.values() if day == calendar.today else ():
        if done.status is Status.SOLVED:
            credit_daily(store, request, done)
    store.tables(Reminders).note_heeded(user_id)
    return _hand_over(store, request, attempt)


def _next_tier(attempts: dict[Tier, Attempt]) -> Tier:
    easy, hard = attempts.get(Tier.EASY), attempts.get(Tier.HARD)
    easy_is_left = easy is None or easy.status is Status.OPEN
    at_hard = hard is not None and hard.status is Status.OPEN
    return Tier.EASY if easy_is_left and not at_hard else Tier.HARD


def _hand_over(store: Store, request: Request, attempt: Attempt) -> Progress:
    store.people.remember(request.place.guild_id, request.user.id, request.user.name)
    found = progress(store, request, store.tables(Puzzles).save(attempt))
    # From a reminder, the daily puzzle is played for the server.
    guild_id = request.place.guild_id if attempt.day is None else found.calendar.guild_id
    daily.note_played(store, guild_id, request.now)
    return found


def dealt_already(store: Store, request: Request, order: Order) -> Progress | None:
    """What `deal` would give, if that is at hand and so needs no write."""
    attempt = store.tables(Puzzles).at_hand(request.user.id)
    if attempt is None or not _comes_again(store, request, attempt, order):
        return None
    return progress(store, request, attempt)


def unsolved(store: Store, request: Request) -> list[Puzzle]:
    """Those that the caller has open or has skipped, and today's hard daily in every server."""
    puzzles, user_id = store.tables(Puzzles), request.user.id
    attempts = [*puzzles.dailies(user_id), *filter(None, [puzzles.latest(user_id)])]
    found = [puzzle_of(attempt) for attempt in attempts if attempt.status is Status.OPEN]
    opened = {(attempt.day, attempt.game) for attempt in attempts if attempt.deck == Tier.HARD}
    for day, game in set(product(days_on_earth(request.now), GAMES)) - opened:
        found.append(daily_puzzle(day, Tier.HARD, game))
    for name, counters in puzzles.skipped(user_id).items():
        found.append(thinned(_next_in(store, user_id, deck_named(name)), counters))
    return found


def drill_order(store: Store, request: Request, order: Order) -> Order:
    """The order, for the kind of line that the player overlooks most, here or else anywhere."""
    overlooked, user_id = store.tables(Findings).overlooked, request.user.id
    kinds = overlooked(user_id, request.place.guild_id) or overlooked(user_id, None)
    if not kinds:
        raise Refusal("nothing_overlooked")
    return order._replace(kind=kinds[0].kind).checked()


def _comes_again(store: Store, request: Request, attempt: Attempt, order: Order) -> bool:
    """Whether to show this attempt again: it is unanswered, and fits the order."""
    waiting = attempt.day is None and attempt.status is Status.OPEN and not attempt.slips
    fits = order == Order() or str(_with_game(store, request, order)) == attempt.request
    return waiting and fits


def _with_game(store: Store, request: Request, order: Order) -> Order:
    if order.goal is Goal.SPOT or order.game:
        return order
    return order._replace(game=variant_for(Goal.WIN, variant_at_hand(store, request)))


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
    puzzle = thinned(_next_in(store, user_id, deck), counters)
    puzzle = puzzle.turned_at_random(SystemRandom(), order.kind)
    first_time = puzzles.answered(user_id, str(deck)) < deck_size(deck)
    # A drill tells where to look, and the second time through a deck is memory.
    rated = not order.is_drill and deck.goal in DIFFICULTY and first_time
    return Attempt(0, user_id, None, str(deck), str(order), rated, *puzzle)


def _new_daily(store: Store, user_id: int, day: int, tier: Tier, game: Variant) -> Attempt:
    """The easy one is as the post shows it. The hard one is turned, so that it is hard to copy."""
    puzzle = daily_puzzle(day, tier, game)
    if tier is Tier.HARD:
        # Dealt in turn, so that players who come together do not share one.
        turns = symmetries(game)
        dealt = store.meta.number(DAILIES_DEALT) or 0
        store.meta.put(DAILIES_DEALT, dealt + 1)
        puzzle = puzzle.turned(Random(day).sample(turns, len(turns))[dealt % len(turns)])
    return Attempt(0, user_id, day, tier, str(Order()), False, *puzzle)


def _deck_for(store: Store, solver: PuzzleRecord, order: Order) -> Deck:
    """The deck that the order names; what it leaves open is chosen by the solver's rating."""
    game = order.game or QUBIC
    family = family_of(game, order.kind) if order.kind else 0
    if order.forks:
        return Deck(Goal.WIN, FORK_LENGTH, game=game)
    if order.goal is Goal.SPOT or order.length:
        return Deck(order.goal or Goal.WIN, order.length or 1, family, game)
    if order.kind:  # Completing and blocking take turns.
        goals = [order.goal] if order.goal else [Goal.WIN, Goal.DEFEND]
        decks = [Deck(goal, 1, family, game) for goal in goals]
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
    nearest = min(lengths, key=lambda length: abs(DIFFICULTY[goal][length] - aim))
    return Deck(goal, nearest, game=game)
