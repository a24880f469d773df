"""Reads the size of a JPEG file and removes its metadata. The phone does this too, and has no Pillow."""

import re
from collections.abc import Iterator

from .errors import Refused

TYPE = "image/jpeg"

_START, _END = b"\xff\xd8", b"\xff\xd9"
_FRAME, _HUFFMAN_TABLES, _QUANTIZING_TABLES, _RESTART_INTERVAL, _SCAN = 0xC0, 0xC4, 0xDB, 0xDD, 0xDA
_PIXEL_SEGMENTS = (_FRAME, _HUFFMAN_TABLES, _QUANTIZING_TABLES, _RESTART_INTERVAL, _SCAN)
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"  # It says that the pixels are square.
_AFTER_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_UNREADABLE = "That is not a picture that can be read."


def without_metadata(content: bytes) -> bytes:
    """Return a baseline JPEG file with no place, time, camera or thumbnail in it. Raises Refused."""
    kept = [segment for marker, segment in _segments(content) if marker in _PIXEL_SEGMENTS]
    return b"".join([_START, _JFIF, *kept, _END])


def size(content: bytes) -> tuple[int, int]:
    """Return a baseline JPEG file's width and height in pixels. Raises Refused."""
    segments = list(_segments(content))
    frames = [segment for marker, segment in segments if marker == _FRAME]
    # After the marker and the length come the bits of a sample, the height, the width and the colours.
    if len(frames) != 1 or frames[0][4:5] + frames[0][9:10] != b"\x08\x03" or segments[-1][0] != _SCAN:
        raise Refused(_UNREADABLE)
    return int.from_bytes(frames[0][7:9]), int.from_bytes(frames[0][5:7])


def _segments(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each segment's marker and bytes, up to the end of the first image. Raises Refused."""
    at = len(_START)
    while content.startswith(_START) and content.startswith(b"\xff", at):
        if content.startswith(_END, at):
            return
        end = at + 2 + int.from_bytes(content[at + 2 : at + 4])
        if not at + 4 <= end <= len(content):
            break
        marker = content[at + 1]
        if marker == _SCAN:
            found = _AFTER_SCAN.search(content, end)
            end = found.start() if found else len(content)
        yield marker, content[at:end]
        at = end
    raise Refused(_UNREADABLE)
