"""Pictures as cameras and scanners make them, and ways to look at what has become of them."""

import json
from io import BytesIO
from uuid import uuid4

from PIL import ExifTags, Image
from pypdf import PdfReader

RED, BLUE = (255, 0, 0), (0, 0, 255)
CAMERA = b"Spycam"


def as_file(image, format="JPEG", **details):
    image.save(file := BytesIO(), format, **details)
    return file.getvalue()


def plain(shade=0, size=(60, 40)):
    """Return a JPEG file that differs for each shade."""
    return as_file(Image.new("RGB", size, (shade, 120, 255 - shade)))


def photo(size=(2400, 1800)):
    """Return a photo with its place, taken with the phone upright. Seen rightly, its top half is red."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # The stored left edge is the top.
    exif[ExifTags.Base.Make] = CAMERA.decode()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (49.0, 24.0, 0.0)
    return as_file(image, exif=exif, comment=CAMERA) + CAMERA


def assert_is_the_shrunk_photo(file):
    image = Image.open(BytesIO(file))
    assert (image.format, image.size) == ("JPEG", (1200, 1600))
    top, bottom = image.getpixel((600, 100)), image.getpixel((600, 1500))
    assert top[0] > 240 > 15 > top[2]
    assert bottom[2] > 240 > 15 > bottom[0]
    assert not image.getexif()
    assert CAMERA not in file


def send(seat, action, file, **args):
    """Take an action with a picture through the API."""
    request = {"action": action, "args": args, "rev": seat.view["rev"], "key": uuid4().hex}
    return seat.post(data={"request": json.dumps(request), "picture": (BytesIO(file), "any.jpg")})


def sizes_by_page(pdf):
    """Return the sizes of the pictures on each page of a PDF."""
    return [[each.image.size for each in page.images] for page in PdfReader(BytesIO(pdf)).pages]
