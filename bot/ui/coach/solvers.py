"""The puzzle leaderboard."""

from bot.service.coach.records import (
    PUZZLES_TO_ESTABLISH,
    SolverBoard,
    SolverStanding,
    is_established,
)
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import _, ngettext, pgettext
from bot.ui.paging import paged_title, pager, table_lines
from bot.ui.reply import Button, Reply, button
from bot.ui.standings.leaderboards import ladder_buttons
from bot.ui.words import small


def solvers_button() -> Button:
    return button(pgettext("button", "Puzzles"), "solvers", 1)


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
    return Reply("\n".join(lines), rows=(*steps, ladder_buttons(None)), title=title)


def _standing(row: SolverStanding) -> str:
    solver = row.solver
    rating = words.rating(solver.mu, is_established(solver))
    # Translators: Puzzles solved, out of those tried.
    solved = _(
        "{solved} of {tried} at the first try", solved=solver.solved, tried=solver.rated_puzzles
    )
    return f"`{row.rank}.` {words.bold(row.name)} · {rating} · {solved}"
