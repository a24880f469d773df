import math

import pytest
from PIL import Image

from companion.files import STATIC

ICONS = STATIC / "icons"


@pytest.mark.parametrize(
    ("name", "size"), [("icon-192", 192), ("icon-512", 512), ("maskable-512", 512), ("apple-touch-icon", 180)]
)
def test_an_icon_has_its_size_and_few_bytes(name, size):
    with Image.open(ICONS / f"{name}.png") as image:
        assert image.size == (size, size)
    assert (ICONS / f"{name}.png").stat().st_size < 10_000


def test_the_maskable_icon_is_plain_green_wherever_a_launcher_may_crop_it():
    with Image.open(ICONS / "maskable-512.png") as file:
        image = file.convert("RGBA")
    points = [(x, y) for x in range(0, 512, 2) for y in range(0, 512, 2)]
    outside = {image.getpixel(point) for point in points if math.dist(point, (256, 256)) > 0.4 * 512}
    assert outside == {(0x28, 0x33, 0x1F, 255)}
