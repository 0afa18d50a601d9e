import itertools
from dataclasses import replace

import pytest

from renderers import LineStyle, Stroke, Theme, score_png
from renderers.drawing.colours import THEMES
from tests.renderers.pixels import DARK, count_of, every_theme, opened
from tests.renderers.scenes import staged


@every_theme
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("game", ["3t", "3t-4d"])
def test_each_side_has_its_own_column_and_colour(game, players, theme):
    scene = staged(game, "final", players)
    data = score_png(replace(scene, headed=False), theme)
    picture, sides = opened(data), THEMES[theme].sides
    assert len(data) <= 120_000 and picture.height + 160 < 1.15 * picture.width
    for seat in range(players):
        left, right = (picture.width * n // players for n in (seat, seat + 1))
        column = picture.crop((left, 0, right, picture.height))
        shown = [count_of(column, colour) > 100 for colour in sides]
        assert shown == [n == seat for n in range(3)]


def test_the_tally_has_a_bar_for_each_claimed_line():
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
    strokes = tuple(Stroke(line, LineStyle.CLAIMED, 0) for line in lines)
    picture = opened(score_png(replace(staged("3t", "final"), strokes=strokes), Theme.DARK))
    row = [
        picture.getpixel((x, picture.height - 40)) == DARK.sides[0] for x in range(picture.width)
    ]
    assert sum(now and not before for before, now in itertools.pairwise(row)) == 3
