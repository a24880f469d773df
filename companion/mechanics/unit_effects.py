"""Finds the units that an effect applies to, and changes their numbers, traits, marks, status and losses."""

from collections.abc import Iterator, Sequence
from typing import Final

from companion.engine.dice import Roll
from companion.engine.game import Game
from companion.engine.scenario_data import EffectData
from companion.engine.words import listed

from . import formulas
from .forces import unit_values
from .forces.roster import Element, Roster, Stand, Unit, has_mark, status_options
from .formulas.syntax import Node, name, names_outside_counts, required_by, tree_of

SELECTORS: Final = ("each_unit", "one_unit", "each_stand", "one_stand", "chosen_stand")
UNIT_CHANGES: Final = ("add", "set", "gains", "clears", "status", "losses")


def selector_of(effect: EffectData) -> tuple[str, str] | None:
    """Return the key by which an effect picks its units, with that key's condition."""
    return next(((key, wanted) for key in SELECTORS if (wanted := effect[key])), None)


def conditions_of(effect: EffectData) -> list[str | None]:
    """Return the conditions by which an effect picks its units, if it does."""
    return [effect[key] for key in SELECTORS]


def changes_a_unit(effect: EffectData) -> bool:
    return any(effect[key] for key in UNIT_CHANGES)


def formulas_of(effect: EffectData) -> list[formulas.Formula]:
    """Return the formulas of an effect that may hold dice."""
    to = effect["to"] if effect["counter"] and isinstance(effect["to"], str) else None
    return [
        effect["when"],
        effect["by"],
        to,
        effect["losses"],
        *effect["add"].values(),
        *effect["set"].values(),
    ]


def in_play(game: Game, wanted: str, *, stands: bool = False) -> list[Unit]:
    """Return the elements or stands that match a condition.

    Lost ones are left out unless it speaks of `lost` or `alive`. So are those off the table, unless it speaks
    of `on_table` or asks for an element by its id.
    """
    tree, roster = tree_of(wanted), Roster(game)
    named, parts = names_outside_counts(tree), [tree]
    if not named & {"alive", "lost"}:
        parts.append(name("alive"))
    if "on_table" not in named and not any(
        e.op == "name" and roster.find(e.value) for e in required_by(tree)
    ):
        parts.append(name("on_table"))
    condition = Node("and", tuple(parts))
    if stands:
        return [
            Unit(roster[each["element"] or ""], each) for each in formulas.stands_matching(game, condition)
        ]
    return [Unit(each) for each in formulas.elements_matching(game, condition)]


def _wanted_for(game: Game, effect: EffectData, unit: Unit) -> list[formulas.Wanted]:
    """Return an effect's amounts for a unit: one for each of its numbers, and then its losses."""
    amounts = [
        formulas.Wanted(
            amount, f"{carried.number['label']} of {carried.name}", unit.element, carried.stand or unit.stand
        )
        for carried, amount, _ in _numbers(game, effect, unit)
    ]
    return [*amounts, formulas.Wanted(effect["losses"], f"Losses of {unit.name}", *unit)]


def _numbers(
    game: Game, effect: EffectData, unit: Unit
) -> Iterator[tuple[unit_values.Carried, int | str, bool]]:
    """Yield each of a unit's numbers that an effect changes, with the amount and whether that is added."""
    for carried in unit_values.carried_by(game, *unit) if effect["add"] or effect["set"] else ():
        for amounts, is_added in ((effect["set"], False), (effect["add"], True)):
            if carried.number["id"] in amounts:
                yield carried, amounts[carried.number["id"]], is_added


def change(game: Game, effect: EffectData, units: Sequence[Unit]) -> None:
    """Make an effect's changes to these units. Every amount is worked out before any unit is changed."""
    roster = Roster(game)
    numbers = [list(_numbers(game, effect, unit)) for unit in units]
    rolled = iter(
        formulas.roll_each(game, [each for unit in units for each in _wanted_for(game, effect, unit)])
    )
    for unit, changed in zip(units, numbers, strict=True):
        for carried, _, is_added in changed:
            amount, rolls = next(rolled)
            start = unit_values.value_of(game, carried) if is_added else 0
            unit_values.set_number(game, roster, carried, start + amount, *rolls)
        losses, rolls = next(rolled)
        if losses or rolls:
            lose(game, roster, unit, losses, rolls)
        for id, has in [*((id, False) for id in effect["clears"]), *((id, True) for id in effect["gains"])]:
            if any(each["id"] == id for each in game.roster_data["traits"]):
                unit_values.give_trait(game, roster, unit.element, id, has)
            else:
                _mark(game, roster, unit, id, has)
        if effect["status"]:
            set_status(game, roster, unit, effect["status"])


def _stands(unit: Unit, *, lost: bool = False) -> list[Stand]:
    return [each for each in ([unit.stand] if unit.stand else unit.element.stands) if each["lost"] == lost]


def lose(game: Game, roster: Roster, unit: Unit, number: int, rolls: Sequence[Roll]) -> None:
    """Mark a unit's last stands as lost and log it. A negative number brings lost stands back."""
    changed = _stands(unit)[::-1][:number][::-1] if number >= 0 else _stands(unit, lost=True)[:-number]
    mark_lost(game, roster, unit.element, changed, number >= 0, rolls)


def mark_lost(
    game: Game, roster: Roster, element: Element, changed: Sequence[Stand], lost: bool, rolls: Sequence[Roll]
) -> None:
    """Mark some of an element's stands as lost, or as not lost, and log it."""
    for stand in changed:
        stand["lost"] = lost
    what = listed(stand["name"] for stand in changed) or "nothing more"
    losses = f"{len(element.lost)} of {len(element.stands)} lost"
    verb = "loses" if lost else "gets back"
    text = f"{element.name} {verb} {what}: {losses}."
    if changed and len(element.stands) == 1:
        text = f"{element.name} is {'lost' if lost else 'back'}."
    game.log(text, *rolls, audience=roster.audience(element))


def _mark(game: Game, roster: Roster, unit: Unit, mark: str, has: bool) -> None:
    changed = [each for each in _stands(unit) if has_mark(each, mark) != has]
    for stand in changed:
        # The file's own marks go into the next game, so only one that was gained in play can be cleared.
        stand["earned"] = [*stand["earned"], mark] if has else [e for e in stand["earned"] if e != mark]
    if any(has_mark(each, mark) == has for each in changed):
        label = next(each["label"] for each in game.roster_data["marks"] if each["id"] == mark)
        text = f"{unit.name}: {'' if has else 'no longer '}{label}."
        game.log(text, audience=roster.audience(unit.element))


def set_status(game: Game, roster: Roster, unit: Unit, status: str) -> None:
    if changed := [each for each in _stands(unit) if each["status"] != status]:
        for stand in changed:
            stand["status"] = status
        label = next(option.label for option in status_options(game) if option.value == status)
        game.log(f"{unit.name}: {label.lower()}.", audience=roster.audience(unit.element))
