from dataclasses import astuple

import pytest
from PIL import Image

from renderers import Theme
from renderers.drawing.colours import THEMES
from renderers.drawing.palette import Range, palette_for


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("colour_range", Range)
def test_blending_leaves_untouched_pixels_as_they_were(theme, colour_range):
    palette = palette_for(THEMES[theme], colour_range)
    count = len(palette.shown) // 3
    matched = palette.match(Image.frombytes("RGB", (count, 1), palette.shown))
    assert matched.tobytes() == bytes(range(count))
    assert palette.shown.startswith(palette_for(THEMES[theme], Range.EMPTY_BOARD).shown)


@pytest.mark.parametrize("theme", Theme)
def test_a_palette_can_hold_each_theme_colour_exactly(theme):
    *single, missed = astuple(THEMES[theme])
    assert {value % 4 for colour in (*single, *missed) for value in colour} == {2}
