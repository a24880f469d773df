"""How a game names a picture, and which files it may keep as one.

The log and the state hold only a `Picture`. Its JPEG file is stored beside the game, under the picture's id.
`View.picture_file` returns that file, on the server and on the phone.
"""

import base64
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from . import jpeg
from .errors import Refused, require
from .fields import Field, Text

# static/js/game/shrinking.js repeats these two.
LONGEST_SIDE = 1600  # in pixels
LARGEST_FILE = 500 * 1024

MOST_IN_A_GAME = 60
MOST_FOR_PLAYERS = 40  # Players stop sooner, so that none can fill a referee's game.
MOST_AFTER_MERGING = 2 * MOST_IN_A_GAME  # A phone and the server may each have filled the game.

ID = re.compile("[0-9a-f]{32}")
WORDS = Text("words", "What the picture shows", "", longest=200, may_be_empty=True)


class Picture(TypedDict):
    id: str  # the hash of its file
    words: str  # what it shows, for those who cannot see it


@dataclass
class Upload(Field):
    """The id of the picture that was sent with an action, or "" for none."""

    name: str = "picture"
    label: str = "Picture"
    default: str = ""
    kind = "picture"

    def read(self, given: Any) -> str:
        if not isinstance(given, str) or (given and not ID.fullmatch(given)):
            raise self._refusal("send it as a file")
        return given

    def show(self, value: str) -> str:
        return "a picture" if value else "none"


def in_words(picture: Picture) -> str:
    """Return what a sheet or a file says in the place of a picture that it does not have."""
    return f"A picture is missing from this copy: {picture['words']}"


def id_of(file: bytes) -> str:
    return hashlib.sha256(file).hexdigest()[:32]


def cleaned(file: bytes) -> bytes:
    """Return a JPEG file that has been shrunk already, without its metadata. Raises Refused."""
    require(len(file) <= LARGEST_FILE, f"That picture is over the limit of {LARGEST_FILE // 1024} KB.")
    file = jpeg.without_metadata(file)
    require(
        all(0 < side <= LONGEST_SIDE for side in jpeg.size(file)),
        f"That picture is over the limit of {LONGEST_SIDE:,} pixels a side.",
    )
    return file


def require_room(held: int, *, is_a_player: bool) -> None:
    """Raise Refused if a game that holds so many pictures takes no more. A player has a referee."""
    most = MOST_FOR_PLAYERS if is_a_player else MOST_IN_A_GAME
    who = "Only the referee can add another." if is_a_player else "Notes without one still work."
    require(held < most, f"This game has {most} pictures, which is the limit. {who}", "picture")


def as_texts(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return pictures' files in Base64, as a saved game and a phone's sync carry them."""
    return {id: base64.b64encode(file).decode() for id, file in files.items()}


def from_texts(texts: Mapping[str, Any]) -> dict[str, bytes]:
    """Return the checked files that `as_texts` wrote. Raises Refused."""
    require(len(texts) <= MOST_AFTER_MERGING, f"It has more than {MOST_AFTER_MERGING} pictures.")
    try:
        return {id: checked(id, base64.b64decode(text, validate=True)) for id, text in texts.items()}
    except (TypeError, ValueError):
        raise Refused("One of its pictures is damaged.") from None


def checked(id: str, file: bytes) -> bytes:
    """Return a file, or raise Refused unless it is a picture that a game could have stored under this id."""
    require(id == id_of(file) and cleaned(file) == file, "One of its pictures is damaged.")
    return file
