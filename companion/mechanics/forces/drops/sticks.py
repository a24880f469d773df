"""The plan before a drop: who jumps, who lands intact, and which stands share a stick."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import DropData, ScenarioData

from ... import formulas
from ...cups import contents
from ..roster import Element, Roster, Stand
from .records import declared, is_in_setup, made, record_of, to_come

rules = Rules()
# Sticks are cut from this order of stands and are not stored, so they follow any change to the roster.
rules.keeps("jump_order", list[str], [])


class Stick(NamedTuple):
    element: Element | None  # It is None while the stick is still in its cup.
    name: str
    size: int
    stands: list[Stand]


class Plan(NamedTuple):
    """A drop as it would be made now."""

    drop: DropData
    elements: list[Element]  # These include the intact ones.
    intact: list[Element]
    sticks: list[Stick]


def drop_of(data: ScenarioData, drops: Sequence[DropData], element: Mapping[str, Any]) -> DropData | None:
    """Return the drop that takes an element: by its id, or else by a trait, or else by its side alone."""
    is_waiting = element["reinforcement"] and element.get("arrived") is None
    of_its_side = [
        each
        for each in drops
        if each["side"] == element["side"]
        and not each["cup"]
        and not (is_waiting and is_in_setup(data, each))
    ]
    taking = [
        *(each for each in drops if element["id"] in each["elements"]),
        *(each for each in of_its_side if each["trait"] in element["traits"]),
        *(each for each in of_its_side if not (each["trait"] or each["elements"])),
    ]
    return taking[0] if taking else None


def _not_yet_down(game: Game, roster: Roster) -> list[Element]:
    """Return the elements that have not come down in a drop, and hold no stand that has."""
    down: set[str | None] = set()
    for record in (record_of(game, each) for each in made(game)):
        down.update(record["intact"], record["groups"].values())
        down.update(each["id"] for stick in record["sticks"] for each in stick["stands"])
    return [
        element
        for element in roster.elements
        if element.active
        and down.isdisjoint([element.id, *(stand[key] for stand in element.stands for key in ("id", "home"))])
    ]


def stick_sizes(game: Game, drop: DropData, stands: int) -> list[int]:
    """Return the sizes of an element's sticks, which are as even as they can be, with the larger first."""
    asked = max(1, formulas.whole(game, drop["sticks"] or drop["stick_size"] or stands))
    sticks = min(stands, asked if drop["sticks"] else ceil(stands / asked))
    return [ceil((stands - before) / sticks) for before in range(sticks)]


def cut(game: Game, drop: DropData, element: Element) -> list[Stick]:
    """Return an element's sticks."""
    place = {id: number for number, id in enumerate(game.state["jump_order"])}
    queue = iter(sorted(element.active, key=lambda stand: place.get(stand["id"], len(place))))
    sticks = []
    for number, size in enumerate(stick_sizes(game, drop, len(element.active)), 1):
        stands, name = list(islice(queue, size)), element.name
        if drop["cup"]:
            name = f"Stick {number}"  # Its dice are labelled with this, so it must not depend on the draw.
        elif drop["stick_size"] == 1:
            name = stands[0]["name"]
        elif drop["sticks"] or drop["stick_size"]:
            name = f"{name.removesuffix(' Company')} {number}"
        sticks.append(Stick(element, name, size, stands))
    return sticks


def _still_in_the_cup(game: Game, drop: DropData, cup: str) -> list[Stick]:
    left = contents.left(game, cup)
    wanted = left if drop["draws"] is None else max(0, min(formulas.whole(game, drop["draws"]), left))
    sizes = stick_sizes(game, drop, wanted)
    return [Stick(None, f"Stick {at}", size, []) for at, size in enumerate(sizes, 1)]


def plans(game: Game, roster: Roster) -> list[Plan]:
    """Return the plan of each drop that is still to come."""
    if not (coming := to_come(game)):
        return []
    free = [(each, drop_of(game.data, coming, each.record)) for each in _not_yet_down(game, roster)]
    found = []
    for drop in coming:
        elements = [element for element, its_drop in free if its_drop is drop]
        # If a chosen element has left the roster, the first of the others takes its place.
        chosen = [each for id in record_of(game, drop)["intact"] for each in elements if each.id == id]
        intact = list(dict.fromkeys([*chosen, *elements]))[: drop["intact"]["count"] if drop["intact"] else 0]
        sticks = [stick for each in elements if each not in intact for stick in cut(game, drop, each)]
        from_the_cup = _still_in_the_cup(game, drop, drop["cup"]) if drop["cup"] else []
        found.append(Plan(drop, elements, intact, sticks + from_the_cup))
    return found


def own_plans(game: Game, roster: Roster) -> list[Plan]:
    """Return the plans that this seat may see."""
    return [each for each in plans(game, roster) if game.is_on_side(each.drop["side"])]


def _open_plans(game: Game, roster: Roster) -> list[Plan]:
    """Return the plans that this seat may still change."""
    return [each for each in own_plans(game, roster) if not (game.turn and is_in_setup(game.data, each.drop))]


def _planning_side(game: Game) -> str:
    sides = [each["side"] for each in declared(game.data)]
    return game.side if game.side and game.side in sides else sides[0]


rules.let(_planning_side, "keep_intact", "swap_attached", "swap_in_sticks")


def _require_before_the_drop(game: Game) -> None:
    coming = [each for each in to_come(game) if game.is_on_side(each["side"])]
    is_open = any(not (game.turn and is_in_setup(game.data, each)) for each in coming)
    require(is_open, "That is settled before the drop is rolled.")


def _intact_fields(game: Game) -> list[Field]:
    options = [
        Option(each.id, each.name, f"{each.name} lands intact already." if each in plan.intact else None)
        for plan in _open_plans(game, Roster(game))
        if plan.intact
        for each in plan.elements
    ]
    return [Choice("company", "Lands intact", options=options)]


@rules.action("Land it intact", fields=_intact_fields, when=[_require_before_the_drop])
def keep_intact(game: Game, company: str) -> str:
    roster = Roster(game)
    chosen = roster[company]
    plan = next(each for each in plans(game, roster) if chosen in each.elements)
    # Where several land intact, the one that was chosen longest ago makes way.
    record_of(game, plan.drop)["intact"] = [company, *(each.id for each in plan.intact[:-1])]
    game.log(f"{chosen.name} will land intact.", audience=game.scenario.seats_of(chosen.side))
    return "the intact element"


def _pick_two(stands: Iterable[Stand]) -> list[Field]:
    options = [Option(stand["id"], stand["name"]) for stand in stands]
    return [Several("stands", "Stands to swap", options=options, least=2, most=2)]


def _swap_in_jump_order(game: Game, one: Stand, other: Stand) -> str:
    known = game.state["jump_order"]
    order = known + [stand["id"] for stand in Roster.stands_of(game) if stand["id"] not in known]
    swapped = {one["id"]: other["id"], other["id"]: one["id"]}
    game.state["jump_order"] = [swapped.get(id, id) for id in order]
    game.log(f"{one['name']} and {other['name']} swap places.", audience=game.scenario.seats_of(one["side"]))
    return "the swap"


def attached(drop: DropData, element: Element) -> list[Stand]:
    """Return the stands that may change places with those of another element."""
    return element.marked(drop["attached"]) if drop["attached"] else []


def _swap_attached_fields(game: Game) -> list[Field]:
    found = _open_plans(game, Roster(game))
    return _pick_two(stand for plan in found for each in plan.elements for stand in attached(plan.drop, each))


@rules.action("Swap the two", fields=_swap_attached_fields, when=[_require_before_the_drop])
def swap_attached(game: Game, stands: list[str]) -> str:
    one, other = map(Roster(game).stand, stands)
    require(one["side"] == other["side"], "Pick stands of one side.", "stands")
    require(one["element"] != other["element"], "Pick stands of two different elements.", "stands")
    one["element"], other["element"] = other["element"], one["element"]
    one["home"], other["home"] = other["home"], one["home"]
    return _swap_in_jump_order(game, one, other)


def sticks_to_fill(plan: Plan) -> list[Stick]:
    """Return the sticks between which stands can change places."""
    is_cut = plan.drop["sticks"] or plan.drop["stick_size"] not in (None, 1)
    return [stick for stick in plan.sticks if stick.stands and is_cut]


def _open_sticks(game: Game) -> list[Stick]:
    return [stick for plan in _open_plans(game, Roster(game)) for stick in sticks_to_fill(plan)]


def _swap_in_sticks_fields(game: Game) -> list[Field]:
    return _pick_two(stand for stick in _open_sticks(game) for stand in stick.stands)


@rules.action("Swap the two", fields=_swap_in_sticks_fields, when=[_require_before_the_drop])
def swap_in_sticks(game: Game, stands: list[str]) -> str:
    one, other = map(Roster(game).stand, stands)
    together = any(one in stick.stands and other in stick.stands for stick in _open_sticks(game))
    require(one["element"] == other["element"], "Stands change sticks only within their element.", "stands")
    require(not together, "Those two are in the same stick.", "stands")
    return _swap_in_jump_order(game, one, other)
