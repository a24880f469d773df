"""The fields of a roll on a table: who rolls, against whom, and whatever the app cannot see for itself."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game
from companion.engine.scenario_data import ModifierData, TableData

from .. import formulas
from . import actors, attacks, lookup, unit_rolls, wording

MOST_STRENGTH = 9999


def _group_field(terms: Sequence[ModifierData], group: str, key: str) -> str:
    """Return the name of a group's field, such as "modifiers_range"."""
    groups = list(dict.fromkeys(each["group"] for each in terms if each["group"]))
    words = [re.sub(r"\W+", "_", each.lower()) for each in groups]
    at = groups.index(group)
    return f"{key}_{words[at]}{at + 1 if words[at] in words[:at] else ''}"


def claimed(details: Mapping[str, Any], key: str) -> list[str]:
    """Return the ids of the "modifiers" or the "shifts" that a form has ticked, or picked from a group."""
    return [*details.get(key, ()), *(id for name, id in details.items() if name.startswith(f"{key}_"))]


def _asked(game: Game, table: TableData, *, are_shifts: bool = False) -> list[Field]:
    def may_apply(when: formulas.Formula) -> bool:
        # The units are chosen on the same form, so a condition on them is tested only as the roll is made.
        if table["actor"] and actors.depends_on_roles(game, when):
            return True
        return formulas.holds(game, when) and formulas.knows(game, when)

    key, label = ("shifts", "What shifts the column") if are_shifts else ("modifiers", "What applies")
    terms = table["shifts" if are_shifts else "modifiers"]
    groups: dict[str, list[Option]] = {}
    for each in terms:
        if each["asked"] and may_apply(each["when"]):
            words = wording.modifier_in_words(game, each, is_shift=are_shifts)
            groups.setdefault(each["group"] or "", []).append(Option(each["id"], words))
    ticked = groups.pop("", [])
    return [
        *(Choice(_group_field(terms, name, key), name, each[0].value, each) for name, each in groups.items()),
        *([Several(key, label, [], ticked)] if ticked else []),
    ]


def _strength_fields(game: Game, table: TableData) -> list[Field]:
    shifts = _asked(game, table, are_shifts=True)
    if lookup.is_fought_together(table):
        return [
            *shifts,
            Whole("attack", "Add to the attack", 0, -MOST_STRENGTH, MOST_STRENGTH, is_folded=True),
            Whole("defence", "Add to the defence", 0, -MOST_STRENGTH, MOST_STRENGTH, is_folded=True),
            Whole("shift", "Columns right", 0, -30, 30, is_folded=True),
        ]
    return [
        Whole("attack", "Attack strength", 1, 0, MOST_STRENGTH),
        Whole("defence", "Defence strength", 1, 0, MOST_STRENGTH),
        *shifts,
        Whole("shift", "More columns right" if shifts else "Columns right", 0, -30, 30),
    ]


def _unit_fields(game: Game, table: TableData) -> list[Field]:
    """Return the fields that ask whom a table is rolled for, and against."""
    if not (able := actors.actors(game, table)):
        return []
    rolled = unit_rolls.who_has_rolled(game, table)
    # The side whose turn it is comes first. A roll changes no unit's place, since this form may be open.
    up = [each for each in able if actors.is_turn_of(game, table, each.element.side)] or able
    able.sort(key=lambda each: each not in up)
    first = actors.last_drawn(game, able) or next(iter(unit_rolls.yet_to_roll(game, table, up)), up[0])
    names: dict[str, str] = {}
    for each in able:
        if each.stand:
            names[each.element.id] = f"All of {each.element.name}"
        names[each.id] = f"{each.name} (rolled)" if each.id in rolled else each.name
    options = [Option(*each) for each in names.items()]
    fields: list[Field] = [
        Several("elements", "For", [first.id], options, least=1, narrowed=bool(game.side), is_guessed=True)
    ]
    # The targets of the likeliest actor come first, so that the defaults go together.
    if targets := [Option(each.id, each.name) for each in actors.targets(game, table, [first, *able])]:
        fields.append(Choice("against", "Against", targets[0].value, targets, is_guessed=True))
    return fields


def _asks_for_the_column(game: Game, table: TableData) -> bool:
    return not table["column"] or (not table["actor"] and lookup.speaks_of_a_unit(game, table["column"]))


def fields(game: Game, id: str) -> list[Field]:
    table = lookup.table(game, id)
    found = attacks.fields(game, table) if lookup.is_fought_together(table) else _unit_fields(game, table)
    if table["column_by"]:
        found += _strength_fields(game, table)
    elif (headings := table["columns"]) and _asks_for_the_column(game, table):
        found.append(Choice("column", "Column", headings[0], [Option(each, each) for each in headings]))
    if isinstance(table["under"], int):
        found.append(Whole("target", "Target", table["under"], -999, 999))
    elif not table["actor"] and lookup.speaks_of_a_unit(game, table["under"]):
        found.append(Whole("target", "The unit's target", 0, -999, 999))
    found += (asked := _asked(game, table))
    if lookup.throw_of(game, id).words:
        return found
    is_folded = bool(table["actor"])
    free = "Modifier to the die" if table["column_by"] else "Modifier"
    free = "Anything else" if asked and not (is_folded or table["column_by"]) else free
    return [*found, Whole("other", free, 0, -99, 99, is_folded=is_folded)]
