import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from renderers.drawing import png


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


def test_a_band_is_compressed_once_and_fits_any_picture(image):
    png.BANDS.clear()
    png.encode(image, 1_000_000)
    assert len(png.BANDS) == 200 // png.BAND_ROWS
    image.putpixel((5, 100), 1)
    file = png.encode(image, 1_000_000)
    assert len(png.BANDS) == 200 // png.BAND_ROWS + 1
    assert Image.open(BytesIO(file)).tobytes() == image.tobytes()
    # The standard library, unlike Pillow, insists on the stream's end and its checksum.
    assert len(zlib.decompress(file[file.index(b"IDAT") + 4 : -16])) == 302 * 200
    png.BANDS.clear()
    assert png.encode(image, 1_000_000) == file
