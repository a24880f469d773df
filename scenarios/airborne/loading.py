"""The loading planner, for the C-17s and for each later mission."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import count
from companion.mechanics import cups

from . import cargo
from .cargo import Load
from .own_figures import ReadyLoad, own
from .units import CUP, LGOP, UnitType, unit_types

MissionKind = Literal["drop", "airlift"]
MISSION_NAMES = {"drop": "A drop", "airlift": "An airlift"}
MAY_OVERRULE = "The referee can overrule this with a correction."


class Plan(TypedDict):
    plane: Literal["c17", "c130"]
    kind: MissionKind
    loads: list[Load]


rules = Rules()
rules.keeps("plan", Plan, {"plane": "c17", "kind": "drop", "loads": []})


def _plan(game: Game) -> Plan:
    plan: Plan = game.state["plan"]
    return plan


def plane_type(game: Game) -> UnitType:
    return unit_types(game)[_plan(game)["plane"]]


def _ready_loads(game: Game) -> dict[str, ReadyLoad]:
    """Return the planned plane's ready loads by id, except those with a unit type that a variant lacks."""
    ready = [each for each in own(game)["ready_loads"] if each["plane"] == _plan(game)["plane"]]
    return {each["id"]: each for each in ready if each["load"].keys() <= unit_types(game).keys()}


def _most_planes(game: Game) -> dict[str, int]:
    return {kind: own(game)["most_planes"][kind] for kind in MISSION_NAMES}


@rules.on_begin
def _load_c17s(game: Game, earlier: Game | None) -> None:
    """Give each C-17 as much of a ready load as there are counters and spaces for."""
    plane = plane_type(game)
    loads = _plan(game)["loads"] = [{} for _ in range(plane.counters)]
    for load, ready in zip(loads, _ready_loads(game).values(), strict=False):
        for id in cargo.in_order(game, ready["load"]):
            room = (plane.spaces - cargo.spaces(game, load)) // max(cargo.cargo_type(game, id).spaces, 1)
            if fits := min(ready["load"][id], cargo.counters_left(game, loads)[id], room):
                load[id] = fits


def _loadable(game: Game) -> list[str]:
    """Return the cargo ids that can be loaded. An airlift's LGOPs are chosen, and a drop's are drawn."""
    chosen = (
        [f"{LGOP}:{kind}" for kind in cups.kinds(game, CUP)] if _plan(game)["kind"] == "airlift" else [LGOP]
    )
    others = [
        each.id
        for each in unit_types(game).values()
        if each.spaces and each.sort != "transport" and each.id != LGOP
    ]
    return chosen + others


def check_loads(game: Game, loads: list[Load]) -> None:
    """Raise Refused with the first rule that the loads break."""
    plane = plane_type(game)
    for number, load in enumerate(loads, 1):
        for id in load:
            flies = cargo.cargo_type(game, id).sort == "aircraft"
            require(
                not flies or _plan(game)["kind"] == "airlift",
                "Helicopters cannot be dropped. They come by airlift.",
            )
        taken = cargo.spaces(game, load)
        reason = f"That would take {taken} spaces on plane {number}; a {plane.name} holds {plane.spaces}."
        require(taken <= plane.spaces or game.value("allow_overload"), f"{reason} {MAY_OVERRULE}")
    left = cargo.counters_left(game, loads)
    for id in sorted({id for load in loads for id in load}):
        if left[id] < 0 and cargo.type_and_kind(id)[0] == LGOP:
            raise Refused(f"The cup has no {cargo.name_of(game, id)} left for that. {MAY_OVERRULE}")
        require(left[id] >= 0, f"There is no {cargo.name_of(game, id)} counter left for that.")


def _require_loads_open(game: Game) -> None:
    too_late = _plan(game)["plane"] == "c17" and game.state["wind"] is not None
    require(not too_late, "The C-17s are loaded before the wind is rolled.")


def _plane_field(game: Game) -> Whole:
    return Whole("plane", "Plane", 1, 1, len(_plan(game)["loads"]))


def _set_load(game: Game, plane: int, load: Load, *, lighter: bool = False) -> None:
    _plan(game)["loads"][plane - 1] = load
    # Removing cargo is always allowed, since that is how a load that does not fit is put right.
    if not lighter:
        check_loads(game, _plan(game)["loads"])
    room = f"{cargo.spaces(game, load)} of {plane_type(game).spaces} spaces"
    game.log(
        f"Plane {plane}, {room}: {cargo.describe_load(game, load)}.", audience=game.scenario.seats_of("us")
    )


def _load_fields(game: Game) -> list[Field]:
    units = [Option(id, cargo.name_of(game, id)) for id in _loadable(game)]
    return [
        _plane_field(game),
        Choice("unit", "Unit", options=units),
        Whole("number", "How many more", 1, -99, 99),
    ]


@rules.action("Load", fields=_load_fields, when=[_require_loads_open])
def load(game: Game, plane: int, unit: str, number: int) -> str:
    aboard = _plan(game)["loads"][plane - 1]
    require(number, "Nothing was changed.", "number")
    require(
        aboard.get(unit, 0) + number >= 0,
        f"Plane {plane} has {count(aboard.get(unit, 0), cargo.name_of(game, unit))} aboard.",
        "number",
    )
    cargo.add_to_load(aboard, unit, number)
    _set_load(game, plane, aboard, lighter=number < 0)
    return f"{'loading' if number > 0 else 'unloading'} {cargo.name_of(game, unit)}"


def _suits_mission(game: Game, load: Mapping[str, int]) -> bool:
    """Return whether the mission can carry a load. A drop takes no helicopter, an airlift no blind LGOP."""
    if _plan(game)["kind"] == "drop":
        return all(cargo.cargo_type(game, id).sort != "aircraft" for id in load)
    return LGOP not in load


def _ready_options(game: Game) -> list[Option]:
    ready = [
        Option(id, each["name"])
        for id, each in _ready_loads(game).items()
        if _suits_mission(game, each["load"])
    ]
    return [*ready, Option("empty", "Empty")]


@rules.action(
    "Take a ready load",
    fields=lambda game: [_plane_field(game), Choice("load", "Load", options=_ready_options(game))],
    when=[_require_loads_open],
)
def ready_load(game: Game, plane: int, load: str) -> str:
    ready = dict(_ready_loads(game)[load]["load"]) if load != "empty" else {}
    _set_load(game, plane, ready, lighter=not ready)
    return "the ready load"


def _require_after_first_drop(game: Game) -> None:
    require(_plan(game)["plane"] == "c130", "The first mission is always the C-17s' drop.")


def _mission_fields(game: Game) -> list[Field]:
    kinds = [Option(*each) for each in MISSION_NAMES.items()]
    planes = Whole("planes", "Planes", 1, 1, max(_most_planes(game).values()))
    return [Choice("kind", "Mission", _plan(game)["kind"], kinds), planes]


@rules.action("Plan a mission", fields=_mission_fields, when=[_require_after_first_drop])
def plan_mission(game: Game, kind: MissionKind, planes: int) -> str:
    most = _most_planes(game)[kind]
    require(planes <= most, f"{MISSION_NAMES[kind]} is flown by at most {count(most, 'plane')}.", "planes")
    plan = _plan(game)
    plan["kind"] = kind
    can_stay = {id for id in _loadable(game) if _suits_mission(game, {id: 1})}
    loads = plan["loads"][:planes]
    loads += [{} for _ in range(planes - len(loads))]
    plan["loads"] = [{id: number for id, number in load.items() if id in can_stay} for load in loads]
    game.log(
        f"The next mission is {MISSION_NAMES[kind].lower()} by {count(planes, 'C-130')}.",
        audience=game.scenario.seats_of("us"),
    )
    return "the mission's plan"


@rules.panel("planner")
def planner_panel(game: Game) -> dict[str, Any] | None:
    if not game.is_on_side("us"):
        return None
    plan, plane = _plan(game), plane_type(game)
    left = cargo.counters_left(game, plan["loads"])
    units = [id for id in _loadable(game) if _suits_mission(game, {id: 1})]
    return {
        "kind": plan["kind"],
        "opening": plan["plane"] == "c17",
        "most_planes": _most_planes(game),
        "plane": plane.name,
        "capacity": plane.spaces,
        "route": cargo.route_hexes(game, plan["loads"]),
        "ready": _ready_options(game),
        "units": [(id, cargo.name_of(game, id), cargo.cargo_type(game, id).spaces, left[id]) for id in units],
        "planes": [
            {"load": dict(load), "spaces": cargo.spaces(game, load), "text": cargo.describe_load(game, load)}
            for load in plan["loads"]
        ],
    }


@rules.invariants
def _plan_is_valid(game: Game) -> bool:
    loads = _plan(game)["loads"]
    most = max(unit_types(game)["c17"].counters, *_most_planes(game).values())
    return 1 <= len(loads) <= most and all(cargo.is_valid_load(game, load) for load in loads)
