"""The computer's levels: what beats one, and the way to the next game."""

from bot.service.play.games import Game
from bot.service.standings.strengths import HIGHEST_GUIDED_LEVEL, NextGame, level_beaten, level_met
from bot.ui import words
from bot.ui.language import N_, _
from bot.ui.reply import Button, button


def level_terms(game: Game) -> str:
    """Warns that help would cost the level, while that is so."""
    level = level_beaten(game)
    if level is None:
        return ""
    if game.options.has_claims:
        terms = N_("To beat level {level}, win without hints.")
    elif game.options.allows_guide and level > HIGHEST_GUIDED_LEVEL:
        terms = N_("To beat level {level}, win without hints, undos or the guide.")
    else:
        terms = N_("To beat level {level}, win without hints or undos.")
    return words.small(_(terms, level=words.level(level)))


def first_turn_terms(game: Game) -> str:
    """A newcomer's first board has enough to read, unless the guide itself costs the level."""
    is_easy = (level_met(game) or 0) <= HIGHEST_GUIDED_LEVEL
    return "" if game.state.guide and is_easy else level_terms(game)


def level_cost(game: Game) -> str:
    """Says, with a hint or an undo, that the level is lost."""
    level = level_met(game)
    if level is None:
        return ""
    cost = _("A win in this game does not beat level {level}.", level=words.level(level))
    return words.small(cost)


def level_verdict(game: Game) -> str:
    """Says whether the win of an ended game beat the level."""
    level = level_met(game)
    if level is None or not _person_won(game):
        return ""
    if level_beaten(game):
        verdict = N_("You beat level {level}!")
    elif game.row.hinted:
        verdict = N_("You used a hint, so this win does not beat level {level}.")
    elif game.state.undone:
        verdict = N_("You used an undo, so this win does not beat level {level}.")
    else:
        verdict = N_("You used the guide, so this win does not beat level {level}.")
    return _(verdict, level=words.level(level))


def next_game_buttons(game: Game, upcoming: NextGame | None) -> tuple[Button, ...]:
    """The next game is at the player's strength; the first without the guide is no harder."""
    if upcoming is None:
        return ()
    label = _("Play level {level}", level=words.level(upcoming.level))
    row = [button(label, "level", game.id, str(upcoming.level))]
    if upcoming.guide_outgrown:
        same = level_met(game) or upcoming.level
        row.append(button(_("Play without the guide"), "unguided", game.id, str(same)))
    return tuple(row)


def guide_offer(upcoming: NextGame | None) -> str:
    if not (upcoming and upcoming.guide_outgrown):
        return ""
    return _("You have won several games with the guide. Ready to see the lines yourself?")


def _person_won(game: Game) -> bool:
    leaders = game.state.outcome.leaders if game.state.outcome else ()
    return len(leaders) == 1 and not game.seats[leaders[0]].level
