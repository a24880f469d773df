"""Defines the keys of a rulebook file. Most of them are a scenario's own."""

from marshmallow import Schema

from ..keys import Key, a_name, anything, id_of, many, one_of, pairs, part, yes_or_no
from . import ScenarioFile
from .common import prose
from .forces import Roster
from .sequence import Step

KIND = "rulebook"

# A scenario that declares one of these by the same id keeps its own.
SHARED_VALUES = ("options", "flags", "counters")
SHARED_IN_THE_ROSTER = ("statuses", "marks", "traits", "numbers")
# A scenario that has one of these sections keeps its own.
FALLBACKS = ("command", "casualties")
# These must not have an id that the scenario's have.
OWN_PARTS = ("dice", "tables", "cups", "events", "groups")
TEXTS = ("reminders", "reference", "rulings")


def _with_keys_of(schema: type[Schema], *names: str) -> type[Schema]:
    keys = schema().fields
    return Schema.from_dict({name: keys[name] for name in names})


_Units = _with_keys_of(Roster, *SHARED_IN_THE_ROSTER)

Phase = _with_keys_of(Step, "id", "title", "text", "checklist", "when", "panels").from_dict(
    {"add_if_missing": Key("A scenario with no such step is given one.", yes_or_no(), False)}
)

RulebookFile = _with_keys_of(ScenarioFile, "id", *SHARED_VALUES, *FALLBACKS, *OWN_PARTS, *TEXTS).from_dict(
    {
        "kind": Key("It tells a rulebook from a scenario.", one_of(KIND)),
        "title": Key("What the home page calls it.", a_name()),
        "summary": prose("A line or two about it."),
        "credit": Key("Whose rules these are.", a_name(500), ""),
        "side_turns": Key("Each side plays all of the phases in its own turn.", yes_or_no(), False),
        "phases": Key("The phases of a turn, in order.", many(Phase, least=1, most=30)),
        "roster": Key("What its charts read and change of a unit.", part(_Units), None),
        "scenarios": Key(
            "Changes to particular scenarios.",
            pairs(id_of(), pairs(a_name(), anything(), "a variant's keys"), "a [scenarios.ID] for each"),
            dict,
        ),
    },
    name="RulebookFile",
)
