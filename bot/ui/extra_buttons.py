"""The buttons that features add to the core's messages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.variants import Variant
from bot.service.play.games import Game
from bot.ui.reply import Button


class ExtraButtons(NamedTuple):
    """One feature's buttons. Each is made for its message, or is None where it does not apply."""

    next_step: Callable[[Game], Button | None] = lambda game: None
    """The first button of a final board, and so its only one in colour."""
    advice: Callable[[object], Button | None] = lambda advice: None
    """In a lower row there, for what the feature has added to `AdviceWanted`."""
    final_board: Callable[[Game], Button | None] = lambda game: None
    more_menu: Callable[[Game], Button | None] = lambda game: None
    """For a player in a running game."""
    replay: Callable[[Game, int], Button | None] = lambda game, moves: None
    """After so many moves."""
    rules: Callable[[Variant], Button | None] = lambda variant: None
    """Also beside Rules in the More menu."""
    home: Callable[[bool], Button | None] = lambda in_server: None
    """On the home card."""


@dataclass(frozen=True)
class Extras:
    """Collects the buttons of all features for each kind of message."""

    features: tuple[ExtraButtons, ...] = ()

    def next_step(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (part.next_step(game) for part in self.features)))

    def advice(self, advice: Sequence[object]) -> tuple[Button, ...]:
        advised = (part.advice(piece) for part in self.features for piece in advice)
        return tuple(filter(None, advised))

    def final_board(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (part.final_board(game) for part in self.features)))

    def more_menu(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (part.more_menu(game) for part in self.features)))

    def replay(self, game: Game, moves: int) -> tuple[Button, ...]:
        return tuple(filter(None, (part.replay(game, moves) for part in self.features)))

    def rules(self, variant: Variant) -> tuple[Button, ...]:
        return tuple(filter(None, (part.rules(variant) for part in self.features)))

    def home(self, in_server: bool) -> tuple[Button, ...]:
        return tuple(filter(None, (part.home(in_server) for part in self.features)))


NO_EXTRAS = Extras()
