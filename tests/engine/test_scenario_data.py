"""The types of a scenario's data agree with the schema that loads it."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from companion.engine.scenario_data import ScenarioData
from companion.scenario_files.schema import ScenarioFile

# A file may leave these out, but loading gives them a value, so their types leave out None.
FILLED_IN = {
    "AssetData": {"action", "end_action"},
    "ChecklistItemData": {"id"},
    "CounterData": {"default"},
    "DropData": {"groups"},
    "FlagData": {"default", "kind"},
    "ModifierData": {"asked", "id"},
    "OptionData": {"kind", "most"},
    "RosterData": {"plural"},
    "ScenarioData": {"seats"},
    "SecretData": {"kind", "most"},
    "ValueData": {"kind", "most"},
}


def alternatives(hint):
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def nested_type(hint):
    return hint if is_typeddict(hint) else next(filter(None, map(nested_type, get_args(hint))), None)


def pairs(schema, typed_dict):
    """Yield each class of the schema with the TypedDict that stands at the same place."""
    yield schema, typed_dict
    hints = get_type_hints(typed_dict)
    for name, key in schema().fields.items():
        if key.kind.part and (nested := nested_type(hints.get(name))):
            yield from pairs(key.kind.part, nested)


PAIRS = list(dict.fromkeys(pairs(ScenarioFile, ScenarioData)))


@pytest.mark.parametrize(("schema", "typed_dict"), PAIRS, ids=[schema.__name__ for schema, _ in PAIRS])
def test_a_type_has_the_keys_of_its_schema(schema, typed_dict):
    hints, keys = get_type_hints(typed_dict), schema().fields
    assert hints.keys() == keys.keys()
    for name, key in keys.items():
        types = alternatives(hints[name])
        assert bool(nested_type(hints[name])) == bool(key.kind.part), name
        if key.kind.is_list:
            assert get_origin(types[0]) is list, name
        if "enum" in key.kind.json:
            assert get_origin(types[0]) is Literal, name
            assert set(get_args(types[0])) == set(key.kind.json["enum"]), name
        if key.load_default is None and not {NoneType, Any} & set(types):
            assert name in FILLED_IN.get(typed_dict.__name__, ())
