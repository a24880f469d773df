"""Reads and sets the keys above a text's first heading, such as its id, even in TOML that is not valid."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import count, islice, takewhile
from typing import Any, NamedTuple

from companion.scenario_files.problems import BadScenario
from companion.scenario_files.text import Source
from companion.scenario_files.toml_tokens import tokens

from .toml_values import to_toml

_NAME = re.compile(r"""[\s\ufeff\u200b]*(?:(\[\[?)([\w. ]+)\]|["']?([\w.]+)["']?\s*=)""")
_MOST_TOP_KEYS = 200


class _Statement(NamedTuple):
    """A heading, or a key with its value, and where it starts and ends in the text."""

    name: str  # A heading's name includes its opening brackets, as in "[[tables".
    start: int
    end: int


def top_key(text: str, key: str) -> str:
    """Return the value of a key above the first heading, or "" if it is missing or is not a string."""
    found = _top_statements(text).get(key)
    value = _value(text, found) if found else ""
    return value if isinstance(value, str) else ""


def line_of(text: str, key: str) -> int | None:
    found = _top_statements(text).get(key)
    return text.count("\n", 0, found.start) + 1 if found else None


def with_top_key(text: str, key: str, value: object) -> str:
    """Return the text with a key set above the first heading. A new key goes below the id."""
    top = _top_statements(text)
    below = top["id"].end if "id" in top and text[top["id"].end - 1] == "\n" else 0
    found = top.get(key) or _Statement(key, below, below)
    return f"{text[: found.start]}{key} = {to_toml(value)}\n{text[found.end :]}"


def parse_or_empty(text: str) -> dict[str, Any]:
    """Return the text's unchecked data, or an empty dict if it is not TOML."""
    try:
        return Source(text).data
    except BadScenario:
        return {}


def new_id(name: str, taken: Container[str], otherwise: str) -> str:
    """Return an unused id made from a name. `otherwise` goes in front unless it starts with a letter."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", plain))
    stem = (stem if stem[:1].isalpha() else f"{otherwise}_{stem}")[:34].strip("_")
    ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(id for id in ids if id not in taken)


def _statements(text: str) -> Iterator[_Statement]:
    start = depth = 0
    for token in tokens(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth = max(depth - 1, 0)
        elif not token[0] or (token[0] == "\n" and not depth):
            if named := _NAME.match(text, start, token.end()):
                yield _Statement(named[3] or named[1] + named[2].replace(" ", ""), start, token.end())
            start = token.end()


@lru_cache(maxsize=128)
def _top_statements(text: str) -> dict[str, _Statement]:
    """Return the keys above the first heading. They are cached, since the home page reads every draft's."""
    before_headings = takewhile(lambda each: not each.name.startswith("["), _statements(text))
    return {each.name: each for each in islice(before_headings, _MOST_TOP_KEYS)}


def _value(text: str, statement: _Statement) -> Any:
    """Return a key's value. Only ids and titles are read, so a long statement is cut short."""
    return parse_or_empty(text[statement.start : statement.end][:1000]).get(statement.name)
