"""One way to ask about wins by threats, in two-player Qubic and Score Four."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import Any, TypeVar, cast

from bot.engine.coach.findings import Moves, win_length
from bot.engine.coach.sight import chance_in, threes_of
from bot.engine.meter import GaveUp, node_meter, ran_out
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.threats import ThreatSearch
from bot.engine.scorefour.threats import shortest_threat_win
from bot.game.position import Position

T = TypeVar("T")
Detail = TypeVar("Detail")

ANY_LENGTH = 32


class TacticsSolver:
    """Every answer is proved. Where time or a question's nodes run out, it raises GaveUp."""

    def __init__(self, seconds: float, nodes_each: int = 2_000_000) -> None:
        self._deadline = perf_counter() + seconds
        self._nodes_each = nodes_each
        self._qubic = ThreatSearch()
        self._answers: dict[tuple[object, ...], Any] = {}
        self._too_hard: set[tuple[object, ...]] = set()

    def allow(self, nodes_each: int) -> None:
        """What has been proved is kept, and what was too hard may be asked again."""
        self._nodes_each = nodes_each
        self._too_hard.clear()

    def check_time(self) -> None:
        if perf_counter() > self._deadline:
            raise GaveUp

    def win(self, position: Position, within: int = ANY_LENGTH) -> Moves | None:
        """A win by threats for the player to move, not always the shortest."""
        if position.turn is None:
            return None
        return self._once(self._search, position, within)

    def _once(
        self, question: Callable[[Position, Detail], T], position: Position, detail: Detail
    ) -> T:
        key = (question.__name__, position.boards, position.turn, detail)
        if key not in self._answers:
            self.check_time()
            if key in self._too_hard:
                raise GaveUp
            self._too_hard.add(key)
            self._answers[key] = question(position, detail)
            self._too_hard.remove(key)
        return cast(T, self._answers[key])

    def short_win(self, position: Position) -> Moves | None:
        """The shortest that the budget finds."""
        best = self.win(position)
        with suppress(GaveUp):
            while best and (shorter := self.win(position, win_length(best) - 1)):
                best = shorter
        return best

    def _search(self, position: Position, within: int) -> Moves | None:
        if not position.variant.gravity:
            self._qubic.allow(seconds=self._deadline - perf_counter(), nodes=self._nodes_each)
            return self._qubic.any_sequence(*boards_of(position), within)
        meter = node_meter(self._nodes_each)
        win = shortest_threat_win(position, meter)
        if win is None and ran_out(meter):
            raise GaveUp
        return win if win and win_length(win) <= within else None

    def loses(self, position: Position, cell: int) -> bool:
        """Whether, forced replies played out, the move leaves the opponent a win by threats."""
        return self._once(self._loses, position, cell)

    def _loses(self, position: Position, cell: int) -> bool:
        after = position.play(cell)
        if self.win(after):
            return True
        if after.turn is None or not (threats := threes_of(after, 1 - after.turn)):
            return False
        return self.is_lost(after.play(next(iter(threats))))

    def is_lost(self, position: Position) -> bool:
        return position.turn is not None and self.holding_move(position) is None

    def holding_move(self, position: Position, preferred: Moves = ()) -> int | None:
        """The first move that does not lose; None if all of them do."""
        return _first(candidates(position, preferred), lambda cell: not self.loses(position, cell))

    def longest_defence(self, position: Position, cells: Iterable[int]) -> int:
        """The first of these moves after which the opponent's shortest win by threats is longest.

        This one question never gives up: a win that it cannot find in time counts as a long one.
        """

        def moves_left(cell: int) -> int:
            after = after_forced_blocks(position, cell)
            with suppress(GaveUp):
                if after and (win := self.short_win(after)):
                    return win_length(win) + (len(after.moves) > len(position.moves) + 1)
            return ANY_LENGTH

        return max(cells, key=moves_left)

    def refutation(self, position: Position, cell: int) -> Moves:
        """How the opponent wins after a move that `loses`."""
        after = position.play(cell)
        if win := self.short_win(after):
            return win
        block = next(candidates(after))
        return (block, *self.last_stand(after.play(block)))

    def last_stand(self, position: Position) -> Moves:
        """One of the moves in a position that `is_lost`, and its refutation."""
        cell = next(candidates(position))
        return (cell, *self.refutation(position, cell))


def after_forced_blocks(position: Position, cell: int) -> Position | None:
    """What a defence leaves to the opponent, who is to move; None if they can no longer win.

    Forced blocks are played out, and then they have the move: a threat gains only what it spoils.
    """
    seat, after = position.turn, position.play(cell)
    assert seat is not None
    chance = None if after.turn is None else chance_in(after)
    if chance and chance.owner == seat:
        after = after.play(next(iter(chance.threes)))
        if after.turn is not None and (answer := chance_in(after)):
            return after_forced_blocks(after, next(iter(answer.threes)))
    return None if after.turn is None else replace(after, turn=1 - seat)


def _first(cells: Iterator[int], passes: Callable[[int], bool]) -> int | None:
    """None only if every cell is proved to fail."""
    undecided = False
    for cell in cells:
        try:
            if passes(cell):
                return cell
        except GaveUp:
            undecided = True
    if undecided:
        raise GaveUp
    return None


def candidates(position: Position, preferred: Moves = ()) -> Iterator[int]:
    """The wins or blocks, if there are any. Else threats come last: they tend only to delay."""
    if chance := chance_in(position):
        yield from sorted(chance.threes, key=lambda cell: cell not in preferred)
        return
    assert position.turn is not None
    own, geometry = position.boards[position.turn], position.variant.geometry
    others, pairs = position.occupied ^ own, 0
    for mask in geometry.line_masks:
        if not mask & others and (mask & own).bit_count() == 2:
            pairs |= mask
    ranks = {cell: rank for rank, cell in enumerate(dict.fromkeys(preferred))}
    yield from sorted(
        position.legal_moves(),
        key=lambda cell: (
            pairs >> cell & 1,
            ranks.get(cell, len(ranks)),
            -len(geometry.lines_through[cell]),
        ),
    )
