from PIL import Image

from renderers.drawing.cache import BUDGET_BYTES, CACHE, cached


def test_the_cache_keeps_to_its_budget_and_forgets_the_least_used():
    drawn, size = [], (1000, BUDGET_BYTES // 17_500)  # Three fit, at five bytes a pixel.

    @cached
    def draw(number):
        drawn.append(number)
        return Image.new("RGBA", size), Image.new("L", size)

    for number in (1, 2, 3, 1, 4, 1, 3, 2):
        draw(number)
        assert CACHE.currsize <= BUDGET_BYTES
    assert drawn == [1, 2, 3, 4, 2]


def test_two_functions_keep_their_values_apart():
    assert (cached(lambda number: number)(3), cached(lambda number: -number)(3)) == (3, -3)
