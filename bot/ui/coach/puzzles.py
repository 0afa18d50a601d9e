"""A puzzle: its task, the answer to each move, and its end."""

from dataclasses import replace
from datetime import date, timedelta

from bot.engine.coach.findings import Moves
from bot.engine.coach.library import Goal, Puzzle
from bot.engine.coach.sight import chance_in, is_chain
from bot.game.clock import DAY
from bot.game.geometry import cells_of
from bot.game.notation import cell_name, cell_names
from bot.game.position import Position
from bot.service.coach.daily import DailyNews
from bot.service.coach.dealing import Order
from bot.service.coach.records import is_established
from bot.service.coach.solving import Progress, Verdict
from bot.store.people import Preferences
from bot.store.puzzles import Status
from bot.ui import pads, words
from bot.ui.coach import sequences
from bot.ui.coach.sequences import KIND_MEANINGS, cell, meaning
from bot.ui.reply import Button, Reply, Tone, board_picture, button
from bot.ui.scenes import marks_of, position_scene
from bot.ui.words import named_lines, paragraphs
from renderers import LineStyle, Player, Scene, Stroke, seat_symbol
from renderers.naming import seat_name

BUTTONS_IN_A_ROW = 5
HOW_TO_TAP = "Tap a plane, 1 to 4, and then a cell"


def drill_button(order: Order) -> Button:
    return button(f"Practise {order.kind}s", "puzzle", str(order), tone=Tone.GOOD)


def daily_post(news: DailyNews, prefix: str) -> Reply:
    puzzle, look = news.puzzle, Preferences()
    text = paragraphs(
        f"🧩 **Daily puzzle, {_date(news.day)}**",
        _task(puzzle),
        f"-# Tap Solve, or type {words.command(prefix, 'puzzle daily')}. Everyone gets this "
        "position turned a different way, so answer on your own board.",
    )
    scene = _board(_frame(puzzle, news.day), puzzle.position, _caption(puzzle, puzzle.length))
    picture = board_picture(scene, look.view, look.theme, "puzzle.png")
    return Reply(text, (picture,), ((button("Solve", "daily", tone=Tone.MAIN),),))


def puzzle_reply(progress: Progress, prefix: str, in_public: bool) -> Reply:
    """Whatever has just happened. In public, a daily puzzle shows no more than its start."""
    attempt = progress.attempt
    if attempt.status is not Status.OPEN:
        lines, scene = _end(progress)
    elif progress.verdict is Verdict.WRONG:
        lines, scene = _wrong(progress)
    else:
        lines, scene = _open(progress, prefix), _current(progress)
    started = attempt.step or progress.verdict or attempt.status is not Status.OPEN
    if in_public and attempt.day is not None and started:
        return _discreet(progress, prefix)
    return _reply(progress, paragraphs(*lines, *_records(progress, prefix)), scene, _rows(progress))


def pad_reply(progress: Progress, layer: int) -> Reply:
    attempt = progress.attempt
    turn = attempt.id, attempt.step
    pad = pads.free_cell_pad(progress.position, layer, ("plane", *turn), ("solve", *turn))
    planes, *cells = pad.rows
    back = button("↩", "plane", *turn, pads.NOTHING)
    text = f"{_caption(progress.puzzle, progress.moves_left)}. {pad.text}"
    return _reply(progress, text, _current(progress), ((*planes, back), *cells))


def _reply(progress: Progress, text: str, scene: Scene, rows: pads.Rows) -> Reply:
    (view, theme, _), variant = progress.look, progress.puzzle.goal.variant
    clearest = sequences.clearest_view(variant, scene, view)
    if clearest == view or progress.puzzle.length > 1:
        return Reply(text, (board_picture(scene, clearest, theme, "puzzle.png"),), rows)
    # Of a single line, seeing it both ways is the lesson.
    tower = board_picture(scene, clearest, theme, "tower.png")._replace(as_text=None)
    return Reply(text, (board_picture(scene, view, theme, "puzzle.png"), tower), rows)


def _date(day: int) -> str:
    when = date(1970, 1, 1) + timedelta(day)
    return f"{when.day} {when:%B}"


def _own_seat(puzzle: Puzzle) -> int:
    return (len(puzzle.moves) - (puzzle.goal is Goal.SPOT)) % 2


def _symbols(puzzle: Puzzle) -> list[str]:
    return [seat_symbol(marks_of(puzzle.goal.variant, 2), seat) for seat in range(2)]


def _side(puzzle: Puzzle, seat: int) -> str:
    name = seat_name(marks_of(puzzle.goal.variant, 2), seat)
    return name if puzzle.goal is Goal.SPOT else f"{_symbols(puzzle)[seat]} {name}"


def _caption(puzzle: Puzzle, moves_left: int) -> str:
    captions = {Goal.DEFEND: "Find the only defence", Goal.SPOT: "Spot the line"}
    return captions.get(puzzle.goal, f"Win in {moves_left}")


def _frame(puzzle: Puzzle, day: int | None) -> Scene:
    players = tuple(Player("You" if n == _own_seat(puzzle) else "Opponent") for n in range(2))
    title = "Puzzle" if day is None else f"Daily puzzle · {_date(day)}"
    return replace(position_scene(puzzle.position), title=title, players=players)


def _board(frame: Scene, position: Position, caption: str) -> Scene:
    scene = sequences.framed(frame, position, caption)
    turn = None if position.variant.scored else position.turn
    return replace(scene, turn=turn, last_moves=position.moves[-1:])


def _current(progress: Progress) -> Scene:
    puzzle = progress.puzzle
    frame = _frame(puzzle, progress.attempt.day)
    return _board(frame, progress.position, _caption(puzzle, progress.moves_left))


def _task(puzzle: Puzzle) -> str:
    own = _own_seat(puzzle)
    you, rival = f"You are {_side(puzzle, own)}.", _side(puzzle, 1 - own)
    if puzzle.goal is Goal.SPOT:
        last = cell(puzzle.goal.variant, puzzle.moves[-1])
        return (
            f"{you} Your last counter, {last}, completed a line of three. **Spot the line.** "
            "The centre counts as yours."
        )
    if puzzle.goal is Goal.DEFEND:
        danger = "force a win, with one threat after another"
        danger = "complete a line of four" if puzzle.length == 1 else danger
        return f"{you} {rival} is about to {danger}. **Find the only defence.**"
    if puzzle.length == 1:
        return f"{you} **Win in 1:** complete a line of four."
    return (
        f"{you} **Win in {puzzle.length}, every move a threat:** make three in a line each time, "
        f"so that {rival} must block, until one block is not enough."
    )


def _open(progress: Progress, prefix: str) -> list[str]:
    puzzle, attempt = progress.puzzle, progress.attempt
    if progress.verdict is not None:
        return [_verdict_so_far(progress, discreet=False), f"-# {HOW_TO_TAP}."]
    kind = Order.from_text(attempt.request).kind
    heading = f"Drill: {kind}s" if kind else "Puzzle" if attempt.day is None else "Daily puzzle"
    lines = [f"🧩 **{heading}.** {_task(puzzle)}"]
    if attempt.step:
        lines.append(
            f"You have made {words.count(attempt.step, 'move')}; {progress.moves_left} to go."
        )
    if kind:
        lines.append(f"-# A {kind} {KIND_MEANINGS[kind]}.")
    how, sample = f"{HOW_TO_TAP}, or type a cell", words.SAMPLE_CELLS["qubic"]
    if puzzle.goal is Goal.SPOT:
        how, sample = "Tap another cell of the line, or type two", words.SAMPLE_CLAIMS["3t"]
    lines.append(f"-# {how} like {words.command(prefix, f'solve {sample}')}.")
    if attempt.day is not None:
        lines.append("-# This board is turned for you alone, and the buttons answer privately.")
    return lines


def _verdict_so_far(progress: Progress, discreet: bool) -> str:
    puzzle, position = progress.puzzle, progress.position
    rival = _side(puzzle, 1 - _own_seat(puzzle))
    task = f"Win in {progress.moves_left}, every move a threat."
    if progress.moves_left == 1:
        task = "Complete a line of four."
    if progress.verdict is Verdict.QUIET:
        chance = chance_in(position)
        danger = chance and chance.owner != position.turn
        doubt = f"It leaves {rival}'s three open" if danger else "It may be a good move"
        lack = "makes no three in a line" if progress.moves_left > 1 else "completes no line"
        return f"That {lack}. {doubt}, but I take it back: it cost you nothing.\nNow: {task}"
    threat, block = progress.played[-2:]
    made = "is right"
    if not discreet:
        before = Position.start(position.variant, 2, position.moves[:-2])
        made = sequences.deed(before, threat).partition(" ")[2]
    return (
        f"✅ {cell(position.variant, threat)} {made}. {rival} blocks at "
        f"{cell(position.variant, block)}.\nNow: {task}"
    )


def _wrong(progress: Progress) -> tuple[list[str], Scene]:
    puzzle, position, ruling = progress.puzzle, progress.position, progress.ruling
    assert ruling is not None
    variant, frame = position.variant, _frame(puzzle, progress.attempt.day)
    again = "That move is taken back: try another."
    if puzzle.goal is Goal.SPOT:
        cells = cell_names(variant, ruling.sequence)
        text = f"❌ `{cells}`: {_flaw(puzzle, ruling.sequence)}. Try again."
        return [text], _current(progress)
    first, rival = cell(variant, ruling.sequence[0]), _side(puzzle, 1 - _own_seat(puzzle))
    if puzzle.goal is Goal.DEFEND:
        after, win = position.play(ruling.sequence[0]), ruling.sequence[1:]
        steps = sequences.told_briefly(after, win, _symbols(puzzle))
        how = ":" if is_chain(after, win) else ". One way:"
        lines = [f"❌ After {first}, {rival} still wins{how}", *steps, again]
        return lines, sequences.sequence_scene(frame, after, win, "That does not hold")
    steps = sequences.told_briefly(position, ruling.sequence, _symbols(puzzle))
    end, left = sequences.positions_along(position, ruling.sequence)[-1], progress.moves_left
    opening = f"❌ {first} is a threat, but no chain of threats then wins in time. For example:"
    chance = None if end.turn is None else chance_in(end)
    if end.winner is not None and len(steps) == 2:
        opening = f"❌ {first} is a threat, but {rival} is quicker:"
    elif left == 1:
        opening = f"❌ {first} only makes a threat, and you can complete a line at once."
    elif ruling.slow_win:
        opening = f"❌ {first} wins too, but my way takes {ruling.slow_win} moves, not {left}."
    if len(ruling.sequence) == 2 * left and end.winner is None:
        steps.append("Here your moves are used up.")
    elif chance and len(chance.threes) > 1:
        steps.append("Here it runs out: you cannot block both.")
    elif chance:
        steps.append("Here it runs out: you must block, and the block is no threat.")
    elif end.winner is None:
        steps.append("Here it runs out: you have no threat left.")
    scene = sequences.sequence_scene(frame, position, ruling.sequence, "Where it runs out")
    return [opening, *steps, again], replace(scene, last_moves=())


def _flaw(puzzle: Puzzle, cells: Moves) -> str:
    line = puzzle.goal.variant.geometry.line_containing(cells)
    if line is None:
        return "these cells lie on no straight line"
    if puzzle.moves[-1] not in line:
        return "that line does not pass through your last counter"
    return f"{named_lines(puzzle.goal.variant, [line])} is not all yours"


def _end(progress: Progress) -> tuple[list[str], Scene]:
    puzzle, solved = progress.puzzle, progress.attempt.status is Status.SOLVED
    position, frame = puzzle.position, _frame(puzzle, progress.attempt.day)
    variant, solution = position.variant, puzzle.solution
    heading, caption = ("🎉 **Solved!**", "Solved") if solved else ("**The solution.**", "Solution")
    if puzzle.goal is Goal.WIN:
        steps = sequences.told_briefly(position, solution, _symbols(puzzle))
        scene = sequences.sequence_scene(frame, position, solution, caption)
        lines = [heading, *steps, meaning(variant, scene.strokes[-1].cells)]
        return lines, replace(scene, last_moves=())
    if puzzle.goal is Goal.SPOT:
        text = f"{heading} It is {named_lines(variant, [puzzle.line])}."
        stroke = Stroke(puzzle.line, LineStyle.WIN, _own_seat(puzzle))
        scene = replace(_board(frame, position, caption), strokes=(stroke,))
        return [text, meaning(variant, puzzle.line)], scene
    defence, rival = cell(variant, solution[0]), 1 - _own_seat(puzzle)
    if puzzle.length == 1:
        text = f"{heading} {defence} blocks {named_lines(variant, [puzzle.line])}."
        scene = sequences.framed(frame, position.play(solution[0]), caption)
        stroke = Stroke(puzzle.line, LineStyle.THREAT, rival)
        return [text, meaning(variant, puzzle.line)], replace(scene, strokes=(stroke,))
    unopposed = replace(position, turn=rival)
    lines = [
        f"{heading} Only {defence} (in green brackets) stops every chain of threats, such as:",
        *sequences.told_briefly(unopposed, solution[1:], _symbols(puzzle)),
    ]
    scene = sequences.sequence_scene(frame, unopposed, solution[1:], "What it stops")
    return lines, replace(scene, highlights=solution[:1], last_moves=())


def _records(progress: Progress, prefix: str) -> list[str]:
    attempt, solver, lines = progress.attempt, progress.solver, []
    if progress.mu_before is not None:
        rating = words.rating(solver.mu, is_established(solver))
        lines.append(
            f"Puzzle rating: {rating} ({words.rating_step(progress.mu_before, solver.mu)})"
        )
    if attempt.status is Status.OPEN:
        if progress.verdict is Verdict.WRONG:
            show, onward = (words.command(prefix, text) for text in ("puzzle solution", "puzzle"))
            lines.append(f"-# {show} shows the answer, and {onward} moves on.")
        return lines
    if attempt.day is not None:
        streak = solver.streak_on(progress.today)
        if attempt.status is Status.SOLVED and streak:
            days = words.count(streak, "day")
            lines.append(f"🔥 Daily streak: {days} (best {solver.best_streak}).")
        if attempt.day < progress.today:
            lines.append(f"That was the puzzle of {_date(attempt.day)}. Today's is ready.")
        else:
            lines.append(f"The next daily puzzle comes {words.moment((attempt.day + 1) * DAY)}.")
    return [*lines, f"-# {words.command(prefix, 'puzzle')} gives you another."]


def _to_today(progress: Progress) -> tuple[Button, ...]:
    """After the daily puzzle of an earlier day."""
    day, ended = progress.attempt.day, progress.attempt.status is not Status.OPEN
    is_past = ended and day is not None and day < progress.today
    return (button("Today's puzzle", "daily", tone=Tone.GOOD),) * is_past


def _discreet(progress: Progress, prefix: str) -> Reply:
    """No picture and no line: cells alone mean nothing on a board that is turned another way."""
    attempt = progress.attempt
    if attempt.status is not Status.OPEN:
        solved = attempt.status is Status.SOLVED
        text = "🎉 **Daily puzzle solved!**" if solved else "You have given up this daily puzzle."
    elif progress.verdict is Verdict.WRONG:
        text = "❌ That threat does not win in time. It is taken back: try another."
    elif progress.verdict is None:
        text = (
            f"🧩 Your daily puzzle is open, with {words.count(progress.moves_left, 'move')} to go."
        )
    else:
        text = _verdict_so_far(progress, discreet=True)
    why = progress.ruling.sequence[0] if progress.ruling and not progress.ruling.right else None
    door = button("Show my board", "board", attempt.id, tone=Tone.MAIN)
    if why is not None:
        door = button("Show me why", "solve", attempt.id, attempt.step, why, tone=Tone.MAIN)
    note = "-# So as not to spoil it for others, I show your board only to you."
    return Reply(
        paragraphs(text, *_records(progress, prefix), note), rows=((door, *_to_today(progress)),)
    )


def _rows(progress: Progress) -> pads.Rows:
    attempt, position = progress.attempt, progress.position
    onward = button("Next puzzle", "puzzle", attempt.request, tone=Tone.MAIN)
    if attempt.status is not Status.OPEN:
        return ((*_to_today(progress), onward),)
    turn = attempt.id, attempt.step
    give_up = button("Show solution", "reveal", attempt.id)
    if progress.puzzle.goal is Goal.SPOT:
        own = position.boards[_own_seat(progress.puzzle)] | position.variant.shared_mask
        cells = tuple(
            button(cell_name(position.variant, each), "solve", *turn, each)
            for each in cells_of(own ^ 1 << position.moves[-1])
        )
        starts = range(0, len(cells), BUTTONS_IN_A_ROW)
        return (*(cells[start : start + BUTTONS_IN_A_ROW] for start in starts), (give_up,))
    if progress.verdict is Verdict.WRONG:
        again = button("Try again", "plane", *turn, pads.NOTHING, tone=Tone.MAIN)
        return ((again, give_up, onward._replace(tone=Tone.PLAIN)),)
    planes = pads.free_cell_pad(position, pads.NOTHING, ("plane", *turn), ("solve", *turn)).rows
    return (*planes, (give_up,))
