"""The terms on which a game is played."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.game.clock import TimeControl
from bot.game.variants import QUBIC, Variant

LEVELS = range(1, 7)
MAX_PLAYERS = 3
MATCH_LENGTHS = range(2, 8)


class OpeningKind(StrEnum):
    """What a game starts from. Each value is the typed word."""

    EMPTY = "empty"
    BALANCED = "balanced"
    ODDS = "odds"


@dataclass(frozen=True, slots=True)
class Options:
    variant: Variant = QUBIC
    players: int = 2
    control: TimeControl = field(default_factory=TimeControl)
    casual: bool = False
    auto: bool = False
    """In 3T, the bot scores every line itself."""
    best_of: int = 1
    """Above 1, the game is one of a match of at most so many."""
    guide: bool = False
    """The game starts with the guide, which points out every three in an open line."""
    opening: OpeningKind = OpeningKind.EMPTY
    guide_for_newcomer: bool = False
    """The game starts with the guide if its odds go to a newcomer."""

    @property
    def has_claims(self) -> bool:
        return self.variant.scored and not self.auto

    @property
    def allows_guide(self) -> bool:
        """Not in 3T, where seeing the lines is what scores."""
        return not self.variant.scored

    def allows_opening(self, kind: OpeningKind) -> bool:
        """Only Qubic needs a balanced one, and in 3T none could make up for not seeing lines."""
        if kind is OpeningKind.EMPTY:
            return True
        fits = self.variant == QUBIC if kind is OpeningKind.BALANCED else not self.variant.scored
        return fits and self.players == 2

    def with_odds(self, guide_for_newcomer: bool) -> "Options":
        """Odds make a game casual."""
        odds = OpeningKind.ODDS
        return replace(self, opening=odds, casual=True, guide_for_newcomer=guide_for_newcomer)

    def with_guide(self, on: bool) -> "Options":
        """The guide makes a game casual."""
        return replace(self, guide=on, casual=self.casual or on, guide_for_newcomer=False)
