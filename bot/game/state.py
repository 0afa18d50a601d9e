"""A game in progress: its position, claims, clock and outcome, advanced one event at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bot.game.clock import MINUTE, Clock
from bot.game.errors import Illegal
from bot.game.events import Event, EventKind
from bot.game.geometry import Line
from bot.game.options import Options
from bot.game.outcome import Ending, Outcome, ranked
from bot.game.position import Position

CLOSING_TIME = 5 * MINUTE

_ABORTS = {
    EventKind.ABORT: Ending.ABORTED,
    EventKind.END: Ending.MODERATOR,
    EventKind.UNREACHABLE: Ending.UNREACHABLE,
    EventKind.EXPIRE: Ending.EXPIRED,
}


class OwnedLine(NamedTuple):
    seat: int
    line: Line


class State(NamedTuple):
    options: Options
    position: Position
    clock: Clock
    claims: tuple[OwnedLine, ...] = ()
    barred: frozenset[int] = frozenset()
    """Seats whose false claim ended their claims for their last counter."""
    done: frozenset[int] = frozenset()
    outcome: Outcome | None = None
    undone: bool = False
    turn_id: int = 0
    """Differs for every turn, also after an undo, so that a stale button can be told."""
    before_move: State | None = None
    binding: bool = False
    """Leaving before everybody has moved loses the game. Otherwise that aborts it."""
    given: int = 0
    """How many of the position's first moves were given, not played."""
    moved: frozenset[int] = frozenset()
    """The seats with a move of their own that stands."""
    guide: bool = False
    """The guide is on now."""
    guided: bool = False
    """It was on when it could show something: not if it went off in the first round."""

    @staticmethod
    def replay(options: Options, events: Iterable[Event] = ()) -> State:
        position = Position.start(options.variant, options.players)
        clock = Clock.start(options.control, options.players)
        state = State(options, position, clock, guide=options.guide)
        for event in events:
            state = state.apply(event)
        return state

    @property
    def turn(self) -> int | None:
        return None if self.outcome else self.position.turn

    @property
    def closing(self) -> bool:
        return self.outcome is None and self.position.turn is None

    @property
    def still_claiming(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.position.active_seats if seat not in self.done)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats for which the game waits."""
        if self.closing:
            return self.still_claiming
        return () if self.turn is None else (self.turn,)

    @property
    def everyone_moved(self) -> bool:
        return self.moved.issuperset(self.position.active_seats)

    @property
    def unplayed(self) -> bool:
        """Whether it was forfeited, or drawn by agreement, before everybody had moved."""
        reason = self.outcome and self.outcome.reason
        return reason is Ending.FORFEIT or (reason is Ending.AGREED and not self.everyone_moved)

    @property
    def deadline(self) -> int | None:
        if self.turn is not None:
            return self.clock.deadline(self.turn)
        return self.clock.turn_began + CLOSING_TIME if self.closing else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        if not self.options.variant.scored:
            return None
        seats = [claim.seat for claim in self.claims]
        return tuple(seats.count(seat) for seat in range(self.options.players))

    @property
    def winning_lines(self) -> tuple[Line, ...]:
        winner = self.position.winner
        return () if winner is None else self.position.lines_made(winner, self.position.moves[-1])

    @property
    def missed(self) -> tuple[OwnedLine, ...]:
        """Lines whose time to be claimed passed. Empty until the end, so that nothing can leak."""
        return tuple(owned for owned in self._unclaimed() if not self._was_open(owned))

    @property
    def left_open(self) -> tuple[OwnedLine, ...]:
        """Lines that could still be claimed when their owner left, or the game was cut short."""
        return tuple(filter(self._was_open, self._unclaimed()))

    def _unclaimed(self) -> list[OwnedLine]:
        if self.outcome is None or not self.options.has_claims:
            return []
        return [
            OwnedLine(seat, line)
            for seat in range(self.options.players)
            for line in self.position.complete_lines(seat)
            if (seat, line) not in self.claims
            and not set(line).isdisjoint(self.position.moves[self.given :])
        ]

    def _was_open(self, owned: OwnedLine) -> bool:
        seat, line = owned
        played_out = self.outcome is not None and self.outcome.reason is Ending.SCORE
        if seat in self.done | self.barred or (played_out and seat in self.position.active_seats):
            return False
        return self.position.last_counter(seat) in line

    def history(self) -> list[State]:
        """The state before each move that still stands, then this one."""
        states = [self]
        while states[-1].before_move is not None:
            states.append(states[-1].before_move)
        return states[::-1]

    def check_may_undo(self, seat: int) -> None:
        if len(self.undo_target(seat).position.moves) < self.given:
            raise Illegal("nothing_to_undo")

    def undo_target(self, seat: int) -> State:
        """The state before this seat's last move."""
        if self.options.has_claims:
            raise Illegal("undo_with_claims")
        for state in reversed(self.history()[:-1]):
            if state.turn == seat:
                return state
        raise Illegal("nothing_to_undo")

    def apply(self, event: Event) -> State:
        if self.outcome:
            raise Illegal("game_over")
        match event.kind, event.seat:
            case EventKind.MOVE, int(seat):
                return self._move(seat, event.cells[0], event.at)
            case EventKind.GIVEN, int(seat):
                placed = self._move(seat, event.cells[0], event.at)
                return placed._replace(clock=self.clock, given=self.given + 1, moved=self.moved)
            case EventKind.CLAIM, int(seat):
                return self._replace(claims=(*self.claims, OwnedLine(seat, event.cells)))
            case EventKind.FALSE_CLAIM, int(seat):
                return self._replace(barred=self.barred | {seat})
            case EventKind.DONE, int(seat):
                return self._replace(done=self.done | {seat})._judged()
            case EventKind.RESIGN | EventKind.TIMEOUT, int(seat):
                return self._drop(seat, event.at)
            case EventKind.ABORT, int(seat) if self.binding:
                return self._drop(seat, event.at)
            case EventKind.UNDO, int(seat):
                return self._undo(seat, event.at)
            case EventKind.DRAW, _:
                return self._ended(Ending.AGREED)
            case EventKind.GIVE_TIME, _:
                assert self.turn is not None
                return self._replace(clock=self.clock.with_gift(self.turn))
            case EventKind.GUIDE_ON | EventKind.GUIDE_OFF, _:
                on = event.kind is EventKind.GUIDE_ON
                return self._replace(guide=on, guided=self.guided or (on and self.everyone_moved))
            case EventKind.CLOSE, _:
                return self._ended(Ending.SCORE, self.scores)
            case EventKind.ABANDON, _:
                return self._ended(Ending.ABANDONED)
            case EventKind.BINDING_START, _:
                return self._replace(binding=True)
            case EventKind.START, _:
                return self
        return self._replace(outcome=Outcome(_ABORTS[event.kind]))

    def _move(self, seat: int, cell: int, at: int) -> State:
        if self.turn not in (seat, None):
            raise Illegal("out_of_turn")
        position, claims = self.position.play(cell), self.claims
        if self.options.auto:
            claims += tuple(OwnedLine(seat, line) for line in position.lines_made(seat, cell))
        return State(
            self.options,
            position,
            self.clock.after_move(seat, at),
            claims,
            barred=self.barred - {seat},
            undone=self.undone,
            turn_id=self.turn_id + 1,
            before_move=self,
            binding=self.binding,
            given=self.given,
            moved=self.moved | {seat},
            guide=self.guide,
            guided=self.guided or (self.guide and seat in self.moved),
        )._judged()

    def _drop(self, seat: int, at: int) -> State:
        if not (self.everyone_moved or self.binding):
            return self._replace(outcome=Outcome(Ending.ABORTED))
        state = self._replace(position=self.position.without(seat))
        if len(state.position.active_seats) == 1:
            return state._ended(Ending.LAST_LEFT if self.everyone_moved else Ending.FORFEIT)
        if state.turn != self.turn:
            state = state._replace(clock=self.clock.restarted(at), turn_id=self.turn_id + 1)
        return state._judged()

    def _undo(self, seat: int, at: int) -> State:
        target = self.undo_target(seat)
        position = target.position
        for dropped in self.position.dropped[len(position.dropped) :]:
            position = position.without(dropped)
        clock = self.clock.turned_back(target.clock, at)
        return target._replace(
            position=position,
            clock=clock,
            undone=True,
            turn_id=self.turn_id + 1,
            guide=self.guide,
            guided=self.guided,
        )._judged()

    def _judged(self) -> State:
        position = self.position
        if position.turn is not None:
            return self
        if position.winner is not None:
            points = tuple(seat == position.winner for seat in range(position.players))
            return self._ended(Ending.LINE, points)
        if not position.variant.scored:
            counters_left = any(map(position.counters_left, position.active_seats))
            return self._ended(Ending.BLOCKED if counters_left else Ending.FULL)
        if self.options.has_claims and self.still_claiming:
            return self
        return self._ended(Ending.SCORE, self.scores)

    def _ended(self, reason: Ending, points: tuple[int, ...] | None = None) -> State:
        return self._replace(outcome=ranked(reason, self.position, points or ()))
