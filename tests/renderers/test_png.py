import random
from io import BytesIO

import pytest
from PIL import Image

from renderers import png


@pytest.fixture
def image():
    rng = random.Random(1)
    image = Image.frombytes("P", (301, 200), bytes(rng.choices((0, 7, 255), (9, 2, 1), k=60_200)))
    image.putpalette(rng.randbytes(768))
    return image


@pytest.mark.parametrize("limit", [1, 1_000_000])
def test_pillow_reads_back_every_pixel(image, limit):
    file = png.encode(image, limit)
    Image.open(BytesIO(file)).verify()
    assert Image.open(BytesIO(file)).convert("RGB") == image.convert("RGB")


def test_a_tight_limit_gets_more_care(image):
    quick = png.encode(image, 1_000_000)
    assert len(png.encode(image, len(quick) - 1)) < len(quick)
