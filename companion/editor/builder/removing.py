"""Takes a record out of a draft's data, and tidies what referred to it."""

from marshmallow import Schema

from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.validation import keys_of

from .labels import noun_of, title_of
from .places import every_record, put, value_at

# The kinds of reference that can name an item of each list.
_REFERRED_TO_AS = {
    **dict.fromkeys(("setup", "phases"), ("step", "phase", "set-up step")),
    **dict.fromkeys(("marks", "traits"), ("mark", "trait", "trait or mark")),
    **{"elements": ("element",), "seats": ("seat",), "sides": ("seat",), "tables": ("table",)},
    **{"numbers": ("unit's number",), "options": ("option",)},
}


def remove(data: RawData, root: type[Schema], path: KeyPath) -> list[str]:
    """Remove a record, and return in words each other thing that went with it.

    Its id is taken out of every list. A key that names it alone is left for the referee to pick another,
    but what exists only for one unit, such as a lever that adds to it, goes with that unit.
    """
    record, parent = value_at(data, path), value_at(data, path[:-1])
    if not isinstance(path[-1], int):
        put(data, path, None)
        return []
    del parent[path[-1]]
    if not parent:
        put(data, path[:-1], None)
    if data.get("score") == {}:
        del data["score"]
    if not isinstance(record, dict) or not (kinds := _REFERRED_TO_AS.get(str(path[-2]))):
        return []
    _take_out_of_lists(data, root, kinds, record.get("id"))
    return _remove_dependents(data, root, record.get("id")) if kinds == ("element",) else []


def _take_out_of_lists(data: RawData, root: type[Schema], kinds: tuple[str, ...], id: object) -> None:
    for _, schema, record in every_record(data, root):
        for name, key in keys_of(schema).items():
            named = record.get(name)
            is_intact = (schema.__name__, name, kinds) == ("Intact", "default", ("element",))
            if (key.kind.refers_to in kinds or is_intact) and isinstance(named, list | dict) and id in named:
                others = [each for each in named if each != id]
                record[name] = {each: named[each] for each in others} if isinstance(named, dict) else others
            elif name == "quick_start" and named == id and "step" in kinds:
                del record[name]


def dependents(data: RawData, root: type[Schema], unit: object) -> list[tuple[KeyPath, str]]:
    """Return the path and the name in words of each record that exists only for this unit, last first."""
    found = []
    for path, schema, record in every_record(data, root):
        keys = keys_of(schema).items()
        if any(key.kind.refers_to == "element" and record.get(name) == unit for name, key in keys):
            owner = value_at(data, path[:2])
            owner_schema = keys_of(root)[str(path[0])].kind.part or schema
            called = f"the {noun_of(owner_schema)} “{title_of(owner, owner_schema)}”"
            is_whole = schema is not Effect or (path[0] == "levers" and len(owner["then"]) == 1)
            found.append((path[:2], called) if is_whole else (path, f"an effect of {called}"))
    return found[::-1]


def _remove_dependents(data: RawData, root: type[Schema], unit: object) -> list[str]:
    found = dependents(data, root, unit)
    for path, _ in found:
        remove(data, root, path)
    return [called for _, called in reversed(found)]
