"""Makes small changes to a scenario's text, even a faulty one, and keeps its comments and layout."""

import json
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import count, islice, takewhile
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.scenario_files.problems import BadScenario
from companion.scenario_files.text import LARGEST_SCENARIO, Source
from companion.scenario_files.toml_tokens import tokens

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


def with_entry(text: str, heading: str, values: Mapping[str, Any]) -> tuple[str, int]:
    """Set these keys in the `[[heading]]` entry that has their id, adding the entry if there is none.

    Return the new text and the entry's line number.
    """
    text = text.rstrip() + "\n"
    lines = "".join(f"{key} = {to_toml(value)}\n" for key, value in values.items())
    for entry in _entries(text, heading):
        own = list(takewhile(lambda each: not each.name.startswith("["), entry[1:]))
        if any(each.name == "id" and _value(text, each) == values["id"] for each in own):
            start, changed = entry[0].start, text
            for each in reversed(_statements_for(entry, heading, values)):
                changed = changed[: each.start] + changed[each.end :]
            changed = changed[: entry[0].end] + lines + changed[entry[0].end :]
            break
    else:
        start, changed = len(text) + 1, f"{text}\n[[{heading}]]\n{lines}"
    return changed, changed.count("\n", 0, start) + 1


def require_still_valid(before: str, after: str, heading: str) -> None:
    """Raise Refused if `with_entry` has made the text too long, or has broken TOML that was valid."""
    require(
        len(after.encode()) <= LARGEST_SCENARIO,
        f"That would take the scenario past its limit of {LARGEST_SCENARIO // 1024} KB.",
    )
    require(
        parse_or_empty(after) or not parse_or_empty(before),
        f"This scenario lists its {heading.split('.')[-1]} between one pair of [ ], which cannot be added "
        f"to. Give each its own [[{heading}]] heading, then paste again.",
    )


def parse_or_empty(text: str) -> dict[str, Any]:
    """Return the text's unchecked data, or an empty dict if it is not TOML."""
    try:
        return Source(text).data
    except BadScenario:
        return {}


def to_toml(value: Any, *, inside: bool = False) -> str:
    """Return a value as TOML. A list of dicts gets a line for each, unless it is `inside` another value."""
    if isinstance(value, dict):
        return (
            f"{{ {', '.join(f'{_key(key)} = {to_toml(each, inside=True)}' for key, each in value.items())} }}"
        )
    if isinstance(value, list):
        items = [to_toml(each, inside=True) for each in value]
        if value and isinstance(value[0], dict) and not inside:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_]+", key) else to_toml(key)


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


def _entries(text: str, heading: str) -> list[list[_Statement]]:
    """Return the statements of each `[[heading]]` entry, including those of the headings under it."""
    entries: list[list[_Statement]] = []
    inside = False
    for each in _statements(text):
        if each.name == f"[[{heading}":
            entries.append([])
            inside = True
        elif each.name.startswith("["):
            inside = bool(entries) and each.name.lstrip("[").startswith(f"{heading}.")
        if inside:
            entries[-1].append(each)
    return entries


def _statements_for(entry: list[_Statement], heading: str, keys: Container[str]) -> list[_Statement]:
    """Return the statements that give these keys, whether as `rows = …` or as `[[tables.rows]]`."""
    found, under = [], ""
    for each in entry[1:]:
        if each.name.startswith("["):
            under = each.name.lstrip("[").removeprefix(f"{heading}.")
        if (under or each.name).partition(".")[0] in keys:
            found.append(each)
    return found
