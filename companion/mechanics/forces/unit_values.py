"""The numbers and traits that units carry, such as quality, pins and ammunition."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from companion.engine.dice import Roll
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Correction, FormulaName, Remark, Rules
from companion.engine.scenario_data import ElementData, RosterData, ScenarioData, UnitNumberData
from companion.engine.words import figure

from .. import formulas
from ..formulas.names import declared_elements
from .roster import Element, Roster, Stand

rules = Rules()
rules.let(OWN_UNITS, "adjust_unit", "set_trait")
rules.keeps("unit_numbers", dict[str, dict[str, int]], {})  # It is keyed by an element's or a stand's id.
rules.keeps("changed_traits", dict[str, list[str]], {})  # The next game takes these changes back.


class Carried(NamedTuple):
    """One number of an element or, if the number is kept for each stand, of one of its stands."""

    number: UnitNumberData
    element: Element
    stand: Stand | None

    @property
    def holder(self) -> str:
        return self.stand["id"] if self.stand else self.element.id

    @property
    def name(self) -> str:
        return self.stand["name"] if self.stand else self.element.name


def are_used(roster: RosterData | None) -> bool:
    return bool(roster and (roster["numbers"] or any(each["shown"] for each in roster["traits"])))


def _numbers(game: Game, element: Element, stand: Stand | None) -> dict[str, int]:
    """Return an element's numbers, or with `stand` those that are kept for that stand."""
    kept: dict[str, dict[str, int]] = game.state["unit_numbers"]
    holder = stand["id"] if stand else element.id
    return kept[holder] if holder in kept else _first_numbers(game, element, stand)


def start_as(game: Game, element: Element, declared: ElementData) -> None:
    """Give a new element and its stands the numbers of an element that an effect declares."""
    for stand in (None, *element.stands) if game.roster_data["numbers"] else ():
        holder = stand["id"] if stand else element.id
        game.state["unit_numbers"][holder] = _first_numbers(game, element, stand, declared)


def _first_numbers(
    game: Game, element: Element, stand: Stand | None, declared: ElementData | None = None
) -> dict[str, int]:
    """Return the numbers that a new unit starts with.

    An element that is formed in play takes over those of the element that its first stand came from. One that
    the referee adds has every number, since the file cannot say which it needs.
    """
    numbers = [each for each in game.roster_data["numbers"] if each["per_stand"] == bool(stand)]
    home = next((each["home"] for each in ([stand] if stand else element.stands) if each["home"]), None)
    in_the_file = chain(game.roster_data["elements"], declared_elements(game.data))
    declared = declared or next((each for each in in_the_file if each["id"] == element.id), None)
    if not (declared or stand) and home in game.state["unit_numbers"]:
        return dict(game.state["unit_numbers"][home])
    declared = declared or next((each for each in game.roster_data["elements"] if each["id"] == home), None)
    starts = {each["id"]: each["default"] for each in numbers}
    if declared:
        starts |= {id: number for id, number in declared["numbers"].items() if id in starts}
    else:
        starts |= {each["id"]: _within(each, 0) for each in numbers if each["default"] is None}
    return {id: number for id, number in starts.items() if number is not None}


def _within(number: UnitNumberData, wanted: int) -> int:
    return min(max(wanted, number["least"]), number["most"])


def carried_by(game: Game, element: Element, stand: Stand | None = None) -> list[Carried]:
    """Return the numbers of an element and of its stands that are not lost, or of just one of its stands."""
    return [
        Carried(number, element, each)
        for number in game.roster_data["numbers"]
        for each in (([stand] if stand else element.active) if number["per_stand"] else [None])
        if number["id"] in _numbers(game, element, each)
    ]


def value_of(game: Game, carried: Carried) -> int:
    return _numbers(game, carried.element, carried.stand)[carried.number["id"]]


def _audience(game: Game, roster: Roster, number: UnitNumberData, element: Element) -> list[str] | None:
    return game.scenario.seats_of(element.side) if number["hidden"] else roster.audience(element)


def _store(game: Game, carried: Carried, value: int) -> None:
    numbers = _numbers(game, carried.element, carried.stand)
    game.state["unit_numbers"][carried.holder] = numbers | {carried.number["id"]: value}


def set_number(game: Game, roster: Roster, carried: Carried, wanted: int, *rolls: Roll) -> None:
    """Set a unit's number as near to `wanted` as its limits allow, and log any change and any loss."""
    number, before = carried.number, value_of(game, carried)
    after = _within(number, wanted)
    _store(game, carried, after)
    if rolls or after != before:
        text = f"{carried.name}: {number['label']} {figure(after)} (was {figure(before)})."
        game.log(text, *rolls, audience=_audience(game, roster, number, carried.element))
    _, element, stand = carried
    if number["lost_when"] and formulas.holds(game, number["lost_when"], element=element, stand=stand):
        left = [each for each in ([stand] if stand else element.stands) if not each["lost"]]
        for each in left:
            each["lost"] = True
        if left:
            game.log(f"{carried.name} is lost.", audience=roster.audience(element))


def _flip(traits: list[str], trait: str) -> list[str]:
    return [each for each in traits if each != trait] if trait in traits else [*traits, trait]


def give_trait(game: Game, roster: Roster, element: Element, trait: str, has: bool) -> None:
    """Give an element a trait for this game, or take it away, and log any change."""
    declared = next(each for each in game.roster_data["traits"] if each["id"] == trait)
    if element.has(trait) == has or declared["side"] not in (None, element.side):
        return
    element.record["traits"] = _flip(element.record["traits"], trait)
    changed = game.state["changed_traits"]
    changed[element.id] = _flip(changed.get(element.id, []), trait)
    text = (
        f"{element.name}: {declared['label']}."
        if has
        else f"{element.name}: no longer “{declared['label']}”."
    )
    game.log(text, audience=roster.audience(element))


@rules.on_begin
def _take_back_changed_traits(game: Game, earlier: Game | None) -> None:
    if earlier and game.roster_data["editable"]:
        for record in game.state["elements"]:
            for trait in earlier.state.get("changed_traits", {}).get(record["id"], ()):
                record["traits"] = _flip(record["traits"], trait)


@rules.after_action
def _give_new_units_their_numbers(game: Game) -> None:
    if not (declared := game.roster_data["numbers"]):
        return
    kept, has_stands = game.state["unit_numbers"], any(each["per_stand"] for each in declared)
    for element in Roster(game).elements:
        for stand in (None, *(element.stands if has_stands else ())):
            kept[stand["id"] if stand else element.id] = _numbers(game, element, stand)
    present = {each["id"] for each in (*game.state["elements"], *game.state["stands"])}
    game.state["unit_numbers"] = {id: each for id, each in kept.items() if id in present}


@rules.invariants
def _numbers_are_within_limits(game: Game) -> bool:
    limits = {each["id"]: range(each["least"], each["most"] + 1) for each in game.roster_data["numbers"]}
    held = (each for numbers in game.state["unit_numbers"].values() for each in numbers.items())
    return all(value in limits.get(id, ()) for id, value in held)


@rules.formula_names
def _names(data: ScenarioData) -> Iterator[FormulaName]:
    def read(id: str, scope: Any) -> int:
        carried = carried_by(scope.game, scope.element, scope.stand)
        return sum(value_of(scope.game, each) for each in carried if each.number["id"] == id)

    def audience(hidden: bool, scope: Any) -> list[str] | None:
        return scope.game.scenario.seats_of(scope.element.side) if hidden else None

    for each in data["roster"]["numbers"] if data["roster"] else ():
        seen_by = partial(audience, each["hidden"])
        yield FormulaName(
            each["id"], each["label"], partial(read, each["id"]), audience=seen_by, of_unit=True
        )


def _seen(game: Game, element: Element) -> list[Carried]:
    """Return the numbers that this seat may see, of an element that it sees."""
    return [
        each
        for each in carried_by(game, element)
        if not each.number["hidden"] or game.is_on_side(element.side)
    ]


def _adjustable(game: Game) -> dict[str, dict[str, Carried]]:
    found: dict[str, dict[str, Carried]] = {}
    for element in Roster(game).visible():
        for each in _seen(game, element):
            if each.number["asked"]:
                found.setdefault(each.holder, {})[each.number["id"]] = each
    return found


def _adjust_fields(game: Game) -> list[Field]:
    units = _adjustable(game)

    def which(unit: str) -> list[Field]:
        options = [Option(id, each.number["label"]) for id, each in units[unit].items()]
        return [
            Choice("which", "What", options[0].value, options),
            Whole("number", "How many more", 1, -99, 99),
        ]

    options = [Option(id, next(iter(each.values())).name) for id, each in units.items()]
    return [Choice("unit", "Unit", options=options, then=which)]


@rules.action("Adjust", fields=_adjust_fields)
def adjust_unit(game: Game, unit: str, which: str, number: int) -> str:
    carried = _adjustable(game)[unit][which]
    require(number, "Nothing was changed.", "number")
    set_number(game, Roster(game), carried, _field(game, carried).read(value_of(game, carried) + number))
    return f"the change to {carried.name}"


def _trait_options(game: Game, element: Element, key: str) -> list[Option]:
    """Return the traits that an element can have and that are "asked" or "shown"."""
    traits: list[Any] = game.roster_data["traits"]
    return [
        Option(each["id"], each["label"])
        for each in traits
        if each[key] and each["side"] in (None, element.side)
    ]


def _trait_fields(game: Game) -> list[Field]:
    asked = {each.id: (each, _trait_options(game, each, "asked")) for each in Roster(game).visible()}

    def which(element: str) -> list[Field]:
        return [Choice("trait", "What", options=asked[element][1]), Toggle("done", "It is so", True)]

    options = [Option(id, element.name) for id, (element, traits) in asked.items() if traits]
    return [Choice("element", "Element", options=options, then=which)]


@rules.action("Tick", fields=_trait_fields)
def set_trait(game: Game, element: str, trait: str, done: bool) -> str:
    roster = Roster(game)
    require(roster[element].has(trait) != done, "That is so already.")
    give_trait(game, roster, roster[element], trait, done)
    return f"the change to {roster[element].name}"


def _field(game: Game, carried: Carried) -> Whole:
    number = carried.number
    label = f"{number['label']}, {carried.name}" if carried.stand else number["label"]
    name = f"{number['id']}_{carried.holder}" if carried.stand else f"number_{number['id']}"
    return Whole(name, label, value_of(game, carried), number["least"], number["most"])


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    for each in _trait_options(game, element, "shown"):
        if element.has(each.value):
            yield Remark(each.label)
    for carried in _seen(game, element):
        if not carried.stand:
            yield Remark(f"{carried.number['label']} {figure(value_of(game, carried))}")


@rules.stand_notes
def _stand_notes(game: Game, stand: Stand) -> Iterator[str]:
    numbers = game.state["unit_numbers"].get(stand["id"], {})
    for each in game.roster_data["numbers"]:
        if each["id"] in numbers and (not each["hidden"] or game.is_on_side(stand["side"])):
            yield f"{each['label']} {figure(numbers[each['id']])}"


class Controls(NamedTuple):
    """What a tap can change on one element's card."""

    numbers: list[tuple[Whole, str, str]]  # Each has its field, its unit's id and its own id.
    traits: list[tuple[Option, bool]]


@rules.panel("unit_controls")
def _controls(game: Game) -> dict[str, Controls]:
    """Return the controls of each element that this seat may change and that is not wiped out, by its id."""
    return {
        element.id: Controls(
            [(_field(game, e), e.holder, e.number["id"]) for e in _seen(game, element) if e.number["asked"]],
            [(each, element.has(each.value)) for each in _trait_options(game, element, "asked")],
        )
        for element in Roster(game).visible()
        if element.active and game.is_on_side(element.side)
    }


@rules.fact("units")
def _units(game: Game) -> list[dict[str, Any]]:
    def numbers(element: Element, stand: Stand | None) -> dict[str, int]:
        return {
            each.number["id"]: value_of(game, each) for each in _seen(game, element) if each.stand is stand
        }

    return [
        {
            **{"id": each.id, "name": each.name, "side": each.side, "on_table": each.on_table},
            "traits": list(each.record["traits"]),
            "numbers": numbers(each, None),
            "stands": [
                {"id": one["id"], "name": one["name"], "lost": one["lost"], "numbers": numbers(each, one)}
                for one in each.stands
            ],
        }
        for each in Roster(game).visible()
    ]


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    roster = Roster(game)

    def fields(element: Element) -> list[Field]:
        traits = _trait_options(game, element, "shown")
        held = [each.value for each in traits if element.has(each.value)]
        return [
            *(_field(game, each) for each in carried_by(game, element)),
            *([Several("traits", "It is", held, traits)] if traits else []),
        ]

    def overrule(element: Element, /, **given: Any) -> None:
        for each in carried_by(game, element):
            _store(game, each, given[_field(game, each).name])
        logged = len(game.entries)
        for trait in _trait_options(game, element, "shown"):
            give_trait(game, roster, element, trait.value, trait.value in given["traits"])
        del game.entries[logged:]  # The correction's own entry lists the changes.

    for element in roster.elements:
        carried = carried_by(game, element)
        if carried or _trait_options(game, element, "shown"):
            is_secret = any(each.number["hidden"] for each in carried)
            audience = game.scenario.seats_of(element.side) if is_secret else roster.audience(element)
            apply = partial(overrule, element)
            yield Correction(
                f"unit:{element.id}", "Units", element.name, partial(fields, element), apply, audience
            )
