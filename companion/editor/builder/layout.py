"""Says which keys share a page of the builder, and which of a record's keys are shown before the others."""

from typing import NamedTuple

from marshmallow import Schema

from companion.scenario_files.checks.effects import KEYS_FOR_CHANGE
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.validation import keys_of

from .choosing import is_shown
from .effects import change_of
from .places import key_at, path_of

FORCES, OTHER = "forces", "other"


class Section(NamedTuple):
    id: str
    title: str
    first: str  # These are the dotted paths of the keys that it shows at once.
    more: str = ""


SECTIONS = (
    Section("about", "Title and length", "title turns summary credit", "drawing rulebook"),
    Section("sides", "Sides", "sides", "seats"),
    Section(
        "turn",
        "Turn sequence",
        "setup phases marked_turns side_turns reminders",
        "verdict turn_names quick_start",
    ),
    Section(FORCES, "Forces", "roster"),
    Section("tables", "Tables and cups", "tables cups", "dice"),
    Section("drops", "Drops and weather", "drops wind weather"),
    Section("events", "Reinforcements and events", "arrivals reinforcements events assets levers"),
    Section("tracked", "Things to track", "flags counters options"),
    Section("units", "Rules for units", "groups command casualties"),
    Section("briefings", "Briefings and secrets", "briefings secrets reference rulings"),
    Section(
        "victory",
        "Victory",
        "score.lines score.questions endings",
        "score.margins score.bands score.losses ledger",
    ),
    Section(OTHER, "Everything else", ""),
)

# A record that is not listed shows its first few keys, and all that it must have.
_SHOWN_FIRST = {
    "Step": "title side text checklist when",
    "Verdict": "title text checklist",
    "Table": "title dice rows modifiers steps",
    "Row": "range text then gives",
    "Modifier": "reason amount when",
    "Drop": "label side step sticks stick_size table points scatter intact",
    "Scatter": "distance unit direction",
    "Arrival": "label elements step when needs dice entry",
    "Event": "label text step when once table then",
    "Asset": "label side uses lasts steps text then",
    "Element": "name side note stands traits numbers",
    "Roster": "statuses marks traits numbers hidden_in_setup",
    "Flag": "label choices default steps audience",
    "Counter": "label default least most losses_of steps",
    "Option": "label kind choices default least most",
    "Secret": "label audience step choices",
    "ScoreLine": "reason side points when per counted",
    "Cup": "label kinds steps draws refill",
    "Wind": "levels start tables step directions",
    "Weather": "label levels start tables step",
}
_FIRST_FEW = 6


def sections_of(root: type[Schema]) -> list[tuple[Section, list[KeyPath], list[KeyPath]]]:
    """Return each section that such a file has, with the paths of its first keys and of its others."""
    listed = {name.partition(".")[0] for each in SECTIONS for name in f"{each.first} {each.more}".split()}
    others = " ".join(name for name in keys_of(root) if name not in listed and is_shown(root, name))
    found = []
    for section in (*SECTIONS[:-1], SECTIONS[-1]._replace(first=others)):
        first, more = ([p for p in map(path_of, each.split()) if key_at(root, p)] for each in section[2:])
        found += [(section, first, more)] if first else []
    return found


def keys_in_order(schema: type[Schema], record: RawData) -> tuple[list[str], list[str]]:
    """Return the keys of a record's page: those that it shows at once, and those under More."""
    keys = keys_of(schema)
    names = [name for name in keys if is_shown(schema, name)]
    if schema is Effect:
        change = change_of(record)
        to_units = keys[change].kind.refers_to is None or change in (
            "add",
            "set",
            "gains",
            "clears",
            "status",
        )
        pickers = [name for name in names if keys[name].kind.formula and name.endswith(("_unit", "_stand"))]
        picked = [name for name in pickers if name in record] or (pickers[:1] if to_units else [])
        first = [*(picked if change != "text" else []), change, *KEYS_FOR_CHANGE.get(change, ()), "when"]
        # Another change would be a fault, so those are offered only where the effect has one already.
        more = [name for name in names if name in record or name in (*pickers, "text", "result")]
    else:
        first = _SHOWN_FIRST.get(schema.__name__, "").split() or names[:_FIRST_FEW]
        first += [name for name in names if keys[name].required and name not in first]
        more = names
    return first, [name for name in more if name not in first]
