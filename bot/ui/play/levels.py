"""The computer's levels: what beats one, and the way to the next."""

from bot.game.options import LEVELS
from bot.service.play.games import Game
from bot.service.play.settle import level_beaten, level_met
from bot.ui.language import _
from bot.ui.reply import Button, Tone, button
from bot.ui.words import small


def level_terms(game: Game) -> str:
    """Warns that a hint or an undo would cost the level, while that is so."""
    level = level_beaten(game)
    if level is None:
        return ""
    if game.options.has_claims:
        return small(_("To beat level {level}, win without hints.", level=level))
    return small(_("To beat level {level}, win without hints or undos.", level=level))


def level_cost(game: Game) -> str:
    """Says, with a hint or an undo, that the level is lost."""
    level = level_met(game)
    if level is None:
        return ""
    return small(_("A win in this game does not beat level {level}.", level=level))


def level_verdict(game: Game) -> str:
    """Says whether the win of an ended game beat the level."""
    level = level_met(game)
    if level is None or not _person_won(game):
        return ""
    if level_beaten(game):
        return _("You beat level {level}!", level=level)
    if game.row.hinted:
        return _("You used a hint, so this win does not beat level {level}.", level=level)
    return _("You used an undo, so this win does not beat level {level}.", level=level)


def next_level_buttons(game: Game) -> tuple[Button, ...]:
    level = level_beaten(game)
    if level is None or level + 1 not in LEVELS or not _person_won(game):
        return ()
    label = _("Play level {level}", level=level + 1)
    return (button(label, "level", game.id, str(level + 1), tone=Tone.GOOD),)


def _person_won(game: Game) -> bool:
    leaders = game.state.outcome.leaders if game.state.outcome else ()
    return len(leaders) == 1 and not game.seats[leaders[0]].level
