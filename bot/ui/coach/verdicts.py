"""What a move in a puzzle did, and how the puzzle ended."""

from dataclasses import replace

from bot.engine.coach.findings import Moves, Ruling
from bot.engine.coach.library import Goal, Puzzle
from bot.engine.coach.sight import chance_in, is_chain
from bot.game.notation import cell_names
from bot.game.position import Position
from bot.service.coach.solving import Judgement, Progress
from bot.store.coach.puzzles import Status
from bot.ui.coach import sequences
from bot.ui.coach.kinds import meaning
from bot.ui.coach.moves import cell, describe_move, new_threats
from bot.ui.coach.puzzle_scenes import board_scene, current_scene, frame_of, own_seat, side, symbols
from bot.ui.language import _, ngettext
from bot.ui.line_names import kind_course, named_lines
from bot.ui.words import paragraphs, sentences
from renderers import LineStyle, Scene, Stroke


def so_far(progress: Progress, discreet: bool) -> str:
    puzzle, position = progress.puzzle, progress.position
    rival = side(puzzle, 1 - own_seat(puzzle))
    if progress.judgement is Judgement.QUIET:
        return paragraphs(_taken_back(progress, rival), _next_task(progress))
    threat, block = progress.played[-2:]
    if discreet:
        made = _("{cell} is right.", cell=cell(position.variant, threat))
    else:
        made = describe_move(Position.start(position.variant, 2, position.moves[:-2]), threat)
    reply = _("{rival} blocks at {cell}.", rival=rival, cell=cell(position.variant, block))
    return paragraphs(f"✅ {sentences(made, reply)}", _next_task(progress))


def _taken_back(progress: Progress, rival: str) -> str:
    # Translators: "That" is the move just tried.
    lack = _("That move does not make three in a line.")
    if progress.puzzle.variant.gravity:
        lack = _("That move makes no three whose fourth cell can be played at once.")
    chance = chance_in(progress.position)
    if chance and chance.owner != progress.position.turn:
        # Translators: {rival} is a side's name, never declined. A three is three in a line.
        doubt = _(
            "It does not block the threat from {rival}. I undid it: it cost you nothing.",
            rival=rival,
        )
    else:
        doubt = _("It may be a good move, but I undid it: it cost you nothing.")
    return sentences(lack, doubt)


def _next_task(progress: Progress) -> str:
    if progress.moves_left == 1:
        return _("Now complete a line of four.")
    # Translators: {count} is a number of moves.
    return ngettext(
        "Now win in {count} move, each a threat.",
        "Now win in {count} moves, each a threat.",
        progress.moves_left,
    )


def hinted(progress: Progress) -> tuple[str, Scene]:
    """Draws a line to look at. In 3T, where the line is the answer, it only tells its kind."""
    puzzle, position, scene = progress.puzzle, progress.position, current_scene(progress)
    if puzzle.goal is Goal.SPOT:
        return f"💡 {kind_course(puzzle.variant.geometry.kind(puzzle.line))}", scene
    owner, (move, *rest) = own_seat(puzzle), puzzle.solution[len(progress.played) :]
    if puzzle.goal is Goal.DEFEND:
        owner = 1 - owner
        unopposed = replace(position, turn=owner)
        threats = [
            line for made in sequences.threats_along(unopposed, tuple(rest)) for line in made
        ]
        lines = [line for line in threats if move in line][:1] or threats[:1] or [puzzle.line]
        text = _("💡 {rival} needs the marked line.", rival=side(puzzle, owner))
    elif progress.moves_left == 1:
        lines = list(position.lines_made(owner, move)[:1])
        text = _("💡 Complete the marked line.")
    else:
        lines = [line for made in new_threats(position, move).values() for line in made]
        text = _("💡 Make a threat on the marked line.")
        if len(lines) > 1:
            text = _("💡 Make a threat on each marked line, with one move.")
    strokes = tuple(Stroke(line, LineStyle.OPEN, owner) for line in lines)
    return text, replace(scene, strokes=strokes)


def shows_sequence(progress: Progress) -> bool:
    """Whether the picture of a wrong try has left the position, so that no pad fits it."""
    ruling, is_spot = progress.ruling, progress.puzzle.goal is Goal.SPOT
    return ruling is not None and not (ruling.right or is_spot) and len(ruling.sequence) > 1


def wrong(progress: Progress) -> tuple[list[str], Scene]:
    puzzle, position, ruling = progress.puzzle, progress.position, progress.ruling
    assert ruling is not None
    if puzzle.goal is Goal.SPOT:
        return [_flaw(puzzle, ruling.sequence)], current_scene(progress)
    frame, tried = frame_of(puzzle, progress.attempt.day), ruling.sequence[0]
    if puzzle.goal is Goal.DEFEND:
        after, win = position.play(tried), ruling.sequence[1:]
        names = {"cell": cell(position.variant, tried), "rival": side(puzzle, 1 - own_seat(puzzle))}
        if is_chain(after, win):
            opening = _("❌ After {cell}, {rival} still wins:", **names)
        else:
            opening = _("❌ After {cell}, {rival} still wins. One way:", **names)
        lines = [opening, *sequences.told_briefly(after, win, symbols(puzzle))]
        scene = sequences.sequence_scene(frame, after, win, _("That does not defend"))
        scene = replace(scene, last_moves=(tried,))
    elif progress.moves_left == 1:
        name = cell(position.variant, tried)
        return [_("❌ {cell} completes no line. Try again.", cell=name)], current_scene(progress)
    else:
        if progress.attempt.day is not None:  # It can still be solved, and more could show how.
            ruling = ruling._replace(sequence=ruling.sequence[:2])
        lines = _failed_chain(progress, ruling)
        scene = sequences.sequence_scene(frame, position, ruling.sequence, _("No win in time"))
    return [*lines, _("I undid that move: try another.")], scene


def _failed_chain(progress: Progress, ruling: Ruling) -> list[str]:
    puzzle, position, left = progress.puzzle, progress.position, progress.moves_left
    first, rival = cell(position.variant, ruling.sequence[0]), side(puzzle, 1 - own_seat(puzzle))
    steps = sequences.told_briefly(position, ruling.sequence, symbols(puzzle))
    end = sequences.positions_along(position, ruling.sequence)[-1]
    if end.winner is not None and len(steps) == 2:
        opening = _("❌ {cell} is a threat, but {rival} is quicker:", cell=first, rival=rival)
    elif ruling.slow_win:
        # Translators: {allowed} is the number of moves that the puzzle allows.
        opening = ngettext(
            "❌ {cell} is too slow: that win takes {count} move, and you have {allowed}.",
            "❌ {cell} is too slow: that win takes {count} moves, and you have {allowed}.",
            ruling.slow_win,
            cell=first,
            allowed=left,
        )
    else:
        opening = _("❌ {cell} is a threat, but no chain of threats then wins in time.", cell=first)
    if progress.attempt.day is not None:
        return [opening, *steps]
    chance = None if end.turn is None else chance_in(end)
    if len(ruling.sequence) == 2 * left and end.winner is None:
        steps.append(_("Now you have no moves left."))
    elif chance and len(chance.threes) > 1:
        # Translators: "it" is the solver's chain of threats, and "both" are the opponent's threats.
        steps.append(_("The chain ends here: you cannot block both threats."))
    elif chance:
        steps.append(_("The chain ends here: you must block, and the block is no threat."))
    elif end.winner is None:
        steps.append(_("The chain ends here: you have no threat left."))
    return [opening, *steps]


def _flaw(puzzle: Puzzle, tried: Moves) -> str:
    variant = puzzle.variant
    line, cells = variant.geometry.line_containing(tried), cell_names(variant, tried)
    if line is None:
        return _("❌ `{cells}`: these cells are not on one line. Try again.", cells=cells)
    if puzzle.moves[-1] not in line:
        return _(
            "❌ `{cells}`: that line does not pass through your last counter. Try again.",
            cells=cells,
        )
    named = named_lines(variant, [line])
    return _("❌ `{cells}`: {line} is not all yours. Try again.", cells=cells, line=named)


def ending(progress: Progress) -> tuple[list[str], Scene]:
    puzzle, solved = progress.puzzle, progress.attempt.status is Status.SOLVED
    position, frame = puzzle.position, frame_of(puzzle, progress.attempt.day)
    variant, solution = position.variant, puzzle.solution
    heading = _("🎉 **Solved!**") if solved else _("**The solution.**")
    caption = _("Solved") if solved else _("Solution")
    if puzzle.goal is Goal.WIN:
        steps = sequences.told_briefly(position, solution, symbols(puzzle))
        scene = sequences.sequence_scene(frame, position, solution, caption)
        return [heading, *steps, meaning(variant, scene.strokes[-1].cells)], scene
    if puzzle.goal is Goal.SPOT:
        text = sentences(heading, _("It is {line}.", line=named_lines(variant, [puzzle.line])))
        stroke = Stroke(puzzle.line, LineStyle.WIN, own_seat(puzzle))
        scene = replace(board_scene(frame, position, caption), strokes=(stroke,))
        return [text, meaning(variant, puzzle.line)], scene
    defence, rival = cell(variant, solution[0]), 1 - own_seat(puzzle)
    if puzzle.length == 1:
        blocked = named_lines(variant, [puzzle.line])
        text = sentences(heading, _("{cell} blocks {line}.", cell=defence, line=blocked))
        scene = sequences.framed(frame, position.play(solution[0]), caption)
        stroke = Stroke(puzzle.line, LineStyle.THREAT, rival)
        return [text, meaning(variant, puzzle.line)], replace(scene, strokes=(stroke,))
    unopposed = replace(position, turn=rival)
    only = _("Only {cell} (in brackets) stops every chain of threats, such as:", cell=defence)
    lines = [
        sentences(heading, only),
        *sequences.told_briefly(unopposed, solution[1:], symbols(puzzle)),
    ]
    # Translators: A caption. "it" is the only defence.
    scene = sequences.sequence_scene(frame, unopposed, solution[1:], _("What it stops"))
    return lines, replace(scene, highlights=solution[:1])
