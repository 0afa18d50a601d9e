"""A puzzle's messages: its task and buttons, the solver's records, and questions before a tap."""

from dataclasses import replace

from bot.engine.coach.library import Goal, Puzzle
from bot.game.clock import DAY
from bot.game.notation import cell_name
from bot.service.coach.daily import DailyNews
from bot.service.coach.dealing import Order
from bot.service.coach.records import is_established
from bot.service.coach.solving import PUZZLE_PAD, Judgement, Progress
from bot.store.coach.puzzles import Status
from bot.store.people.users import Preferences
from bot.ui import pads, words
from bot.ui.coach import kinds, sequences, verdicts
from bot.ui.coach.help import task_example
from bot.ui.coach.moves import cell
from bot.ui.coach.puzzle_scenes import (
    board_scene,
    caption_of,
    current_scene,
    date_of,
    frame_of,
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
    assert order.kind is not None
    return button(_(kinds.DRILL_LABELS[order.kind]), "puzzle", str(order), tone=Tone.GOOD)


def daily_post(news: DailyNews) -> Reply:
    puzzle, preferences = news.puzzle, Preferences()
    text = paragraphs(
        _("🧩 **Daily puzzle, {date}**", date=date_of(news.day)),
        _task(puzzle),
        small(
            # Translators: "Solve" is the button below.
            _(
                "Tap Solve, or type {command}. The board is rotated differently for each player, "
                "so answer on your own board.",
                command=task_example("daily"),
            )
        ),
    )
    scene = board_scene(
        frame_of(puzzle, news.day), puzzle.position, caption_of(puzzle, puzzle.length)
    )
    picture = board_picture(scene, preferences.view, preferences.theme, "puzzle.png")
    return Reply(text, (picture,), ((button(_("Solve"), "daily", tone=Tone.MAIN),),))


def puzzle_reply(progress: Progress, in_public: bool, layer: int = pads.NOTHING) -> Reply:
    """The puzzle as it stands. In public, a daily puzzle shows no more than its start."""
    attempt = progress.attempt
    if attempt.status is not Status.OPEN:
        lines, scene = verdicts.ending(progress)
    elif progress.judgement is Judgement.WRONG:
        lines, scene = verdicts.wrong(progress)
    else:
        lines, scene = _open(progress), current_scene(progress)
    started = attempt.step or progress.judgement or attempt.status is not Status.OPEN
    if in_public and attempt.day is not None and started:
        return _discreet(progress)
    return _reply(progress, paragraphs(*lines, *_records(progress)), scene, _rows(progress, layer))


def pad_rows(progress: Progress, layer: int) -> Rows:
    attempt, position = progress.attempt, progress.position
    turn = attempt.id, attempt.step
    if progress.puzzle.goal is Goal.SPOT:
        cells = [
            button(cell_name(position.variant, partner), "solve", *turn, partner)
            for partner in position.line_partners(position.moves[-1])
        ]
        return (*in_rows(cells), (button(_("Show solution"), "reveal", attempt.id),))
    solution = button(pgettext("button", "Solution"), "solution", attempt.id)
    return pads.pad(position, PUZZLE_IDS, turn, layer, (solution,))


def _reply(progress: Progress, text: str, scene: Scene, rows: Rows) -> Reply:
    view, theme = progress.preferences.view, progress.preferences.theme
    clearest = sequences.clearest_view(progress.puzzle.goal.variant, scene, view)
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
            cell=cell(puzzle.goal.variant, puzzle.moves[-1]),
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
            small(pads.how_to_tap(puzzle.goal.variant)),
        ]
    if kind := Order.from_text(attempt.request).kind:
        heading = _(kinds.DRILL_HEADINGS[kind])
    else:
        heading = _("🧩 **Puzzle.**") if attempt.day is None else _("🧩 **Daily puzzle.**")
    lines = [sentences(heading, _task(puzzle))]
    if attempt.step:
        # Translators: {left} is the number of moves that remain.
        made = ngettext(
            "You have made {count} move. Moves left: {left}.",
            "You have made {count} moves. Moves left: {left}.",
            attempt.step,
            left=progress.moves_left,
        )
        lines.append(made)
    if kind:
        lines.append(kinds.kind_meaning(kind))
    lines.append(_how_to_answer(puzzle))
    if attempt.day is not None:
        lines.append(small(_("This board is rotated just for you. The buttons answer privately.")))
    return lines


def _how_to_answer(puzzle: Puzzle) -> str:
    shown = PRESENTATIONS[puzzle.goal.variant.id]
    if puzzle.goal is Goal.SPOT:
        return small(
            _(
                "Tap another cell of the line, or type two like {command}.",
                command=example("solve", answer=shown.sample_claims[0]),
            )
        )
    return small(
        _(
            "Tap a plane, 1 to 4, and then a cell, or type a cell like {command}.",
            command=example("solve", answer=shown.sample_cell),
        )
    )


def _records(progress: Progress) -> list[str]:
    attempt, solver, lines = progress.attempt, progress.solver, []
    if progress.mu_before is not None:
        rating = words.rating(solver.mu, is_established(solver))
        change = words.rating_step(progress.mu_before, solver.mu)
        lines.append(_("Puzzle rating: {rating} ({change})", rating=rating, change=change))
    if attempt.status is not Status.OPEN:
        another = small(_("{command} gives you another.", command=example("puzzle")))
        return [*lines, *_daily_records(progress), another]
    if progress.judgement is Judgement.WRONG:
        lines.append(_ways_out(daily=attempt.day is not None))
    return lines


def _ways_out(daily: bool) -> str:
    commands = {"show": task_example("solution"), "skip": example("puzzle")}
    if daily:
        return small(
            # Translators: {show} and {skip} are commands.
            _(
                "{show} shows the solution, but ends your streak. {skip} gives another puzzle.",
                **commands,
            )
        )
    # Translators: {show} and {skip} are commands.
    return small(_("{show} shows the solution. {skip} gives another puzzle.", **commands))


def _daily_records(progress: Progress) -> list[str]:
    attempt, solver, lines = progress.attempt, progress.solver, list[str]()
    if attempt.day is None:
        return lines
    date, streak = date_of(attempt.day), solver.streak_on(progress.today)
    if attempt.status is Status.SOLVED and streak:
        days = ngettext(
            "🔥 Daily streak: {count} day (best {best}).",
            "🔥 Daily streak: {count} days (best {best}).",
            streak,
            best=solver.best_streak,
        )
        lines.append(days)
    if attempt.status is Status.SHOWN:
        lines.append(_("{date} does not count for your daily streak.", date=date))
    if attempt.day < progress.today:
        return [*lines, _("That was the puzzle of {date}. Today's is ready.", date=date)]
    when = words.moment((attempt.day + 1) * DAY)
    # Translators: Discord shows {when} as, for instance, "in 5 hours".
    return [*lines, _("The next daily puzzle comes {when}.", when=when)]


def _to_today(progress: Progress) -> tuple[Button, ...]:
    """A button to today's puzzle, if one of an earlier day has just ended."""
    day, ended = progress.attempt.day, progress.attempt.status is not Status.OPEN
    is_past = ended and day is not None and day < progress.today
    return (button(_("Today's puzzle"), "daily", tone=Tone.GOOD),) if is_past else ()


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
    return Reply(
        paragraphs(text, *_records(progress), note), rows=((to_board, *_to_today(progress)),)
    )


def _rows(progress: Progress, layer: int) -> Rows:
    attempt = progress.attempt
    onward = button(_("Next puzzle"), "puzzle", attempt.request, tone=Tone.MAIN)
    if attempt.status is not Status.OPEN:
        return ((*_to_today(progress), onward),)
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


def unfinished_question(progress: Progress) -> Reply:
    attempt = progress.attempt
    if streak := progress.solver.streak_on(progress.today - 1):
        stake = ngettext(
            "Finish it first to keep your streak of {count} day.",
            "Finish it first to keep your streak of {count} days.",
            streak,
        )
    else:
        stake = _("Finish it first to start a streak.")
    row = (
        button(_("Finish it"), "board", attempt.id, tone=Tone.GOOD),
        button(_("Today's puzzle"), "skip", attempt.id),
    )
    return Reply(sentences(_("🧩 Yesterday's daily puzzle is still open."), stake), rows=(row,))


def forfeit_question(progress: Progress) -> Reply:
    attempt = progress.attempt
    row = (
        button(_("Yes, show it"), "forfeit", attempt.id, tone=Tone.DANGER),
        button(_("Keep trying"), "board", attempt.id),
    )
    if attempt.day is None:
        return Reply(_("Give up this puzzle and see its solution?"), rows=(row,))
    date = date_of(attempt.day)
    if streak := progress.solver.streak_on(progress.today):
        cost = ngettext(
            "Then {date} does not count, and your streak ends at {count} day.",
            "Then {date} does not count, and your streak ends at {count} days.",
            streak,
            date=date,
        )
    else:
        cost = _("Then {date} does not count for your streak.", date=date)
    text = sentences(
        _("Give up the daily puzzle and see its solution?"), cost, _("Wrong tries cost nothing.")
    )
    return Reply(text, rows=(row,))
