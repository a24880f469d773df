"""What the builder calls each key and each kind of record. One that is not listed here gets its own name."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import Schema

from companion.scenario_files.keys import Key
from companion.scenario_files.validation import keys_of

# A label that is listed with its schema's name is used only there.
_LABELS = {
    **{
        "when": "Condition",
        "then": "Effects",
        "audience": "Who sees it",
        "label": "Name",
        "who": "Which units",
    },
    **{
        "least": "Lowest",
        "most": "Highest",
        "default": "Starting value",
        "range": "Roll",
        "gives": "Figures",
    },
    **{
        "setup": "Set-up steps",
        "phases": "Phases of a turn",
        "marked_turns": "Special turns",
        "own": "Figures",
    },
    **{"flags": "Things to tick", "arrivals": "Reinforcements", "reinforcements": "More reinforcements"},
    **{
        "elements": "Units",
        "element": "New unit",
        "roster": "Stands, marks and numbers",
        "levers": "Balance levers",
    },
    **{"groups": "Combining and splitting", "command": "Commanders", "casualties": "Casualty bands"},
    **{"reference": "Rules to look up", "ledger": "Score by the turn", "verdict": "The verdict"},
    **{
        "each_unit": "Every unit that is",
        "each_stand": "Every stand that is",
        "each": "For each unit that is",
    },
    **{"one_unit": "One random unit that is", "one_stand": "One random stand that is", "by": "Amount"},
    **{"chosen_stand": "The owner's pick of stands that are", "to": "New value", "per": "Counted for each"},
    **{
        "actor": "Who rolls",
        "target": "Against whom",
        "under": "Roll at or under",
        "naturals": "Natural rolls",
    },
    **{"column_by": "Column by strength", "below": "Left of the columns", "above": "Right of the columns"},
    **{"needs": "Lowest roll needed", "up_to": "Highest roll allowed", "remind_in": "Remind in"},
    **{"every": "Every so many turns", "until": "Roll until they succeed", "lines": "Points"},
    **{
        "ScenarioFile.dice": "Special dice",
        "ScenarioFile.turns": "Number of turns",
        "Asset.until": "Ends at",
    },
    **{"Score.lines": "Points that the app counts", "Score.losses": "Points for losses"},
    **{"Score.questions": "Questions at the end", "Score.margins": "Results by the lead"},
    **{
        "Score.bands": "Results by the difference",
        "endings": "Results by a condition",
        "Ending.text": "Result",
    },
    **{"Drop.elements": "Who jumps", "Drop.table": "Landing table", "Drop.points": "Drop points"},
    **{
        "Drop.groups": "Survivors gather",
        "Drop.sticks": "Sticks in each unit",
        "Drop.intact": "Landing intact",
    },
    **{
        "stick_size": "Most stands in a stick",
        "Intact.default": "Chosen at first",
        "Intact.count": "How many",
    },
    **{"Effect.add": "Add to its numbers", "Effect.set": "Set its numbers", "Effect.losses": "Stands lost"},
    **{"Effect.gains": "It becomes", "Effect.clears": "It is no longer", "Effect.text": "Words for the log"},
    **{
        "Effect.loses": "Unit",
        "Effect.arrives": "Unit",
        "Effect.joins": "Unit",
        "Effect.flag": "Thing to tick",
    },
    **{
        "Effect.roll": "Table",
        "Effect.draw": "Cup",
        "Effect.use": "Asset",
        "Effect.result": "Only on the result",
    },
    **{"Row.text": "Result", "ArrivalRoll.sides": "Sides of each die", "Until.sides": "Sides of the die"},
    **{
        "Modifier.reason": "What it is for",
        "ScoreLine.reason": "What they are for",
        "Asset.per": "Each is a",
    },
    **{"Scatter.unit": "Measured in", "Lever.most": "How many times", "Lever.variants": "Choices of stands"},
}
_NOUNS = {
    **{"Element": "unit", "Stands": "kind of stand", "MarkedTurns": "special turn", "Flag": "thing to tick"},
    **{"Groups": "rule for combining", "OwnDie": "die", "Sign": "status or mark", "ElementTrait": "trait"},
    **{"Trait": "pool", "UnitNumber": "number", "Natural": "natural roll", "Arrival": "reinforcement"},
    **{"CupKind": "kind of counter", "Variant": "choice of stands", "ChecklistItem": "thing to do"},
    **{"ScoreLine": "way to score", "LossCost": "cost of a loss", "Points": "score", "Ending": "result"},
    **{
        "Band": "result",
        "Margin": "result",
        "Holding": "place",
        "Tally": "count",
        "Intact": "intact landing",
    },
    **{"Roster": "roster", "Until": "repeated roll", "Command": "commanders", "Casualties": "casualty bands"},
}
_NOUNS_BY_KEY = {
    "setup": "set-up step",
    "phases": "phase",
    "statuses": "status",
    "marks": "mark",
    "shifts": "shift",
}
_NAMING_KEYS = ("name", "title", "label", "reason")


def in_plain_words(name: str) -> str:
    """Return a key's or an id's own name as words: "Stick size" for `stick_size`."""
    return name.replace("_", " ").capitalize()


def label_of(schema: type[Schema] | None, name: str) -> str:
    """Return a key's label. That of a key which is ticked is the first sentence of its description."""
    key = keys_of(schema).get(name) if schema else None
    if schema and key and is_a_tick(key):
        return without_code(key.about, schema).partition(". ")[0].removesuffix(".")
    return _LABELS.get(f"{schema and schema.__name__}.{name}") or _LABELS.get(name) or in_plain_words(name)


def hint_of(schema: type[Schema], name: str) -> str:
    key = keys_of(schema)[name]
    about = without_code(key.about, schema).replace("For Python rules", "For its own rules")
    about = about.replace(" Only Python rules may do without.", "").replace("Python rules", "its own rules")
    if name == naming_key(schema) and len(about.split()) < 6:
        return ""  # It would only repeat the label.
    return about.partition(". ")[2] if is_a_tick(key) else about


def is_a_tick(key: Key) -> bool:
    return key.kind.json.get("type") == "boolean"


def noun_of(schema: type[Schema], key: str = "") -> str:
    """Return the word for one record of a schema, such as "unit". `key` names the list that it is in."""
    return _NOUNS_BY_KEY.get(key) or _NOUNS.get(schema.__name__) or _words_in(schema.__name__)


def _words_in(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", " ", class_name).lower()


def naming_key(schema: type[Schema]) -> str | None:
    """Return the key that holds a record's name. A record with none goes by its `text`, if it needs one."""
    keys = keys_of(schema)
    named = [name for name in _NAMING_KEYS if name in keys]
    needed = [name for name in (*named, "text") if name in keys and keys[name].required]
    return next(iter([*needed, *named]), None)


def title_of(record: Mapping[str, Any], schema: type[Schema]) -> str:
    """Return what a record is called, or "" if it has no name."""
    name = naming_key(schema)
    default = keys_of(schema)[name].default if name else ""
    return str(record.get("title") or record.get(name or "") or (default if isinstance(default, str) else ""))


def without_code(text: str, schema: type[Schema] | None) -> str:
    """Return a description or a problem with labels in place of keys, and with no example of TOML."""

    def label(name: str) -> str:
        name = name.rpartition(".")[2]
        key = keys_of(schema).get(name) if schema else None
        return f"“{in_plain_words(name) if key and is_a_tick(key) else label_of(schema, name)}”"

    def setting(found: re.Match[str]) -> str:
        value = {"true": "ticked", "false": "unticked"}.get(found[2], "set to " + found[2].strip('"'))
        return f"{label(found[1])} {value}"

    text = re.sub(r""",? such as (?:\{|\w+ = |"[^"]*[(_=<>][^"]*").*?(?=\.(?: |$))""", "", text)
    text = re.sub(r"""`?\b(\w+) = (true|false|\d+|"[^"_]*")`?""", setting, text)
    text = re.sub(r"\[\[?([\w.]+)\]\]?|`([\w.]+)`", lambda found: label(found[1] or found[2]), text)
    text = re.sub(r",? (?:in|without) quotes", "", text).replace("the file", "the scenario")
    text = (
        re.sub(r"\b([Aa])n element", r"\1 unit", text).replace("element", "unit").replace("Element", "Unit")
    )
    text = text.replace("If false", "If not ticked").replace("If left out", "If left empty")
    sentences = re.split(r"(?<=\.) ", re.sub(r'"([^"]*)"', r"“\1”", text))
    return " ".join(each for each in sentences if not re.search(r"\w = |\w_\w|`", each))
