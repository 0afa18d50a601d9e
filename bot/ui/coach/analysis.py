"""The message of an analysis board."""

from dataclasses import replace

from bot.engine.coach.values import can_analyse
from bot.game.records import OUT
from bot.service.coach.analysis import Study
from bot.service.coach.embargo import Embargo
from bot.ui import words
from bot.ui.coach import evaluation
from bot.ui.coach.analysis_buttons import analysis_rows, try_button
from bot.ui.coach.evaluation import side
from bot.ui.coach.moves import cell
from bot.ui.language import N_, _, commas
from bot.ui.line_names import named_lines
from bot.ui.pads import NOTHING, how_to_tap
from bot.ui.reply import Reply, board_picture
from bot.ui.scenes import position_scene
from renderers import LineStyle, Scene, Stroke, View

STEPS_BEFORE, STEPS_AFTER = 3, 1

_EMBARGOES = {
    # Translators: {game} is a title, such as Qubic.
    Embargo.PLAYING: N_("You are playing a game of {game}. I give no advice until it ends."),
    Embargo.RUNNING_GAME: N_(
        "This position is too similar to a running game, so I give no advice."
    ),
    Embargo.TRYING: N_("Try moves here: none is played in your game, and I give no advice."),
    Embargo.PUZZLE: N_(
        "This is too similar to a puzzle that you have not solved yet, so I cannot help."
    ),
}


def analysis_reply(
    study: Study, view: View, panel: int = NOTHING, note: str = "", is_new: bool = False
) -> Reply:
    """Only a new message says how to tap: later, a phone needs the room."""
    tip = _("You play both sides.") if is_new else ""
    if is_new and study.position.turn is not None:
        tip = words.sentences(tip, how_to_tap(study.board.variant))
    if study.found and not study.found.complete:
        # Translators: "Think" is a button.
        tip = words.sentences(tip, _("**Think** searches for longer."))
    lines = [_heading(study), _moves(study), *_standing(study), _others(study), note]
    picture = board_picture(_scene(study), view, study.preferences.theme, "analysis.png")
    text = words.paragraphs(*lines, tip and words.small(tip))
    return Reply(text, (picture,), analysis_rows(study, view, panel))


def private_door(game_id: int) -> Reply:
    """The answer to a typed command, which the opponent can read too."""
    text = _("Try moves in game {number} on a board that only you can see:", number=game_id)
    return Reply(text, rows=((try_button(game_id),),))


def thinking() -> str:
    return _("Thinking…")


def nothing_new() -> str:
    return _("I searched for longer, but proved nothing new.")


def digits_note(study: Study) -> str:
    if study.board.variant.dimensions > 3:
        return _("I read four digits as cube, plane, column and row: 3123 is 3.1b3.")
    return _("I read three digits as plane, column and row: 123 is 1b3.")


def _heading(study: Study) -> str:
    board, node = study.board, study.node
    if board.game_id is None:
        return _("**Analysis:** {game}", game=words.game_title(board.variant.id))
    number = board.game_id
    if node.ply > board.variations.shared(node.branch, 0):
        return _("**Analysis of game {number}** · a branch that was not played", number=number)
    return _("**Analysis of game {number}**", number=number)


def _moves(study: Study) -> str:
    """Those around this position, with the last one played in bold."""
    ply, steps = study.node.ply, study.record.numbered()
    start, end = max(0, ply - STEPS_BEFORE), ply + STEPS_AFTER
    # As code, or Discord would make a list of a line that starts with "1. ".
    shown = [f"**`{step}`**" if at == ply else f"`{step}`" for at, step in enumerate(steps, 1)]
    return " ".join(["…"] * (start > 0) + shown[start:end] + ["…"] * (end < len(steps)))


def _standing(study: Study) -> list[str]:
    position, found = study.position, study.found
    withheld = ""
    if study.embargo:
        withheld = _(_EMBARGOES[study.embargo], game=words.game_title(position.variant.id))
    if position.turn is None:
        return [withheld if withheld and position.variant.scored else _result(study)]
    turn = _("{player} to move.", player=side(position, position.turn))
    if found:
        verdict = evaluation.verdict(position, found)
        return [words.sentences(turn, verdict), *evaluation.advice(position, found)]
    if not (can_analyse(position) or study.is_bare):
        return [turn, _("I give advice only for two players, and not in 4D.")]
    return [turn, withheld]


def _result(study: Study) -> str:
    position = study.position
    if position.variant.scored:
        seats = range(position.players)
        scores = (f"{side(position, n)} {len(position.complete_lines(n))}" for n in seats)
        return _("Final score: {scores}", scores=" · ".join(scores))
    if position.winner is None:
        return _("It is a draw.")
    lines = position.lines_made(position.winner, position.moves[-1])
    return _(
        "{winner} won at move {move} with {lines}.",
        winner=side(position, position.winner),
        move=len(position.moves),
        lines=named_lines(position.variant, lines),
    )


def _others(study: Study) -> str:
    _board_id, branch, ply = study.node
    tried = [step for step in study.board.variations.next_steps(branch, ply) if step != OUT]
    if set(tried) <= set(study.record.steps[ply : ply + 1]):
        return ""
    cells = commas(cell(study.board.variant, index) for index in tried)
    # Translators: a branch is another way to continue from a position.
    return _("Branches from here: {cells}", cells=cells)


def _scene(study: Study) -> Scene:
    """3T's lines are never drawn, and not counted before the end: they may be there to claim."""
    position, found = study.position, study.found
    scene = replace(position_scene(position), turn=position.turn, headed=False)
    if position.winner is not None:
        lines = position.lines_made(position.winner, position.moves[-1])
        strokes = tuple(Stroke(line, LineStyle.WIN, position.winner) for line in lines)
        return replace(scene, strokes=strokes)
    if found is None:
        return scene
    stands_out = found.forced_win or found.longest_defence is not None
    pointed_at = evaluation.suggested(position, found) if stands_out else ()
    return replace(scene, forecasts=evaluation.forecasts(position, found), highlights=pointed_at)
