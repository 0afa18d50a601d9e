"""What the bot's own pictures say about their lines."""

import pytest

from bot.game.variants import QUBIC, THREE_T
from bot.ui.rules import kinds_picture
from renderers.drawing.lettering import text_width, wrap
from renderers.parts.views import small_layout_for
from renderers.sheet import MOST_LINES, NOTE_FONT, TEXT_ROOM


def kinds_sheet(variant):
    return kinds_picture(variant, "dark").draw.args[0]


@pytest.mark.parametrize("variant", [QUBIC, THREE_T])
def test_the_staircase_and_the_space_diagonal_lean_opposite_ways(variant):
    staircase, diagonal = kinds_sheet(variant).scenes[-2:]
    spots = small_layout_for(staircase.board).charts[0].spots
    leans = [
        spots[scene.strokes[0].cells[-1]].x - spots[scene.strokes[0].cells[0]].x
        for scene in (staircase, diagonal)
    ]
    assert leans[0] < -100
    assert leans[1] > 100


def test_the_staircase_of_3t_keeps_clear_of_the_centre():
    staircase = kinds_sheet(THREE_T).scenes[-2]
    spots = small_layout_for(staircase.board).charts[0].spots
    centre, (_, middle, top) = spots[THREE_T.centre], staircase.strokes[0].cells
    assert spots[top].x < spots[middle].x < centre.x - centre.half_width
    assert spots[middle].y > centre.y + centre.half_height


def test_each_kind_of_line_is_explained_in_a_few_words():
    picture, sheet = kinds_picture(QUBIC, "dark"), kinds_sheet(QUBIC)
    assert len(set(sheet.notes)) == 6
    for note in sheet.notes:
        lines = wrap(note, NOTE_FONT, TEXT_ROOM, MOST_LINES)
        assert max(text_width(line, NOTE_FONT) for line in lines) <= TEXT_ROOM
        assert note in picture.as_text()
