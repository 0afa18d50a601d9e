"""What a profile says of puzzles, and of lines that a player overlooks."""

from bot.service.coach.dealing import Order
from bot.service.coach.records import Learning, is_established
from bot.store.coach.findings import Sight
from bot.ui import words
from bot.ui.coach.puzzles import drill_button
from bot.ui.language import _, commas, ngettext
from bot.ui.line_names import kind_plural
from bot.ui.standings.profile import ProfileSection

KINDS_SHOWN = 3


def learning_section(learning: Learning) -> ProfileSection:
    if not learning.overlooked:
        return ProfileSection(_facts(learning))
    kinds = commas(map(_overlooked, learning.overlooked[:KINDS_SHOWN]))
    drill = drill_button(Order(kind=learning.overlooked[0].kind))
    # Translators: {kinds} are the kinds of line that the player most often fails to see.
    return ProfileSection(_facts(learning), [_("Misses most: {kinds}", kinds=kinds)], [drill])


def _facts(learning: Learning) -> list[tuple[str, str]]:
    facts, solver = [], learning.solver
    if solver and solver.rated_puzzles:
        facts.append((_("Puzzle rating"), words.rating(solver.mu, is_established(solver))))
    if solver and solver.best_streak:
        # Translators: days in a row: now, and the most ever.
        days = ngettext(
            "{count} day (best {best})",
            "{count} days (best {best})",
            solver.streak_on(learning.today),
            best=solver.best_streak,
        )
        facts.append((_("Daily puzzle streak"), days))
    if learning.overlooked:
        facts.append((_("Misses most"), _overlooked(learning.overlooked[0])))
    return facts


def _overlooked(sight: Sight) -> str:
    # Translators: {kind} is a kind of line in the plural, such as "pillars".
    return _(
        "{kind} (missed {missed} of {total})",
        kind=kind_plural(sight.kind),
        missed=sight.missed,
        total=sight.chances,
    )
