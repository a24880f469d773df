"""Small changes to a scenario's text that leave its comments and layout alone, even while it has faults."""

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

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'
    r"'''.*?(?:'{3,5}|\Z)|"
    r""""(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|"""
    r"#[^\n]*|[\[\]{}\n]|\Z",
    re.DOTALL,
)
_NAME = re.compile(r"""[\s\ufeff\u200b]*(?:(\[\[?)([\w. ]+)\]|["']?([\w.]+)["']?\s*=)""")
_MOST_TOP_KEYS = 200


class _Statement(NamedTuple):
    name: str  # a key, or a heading with its opening brackets: "[[tables"
    start: int
    end: int


def top_key(text: str, key: str) -> str:
    """The text of a key that stands before any heading, or ""."""
    found = _top(text).get(key)
    value = _value(text, found) if found else ""
    return value if isinstance(value, str) else ""


def line_of(text: str, key: str) -> int | None:
    found = _top(text).get(key)
    return text.count("\n", 0, found.start) + 1 if found else None


def with_top_key(text: str, key: str, value: object) -> str:
    """A new key goes below the id."""
    top = _top(text)
    below = top["id"].end if "id" in top and text[top["id"].end - 1] == "\n" else 0
    found = top.get(key) or _Statement(key, below, below)
    return f"{text[: found.start]}{key} = {written(value)}\n{text[found.end :]}"


def with_entry(text: str, heading: str, values: Mapping[str, Any]) -> tuple[str, int]:
    """Sets these keys in the `[[heading]]` of their id, which is added if need be. Also gives its line."""
    text = text.rstrip() + "\n"
    lines = "".join(f"{key} = {written(value)}\n" for key, value in values.items())
    for entry in _entries(text, heading):
        own = list(takewhile(lambda each: not each.name.startswith("["), entry[1:]))
        if any(each.name == "id" and _value(text, each) == values["id"] for each in own):
            start, changed = entry[0].start, text
            for each in reversed(_holding(entry, heading, values)):
                changed = changed[: each.start] + changed[each.end :]
            changed = changed[: entry[0].end] + lines + changed[entry[0].end :]
            break
    else:
        start, changed = len(text) + 1, f"{text}\n[[{heading}]]\n{lines}"
    return changed, changed.count("\n", 0, start) + 1


def require_unbroken(before: str, after: str, heading: str) -> None:
    """For a text that has been given entries."""
    require(
        len(after.encode()) <= LARGEST_SCENARIO,
        f"That would take the scenario past its limit of {LARGEST_SCENARIO // 1024} KB.",
    )
    require(
        data_in(after) or not data_in(before),
        f"This scenario lists its {heading.split('.')[-1]} between one pair of [ ], which cannot be added "
        f"to. Give each its own [[{heading}]] heading, then paste again.",
    )


def data_in(text: str) -> dict[str, Any]:
    """Unchecked. Empty if it is not TOML."""
    try:
        return Source(text).data
    except BadScenario:
        return {}


def written(value: Any, *, inside: bool = False) -> str:
    """As TOML, with a line for each row of a list."""
    if isinstance(value, dict):
        return (
            f"{{ {', '.join(f'{_key(key)} = {written(each, inside=True)}' for key, each in value.items())} }}"
        )
    if isinstance(value, list):
        items = [written(each, inside=True) for each in value]
        if value and isinstance(value[0], dict) and not inside:
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_]+", key) else written(key)


def new_id(name: str, taken: Container[str], otherwise: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", plain))
    stem = (stem if stem[:1].isalpha() else f"{otherwise}_{stem}")[:34].strip("_")
    ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(id for id in ids if id not in taken)


def _statements(text: str) -> Iterator[_Statement]:
    start = depth = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth = max(depth - 1, 0)
        elif not token[0] or (token[0] == "\n" and not depth):
            if named := _NAME.match(text, start, token.end()):
                yield _Statement(named[3] or named[1] + named[2].replace(" ", ""), start, token.end())
            start = token.end()


@lru_cache(maxsize=128)
def _top(text: str) -> dict[str, _Statement]:
    """Every visit to the home page asks this of each scenario."""
    before_headings = takewhile(lambda each: not each.name.startswith("["), _statements(text))
    return {each.name: each for each in islice(before_headings, _MOST_TOP_KEYS)}


def _value(text: str, statement: _Statement) -> Any:
    """Only short ones are ever wanted."""
    return data_in(text[statement.start : statement.end][:1000]).get(statement.name)


def _entries(text: str, heading: str) -> list[list[_Statement]]:
    """Each `[[heading]]` with its keys, and the headings under it with theirs."""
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


def _holding(entry: list[_Statement], heading: str, keys: Container[str]) -> list[_Statement]:
    """The statements that give these keys, whether as `rows = …` or as `[[tables.rows]]`."""
    found, under = [], ""
    for each in entry[1:]:
        if each.name.startswith("["):
            under = each.name.lstrip("[").removeprefix(f"{heading}.")
        if (under or each.name).partition(".")[0] in keys:
            found.append(each)
    return found
