"""One marked move of a review: its words and its picture."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.engine.coach.findings import Mark, Moves, Slip, win_length
from bot.engine.coach.sight import Chance, chance_in, is_chain
from bot.engine.coach.values import Value
from bot.game.geometry import Line
from bot.game.position import Position
from bot.service.coach.reviews import Lesson
from bot.service.play.games import Game
from bot.ui.coach import sequences
from bot.ui.coach.kinds import meaning
from bot.ui.coach.moves import any_cell, cell
from bot.ui.language import N_, _, ngettext
from bot.ui.line_names import named_lines
from bot.ui.scenes import game_scene, player, symbol
from bot.ui.words import sentences, small
from renderers import LineStyle, Scene, Stroke

_TITLES = {
    # Translators: {move} is the number of a move in the game.
    Slip.MISSED_WIN: N_("Move {move} missed a win"),
    Slip.MISSED_BLOCK: N_("Move {move} missed a block"),
    Slip.ALLOWED_WIN: N_("Move {move} allowed a forced win"),
    Slip.PASSED_CHAIN: N_("Move {move} missed a forced win"),
    Slip.MISSED_LINE: N_("Move {move} missed a line"),
    Slip.WORSE_RESULT: N_("Move {move} was a mistake"),
}
_TURNS = {
    # Translators: "That" is the move just named.
    (Value.WINNING, Value.DRAWING): N_("With best play, that turned a win into a draw."),
    (Value.WINNING, Value.LOSING): N_("With best play, that turned a win into a loss."),
    (Value.DRAWING, Value.LOSING): N_("With best play, that turned a draw into a loss."),
}


class ForcedWin(NamedTuple):
    start: Position
    sequence: Moves

    @property
    def first(self) -> int:
        """The number that its first move has, or would have, in the game."""
        return len(self.start.moves) + 1

    def played(self, game: Game) -> int:
        """For how many moves the game followed it."""
        actual = game.state.position.moves[self.first - 1 :]
        pairs = zip(self.sequence, actual, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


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
    if mark.slip is Slip.ALLOWED_WIN:
        wins["allowed"] = ForcedWin(before.play(_played(lesson, mark)), mark.cells)
    if mark.passed_up:
        wins["passed"] = ForcedWin(before, mark.passed_up)
    return wins


def is_last_chance(lesson: Lesson, mark: Mark) -> bool:
    """Whether it is the last move at which the win that was really played could be stopped."""
    final = lesson.positions[-1]
    won_so = final.winner is not None and mark.cells == final.moves[mark.move + 1 :]
    return won_so and mark == lesson.review.turning


def symbols(game: Game) -> list[str]:
    return [symbol(game, seat) for seat in range(len(game.seats))]


def title(mark: Mark) -> str:
    return _(_TITLES[mark.slip], move=mark.move + 1)


def gist(lesson: Lesson, mark: Mark) -> str:
    """What was played, what was wrong with it, and what was better."""
    game, variant = lesson.game, lesson.game.options.variant
    names = {"player": player(game, mover(lesson, mark))}
    names["cell"] = cell(variant, _played(lesson, mark))
    if mark.slip is Slip.MISSED_LINE:
        line = named_lines(variant, [mark.cells])
        return _(
            "{player} played {cell} and completed {line}, but never claimed it.", line=line, **names
        )
    if (
        mark.better is not None
        and mark.slip is not Slip.MISSED_WIN
        and is_last_chance(lesson, mark)
    ):
        names["better"] = cell(variant, mark.better)
        text = _("{player} played {cell}, but {better} would have stopped this win.", **names)
        return sentences(text, _even_wins(mark))
    if mark.slip in (Slip.MISSED_WIN, Slip.MISSED_BLOCK):
        return _overlooked(lesson, mark, names)
    if mark.slip is Slip.PASSED_CHAIN:
        return ngettext(
            "{player} played {cell}, but {better} forces a win in {count} move.",
            "{player} played {cell}, but {better} forces a win in {count} moves.",
            win_length(mark.passed_up),
            better=cell(variant, mark.passed_up[0]),
            **names,
        )
    effect = _worse_result if mark.slip is Slip.WORSE_RESULT else _allowed_win
    return sentences(_("{player} played {cell}.", **names), *effect(lesson, mark))


def small_print(lesson: Lesson, mark: Mark) -> str:
    """Whether the picture's win was played, or how its line runs."""
    if win := _pictured_win(lesson, mark):
        played = win.played(lesson.game) == len(win.sequence)
        return "" if played else small(_("That win was not played."))
    line = line_of(lesson, mark)
    return meaning(lesson.game.options.variant, line) if line else ""


def caveat(lesson: Lesson, mark: Mark) -> str:
    if mark.slip is Slip.PASSED_CHAIN:
        return _("The move played may still win: I only check threats.")
    if mark.hopeless and (mark.slip is Slip.ALLOWED_WIN or is_last_chance(lesson, mark)):
        # Translators: follows the name of a move that stops one win, but not every win.
        return _("Another win was left, but it had to be found.")
    return ""


def line_of(lesson: Lesson, mark: Mark) -> Line:
    """The one that was overlooked; empty for any other sort of slip."""
    if mark.slip in (Slip.MISSED_WIN, Slip.MISSED_BLOCK):
        return _chance(lesson, mark).lines[0]
    return mark.cells if mark.slip is Slip.MISSED_LINE else ()


def _overlooked(lesson: Lesson, mark: Mark, names: dict[str, str]) -> str:
    game, variant, chance = lesson.game, lesson.game.options.variant, _chance(lesson, mark)
    cells, lines = any_cell(variant, chance.threes), named_lines(variant, chance.lines)
    names = {**names, "cells": cells, "lines": lines, "rival": player(game, chance.owner)}
    if mark.slip is Slip.MISSED_WIN:
        text = _("{player} played {cell}, but {cells} wins immediately, with {lines}.", **names)
        worth_saying = mark.lost and not is_last_chance(lesson, mark)
        return sentences(text, _("Now the opponent could force a win.") if worth_saying else "")
    text = _("{player} played {cell}, but {rival} had three in {lines}.", **names)
    if len(chance.threes) > 1 and game.options.players == 2:
        return sentences(text, _("No move could block them all: the game was lost already."))
    if mark.hopeless:
        return sentences(
            text, _("The block was at {cells}, but the game was lost anyway.", **names)
        )
    return sentences(text, _("The block was at {cells}.", **names), _even_wins(mark))


def _allowed_win(lesson: Lesson, mark: Mark) -> list[str]:
    game, win = lesson.game, forced_wins(lesson, mark)["allowed"]
    rival = player(game, 1 - mover(lesson, mark))
    if not is_chain(*win):  # Its length is not proved.
        effect = _("Now {rival} could force a win.", rival=rival)
    elif win_length(win.sequence) == 1:
        effect = _("Now {rival} could win immediately.", rival=rival)
    else:
        effect = ngettext(
            "Now {rival} could force a win in {count} move.",
            "Now {rival} could force a win in {count} moves.",
            win_length(win.sequence),
            rival=rival,
        )
    assert mark.better is not None
    better = cell(game.options.variant, mark.better)
    # Translators: {cell} is another move, which was not played.
    return [effect, _("Playing {cell} instead stops that plan.", cell=better), _even_wins(mark)]


def _even_wins(mark: Mark) -> str:
    if mark.passed_up[:1] != (mark.better,):
        return ""
    # Translators: "It" is the better move, just named.
    return ngettext(
        "It even forces a win in {count} move.",
        "It even forces a win in {count} moves.",
        win_length(mark.passed_up),
    )


def _worse_result(lesson: Lesson, mark: Mark) -> list[str]:
    assert mark.better is not None
    if turn := _TURNS.get((Value.of(mark.before), Value.of(mark.after))):
        effect = _(turn)
    else:
        effect = ngettext(
            "With best play, that cost {count} line.",
            "With best play, that cost {count} lines.",
            mark.before - mark.after,
        )
    return [effect, _("{cell} was better.", cell=cell(lesson.game.options.variant, mark.better))]


def mark_scene(lesson: Lesson, mark: Mark) -> Scene:
    win = _pictured_win(lesson, mark)
    return played_scene(lesson, mark) if win is None else _win_scene(lesson, mark, win)


def played_scene(lesson: Lesson, mark: Mark) -> Scene:
    """With no move that was not played. A last chance has the rest of the game, and its line."""
    scene = _move_scene(lesson, mark)
    if not is_last_chance(lesson, mark):
        return scene
    if len(mark.cells) > 1:
        won = _win_scene(lesson, mark, ForcedWin(lesson.positions[mark.move + 1], mark.cells))
        missed = scene.strokes if mark.slip is Slip.MISSED_WIN else ()
        return replace(won, strokes=missed + won.strokes)
    winner, lines = lesson.positions[-1].winner, lesson.game.state.winning_lines
    threats = (Stroke(line, LineStyle.THREAT, winner) for line in lines)
    return replace(scene, strokes=tuple(dict.fromkeys((*scene.strokes, *threats))))


def _win_scene(lesson: Lesson, mark: Mark, win: ForcedWin) -> Scene:
    scene = sequences.sequence_scene(frame_of(lesson.game), *win, title(mark), first=win.first)
    stops_it = () if mark.better is None or not mark.lost else (mark.better,)
    return replace(scene, last_moves=(_played(lesson, mark),), highlights=stops_it)


def _move_scene(lesson: Lesson, mark: Mark) -> Scene:
    """The board as it stood after the move."""
    after = lesson.positions[mark.move + 1]
    scene = sequences.framed(frame_of(lesson.game), after, title(mark))
    players = tuple(replace(side, score=None) for side in scene.players)
    scene = replace(scene, players=players, last_moves=after.moves[-1:])
    if mark.slip is Slip.MISSED_LINE:
        return replace(scene, strokes=(Stroke(mark.cells, LineStyle.WIN, mover(lesson, mark)),))
    if mark.slip not in (Slip.MISSED_WIN, Slip.MISSED_BLOCK):
        return replace(scene, highlights=() if mark.better is None else (mark.better,))
    chance = _chance(lesson, mark)
    strokes = tuple(Stroke(line, LineStyle.THREAT, chance.owner) for line in chance.lines)
    return replace(scene, strokes=strokes, highlights=tuple(chance.threes))


def _pictured_win(lesson: Lesson, mark: Mark) -> ForcedWin | None:
    if mark.slip not in (Slip.ALLOWED_WIN, Slip.PASSED_CHAIN):
        return None
    return next(iter(forced_wins(lesson, mark).values()))


def _played(lesson: Lesson, mark: Mark) -> int:
    return lesson.game.state.position.moves[mark.move]


def _chance(lesson: Lesson, mark: Mark) -> Chance:
    chance = chance_in(lesson.positions[mark.move])
    assert chance is not None
    return chance
