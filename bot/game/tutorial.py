"""The tutorial's steps: small positions in which the first seat has one thing to find."""

from enum import Enum, auto
from typing import NamedTuple

from bot.game.geometry import Line, mask_of
from bot.game.notation import named_cell
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, Variant

LEARNER, OPPONENT = range(2)


class Task(Enum):
    FINISH = auto()
    DROP = auto()
    """Finish a line, while another waits for a counter under its empty cell."""
    CLAIM = auto()
    """The line through the learner's last counter."""
    BLOCK = auto()
    DOUBLE = auto()
    """Make two threats; or, where lines score, two lines."""


class Step(NamedTuple):
    task: Task
    position: Position

    def lines_by(self, cell: int) -> tuple[Line, ...]:
        """The lines that count for the task, if this cell is tapped."""
        position = self.position
        if self.task is Task.CLAIM:
            made = position.lines_made(LEARNER, position.moves[-1])
            return tuple(line for line in made if cell in line)
        if self.task is Task.DOUBLE and not position.variant.scored:
            after = position.play(cell)
            return tuple(
                line for gap in after.legal_moves() for line in after.lines_made(LEARNER, gap)
            )
        return position.lines_made(OPPONENT if self.task is Task.BLOCK else LEARNER, cell)

    def is_right(self, cell: int) -> bool:
        return len(self.lines_by(cell)) > (self.task is Task.DOUBLE)

    @property
    def choices(self) -> tuple[int, ...]:
        position = self.position
        return (
            position.line_partners(position.moves[-1]) if position.moves else position.legal_moves()
        )

    @property
    def answer(self) -> int:
        return next(filter(self.is_right, self.choices))

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.lines_by(self.answer)


def _step(variant: Variant, task: Task, own: str, other: str) -> Step:
    sides = [[named_cell(variant, name) for name in side.split()] for side in (own, other)]
    last = tuple(sides[LEARNER][-1:]) if task is Task.CLAIM else ()
    return Step(task, Position(variant, tuple(map(mask_of, sides)), last))


# The learner's counters, and the opponent's.
_POSITIONS = {
    QUBIC: (
        (Task.FINISH, "1a2 1b2 1d2", "1a4 3b3 4d1"),
        (Task.FINISH, "1b3 2b3 4b3", "1d1 2d2 4c1"),
        (Task.FINISH, "1a2 2b2 3c2", "1d4 2d4 4a1"),
        (Task.FINISH, "1a4 2b3 4d1", "1d3 3a1 4a3"),
        (Task.BLOCK, "1a1 2a4 4d4", "1c2 3c2 4c2"),
        (Task.DOUBLE, "1a2 1b2 2d2 3d2", "1b4 2a4 3a1 4b3"),
    ),
    SCORE_FOUR: (
        (Task.FINISH, "1a4 1b4 1d4", "1a1 1c2 2c2"),
        (Task.FINISH, "1b3 2b3 3b3", "1a1 1d2 1d4"),
        (Task.DROP, "2a4 2b4 2d4 1b4 1a1 1b1 1c1", "1a4 1d4 1a2 1c3 1d2"),
        (Task.FINISH, "1a4 2b4 3c4 1d4 2d4", "1b4 1c4 2c4 3d4 1a1"),
        (Task.FINISH, "1a4 2b3 4d1 1c2 2d1", "1b3 2c2 1d1 3d1 1a1"),
        (Task.BLOCK, "1a1 1d4 2d4", "1c1 1c2 1c4"),
        (Task.DOUBLE, "1a4 1b4 1d1 1d2", "1a2 1b1 2b1 2a2"),
    ),
    THREE_T: (
        (Task.FINISH, "1a3 1b3", "3b1 3c1"),
        (Task.CLAIM, "1a3 1b3 1c3", "3b1 3c1"),
        (Task.FINISH, "1a2 3a2", "1c2 3c2"),
        (Task.FINISH, "1a3 2b3", "2b1 3c1"),
        (Task.FINISH, "1a3", "1c2"),
        (Task.BLOCK, "1b1", "3b3 2a1"),
        (Task.DOUBLE, "1a3 1b3 2c3 3c3", "3c1 3b1 2a1 1a1"),
    ),
    THREE_T_4D: (
        (Task.FINISH, "1.1a3 1.1b3", "3.3b1 3.3c1"),
        (Task.CLAIM, "1.1a3 1.1b3 1.1c3", "3.3b1 3.3c1"),
        (Task.FINISH, "1.1b2 2.1b2", "3.3b2 2.3b2"),
        (Task.FINISH, "1.1a1 2.2b1", "3.3c3 2.2b3"),
        (Task.BLOCK, "1.1a1", "3.3c3 1.2a2"),
    ),
}
STEPS = {
    variant: tuple(_step(variant, *step) for step in steps) for variant, steps in _POSITIONS.items()
}
