"""The computer's answer."""

from dataclasses import dataclass

from bot.game.geometry import Line


@dataclass(frozen=True, slots=True)
class Choice:
    cell: int
    forced_win_in: int | None
    """The length of the mover's shortest win made only of threats, where the level looks for it."""
    claims: tuple[Line, ...]
    """The 3T lines through the cell that the computer notices."""
