"""The buttons that features add to the core's messages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.variants import Variant
from bot.service.play.games import Game
from bot.ui.reply import Button


class ExtraButtons(NamedTuple):
    """One feature's. Each is made for its message, or is None where it does not apply."""

    next_step: Callable[[Game], Button | None] = lambda game: None
    """On a final board, in a row above the others."""
    final_board: Callable[[Game], Button | None] = lambda game: None
    more_menu: Callable[[Game], Button | None] = lambda game: None
    """For a player in a running game."""
    replay: Callable[[Game, int], Button | None] = lambda game, moves: None
    """After so many moves."""
    rules: Callable[[Variant], Button | None] = lambda variant: None
    """Also beside Rules in the More menu."""


@dataclass(frozen=True)
class Extras:
    """Those of all features."""

    features: tuple[ExtraButtons, ...] = ()

    def next_step(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (each.next_step(game) for each in self.features)))

    def final_board(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (each.final_board(game) for each in self.features)))

    def more_menu(self, game: Game) -> tuple[Button, ...]:
        return tuple(filter(None, (each.more_menu(game) for each in self.features)))

    def replay(self, game: Game, moves: int) -> tuple[Button, ...]:
        return tuple(filter(None, (each.replay(game, moves) for each in self.features)))

    def rules(self, variant: Variant) -> tuple[Button, ...]:
        return tuple(filter(None, (each.rules(variant) for each in self.features)))


NO_EXTRAS = Extras()
