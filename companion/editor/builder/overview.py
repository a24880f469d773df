"""Says in a few words what each section of a draft holds, and where in a draft a problem is."""

from companion.engine.words import count
from companion.scenario_files.problems import KeyPath

from ..document import Document
from .labels import label_of, noun_of
from .layout import FORCES, Section
from .lists import called
from .names import Names
from .places import items_at, key_at, schema_at, value_at

_MOST_NAMED = 3


def contents(section: Section, paths: list[KeyPath], document: Document, names: Names) -> str:
    """Return the names of the first few things in a section, or "" if it is empty."""
    data = document.with_rulebook
    if ("turns",) in paths:
        return count(data["turns"], "turn") if "turns" in data else "No limit to the turns"
    found = []
    for path in [("roster", "elements")] if section.id == FORCES else paths:
        key = key_at(document.schema, path)
        if key and key.kind.part and key.kind.is_list:
            found += [called(each, key.kind.part, names, str(path[-1])) for each in items_at(data, path)]
        elif key and key.kind.part and value_at(data, path) is not None:
            found.append(noun_of(key.kind.part).capitalize())
    found = list(dict.fromkeys(found))
    return ", ".join(found[:_MOST_NAMED]) + (", …" if found[_MOST_NAMED:] else "")


def where(path: KeyPath, document: Document, names: Names) -> str:
    """Return a path as the names of the records and the key along it, such as "Morale › Dice"."""
    words: list[str] = []
    for at, part in enumerate(path, 1):
        record, schema = value_at(document.shared_data, path[:at]), schema_at(document.schema, path[:at])
        if isinstance(part, int) and schema and isinstance(record, dict):
            is_a_row = path[at - 2] == "rows"
            words[-1] = f"Row {part + 1}" if is_a_row else called(record, schema, names, str(path[at - 2]))
        elif isinstance(part, str) and path[:at] not in (("roster",), ("score",)):
            if not (owner := schema_at(document.schema, path[: at - 1])):
                break  # The rest lies within one control, such as a condition, and would be ids.
            words.append(label_of(owner, part))
    return " › ".join(words)
