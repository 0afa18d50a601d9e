from PIL import Image

from renderers.cache import ByteCache


def test_the_cache_keeps_to_its_budget_and_forgets_the_least_used():
    cache, drawn = ByteCache(budget=350_000), []

    @cache
    def draw(number):
        drawn.append(number)
        return Image.new("RGBA", (100, 200)), Image.new("L", (100, 200))

    for number in (1, 2, 3, 1, 4, 1, 3, 2):
        draw(number)
        assert cache.used <= cache.budget
    assert drawn == [1, 2, 3, 4, 2]
