"""A puzzle's messages: its task and buttons, the solver's records, and questions before a tap."""

from dataclasses import replace

from bot.engine.coach.library import Goal, Puzzle
from bot.game.notation import cell_name
from bot.service.coach.days import Tier
from bot.service.coach.dealing import Order
from bot.service.coach.records import PUZZLES_TO_ESTABLISH, is_established
from bot.service.coach.solving import PUZZLE_PAD, Judgement, Progress
from bot.store.coach.puzzles import PuzzleRecord, Status
from bot.ui import pads, words
from bot.ui.coach import daily, kinds, sequences, verdicts
from bot.ui.coach.moves import cell
from bot.ui.coach.puzzle_scenes import (
    current_scene,
    date_of,
    gentle_view,
    own_seat,
    side,
)
from bot.ui.examples import example
from bot.ui.language import _, ngettext, pgettext
from bot.ui.reply import Button, Reply, Rows, Tone, board_picture, button, in_rows
from bot.ui.variants import PRESENTATIONS
from bot.ui.words import paragraphs, sentences, small
from renderers import Scene

PUZZLE_IDS = pads.PadIds(PUZZLE_PAD, plane="plane", cell="solve")


def drill_button(order: Order) -> Button:
    # Translators: a double threat is one move that makes two threats.
    label = _(kinds.DRILL_LABELS[order.kind]) if order.kind else _("Practise double threats")
    return button(label, "puzzle", str(order), tone=Tone.GOOD)


def puzzle_reply(progress: Progress, in_public: bool, layer: int = pads.NOTHING) -> Reply:
    """The puzzle as it stands. In public, a daily puzzle shows no more than its start."""
    attempt = progress.attempt
    if attempt.status is not Status.OPEN:
        lines, scene = verdicts.ending(progress)
    elif progress.judgement is Judgement.WRONG:
        lines, scene = verdicts.wrong(progress)
    else:
        lines, scene = _open(progress), current_scene(progress)
    is_asked = attempt.status is Status.OPEN and not verdicts.shows_sequence(progress)
    if progress.has_hint and is_asked:
        hint, scene = verdicts.hinted(progress)
        lines = [*lines[:1], hint]
        if attempt.day is None and not attempt.slips:
            lines.append(small(_("With a hint, a puzzle is unrated.")))
    started = attempt.step or attempt.hinted or progress.judgement
    if in_public and attempt.day is not None and (started or attempt.status is not Status.OPEN):
        return _discreet(progress)
    return _reply(progress, paragraphs(*lines, *_records(progress)), scene, _rows(progress, layer))


def pad_rows(progress: Progress, layer: int) -> Rows:
    attempt, position = progress.attempt, progress.position
    turn = attempt.id, attempt.step
    # Beside Qubic's planes there is room for one, so the solution comes after the hint.
    way_out = button(pgettext("button", "Hint"), "puzzle-hint", *turn)
    if progress.has_hint:
        way_out = button(pgettext("button", "Solution"), "solution", attempt.id)
    if progress.puzzle.goal is Goal.SPOT:
        cells = [
            button(cell_name(position.variant, partner), "solve", *turn, partner)
            for partner in position.line_partners(position.moves[-1])
        ]
        return (*in_rows(cells), (way_out,))
    return pads.pad(position, PUZZLE_IDS, turn, layer, (way_out,))


def _reply(progress: Progress, text: str, scene: Scene, rows: Rows) -> Reply:
    view, theme = progress.preferences.view, progress.preferences.theme
    if progress.attempt.deck == Tier.EASY or Order.from_text(progress.attempt.request).forks:
        view = gentle_view(progress.puzzle, view)
    clearest = sequences.clearest_view(progress.puzzle.variant, scene, view)
    picture = board_picture(replace(scene, headed=False), clearest, theme, "puzzle.png")
    return Reply(text, (picture,), rows)


def _task(puzzle: Puzzle) -> str:
    own = own_seat(puzzle)
    # Translators: {side} is a side's name, such as "⚫ Black" or "X".
    you = _("You are {side}.", side=side(puzzle, own))
    return sentences(you, _goal(puzzle, side(puzzle, 1 - own)))


def _goal(puzzle: Puzzle, rival: str) -> str:
    if puzzle.goal is Goal.SPOT:
        return _(
            "Your last counter, {cell}, completed a line of three. **Find the line.** The centre "
            "counts as yours.",
            cell=cell(puzzle.variant, puzzle.moves[-1]),
        )
    if puzzle.goal is Goal.DEFEND and puzzle.length == 1:
        return _(
            "{rival} threatens to complete a line of four. **Find the only defence.**", rival=rival
        )
    if puzzle.goal is Goal.DEFEND:
        return _(
            "{rival} threatens to force a win, with a chain of threats. **Find the only defence.**",
            rival=rival,
        )
    if puzzle.length == 1:
        return _("**Win in 1 move:** complete a line of four.")
    # Translators: {count} is a number of moves.
    return ngettext(
        "**Win in {count} move, each a threat:** make three in a line each time, so that {rival} "
        "must block. Continue until one block is not enough.",
        "**Win in {count} moves, each a threat:** make three in a line each time, so that {rival} "
        "must block. Continue until one block is not enough.",
        puzzle.length,
        rival=rival,
    )


def _open(progress: Progress) -> list[str]:
    puzzle, attempt = progress.puzzle, progress.attempt
    if progress.judgement is not None:
        return [
            verdicts.so_far(progress, discreet=False),
            small(pads.how_to_tap(puzzle.variant)),
        ]
    order = Order.from_text(attempt.request)
    lines = [sentences(_heading(progress, order), _task(puzzle))]
    if attempt.step:
        # Translators: {left} is the number of moves that remain.
        made = ngettext(
            "You have made {count} move. Moves left: {left}.",
            "You have made {count} moves. Moves left: {left}.",
            attempt.step,
            left=progress.moves_left,
        )
        lines.append(made)
    if order.kind:
        lines.append(kinds.kind_meaning(order.kind))
    if attempt.deck == Tier.EASY:
        lines.append(kinds.kind_meaning(puzzle.variant.geometry.kind(puzzle.line)))
    if order.forks:
        lines.append(small(_("Find one move that makes two threats. Only one can be blocked.")))
    lines.append(_how_to_answer(puzzle))
    if attempt.deck == Tier.HARD:
        lines.append(small(_("This board is rotated just for you. The buttons answer privately.")))
    return lines


def _heading(progress: Progress, order: Order) -> str:
    attempt = progress.attempt
    if attempt.day is not None:
        return _(daily.HEADINGS[Tier(attempt.deck)], date=date_of(attempt.day))
    if order.kind:
        return _(kinds.DRILL_HEADINGS[order.kind])
    if order.forks:
        return _("🧩 **Practice: double threats.**")
    return _("🧩 **Puzzle: {game}.**", game=words.game_title(progress.puzzle.variant.id))


def _how_to_answer(puzzle: Puzzle) -> str:
    shown = PRESENTATIONS[puzzle.variant.id]
    if puzzle.goal is Goal.SPOT:
        return small(
            _(
                "Tap another cell of the line, or type two like {command}.",
                command=example("solve", answer=shown.sample_claims[0]),
            )
        )
    if puzzle.variant.gravity:
        return small(pads.how_to_tap(puzzle.variant))
    return small(
        _(
            "Tap a plane, 1 to 4, and then a cell, or type a cell like {command}.",
            command=example("solve", answer=shown.sample_cell),
        )
    )


def _records(progress: Progress) -> list[str]:
    attempt, solver, lines = progress.attempt, progress.solver, []
    if progress.mu_before is not None:
        lines.append(_rating(solver, progress.mu_before))
    if attempt.status is not Status.OPEN and attempt.day is not None:
        lines += daily.records(progress)
    return lines


def _rating(solver: PuzzleRecord, mu_before: float) -> str:
    """A provisional rating swings too far for its changes to mean anything."""
    rating = words.rating(solver.mu, is_established(solver))
    if solver.rated_puzzles > PUZZLES_TO_ESTABLISH:
        change = words.rating_step(mu_before, solver.mu)
        return _("Puzzle rating: {rating} ({change})", rating=rating, change=change)
    # Translators: {tried} and {needed} count rated puzzles, as in "3 of 10".
    text = _(
        "Puzzle rating: {rating} (still settling: puzzle {tried} of {needed})",
        rating=rating,
        tried=solver.rated_puzzles,
        needed=PUZZLES_TO_ESTABLISH,
    )
    return small(text)


def _discreet(progress: Progress) -> Reply:
    """A daily puzzle in public, with no picture or line to give the idea away."""
    attempt = progress.attempt
    if attempt.status is Status.SOLVED:
        text = _("🎉 **Daily puzzle solved!**")
    elif attempt.status is not Status.OPEN:
        text = _("You have given up this daily puzzle.")
    elif progress.judgement is Judgement.WRONG:
        text = _("❌ That move does not win in time. I undid it: try another.")
    elif progress.judgement is None:
        text = ngettext(
            "🧩 Your daily puzzle is open, with {count} move left.",
            "🧩 Your daily puzzle is open, with {count} moves left.",
            progress.moves_left,
        )
    else:
        text = verdicts.so_far(progress, discreet=True)
    why = progress.ruling.sequence[0] if progress.ruling and not progress.ruling.right else None
    to_board = button(_("Show my board"), "board", attempt.id, tone=Tone.MAIN)
    if why is not None:
        to_board = button(_("Show me why"), "answer", attempt.id, attempt.step, why, tone=Tone.MAIN)
    note = small(
        _(
            "Tap the button to see the rest. Only you will see it, so others can still solve the "
            "puzzle."
        )
    )
    return Reply(paragraphs(text, *_records(progress), note), rows=((to_board,),))


def _rows(progress: Progress, layer: int) -> Rows:
    attempt = progress.attempt
    onward = button(_("Next puzzle"), "puzzle", attempt.request, tone=Tone.MAIN)
    if attempt.status is not Status.OPEN:
        return ((onward,),) if attempt.day is None else daily.ending_rows(progress, onward)
    if verdicts.shows_sequence(progress):
        turn = attempt.id, attempt.step
        again = button(_("Try again"), "plane", *turn, pads.NOTHING, tone=Tone.MAIN)
        give_up = button(_("Show solution"), "reveal", attempt.id)
        return ((again, give_up, onward._replace(tone=Tone.PLAIN)),)
    return pad_rows(progress, layer)


def answer_question(progress: Progress, cell: int) -> Reply:
    attempt = progress.attempt
    yes, no = ("answer", attempt.id, attempt.step), ("board", attempt.id)
    return pads.cell_question(progress.position.variant, cell, yes, no)


def forfeit_question(progress: Progress) -> Reply:
    attempt = progress.attempt
    row = (
        button(_("Yes, show it"), "forfeit", attempt.id, tone=Tone.DANGER),
        button(_("Keep trying"), "board", attempt.id),
    )
    text = _("Give up this puzzle and see its solution?")
    if attempt.day is not None:
        cost = _("Then it does not count for your streak.")
        text = sentences(text, cost, _("Wrong tries cost nothing."))
    return Reply(text, rows=(row,))
