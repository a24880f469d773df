"""Picks the control for a key from the kind of value that it takes, so that a new key needs no form."""

from marshmallow import Schema

from companion.engine.fields import Option
from companion.scenario_files.keys import Key
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.schema.common import Condition
from companion.scenario_files.schema.forces import Stands
from companion.scenario_files.schema.sequence import Side
from companion.scenario_files.schema.tables import Row
from companion.scenario_files.validation import keys_of

from . import values
from .conditions import ConditionControl
from .inputs import Control
from .labels import in_plain_words
from .lists import EffectList, ItemList, PartLink
from .names import Names
from .places import items_at, value_at
from .side_names import SideList
from .table_grid import TableGrid
from .unit_grid import StandsGrid

_BY_PART: dict[type[Schema], type[Control]] = {
    Condition: ConditionControl,
    Effect: EffectList,
    Stands: StandsGrid,
    Row: TableGrid,
    Side: SideList,
}
ONLY_IN_THE_TEXT = {"id", "extends", "rules", "order", "action", "end_action"}
# The first two are in a table's grid, and the others can have only one value.
_NOT_SHOWN = {"Table.columns", "Row.cells", "Counter.kind", "RulebookFile.kind", *ONLY_IN_THE_TEXT}
_WEATHER_CHANGES = {
    **{"turn": "Turns clockwise by", "strength": "Wind rises by", "level": "Level rises by"},
    **{"to": "Becomes", "only_at": "Only from", "stop": "No further table"},
}

Arguments = tuple[RawData, KeyPath, type[Schema], Names]


def is_shown(schema: type[Schema], name: str) -> bool:
    return not {name, f"{schema.__name__}.{name}"} & _NOT_SHOWN


def control_for(data: RawData, path: KeyPath, schema: type[Schema], names: Names) -> Control:
    """Return the control for the key that a path ends in. `schema` is that of the key's record."""
    given: Arguments = (data, path, schema, names)
    key = keys_of(schema)[str(path[-1])]
    kind, type_ = key.kind, key.kind.json.get("type")
    if (control := _by_its_neighbours(given)) is not None:
        return control
    if kind.part:
        return _BY_PART.get(kind.part, ItemList if kind.is_list else PartLink)(*given)
    if kind.formula and kind.formula.gives == "condition":
        return ConditionControl(*given)
    if type_ == "boolean":
        return (
            values.Picker(*given).offering([], yes_and_no=True)
            if key.default is None
            else values.Tick(*given)
        )
    if type_ == "object":
        return values.Pairs(*given).offering(names.options(kind.refers_to) if kind.refers_to else None)
    if (options := _options(key, names)) is not None:
        if kind.is_list:
            return values.Ticks(*given).offering(options)
        return values.Picker(*given).offering(options, yes_and_no="true or false" in kind.takes)
    return _typed(key)(*given)


def _options(key: Key, names: Names) -> list[Option] | None:
    """Return all that a key can hold, or None if it takes what is typed."""
    if key.kind.refers_to:
        return names.options(key.kind.refers_to)
    json = key.kind.json["anyOf"][-1] if key.kind.is_list else key.kind.json
    return [Option(each, each.capitalize()) for each in json["enum"]] if "enum" in json else None


def _typed(key: Key) -> type[Control]:
    kind = key.kind
    if kind.is_list:
        return values.Lines
    if "range of turns" in kind.takes:
        return values.ByTurn
    if kind.formula or kind.json.get("type") in ("integer", "number"):
        return values.Amount
    if "pattern" in kind.json:
        return values.Word
    if "maxLength" in kind.json or kind.json.get("type") == "string":
        return values.Text
    return values.Range if kind.takes.startswith("a range") else values.Loose


def _by_its_neighbours(given: Arguments) -> Control | None:
    """Return the control for a key whose choices depend on other keys, or None for any other key."""
    data, path, schema, names = given
    record: RawData = value_at(data, path[:-1]) or {}

    def picker(options: list[str], *, yes_and_no: bool = False) -> Control:
        return values.Picker(*given).offering([Option(each, each) for each in options], yes_and_no=yes_and_no)

    match schema.__name__, path[-1]:
        case _, "own" | "scenarios":
            return values.Figures(*given)
        case "Drop", "sticks" | "stick_size":
            return values.StickCount(*given)
        case "Intact", "default":
            side = value_at(data, (*path[:-2], "side"))
            ids = [
                each.get("id") for each in items_at(data, ("roster", "elements")) if each.get("side") == side
            ]
            return values.Ticks(*given).offering([e for e in names.options("element") if e.value in ids])
        case "Command", "mark":
            return values.Picker(*given).offering(names.options("mark"))
        case "Effect", "kind":
            kinds = names.record("cup", record.get("cup")).get("kinds", [])
            return values.Picker(*given).offering([Option(each["id"], each["name"]) for each in kinds])
        case "Effect", "to" if "flag" in record:
            choices = names.record("flag", record["flag"]).get("choices", [])
            return picker(choices, yes_and_no=not choices)
        case "Effect", "to":
            return values.Formula(*given)
        case "Effect" | "Event", "column":
            return picker(names.record("table", record.get("roll") or record.get("table")).get("columns", []))
        case "CupKind", "values":
            printed = items_at(data, (*path[:-3], "values"))
            return values.Pairs(*given).offering(
                [Option(str(e.get("id")), str(e.get("label"))) for e in printed]
            )
        case "Row", "gives":
            return values.Pairs(*given).offering(_figures_of_a_row(data, path, names))
        case _, "default" if record.get("choices") and record.get("kind") != "several":
            if not isinstance(record.get("default"), list):
                return picker([values.shown(each) for each in record["choices"]])
    return None


def _figures_of_a_row(data: RawData, path: KeyPath, names: Names) -> list[Option]:
    """Return what a table's rows can give: changes to the weather, or whatever its other rows give."""
    id, drifting = value_at(data, (*path[:-3], "id")), [names.data["wind"], *names.data["weather"]]
    if any(each and id in (each["start_table"], *each["tables"]) for each in drifting):
        return [Option(*each) for each in _WEATHER_CHANGES.items()]
    given = (row["gives"] for row in items_at(data, path[:-2]) if isinstance(row.get("gives"), dict))
    return [Option(name, in_plain_words(name)) for name in dict.fromkeys(name for e in given for name in e)]
