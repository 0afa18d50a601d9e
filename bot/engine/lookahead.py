"""Alpha-beta search in plain Python, for every game and any number of players.

Values are those of the seat that moves first. With two rivals it expects each to take its own best
move: fearing that they conspire makes for timid play, and is kept for exact guarantees.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import factorial, inf, perm
from random import Random
from time import perf_counter

from bot.engine.levels import Level
from bot.engine.outlook import Needs, Outlook, advanced, blocked
from bot.game.geometry import cells_of
from bot.game.position import Position

WIN = 1_000_000
DECIDED = WIN // 2
"""Values beyond this, either way, are certain."""
NODES = 12_000
WIDTH = 6
"""Moves tried at a node. More are tried only while all of these lose."""
ROOT_WIDTH = 10
WHIM = 1.5
"""Moves whose values differ by less than this may be chosen either way, so that games vary."""

# The worth of a line that lacks none, one, two, three and four counters.
SCORED_WORTH = (16, 6, 2.5, 1, 0)
FIRST_LINE_WORTH = (WIN, 4, 5, 1.5, 0.25)  # A three only spends a pair, since it is blocked.
THIRD_PLANE_WORTH = 20
"""In Score Four, a threat there tends to win once the harmless moves run out."""
SECOND_PLANE = 0xFFFF << 16
FORK_WORTH = 5000

Node = tuple[Sequence[Needs], int, tuple[int, ...]]
"""A position in the search: each seat's open lines, the free cells, and each seat's score."""


class OutOfBudget(Exception):
    pass


class Lookahead:
    def __init__(self, position: Position, level: Level, effort: float = 1.0) -> None:
        if level.depth == 1 and level.chain == 1:  # One look at each move is never cut short.
            effort = inf
        self._deadline = perf_counter() + level.seconds * max(effort, 1)
        self._nodes_left: float = NODES * effort
        self._level = level
        self._outlook = outlook = Outlook(position, level.overlooked)
        self._seat = outlook.order[0]
        self._rivals = tuple(seat for seat in position.active_seats if seat != self._seat)
        self._scored = position.variant.scored
        self._worth = level.worth or (SCORED_WORTH if self._scored else FIRST_LINE_WORTH)
        scores = tuple(len(position.complete_lines(seat)) for seat in range(position.players))
        self._root: Node = outlook.needs, outlook.free, scores
        self._width: float = WIDTH
        self._weighs_planes = level.zugzwang and position.variant.gravity and len(self._rivals) == 1
        self._rivals_conspire = len(self._rivals) == 1

    def best_move(self, rng: Random) -> int:
        outlook = self._outlook
        moves = self.urgent_moves() or list(cells_of(outlook.playable(outlook.free)))
        rng.shuffle(moves)
        if self._level.depth == 0:
            return max(moves, key=self._lines_at_stake)
        if len(moves) == 1:
            return moves[0]
        if (winning := self.winning_move()) is not None:
            return winning
        whims = {cell: rng.random() * WHIM for cell in moves}
        moves = self._ordered(moves, outlook.needs)
        with suppress(OutOfBudget):
            for depth in self._depths():
                self._bring_best_forward(moves, depth, whims)
        return self.surest(moves)

    def likeliest(self, moves: Iterable[int]) -> list[int]:
        """From the best at a glance. That is little work, so it lifts the budget for good."""
        self._deadline = self._nodes_left = inf
        return sorted(moves, key=lambda cell: -self._after(cell, self._root, 0, 1, -inf, inf))

    def urgent_moves(self) -> list[int]:
        """Where the first line wins: the wins, or else the blocks, of the next seat first."""
        if self._scored:
            return []
        needs, free, _ = self._root
        return list(cells_of(self._urgent(needs, self._outlook.playable(free), 0)))

    def winning_move(self) -> int | None:
        """A win at once, or the start of the shortest win by threats that the level sees."""
        if self._scored:
            return None
        outlook = self._outlook
        own, other = outlook.needs[self._seat], outlook.needs[self._rivals[0]]
        start = outlook.cells_on(own[0]) & outlook.playable(outlook.free)
        with suppress(OutOfBudget):
            for length in range(2, self._chain_length(0) + 1):
                start = start or self._chain(own, other, outlook.free, length, set())
        return start.bit_length() - 1 if start else None

    def surest(self, ranked: Sequence[int]) -> int:
        """The first move, or near the end the first with the best result that none can prevent.

        The few cells left bound the work, so this lifts the budget for good: call it last.
        """
        outlook = self._outlook
        if perm(outlook.free.bit_count(), len(outlook.order)) > factorial(self._level.ending):
            return ranked[0]
        self._deadline = self._nodes_left = self._width = inf
        self._rivals_conspire = True

        def result(cell: int) -> int:
            value = self._after(cell, self._root, 0, len(outlook.order), -1, 1)
            return (value > 0) - (value < 0)

        return max(ranked, key=result)

    def _depths(self) -> Sequence[int]:
        """Among three, only a whole round compares fairly. Guessing a second one gains nothing."""
        depth = self._level.depth
        return range(1, depth + 1) if len(self._rivals) == 1 else sorted({1, depth})

    def _chain_length(self, ply: int) -> int:
        """Threats force nothing with a third player about."""
        counters = (len(self._outlook.order) - ply + 1) // 2
        return min(self._level.chain, counters) if len(self._rivals) == 1 else 1

    def _lines_at_stake(self, cell: int) -> tuple[int, int]:
        lines, needs = self._outlook.lines_at[cell], self._outlook.needs
        return (
            (needs[self._seat][0] & lines).bit_count(),
            sum((needs[rival][0] & lines).bit_count() for rival in self._rivals),
        )

    def _bring_best_forward(self, moves: list[int], depth: int, whims: dict[int, float]) -> None:
        """In place and move by move, so that an interrupted pass still counts."""
        best = -inf
        for tried, cell in enumerate(tuple(moves)):
            if best > DECIDED or (depth > 1 and tried >= ROOT_WIDTH and best > -DECIDED):
                break
            value = whims[cell] + self._after(cell, self._root, 0, depth, best - whims[cell], inf)
            if value > best + 1e-6:
                best = value
                moves.insert(0, moves.pop(tried))

    def _after(
        self, cell: int, node: Node, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The value of playing a cell at this ply."""
        self._spend()
        outlook, (needs, free, scores) = self._outlook, node
        mover, lines = outlook.order[ply], outlook.lines_at[cell]
        if made := (needs[mover][0] & lines).bit_count():
            if not self._scored:
                return self._won_by(mover, ply)
            scores = (*scores[:mover], scores[mover] + made, *scores[mover + 1 :])
        needs = [
            advanced(held, lines) if seat == mover else blocked(held, lines)
            for seat, held in enumerate(needs)
        ]
        return self._value((needs, free ^ 1 << cell, scores), ply + 1, depth - 1, alpha, beta)

    def _value(self, node: Node, ply: int, depth: int, alpha: float, beta: float) -> float:
        outlook, (needs, free, scores) = self._outlook, node
        if ply == len(outlook.order):
            lead = scores[self._seat] - max(scores[rival] for rival in self._rivals)
            return lead * self._worth[0] + ((lead > 0) - (lead < 0)) * DECIDED
        mover, candidates = outlook.order[ply], outlook.playable(free)
        if not self._scored:
            if outlook.cells_on(needs[mover][0]) & candidates:
                return self._won_by(mover, ply)
            if self._sees_chain(needs, free, ply):
                return self._won_by(mover, ply + 2 * self._level.chain)
            forced = self._urgent(needs, candidates, ply)
            if forced and self._level.chain > 1:
                depth = max(depth, 0) + (len(self._rivals) == 1)  # A forced reply is free.
            candidates = forced or candidates
        if depth <= 0:
            return self._estimate(node)
        if mover != self._seat and not self._rivals_conspire:
            risky = 0
            for seat in outlook.order[ply + 1 : ply + 2]:
                risky = outlook.beneath(outlook.cells_on(needs[seat][0]))
            cell = self._greediest(mover, candidates & ~risky or candidates, needs)
            return self._after(cell, node, ply, depth, alpha, beta)
        sign = 1 if mover == self._seat else -1
        best = -inf
        for tried, cell in enumerate(self._ordered(cells_of(candidates), needs)):
            if tried >= self._width and best > -DECIDED:
                break
            value = self._after(cell, node, ply, depth, alpha, beta)
            best = max(best, sign * value)
            if sign > 0:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return sign * best

    def _urgent(self, needs: Sequence[Needs], playable: int, ply: int) -> int:
        mover, *later = self._outlook.order[ply : ply + 1 + len(self._rivals)]
        if self._rivals_conspire and mover != self._seat:
            # Allies block only the lone seat, and leave that to the last of them.
            later = later[:1] if later[:1] == [self._seat] else []
        for seat in (mover, *later):
            if cells := self._outlook.cells_on(needs[seat][0]) & playable:
                return cells
        return 0

    def _sees_chain(self, needs: Sequence[Needs], free: int, ply: int) -> bool:
        order, length = self._outlook.order, self._chain_length(ply)
        if length < 2:
            return False
        return bool(self._chain(needs[order[ply]], needs[order[ply + 1]], free, length, set()))

    def _chain(
        self, own: Needs, other: Needs, free: int, length: int, failed: set[tuple[int, int]]
    ) -> int:
        """The bit of a threat that wins within `length` moves, or 0. No win in one is open."""
        self._spend()
        outlook = self._outlook
        playable, waiting = outlook.playable(free), outlook.cells_on(own[0]) & free
        candidates = playable & (outlook.cells_on(own[1]) | outlook.beneath(waiting))
        dangers = outlook.cells_on(other[0]) & free
        if must_block := dangers & playable:
            candidates &= 0 if must_block & must_block - 1 else must_block
        for cell in cells_of(candidates & ~outlook.beneath(dangers)):
            lines, rest = outlook.lines_at[cell], free ^ 1 << cell
            threats = (waiting | outlook.cells_on(own[1] & lines)) & rest
            reply = threats & outlook.playable(rest)
            if reply & reply - 1 or reply & outlook.beneath(threats):
                return 1 << cell
            if reply and length > 2:
                reply_lines = outlook.lines_at[reply.bit_length() - 1]
                attacker = blocked(advanced(own, lines), reply_lines)
                if (key := (rest ^ reply, attacker[1])) not in failed:
                    defender = advanced(blocked(other, lines), reply_lines)
                    if self._chain(attacker, defender, rest ^ reply, length - 1, failed):
                        return 1 << cell
                    failed.add(key)
        return 0

    def _ordered(self, cells: Iterable[int], needs: Sequence[Needs]) -> list[int]:
        """Cells on the most advanced open lines first, whoever holds them."""
        one = two = three = 0
        for held in needs:
            one, two, three = one | held[0], two | held[1], three | held[2]
        lines_at = self._outlook.lines_at

        def promise(cell: int) -> int:
            lines = lines_at[cell]
            return -(
                8 * (one & lines).bit_count()
                + 3 * (two & lines).bit_count()
                + 2 * (three & lines).bit_count()
                + (needs[0][3] & lines).bit_count()
            )

        return sorted(cells, key=promise)

    def _greediest(self, seat: int, candidates: int, needs: Sequence[Needs]) -> int:
        worth, lines_at = self._worth, self._outlook.lines_at
        stakes = [
            (lines, worth[index] - worth[index + 1] if owner == seat else worth[index + 1] / 2)
            for owner, held in enumerate(needs)
            for index, lines in enumerate(held[:3])
            if lines
        ]
        return max(
            cells_of(candidates),
            key=lambda cell: sum(
                [(lines & lines_at[cell]).bit_count() * at for lines, at in stakes]
            ),
        )

    def _estimate(self, node: Node) -> float:
        needs, free, scores = node
        whole, lacks_one, lacks_two, lacks_three, lacks_four = self._worth
        prospects = [
            whole * score
            + lacks_one * one.bit_count()
            + lacks_two * two.bit_count()
            + lacks_three * three.bit_count()
            + lacks_four * four.bit_count()
            for score, (one, two, three, four) in zip(scores, needs, strict=True)
        ]
        if self._weighs_planes:
            threats = [self._outlook.cells_on(held[0]) & free for held in needs]
            for seat, rival in ((self._seat, self._rivals[0]), (self._rivals[0], self._seat)):
                reachable = self._outlook.beneath(threats[seat]) & ~threats[rival]
                prospects[seat] += THIRD_PLANE_WORTH * (reachable & SECOND_PLANE).bit_count()
        if self._level.forks:
            for seat in (self._seat, *self._rivals) if self._level.caution else (self._seat,):
                prospects[seat] += FORK_WORTH * self._outlook.fork_chances(needs[seat], free)
        rivals = [prospects[rival] for rival in self._rivals]
        return prospects[self._seat] - self._level.caution * sum(rivals) / len(rivals)

    def _won_by(self, seat: int, ply: int) -> float:
        # Twice the ply, so that no whim prefers a slower win or a quicker loss.
        return (WIN - 2 * ply) * (1 if seat == self._seat else -1)

    def _spend(self) -> None:
        self._nodes_left -= 1
        if self._nodes_left < 0 or perf_counter() > self._deadline:
            raise OutOfBudget
