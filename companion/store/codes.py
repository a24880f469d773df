"""Makes and reads the codes that people type, for a seat or for a shared scenario."""

import re
import secrets
from textwrap import wrap

# 0, 1, I, L, O and U are left out, because people misread them.
LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def new(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def as_stored(typed: str) -> str:
    """Return a typed code in capitals, without its punctuation."""
    return re.sub(r"[^0-9A-Z]", "", typed.upper())


def as_shown(code: str) -> str:
    """Return a code in groups of four, such as "ABCD-2345"."""
    return "-".join(wrap(code, 4))
