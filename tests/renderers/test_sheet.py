from dataclasses import replace

import pytest

from renderers import Sheet, Stroke, Theme, sheet_png
from renderers.drawing.colours import THEMES
from tests.renderers.pixels import changed_box, count_of, opened
from tests.renderers.scenes import GAMES, empty_scene, lines_of


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("game", GAMES[:3])
def test_each_of_six_boards_shows_its_line(game, theme):
    scenes = [
        empty_scene(game, strokes=(Stroke(line),), caption="A line") for line in lines_of(game)[:6]
    ]
    picture = opened(sheet_png(Sheet("Lines", tuple(scenes)), theme))
    width, height = picture.width // 3, (picture.height - 72) // 2
    for row in range(2):
        for left in (0, width, 2 * width):
            part = picture.crop((left, 72 + row * height, left + width, 72 + (row + 1) * height))
            assert count_of(part, THEMES[theme].win) > 200


def test_a_caption_is_drawn_over_its_own_board():
    scene = empty_scene("qubic", caption="Row")
    before, after = (
        opened(sheet_png(Sheet("", (scene, replace(scene, caption=caption))), Theme.DARK))
        for caption in ("Row", "Column")
    )
    left, _, _, bottom = changed_box(before, after)
    assert left > before.width / 2
    assert bottom < 140


def test_sheets_of_any_length_and_mixed_games():
    scenes = tuple(empty_scene(game, caption="word " * 80) for game in GAMES[:3] * 2)
    heights = [
        opened(sheet_png(Sheet("T" * 200, scenes[:count]), Theme.LIGHT)).height
        for count in (0, 1, 4)
    ]
    assert heights[0] < heights[1] < heights[2]


def test_a_note_is_drawn_under_its_own_caption():
    scenes = (empty_scene("qubic", caption="Row"),) * 2
    before, after = (
        opened(sheet_png(Sheet("", scenes, ("flat", note)), Theme.DARK)) for note in ("flat", "up")
    )
    left, top, _, bottom = changed_box(before, after)
    assert left > before.width / 2
    assert 110 <= top < bottom < 150
