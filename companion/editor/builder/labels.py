"""What the builder calls each key and each kind of record. One that is not listed here gets its own name."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import Schema

from companion.scenario_files.keys import Key
from companion.scenario_files.validation import keys_of

# A label that is listed with its schema's name is used only there.
_LABELS = {
    "above": "Right of the columns",
    "actor": "Who rolls",
    "arrivals": "Reinforcements",
    "audience": "Who sees it",
    "below": "Left of the columns",
    "by": "Amount",
    "casualties": "Casualty bands",
    "chosen_stand": "The owner's pick of stands that are",
    "column_by": "Column by strength",
    "command": "Commanders",
    "default": "Starting value",
    "each": "For each unit that is",
    "each_stand": "Every stand that is",
    "each_unit": "Every unit that is",
    "element": "New unit",
    "elements": "Units",
    "endings": "Results by a condition",
    "every": "Every so many turns",
    "flags": "Things to tick",
    "gives": "Figures",
    "groups": "Combining and splitting",
    "label": "Name",
    "least": "Lowest",
    "ledger": "Score by the turn",
    "levers": "Balance levers",
    "lines": "Points",
    "marked_turns": "Night and other special turns",
    "most": "Highest",
    "naturals": "Natural rolls",
    "needs": "Lowest roll needed",
    "one_stand": "One random stand that is",
    "one_unit": "One random unit that is",
    "own": "Figures",
    "per": "Counted for each",
    "phases": "Phases of a turn",
    "range": "Roll",
    "reference": "Rules to look up",
    "reinforcements": "Reinforcements",
    "remind_in": "Remind in",
    "roster": "Stands, marks and numbers",
    "setup": "Set-up steps",
    "stick_size": "Most stands in a stick",
    "target": "Against whom",
    "then": "Effects",
    "to": "New value",
    "under": "Roll at or under",
    "until": "Roll until they succeed",
    "up_to": "Highest roll allowed",
    "verdict": "The verdict",
    "when": "Condition",
    "who": "Which units",
    "ArrivalRoll.sides": "Sides of each die",
    "Asset.per": "Each is a",
    "Asset.until": "Ends at",
    "Drop.elements": "Who jumps",
    "Drop.groups": "Survivors gather",
    "Drop.intact": "Landing intact",
    "Drop.points": "Drop points",
    "Drop.sticks": "Sticks in each unit",
    "Drop.table": "Landing table",
    "Effect.add": "Add to its numbers",
    "Effect.arrives": "Unit",
    "Effect.clears": "It is no longer",
    "Effect.draw": "Cup",
    "Effect.flag": "Thing to tick",
    "Effect.gains": "It becomes",
    "Effect.joins": "Unit",
    "Effect.loses": "Unit",
    "Effect.losses": "Stands lost",
    "Effect.result": "Only on the result",
    "Effect.roll": "Table",
    "Effect.set": "Set its numbers",
    "Effect.text": "Words for the log",
    "Effect.use": "Asset",
    "Ending.text": "Result",
    "Intact.count": "How many",
    "Intact.default": "Chosen at first",
    "Lever.most": "How many times",
    "Lever.variants": "Choices of stands",
    "Modifier.reason": "What it is for",
    "Row.text": "Result",
    "Scatter.unit": "Measured in",
    "ScenarioFile.dice": "Special dice",
    "ScenarioFile.turns": "Number of turns",
    "Score.bands": "Results by the difference",
    "Score.lines": "Points that the app counts",
    "Score.losses": "Points for losses",
    "Score.margins": "Results by the lead",
    "Score.questions": "Questions at the end",
    "ScoreLine.reason": "What they are for",
    "Until.sides": "Sides of the die",
}
# Each of these replaces a key's description, which is written for those who edit the text.
_HINTS = {
    "Event.then": "What it changes. Effects that depend on the roll belong to the table's rows.",
    "Flag.choices": "What it can be. With none, it is a plain tick.",
    "Flag.default": "If left empty, it starts unticked or at the first choice.",
    "Row.range": "The rolls or turns that it covers, such as 3, 3-5 or 6+.",
    "Row.text": "",
    "ScenarioFile.reinforcements": "Units that come on during the game.",
    "ScenarioFile.weather": "Weather, or anything else that changes by a table, such as the tide.",
    "Table.rows": "Type in the last row to add a row. Empty a row to remove it. The › opens its effects.",
    "Weather.tables": (
        "The tables by which it changes. With none, it never does. Add one under Tables and cups, "
        "and give each row the name of a level as its result."
    ),
}
_NOUNS = {
    "Arrival": "reinforcement",
    "Band": "result",
    "Casualties": "casualty bands",
    "ChecklistItem": "thing to do",
    "Command": "commanders",
    "CupKind": "kind of counter",
    "Element": "unit",
    "ElementTrait": "trait",
    "Ending": "result",
    "Flag": "thing to tick",
    "Groups": "rule for combining",
    "Holding": "place",
    "Intact": "intact landing",
    "LossCost": "cost of a loss",
    "Margin": "result",
    "MarkedTurns": "special turn",
    "Natural": "natural roll",
    "OwnDie": "die",
    "Points": "score",
    "Roster": "roster",
    "ScoreLine": "way to score",
    "Sign": "status or mark",
    "Stands": "kind of stand",
    "Tally": "count",
    "Trait": "pool",
    "UnitNumber": "number",
    "Until": "repeated roll",
    "Variant": "choice of stands",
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
    if (hint := _HINTS.get(f"{schema.__name__}.{name}")) is not None:
        return hint
    key = keys_of(schema)[name]
    about = without_code(key.about, schema).replace("For Python rules", "For its own rules")
    about = about.replace(" Only Python rules may do without.", "").replace("Python rules", "its own rules")
    about = about.replace(", as seats or sides", "").replace("with an “Roll", "with a “Roll")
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
