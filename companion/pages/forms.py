"""Reads what a game's form posts, and writes the same notation for buttons and links.

`_do` names the action, and may carry arguments as a query string, so that one button can be a whole
request. Other names that start with `_` are about the request. The rest are arguments; `name[]` is a list.

A later `_do` replaces an earlier one's action. If its query has `_replaces`, it replaces only that action,
and gives its arguments to any other.
"""

import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any
from urllib.parse import parse_qsl, urlencode

from companion.engine.errors import Refused
from companion.engine.history.rows import Request

Pairs = Iterable[tuple[str, str]]

PICTURE = "_picture"  # the name of the file that a form may send with its action

_NUMBER = re.compile(r"[0-9]{1,9}")
_FACE = re.compile(r"-?[0-9]{1,9}")


class Unreadable(Refused):
    """The request is not one that the app's own pages would send."""


@dataclass
class Posted:
    """A form's values, sorted by what they are for."""

    action: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    typed_dice: list[str] = field(default_factory=list)
    typed_draws: list[str] = field(default_factory=list)
    about: dict[str, str] = field(default_factory=dict)  # the `_` names, without the `_`

    @property
    def faces(self) -> list[int]:
        """The typed dice, up to the first that is no number."""
        return [int(face) for face in takewhile(_FACE.fullmatch, self.typed_dice)]

    @property
    def draws(self) -> list[str]:
        return list(takewhile(bool, self.typed_draws))

    @property
    def has_gaps(self) -> bool:
        """Whether a die or a draw was left blank or cannot be read."""
        return len(self.faces) < len(self.typed_dice) or len(self.draws) < len(self.typed_draws)

    @property
    def dice_to_remember(self) -> bool | None:
        """Whether the browser is to use real dice from now on, if the form says."""
        return self.about.get("dice") == "real" if "remember" in self.about else None

    def attempt(self, seat: str, rev: int, key: str | None, *, real_dice: bool) -> Request:
        """Return the form as a request. `real_dice` is the browser's setting, which a form may override."""
        real = self.about.get("dice", "real" if real_dice else "app") == "real"
        by_hand = self.about.get("draws") != "app"
        return Request(
            seat, self.action, rev, key, self.args, self.faces if real else None, self.draws, by_hand
        )

    def number(self, name: str) -> int | None:
        """Return the value of `_name` if it is a whole number."""
        text = self.about.get(name, "")
        return int(text) if _NUMBER.fullmatch(text) else None

    def request(self, seat: str, *, real_dice: bool) -> Request:
        """Return the form as a request with its own revision and key. Raises Unreadable."""
        rev, key = self.number("rev"), self.about.get("key", "")
        if not self.action or rev is None or not re.fullmatch(r"[\w-]{1,64}", key, re.ASCII):
            raise Unreadable("That form could not be read. Reload the page and try again.")
        # Without JavaScript all of a page's forms share a key, so the action is added to tell them apart.
        asked = zlib.crc32(ascii((self.action, self.args)).encode())
        return self.attempt(seat, rev, f"{key}.{asked:x}", real_dice=real_dice)


def read(pairs: Pairs) -> Posted:
    posted = Posted()
    for name, value in pairs:
        if name == "_do":
            action, _, query = value.partition("?")
            carried = read(pair for pair in parse_qsl(query) if pair[0] != "_do")
            if carried.about.get("replaces", posted.action) == posted.action:
                posted.action = action
            posted.args |= carried.args
        elif name == "_die":
            posted.typed_dice.append(value.strip())
        elif name == "_draw":
            posted.typed_draws.append(value)
        elif name.startswith("_"):
            posted.about[name[1:]] = value
        elif name.endswith("[]"):
            # An empty item lets a form post an empty list.
            if not isinstance(posted.args.get(name[:-2]), list):
                posted.args[name[:-2]] = []
            if value:
                posted.args[name[:-2]].append(value)
        elif name != "csrf_token":
            posted.args[name] = value
    return posted


def as_pairs(args: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return an action's arguments as a form would post them."""
    pairs = []
    for name, value in args.items():
        if isinstance(value, list):
            pairs += [(f"{name}[]", item) for item in value or [""]]
        else:
            pairs.append((name, str(value).lower() if isinstance(value, bool) else str(value)))
    return pairs


def pairs_of(posted: Posted) -> list[tuple[str, str]]:
    """Return a form's values as it would post them again."""
    return [
        ("_do", posted.action),
        *as_pairs(posted.args),
        *(("_die", face) for face in posted.typed_dice),
        *(("_draw", id) for id in posted.typed_draws),
        *((f"_{name}", value) for name, value in posted.about.items()),
    ]


def do(action: str, /, **args: Any) -> str:
    """Return the `_do` value of a button that posts an action with these arguments."""
    return f"{action}?{urlencode(as_pairs(args))}" if args else action


def address(page: str, action: str, back: str, args: Mapping[str, Any]) -> str:
    """Return the address of a page that asks for the rest of an action."""
    return f"{page}?{urlencode([('_do', action), *as_pairs(args), ('_back', back)])}"
