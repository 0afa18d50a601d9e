from dataclasses import replace

import pytest

from renderers import Player, Theme, View, board_png
from renderers.parts.legend import header_height
from tests.renderers.pixels import DARK, changed_box, count_of, picture_of
from tests.renderers.scenes import empty_scene, staged


def test_the_legend_lights_the_player_to_move():
    for seat in (0, 1):
        scene = replace(staged("qubic", "early"), turn=seat)
        picture = picture_of(scene)
        halves = [picture.crop((left, 0, left + 400, header_height(scene))) for left in (0, 400)]
        assert [count_of(half, DARK.accent) > 0 for half in halves] == [seat == 0, seat == 1]


def named(name):
    return replace(empty_scene("qubic", title="Qubic"), players=(Player(name), Player("player2")))


@pytest.mark.parametrize("name", ["", "   ", "half \U00016fe0", "\u202e\u200b", "🎉🎉", "\u3164"])
def test_a_name_that_cannot_be_drawn_becomes_the_mark(name):
    assert board_png(named(name), View.GRID, Theme.DARK) == board_png(
        named("Black"), View.GRID, Theme.DARK
    )


@pytest.mark.parametrize(
    "name",
    [
        "W" * 5000,
        "‱" * 80,
        "a\u0301" * 300,
        "ﷺ" * 50 + "x",
        "a\nb\0c\ud800",
        "ก" + "้" * 99,
        "語" * 99,
    ],
)
def test_an_odd_name_stays_inside_its_badge(name):
    _, _, right, bottom = changed_box(picture_of(named("i")), picture_of(named(name)))
    assert right < 390
    assert bottom < header_height(named(name))


def test_a_long_title_and_caption_share_the_line():
    scene = empty_scene("qubic", title="Title " * 40, caption="caption " * 40)
    picture = picture_of(scene).crop((0, 0, 790, header_height(scene)))
    assert count_of(picture.crop((0, 0, 400, 60)), DARK.text) > 500
    assert count_of(picture.crop((405, 0, 790, 60)), DARK.text) == 0
    assert picture.crop((770, 0, 790, 60)).getcolors() == [(1200, DARK.page)]
