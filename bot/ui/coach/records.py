"""The puzzle leaderboard, and what a profile says of puzzles and overlooked lines."""

from bot.service.coach.dealing import Order
from bot.service.coach.records import (
    PUZZLES_TO_ESTABLISH,
    Learning,
    SolverBoard,
    SolverStanding,
    is_established,
)
from bot.store.coach.findings import Sight
from bot.ui import words
from bot.ui.coach.puzzles import drill_button
from bot.ui.examples import example
from bot.ui.language import _, commas, ngettext, pgettext
from bot.ui.line_names import kind_plural
from bot.ui.paging import paged_title, pager, table_lines
from bot.ui.reply import Button, Reply, Tone, button
from bot.ui.standings.leaderboards import ladder_buttons
from bot.ui.standings.profile import ProfileSection
from bot.ui.words import small

KINDS_SHOWN = 3


def solvers_button() -> Button:
    return button(pgettext("button", "Puzzles"), "solvers", 1)


def _puzzle_button() -> Button:
    return button(_("Solve a puzzle"), "puzzle", str(Order()), tone=Tone.MAIN)


def solvers_reply(board: SolverBoard) -> Reply:
    lines = table_lines(board.rows, board.own, _standing)
    if not lines:
        start = example("puzzle")
        lines = [_("Nobody here has a puzzle rating. Be the first: {command}.", command=start)]
    elif not all(is_established(row.solver) for row in (*board.rows, board.own) if row):
        note = small(
            # Translators: "?" is the mark after a rating.
            ngettext(
                "? marks a new rating, until you try {count} rated puzzle.",
                "? marks a new rating, until you try {count} rated puzzles.",
                PUZZLES_TO_ESTABLISH,
            )
        )
        lines.append(note)
    title = paged_title(_("Puzzle leaderboard"), board.page, board.pages)
    steps = pager(board.page, board.page < board.pages, "solvers")
    return Reply(
        "\n".join(lines), rows=(*steps, ladder_buttons(None), (_puzzle_button(),)), title=title
    )


def streaks_reply(board: SolverBoard) -> Reply:
    lines = table_lines(board.rows, board.own, _streak) or [_("Nobody here has a streak yet.")]
    title = paged_title(_("Daily puzzle streaks"), board.page, board.pages)
    steps = pager(board.page, board.page < board.pages, "streaks")
    row = button(_("Daily puzzle"), "daily", tone=Tone.MAIN), solvers_button()
    return Reply("\n".join(lines), rows=(*steps, row), title=title)


def _streak(row: SolverStanding) -> str:
    days = _days(row.solver.streak.length, row.solver.best_streak)
    return f"`{row.rank}.` {words.bold(row.name)} · 🔥 {days}"


def _days(streak: int, best: int) -> str:
    # Translators: days in a row: now, and the most ever.
    return ngettext("{count} day (best {best})", "{count} days (best {best})", streak, best=best)


def _standing(row: SolverStanding) -> str:
    solver = row.solver
    rating = words.rating(solver.mu, is_established(solver))
    # Translators: Puzzles solved, out of those tried.
    solved = _(
        "{solved} of {tried} at the first try", solved=solver.solved, tried=solver.rated_puzzles
    )
    return f"`{row.rank}.` {words.bold(row.name)} · {rating} · {solved}"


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
        days = _days(solver.streak.length_at(learning.now), solver.best_streak)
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
