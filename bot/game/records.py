"""A game as a short text that means the same everywhere, such as `scorefour 1a1 2a1 1b2`."""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import Variant

OUT, OUT_WORD = -1, "out"
"""In place of a move: one of three players has left, and is passed over from here on."""

Steps = tuple[int, ...]
"""Cells, and any `OUT`."""


class Record(NamedTuple):
    variant: Variant
    players: int = 2
    steps: Steps = ()

    @staticmethod
    def of(position: Position) -> Record:
        steps, replayed = [], Position.start(position.variant, position.players)
        for cell in position.moves:
            for step in (cell,) if position.owner(cell) == replayed.turn else (OUT, cell):
                steps.append(step)
                replayed = after_step(replayed, step)
        return Record(position.variant, position.players, tuple(steps))

    def positions(self) -> list[Position]:
        """The one before each step, then the last."""
        start = Position.start(self.variant, self.players)
        return list(accumulate(self.steps, after_step, initial=start))

    @property
    def heading(self) -> str:
        return self.variant.id if self.players == 2 else f"{self.variant.id} {self.players}p"

    def numbered(self) -> list[str]:
        """Each step with its number. Here and everywhere, a move is one counter."""
        numbers = accumulate(step != OUT for step in self.steps)
        return [
            OUT_WORD if step == OUT else f"{number:d}. {cell_name(self.variant, step)}"
            for number, step in zip(numbers, self.steps, strict=True)
        ]

    def __str__(self) -> str:
        return " ".join([self.heading, *(step.split()[-1] for step in self.numbered())])


def after_step(position: Position, step: int) -> Position:
    if step != OUT:
        return position.play(step)
    assert position.turn is not None
    return position.without(position.turn)
