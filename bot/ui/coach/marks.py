"""One marked move of a review: its words and its picture."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.coach.findings import Mark, Moves, Slip, win_length
from bot.engine.coach.sight import Chance, chance_in, is_chain
from bot.game.position import Position
from bot.game.variants import Variant
from bot.service.coach.reviews import Lesson
from bot.service.games import Game
from bot.ui.coach import sequences
from bot.ui.coach.sequences import cell, meaning
from bot.ui.scenes import game_scene, player, symbol
from bot.ui.words import named_lines
from renderers import LineStyle, Scene, Stroke

TITLES = {
    Slip.MISSED_WIN: "missed a win",
    Slip.MISSED_BLOCK: "missed a block",
    Slip.ALLOWED_WIN: "allowed a forced win",
    Slip.ALLOWED_TRAP: "allowed a forced win",
    Slip.PASSED_CHAIN: "passed up a forced win",
    Slip.MISSED_LINE: "missed a line",
}
NOT_PROVED_SAFE = "-# Held against every chain of threats. A slower, quiet plan might still win."
KEY = "-# A threat (red) is three in a line, which must be blocked. Blue wins."


class ForcedWin(NamedTuple):
    start: Position
    sequence: Moves


def frame_of(game: Game) -> Scene:
    """The title and the players, without the result: the pictures are of earlier moves."""
    return game_scene(game, game.state.history()[0])


def mover(lesson: Lesson, mark: Mark) -> int:
    seat = lesson.positions[mark.move].turn
    assert seat is not None
    return seat


def forced_wins(lesson: Lesson, mark: Mark) -> dict[str, ForcedWin]:
    """The one that the move allowed, then the one that it passed up, as far as there are any."""
    before, wins = lesson.positions[mark.move], {}
    if mark.slip in (Slip.ALLOWED_WIN, Slip.ALLOWED_TRAP):
        wins["allowed"] = ForcedWin(before.play(_played(lesson, mark)), mark.cells)
    if mark.passed_up:
        wins["passed"] = ForcedWin(before, mark.passed_up)
    return wins


def symbols(game: Game) -> list[str]:
    return [symbol(game, seat) for seat in range(len(game.seats))]


def explained(lesson: Lesson, mark: Mark) -> list[str]:
    game, variant = lesson.game, lesson.game.options.variant
    played = cell(variant, _played(lesson, mark))
    opening = f"{player(game, mover(lesson, mark))} played {played}"
    if mark.slip is Slip.MISSED_LINE:
        line = named_lines(variant, [mark.cells])
        return [
            f"{opening}, completing {line}, but never claimed it.",
            meaning(variant, mark.cells),
        ]
    if mark.slip in (Slip.MISSED_WIN, Slip.MISSED_BLOCK):
        return _oversight(lesson, mark, opening)
    return _forced_win(lesson, mark, opening)


def _oversight(lesson: Lesson, mark: Mark, opening: str) -> list[str]:
    game, variant, chance = lesson.game, lesson.game.options.variant, _chance(lesson, mark)
    lines, small_print = named_lines(variant, chance.lines), meaning(variant, chance.lines[0])
    cells = " or ".join(cell(variant, each) for each in chance.threes)
    if mark.slip is Slip.MISSED_WIN:
        text = f"{opening}, but {cells} would have won at once, with {lines}."
        return [text + " Instead, the opponent could now force a win." * mark.lost, small_print]
    text = f"{opening}, but {player(game, chance.owner)} had three in {lines}."
    if len(chance.threes) > 1 and game.options.players == 2:
        return [f"{text} No move could block them all: the game was lost already.", small_print]
    if mark.better is not None:
        return [f"{text} The block at {_instead(variant, mark)}", small_print, _caveat(mark)]
    anyway = ", though a forced win would have followed anyway" * mark.hopeless
    return [f"{text} The block was at {cells}{anyway}.", small_print]


def _forced_win(lesson: Lesson, mark: Mark, opening: str) -> list[str]:
    game, (win, *_) = lesson.game, forced_wins(lesson, mark).values()
    length = win_length(win.sequence)
    steps = sequences.told_briefly(*win, symbols(game))
    if mark.slip is Slip.PASSED_CHAIN:
        text = (
            f"{opening} (marked in yellow), but could have forced a win in {length} moves, "
            "by threats alone:"
        )
        return [text, *steps, KEY, "-# The move played may still win: I only follow threats."]
    how = f"force a win in {length} moves, by threats alone:" if length > 1 else "win at once:"
    if mark.slip is Slip.ALLOWED_TRAP:
        how = "set a trap, against which every defence loses. One way:"
    elif not is_chain(*win):
        how = "force a win: after the block, every defence loses. One way:"
    rival = player(game, 1 - mover(lesson, mark))
    if mark.better is None:
        doubt = "I found no better move in time: the game may have been lost already."
        return [f"{opening}. Now {rival} could {how}", *steps, doubt, KEY]
    lines = [f"{opening}. That let {rival} {how}", *steps]
    return [*lines, _instead(game.options.variant, mark), KEY * (length > 1), _caveat(mark)]


def _instead(variant: Variant, mark: Mark) -> str:
    assert mark.better is not None
    better = f"{cell(variant, mark.better)} (in green brackets) would have held"
    if mark.passed_up:
        return f"{better}, and even forced a win in {win_length(mark.passed_up)} moves."
    return f"{better}."


def _caveat(mark: Mark) -> str:
    return "" if mark.passed_up else NOT_PROVED_SAFE


def mark_scene(lesson: Lesson, mark: Mark) -> Scene:
    frame, caption = frame_of(lesson.game), f"Move {mark.move + 1} {TITLES[mark.slip]}"
    if mark.slip in (Slip.ALLOWED_WIN, Slip.ALLOWED_TRAP, Slip.PASSED_CHAIN):
        win, *_ = forced_wins(lesson, mark).values()
        held = () if mark.better is None or not mark.lost else (mark.better,)
        scene = sequences.sequence_scene(frame, *win, caption)
        return replace(scene, last_moves=(_played(lesson, mark),), highlights=held)
    after = lesson.positions[mark.move + 1]
    scene = replace(sequences.framed(frame, after, caption), last_moves=after.moves[-1:])
    if mark.slip is Slip.MISSED_LINE:
        players = tuple(replace(each, score=None) for each in scene.players)
        stroke = Stroke(mark.cells, LineStyle.WIN, mover(lesson, mark))
        return replace(scene, players=players, strokes=(stroke,))
    chance = _chance(lesson, mark)
    strokes = tuple(Stroke(line, LineStyle.THREAT, chance.owner) for line in chance.lines)
    return replace(scene, strokes=strokes, highlights=tuple(chance.threes))


def _played(lesson: Lesson, mark: Mark) -> int:
    return lesson.game.state.position.moves[mark.move]


def _chance(lesson: Lesson, mark: Mark) -> Chance:
    chance = chance_in(lesson.positions[mark.move])
    assert chance is not None
    return chance
