"""Rewords the check's problems for someone who never sees the text, and finds their places in the data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.scenario_files import Problem
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.validation import keys_of

from ..document import Document
from .choosing import ONLY_IN_THE_TEXT
from .labels import without_code
from .names import Names
from .places import items_at, schema_at, value_at

# Each of these says in the builder's terms what a message says in those of the text.
_REWORDED = {
    r"This is missing\..*|This cannot be empty\.": "Fill this in.",
    r"There is no [^.“]+ “\w*”.*": "This names something that is gone. Pick another.",
    r"Give (its keys between |their number, as |\{).*|There is one of these, so.*": "Fill this in again.",
    r"Give at least 1\.": "Give at least one.",
    r"A formula cannot hold “\?”.*": "Type a formula in place of the question mark, with names in [ ].",
    r"A formula cannot hold “[][]”.*": "Nothing has the name that is between the square brackets.",
    r"A drop reads a row's `gives`.*": "Say what happens to the stands in this row.",
    r"Nobody jumps in it\..*": "Nobody jumps in it. Tick “Jumps” for a unit, under Forces.",
    r"Say who comes:.*": "Tick the units that come.",
    r"Say which units it changes.*": "Say which units it changes.",
    r"Say what it changes, with one of.*": "This effect does nothing. Fill it in, or remove it.",
    r"Begin with the ground that does nothing.*": "List plain ground first, and then at least one other.",
    r"The rules read a row's `gives`.*": "The scenario's rules read this row's figures. Tap › to give them.",
    r"No row changes anything\..*": "No row changes anything. Name a level, or tap › to give figures.",
    r"These need (\S+), which the \w+ lacks.*": r"Some steps or pages still show panels that need \1.",
}


class Placed(NamedTuple):
    path: KeyPath  # This leads through the document's data, as far as that has it.
    message: str
    needs_the_text: bool = False


def placed(problems: Sequence[Problem], document: Document, names: Names) -> list[Placed]:
    """Return the problems with paths by index. Those that a form can mend show no id, key or TOML."""
    found = []
    for each in problems:
        path = _by_index(each.path, document.shared_data, is_variant=bool(document.base))
        if each.place == "id" or _has_no_control(path, document):
            found.append(Placed(path, f"Mend this under Text. {each}", needs_the_text=True))
        else:
            found.append(Placed(path, _reworded(each.message, path, document, names)))
    return list(dict.fromkeys(found))


def _has_no_control(path: KeyPath, document: Document) -> bool:
    """Return whether a path ends in an unknown key, or in one such as an id, which only the text can hold."""
    schema = schema_at(document.schema, path[:-1]) if path and isinstance(path[-1], str) else None
    return bool(schema and (path[-1] not in keys_of(schema) or path[-1] in ONLY_IN_THE_TEXT))


def _by_index(path: KeyPath, data: object, *, is_variant: bool) -> KeyPath:
    found: KeyPath = ()
    for part in path:
        here = value_at(data, found)
        if isinstance(here, list) and isinstance(part, str):
            ids = [each.get("id") for each in items_at(data, found)]
            part = ids.index(part) if part in ids else len(ids)
        elif found == ("rulings",) and is_variant and isinstance(part, int):
            part = max(part - 1, 0)  # The loader puts a variant's list of changes first.
        if isinstance(part, int) and not (isinstance(here, list) and part < len(here)):
            break
        found += (part,)
    return found


def _reworded(message: str, path: KeyPath, document: Document, names: Names) -> str:
    for pattern, words in _REWORDED.items():
        if re.fullmatch(pattern, message, re.DOTALL):
            message = re.sub(pattern, words, message, count=1, flags=re.DOTALL)
            break
    # A list of ids to choose from is no help beside a picker.
    message = re.sub(r" (Choose from:|The file has none).*", "", message)

    def label(found: re.Match[str]) -> str:
        name = names.label_of_any(found[1]) or names.formula_labels.get(found[1])
        return f"“{name or found[1].replace('_', ' ')}”"

    schemas = (schema_at(document.schema, path[:at]) for at in range(len(path), -1, -1))
    message = without_code(re.sub(r"“([a-z]\w*)”", label, message), next(filter(None, schemas)))
    return message or "Something is wrong here. The page Text says more."
