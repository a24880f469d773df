"""Turns an uploaded picture into the file that a game keeps: small, upright and without its metadata."""

from io import BytesIO

import gevent
from flask import request
from gevent.lock import BoundedSemaphore

from companion.engine import pictures
from companion.engine.errors import Refused, require
from companion.engine.history.sizes import MB
from companion.store.models import db

LARGEST_UPLOAD = 30 * MB
MOST_PIXELS = 52_000_000  # static/js/game/shrinking.js repeats this.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITIES = (85, 70, 55)
_TOO_LARGE = f"That picture unpacks too large: the limit is {MOST_PIXELS // 10**6} million pixels."

_one_at_a_time = BoundedSemaphore(1)  # The largest pictures take hundreds of MB once they are unpacked.


def read(name: str) -> bytes | Refused:
    """Return the request's file of this name, shrunk, or why it is refused.

    Other requests are answered meanwhile, so a game must be opened after this.
    """
    content = request.files[name].read()

    def attempt() -> bytes | Refused:
        try:
            return shrunk(content)
        except Refused as refusal:
            return Refused(refusal.message, "picture")

    db.session.close()
    with _one_at_a_time:
        outcome: bytes | Refused = gevent.get_hub().threadpool.apply(attempt)
    return outcome


def shrunk(content: bytes) -> bytes:
    """Return a picture as a JPEG file within a game's limits. Raises Refused."""
    # Pillow takes a while to import, and the server should be ready at once.
    from PIL import Image, ImageOps

    require(
        len(content) <= LARGEST_UPLOAD, f"That picture is too big: the limit is {LARGEST_UPLOAD // MB} MB."
    )
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        require(image.width * image.height <= MOST_PIXELS, _TOO_LARGE)
        if image.mode == "I;16":  # Converting would clip these greys to white.
            image = image.point(lambda grey: grey / 256)
        if image.mode != "RGB" or image.has_transparency_data:
            image = image.convert("RGBA")
        image.thumbnail((pictures.LONGEST_SIDE, pictures.LONGEST_SIDE))
        image = ImageOps.exif_transpose(image)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_TOO_LARGE) from None
    except Exception:  # A damaged file can make Pillow raise almost anything.
        raise Refused(
            "That is not a picture that can be read. Choose a JPEG, PNG, WebP or GIF file."
        ) from None
    # A JPEG has no transparency, so what was clear becomes the white of paper.
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    while True:
        for quality in _QUALITIES:
            flat.save(file := BytesIO(), "JPEG", quality=quality)
            if file.tell() <= pictures.LARGEST_FILE:
                return pictures.cleaned(file.getvalue())
        flat.thumbnail((max(flat.size) * 0.8,) * 2)
