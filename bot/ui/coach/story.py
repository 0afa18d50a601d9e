"""A review's first page: the last chance or turning point, and how the game was really won.

Its picture holds only moves that were played.
"""

from dataclasses import replace

from bot.service.coach.reviews import Lesson
from bot.ui.coach import marks, tallies
from bot.ui.coach.endings import how_it_ended
from bot.ui.language import _
from bot.ui.scenes import game_scene
from renderers import LineStyle, Scene, Stroke


def story(lesson: Lesson) -> tuple[list[str], Scene]:
    review, mark = lesson.review, lesson.review.turning
    ending = [*how_it_ended(lesson), *_claims(lesson)]
    if mark is None:
        # Translators: here and in the next two, {game} is the game's number.
        heading = _("**Review of game {game}**", game=lesson.game.id)
        explained = lesson.game.options.variant.scored or review.unplayed_win
        none = "" if explained else _("I found no turning point.")
        return [heading, *ending, none, tallies.unfinished(lesson)], _final_scene(lesson)
    names = {"game": lesson.game.id, "move": mark.move + 1}
    if marks.is_last_chance(lesson, mark):
        heading = _("**Review of game {game}: last chance at move {move}**", **names)
    else:
        heading = _("**Review of game {game}: turning point at move {move}**", **names)
    return [heading, marks.gist(lesson, mark), *ending], marks.played_scene(lesson, mark)


def _claims(lesson: Lesson) -> list[str]:
    if not lesson.game.options.has_claims:
        return []
    seats = sorted({marks.mover(lesson, mark) for mark in tallies.missed_lines(lesson)})
    return [tallies.missed_by(lesson, seat) for seat in seats] or [_("No line was missed.")]


def _final_scene(lesson: Lesson) -> Scene:
    scene, missed = game_scene(lesson.game), tallies.missed_lines(lesson)
    if not missed:
        return scene
    strokes = tuple(
        Stroke(mark.cells, LineStyle.MISSED, marks.mover(lesson, mark))
        for mark in missed[: tallies.LINES_AT_ONCE]
    )
    caption = _("Missed lines")
    if len(strokes) < len(missed):
        caption = _("Missed lines, {shown} of {total}", shown=len(strokes), total=len(missed))
    return replace(scene, strokes=strokes, caption=caption)
