"""Makes the records that the builder adds. Each starts as nearly playable as it can."""

from copy import deepcopy
from typing import Any

from marshmallow import Schema

from companion.engine.scenario import REFEREE, TABLE
from companion.mechanics.unit_effects import UNIT_CHANGES
from companion.scenario_files.checks.formulas import places_with_a_unit
from companion.scenario_files.keys import Key
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.validation import keys_of

from ..top_keys import new_id
from .labels import naming_key, noun_of
from .names import Names
from .places import every_record

# What a new record has besides the keys that it must have. None stands for the first thing that fits.
_STARTS: dict[str, RawData] = {
    "Table": {
        "dice": "D6",
        "rows": [{"range": "1-3", "text": "No effect"}, {"range": "4-6", "text": "Success"}],
    },
    "Briefing": {"text": "Say here what the players are told."},
    "OwnDie": {"faces": ["Hit", "Hit", "Miss", "Miss", "Miss", "Miss"]},
    "MarkedTurns": {"turns": "1"},
    "Drop": {"step": None, "points": 6},
    "Scatter": {"distance": "2D6"},
    "Asset": {"uses": 1},
    "Weather": {"levels": ["Clear", "Rain"]},
    "Until": {"succeeds": "5-6", "success": "gets free", "failure": "is still stuck"},
    "ArrivalRoll": {"succeeds_from": 5},
    "CasualtyBand": {"percent": 50, "modifier": -1},
    "Natural": {"roll": 1, "text": "Something goes wrong."},
    "Requirement": {"otherwise": "It cannot be called yet."},
    "Ending": {"when": "turn >= 6", "sudden": True},
    "Secret": {"step": None},
    "Row": {"text": "No effect"},
    "Question": {"answers": [{"id": "no", "label": "No"}, {"id": "yes", "label": "Yes"}]},
}
# The app keeps these ids for itself, and a formula has these words.
_RESERVED = {REFEREE, TABLE, "neutral", "new", "cup", "kind", "name", "count", "game", "what", "reason"}
_RESERVED |= {"and", "or", "not", "if", "else", "in", "true", "false", "verdict"}


def free_id(name: str, noun: str, data: RawData, root: type[Schema], names: Names) -> str:
    """Return an id for a new record, which nothing else in the scenario or its formulas has."""
    taken = {str(record.get("id")) for _, _, record in every_record(data, root)}
    taken |= {*_RESERVED, *names.formula_labels, *(each.value for each in names.options("step"))}
    id = new_id(name, taken, noun.split()[0].replace("-", "_"))
    # An id such as s1 is a stand's, and one such as d6 would be read as dice.
    return new_id(f"the {name}", taken, "") if id[1:2].isdigit() or id in ("df", "dav") else id


def new_record(schema: type[Schema], name: str, id: str, names: Names) -> RawData:
    """Return a record with this name and id, where its schema has those, and with all else that it needs."""
    keys, starts = keys_of(schema), deepcopy(_STARTS.get(schema.__name__, {}))
    record: RawData = {"id": id} if "id" in keys and keys["id"].required else {}
    if (named := naming_key(schema)) and (name or keys[named].required):
        record[named] = name or f"New {noun_of(schema)}"
    for each, key in keys.items():
        if each not in record and (key.required or each in starts):
            record[each] = starts.get(each) or _first_value(key, names)
    return {each: value for each, value in record.items() if value is not None}


def _first_value(key: Key, names: Names) -> Any:
    kind = key.kind
    if kind.part:
        noun = noun_of(kind.part)
        value: Any = new_record(kind.part, "", new_id(noun, (), ""), names)
    elif kind.refers_to:
        options = names.options("phase" if kind.refers_to == "step" else kind.refers_to)
        value = options[0].value if options else None
    else:
        value = "Say more here." if (kind.json.get("maxLength") and not kind.formula) or kind.is_list else 1
    return [value] if kind.is_list and value is not None else value


def new_effect(change: str, path: KeyPath, id: str, names: Names) -> RawData:
    """Return an effect that makes this kind of change. `path` is that of its list."""
    key = keys_of(Effect)[change]
    value = new_record(key.kind.part, "", id, names) if key.kind.part else _first_value(key, names)
    effect = {change: {value: 1} if key.kind.json.get("type") == "object" else value}
    if change == "joins" and path[0] != "levers":
        effect["stands"] = [{"name": "New stand"}]
    if change == "cup":
        effect["kind"] = names.record("cup", value)["kinds"][0]["id"]
    if change == "roll" and (columns := names.record("table", value)["columns"]):
        effect["column"] = columns[0]
    if change in UNIT_CHANGES and not _has_a_unit(path, names):
        effect["one_unit"] = names.data["sides"][0]["id"]
    return effect


def _has_a_unit(path: KeyPath, names: Names) -> bool:
    try:
        return path[:2] in places_with_a_unit(names.data)
    except (KeyError, IndexError):
        return False  # It looks up ids, and one of them points nowhere.
