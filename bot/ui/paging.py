"""What all tables with pages have in common."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.ui import words
from bot.ui.language import _
from bot.ui.reply import Rows, button

T = TypeVar("T")


def pager(page: int, has_more: bool, action: str, *subject: int | str) -> Rows:
    if page == 1 and not has_more:
        return ()
    back = button("◀", action, *subject, page - 1, disabled=page == 1)
    return ((back, button("▶", action, *subject, page + 1, disabled=not has_more)),)


def paged_title(title: str, page: int, pages: int) -> str:
    if pages == 1:
        return title
    return _("{title} · page {page} of {pages}", title=title, page=page, pages=pages)


def table_lines(rows: Sequence[T], own: T | None, word: Callable[[T], str]) -> list[str]:
    """The reader's `own` row is marked, and follows the others if it is on another page."""

    def line(row: T) -> str:
        # Translators: marks the reader's own row of a leaderboard.
        return _("{row} ← you", row=word(row)) if row == own else word(row)

    elsewhere = [] if own is None or own in rows else ["…", line(own)]
    return [*map(line, rows), *elsewhere]


def tie_break_line(ahead: str, behind: str, reason: str) -> str:
    # Translators: {reason} is a tie-break, like "more wins".
    text = _(
        "{player} is ahead of {other} on a tie-break: {reason}.",
        player=ahead,
        other=behind,
        reason=reason,
    )
    return words.small(text)
