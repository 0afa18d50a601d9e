"""A review's details: each player's mistakes, and how far the review can be trusted."""

from collections import Counter

from bot.engine.coach.findings import Mark, Slip
from bot.engine.coach.values import can_analyse
from bot.game.geometry import LineKind
from bot.service.coach.reviews import Lesson
from bot.ui import words
from bot.ui.coach import marks
from bot.ui.examples import example
from bot.ui.language import _, commas, listing, ngettext
from bot.ui.line_names import kind_counted, named_lines
from bot.ui.play.ending import left_open
from bot.ui.scenes import player

LINES_AT_ONCE = 6


def tallies(lesson: Lesson) -> list[str]:
    """A sentence for each player and each sort of slip, then the lines that 3T players missed."""
    game, lines = lesson.game, []
    for seat in range(len(game.seats)):
        moves: dict[Slip, list[int]] = {}
        for mark in lesson.review.marks:
            if marks.mover(lesson, mark) == seat and mark.slip is not Slip.MISSED_LINE:
                moves.setdefault(mark.slip, []).append(mark.move + 1)
                if mark.passed_up and mark.slip is not Slip.PASSED_CHAIN:
                    moves.setdefault(Slip.PASSED_CHAIN, []).append(mark.move + 1)
        lines += [_slips(player(game, seat), *pair) for pair in moves.items()]
    lines += _line_list(lesson) + left_open(game)
    return lines or [_("I found no mistake.")]


def caveats(lesson: Lesson) -> list[str]:
    game = lesson.game
    if not game.options.variant.scored:
        scope = _("I look mostly at threats, so other moves may be mistakes too.")
        if game.options.players > 2:
            scope = _("With three players I look one move ahead only.")
    elif can_analyse(game.state.position):
        scope = _("I compare each move with best play, in which every line is claimed.")
    else:
        scope = _("In this game I only look for lines that were not claimed.")
    return [words.small(scope), unfinished(lesson)]


def unfinished(lesson: Lesson) -> str:
    if lesson.review.complete:
        return ""
    again = example("review", id=lesson.game.id)
    return words.small(_("I ran out of time. {command} looks for longer.", command=again))


def missed_lines(lesson: Lesson) -> list[Mark]:
    return [mark for mark in lesson.review.marks if mark.slip is Slip.MISSED_LINE]


def missed_by(lesson: Lesson, seat: int) -> str:
    game, variant = lesson.game, lesson.game.options.variant
    missed = [mark for mark in missed_lines(lesson) if marks.mover(lesson, mark) == seat]
    made = len(missed) + (game.state.scores or ())[seat]
    names = {"player": player(game, seat), "missed": len(missed)}
    if not missed or variant.dimensions > 3:
        return ngettext(
            "{player} missed {missed} of {count} line.",
            "{player} missed {missed} of {count} lines.",
            made,
            **names,
        )
    by_kind = Counter[LineKind](variant.geometry.kind(mark.cells) for mark in missed)
    # Translators: {kinds} is a list such as "2 rows, 1 pillar".
    return ngettext(
        "{player} missed {missed} of {count} line: {kinds}.",
        "{player} missed {missed} of {count} lines: {kinds}.",
        made,
        kinds=commas(kind_counted(*pair) for pair in by_kind.most_common()),
        **names,
    )


def _line_list(lesson: Lesson) -> list[str]:
    game, found = lesson.game, missed_lines(lesson)
    lines = [
        # Translators: {symbol} is a player's letter, such as X.
        _(
            "Move {move}: {symbol} missed {line}.",
            move=mark.move + 1,
            symbol=marks.symbols(game)[marks.mover(lesson, mark)],
            line=named_lines(game.options.variant, [mark.cells]),
        )
        for mark in found[:LINES_AT_ONCE]
    ]
    if (more := len(found) - LINES_AT_ONCE) > 0:
        # Translators: {count} more missed lines.
        lines.append(ngettext("…and {count} more.", "…and {count} more.", more))
    return lines


def _slips(name: str, slip: Slip, moves: list[int]) -> str:
    count, names = len(moves), {"player": name, "moves": listing(map(str, moves))}
    if slip is Slip.MISSED_WIN:
        # Translators: {moves} lists the numbers of the moves, such as "9 and 13".
        return ngettext(
            "{player} missed a win at move {moves}.",
            "{player} missed a win at moves {moves}.",
            count,
            **names,
        )
    if slip is Slip.MISSED_BLOCK:
        return ngettext(
            "{player} missed a block at move {moves}.",
            "{player} missed a block at moves {moves}.",
            count,
            **names,
        )
    if slip is Slip.PASSED_CHAIN:
        return ngettext(
            "{player} missed a forced win at move {moves}.",
            "{player} missed a forced win at moves {moves}.",
            count,
            **names,
        )
    if slip is Slip.WORSE_RESULT:
        return ngettext(
            "{player} had a better move at move {moves}.",
            "{player} had a better move at moves {moves}.",
            count,
            **names,
        )
    assert slip is Slip.ALLOWED_WIN
    return ngettext(
        "{player} allowed a forced win at move {moves}.",
        "{player} allowed a forced win at moves {moves}.",
        count,
        **names,
    )
