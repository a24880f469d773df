"""The transport planes' missions: setting out, the limit of one mission a night, and flying home."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, TypedDict

from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import at
from companion.engine.words import count, listed
from companion.mechanics import cups, track
from companion.mechanics.forces.roster import Stand
from companion.mechanics.weather.wind import upwind

from . import airstrips, cargo
from .cargo import Load
from .loading import MAY_OVERRULE, MissionKind, Plan, check_loads
from .units import CUP, is_night, units_in_play

Leg = Literal["approach", "ground", "exit"]
LEG_WORDS = {"approach": "On its way in", "ground": "On the ground", "exit": "On its way out"}


class Flight(TypedDict):
    plane: str  # a C-130's id in the roster. C-17s are never at risk, so they are not in it.
    name: str
    kind: MissionKind
    leg: Leg
    since: int  # the turn in which the leg began
    load: Load
    down_at: int  # the hex of its drop route at which it was shot down; 0 anywhere else
    unloaded: int  # the last turn in which it unloaded
    part_out: dict[str, int]  # the spaces unloaded so far of a unit that takes more than one turn


rules = Rules()
rules.keeps("flights", list[Flight], [])
rules.keeps("mission_turns", list[int], [])  # the turn of each drop or landing but the first drop

AIR_PHASE = at("us_air", reason="Transports fly in the US air drop phase.")


def flights(game: Game) -> list[Flight]:
    found: list[Flight] = game.state["flights"]
    return found


def is_c17(flight: Flight) -> bool:
    return flight["plane"].startswith("c17")


def is_shot_down(game: Game, flight: Flight) -> bool:
    return not is_c17(flight) and all(unit["id"] != flight["plane"] for unit in units_in_play(game, "us"))


def flying(game: Game, leg: Leg | None = None, kind: MissionKind | None = None) -> list[Flight]:
    """Return the flights that are not shot down, or only those on one leg or one kind of mission."""
    return [
        each
        for each in flights(game)
        if leg in (None, each["leg"]) and kind in (None, each["kind"]) and not is_shot_down(game, each)
    ]


def dropping(game: Game) -> list[Flight]:
    """Return the planes on their way to a drop, including any shot down partway along the route."""
    coming = [each for each in flights(game) if (each["leg"], each["kind"]) == ("approach", "drop")]
    return [each for each in coming if each["down_at"] or not is_shot_down(game, each)]


def route_hexes(game: Game) -> int:
    """Return the length of the drop's route, which stays the same when a plane is shot down on it."""
    return cargo.route_hexes(game, [flight["load"] for flight in dropping(game)])


def _set_out(game: Game, planes: list[tuple[str, str]]) -> None:
    """Start the planned mission with these planes, each given as (id, name), and clear the plan."""
    plan: Plan = game.state["plan"]
    for (id, name), load in zip(planes, plan["loads"], strict=True):
        flight = Flight(
            plane=id,
            name=name,
            kind=plan["kind"],
            leg="approach",
            since=game.turn,
            load=load,
            down_at=0,
            unloaded=0,
            part_out={},
        )
        flights(game).append(flight)
        _move_chosen_lgops(game, load, -1)
    game.state["plan"] = Plan(plane="c130", kind="drop", loads=[{}])
    game.state["values"]["allow_overload"] = False


def _move_chosen_lgops(game: Game, load: Load, to_the_cup: int) -> None:
    """Put a load's chosen LGOPs back in the cup (+1), or take them out of it (-1)."""
    for id, number in load.items():
        if kind := cargo.type_and_kind(id)[1]:
            cups.kinds(game, CUP)[kind]["left"] += to_the_cup * number


def fly_home(game: Game, gone: list[Flight]) -> None:
    """End these flights. Whatever is still aboard can be loaded again."""
    for flight in gone:
        _move_chosen_lgops(game, flight["load"], +1)
        flights(game).remove(flight)


@rules.on_step
def _update_flights(game: Game) -> None:
    """Send the C-17s out as turn 1 begins and home after their phase, and clear away empty wrecks."""
    if game.turn and game.state["plan"]["plane"] == "c17":
        numbers = range(1, len(game.state["plan"]["loads"]) + 1)
        _set_out(game, [(f"c17_{number}", f"C-17 no. {number}") for number in numbers])
    if (game.turn, game.step.id) != (1, "us_air"):
        fly_home(game, [flight for flight in flights(game) if is_c17(flight)])
    for flight in flights(game):
        flight["down_at"] = 0
    fly_home(game, [flight for flight in flights(game) if not flight["load"] and is_shot_down(game, flight)])


def _at_base(game: Game) -> list[Stand]:
    away = {flight["plane"] for flight in flights(game)}
    return [unit for unit in units_in_play(game, "us") if unit["home"] == "c130" and unit["id"] not in away]


def _require_ready_to_launch(game: Game) -> None:
    plan: Plan = game.state["plan"]
    require(not flying(game, "approach"), "Another mission is still on its way in.")
    require(all(plan["loads"]), "Load every plane of the mission first.")
    at_base = len(_at_base(game))
    require(
        len(plan["loads"]) <= at_base,
        f"That takes {count(len(plan['loads']), 'C-130')}, and the base has {at_base}.",
    )
    if plan["kind"] == "airlift":
        airstrips.require_one_captured(game)
    check_loads(game, plan["loads"])


@rules.action("The planes enter the map", when=[AIR_PHASE, _require_ready_to_launch])
def launch(game: Game) -> str:
    planes = _at_base(game)[: len(game.state["plan"]["loads"])]
    _set_out(game, [(unit["id"], unit["name"]) for unit in planes])
    game.log(f"Entering the map at any edge: {listed(unit['name'] for unit in planes)}.")
    return "the launch"


def _mission_turns(game: Game) -> list[int]:
    """Return the turns whose night has been used up by a drop or a landing."""
    first_drop = [1] if game.value("first_drop_counts") else []
    return [*first_drop, *game.state["mission_turns"]]


def _night_restriction(game: Game) -> tuple[str, str] | None:
    """Return what forbids a drop or a landing now, as (the flag that overrules it, the reason)."""
    if not is_night(game) and not game.value("allow_daylight"):
        return "allow_daylight", "Drops and landings happen only at night."
    tonight = next((night for night in track.runs(game, "night") if game.turn in night), range(0))
    earlier = [turn for turn in _mission_turns(game) if turn in tonight]
    if earlier and not game.value("allow_second_mission"):
        reason = f"There is one mission a night, and tonight's came in on turn {min(earlier)}."
        return "allow_second_mission", reason
    return None


def require_may_fly_tonight(game: Game) -> None:
    """Refuse a drop or a landing by day, or a second one in a night. The first drop is not checked."""
    if restriction := _night_restriction(game):
        raise Refused(f"{restriction[1]} {MAY_OVERRULE}")


def record_tonights_mission(game: Game) -> None:
    """Use up tonight's mission, along with any permission that the referee gave for it."""
    game.state["mission_turns"].append(game.turn)
    game.state["values"] |= {"allow_daylight": False, "allow_second_mission": False}


def begin_leg(game: Game, moved: list[Flight], leg: Leg) -> None:
    for flight in moved:
        flight["leg"], flight["since"] = leg, game.turn


def _require_mission_coming(game: Game) -> None:
    require(
        [each for each in flying(game, "approach") if not is_c17(each)],
        "No later mission is on its way in.",
    )


@rules.action("Call the mission off", when=[AIR_PHASE, _require_mission_coming])
def turn_back(game: Game) -> str:
    begin_leg(game, flying(game, "approach"), "exit")
    game.log("The mission is called off, and the planes head for the edge.")
    return "calling it off"


def planes_field(label: str, eligible: list[Flight], default: list[Flight]) -> list[Field]:
    options = [Option(flight["plane"], flight["name"]) for flight in eligible]
    return [Several("planes", label, [flight["plane"] for flight in default or eligible], options, least=1)]


def _leaving(game: Game) -> list[Flight]:
    """Return the planes that may leave the map now.

    Planes that have dropped leave in a later air drop phase. An airlift's may leave as soon as they take off.
    """
    if game.step.id == "us_movement":
        return [each for each in flying(game, "exit", "airlift") if each["since"] == game.turn]
    return [each for each in flying(game, "exit") if each["since"] < game.turn and game.step.id == "us_air"]


@rules.action(
    "They leave the map", fields=lambda game: planes_field("Planes that reach the edge", _leaving(game), [])
)
def leave_map(game: Game, planes: list[str]) -> str:
    gone = [flight for flight in flights(game) if flight["plane"] in planes]
    fly_home(game, gone)
    game.log(f"Back at base, to fly again: {listed(flight['name'] for flight in gone)}.")
    return "leaving the map"


@rules.stand_notes
def _stand_notes(game: Game, unit: Stand) -> Iterator[str]:
    if unit["home"] == "c130":
        yield next(
            (LEG_WORDS[each["leg"]].lower() for each in flights(game) if each["plane"] == unit["id"]),
            "at base",
        )


@rules.panel("flights")
def _flights_panel(game: Game) -> dict[str, Any] | None:
    if not flights(game):
        return None
    ours, coming = game.is_on_side("us"), flying(game, "approach")
    kind = coming[0]["kind"] if coming and ours else None
    restriction = _night_restriction(game) if coming and not is_c17(coming[0]) else None
    return {
        "correction": f"value:{restriction[0]}" if restriction else f"cup:{CUP}",
        "planes": [
            {
                "name": flight["name"],
                "leg": "Shot down" if is_shot_down(game, flight) else LEG_WORDS[flight["leg"]],
                "down_at": flight["down_at"]
                if flight["leg"] == "approach" and is_shot_down(game, flight)
                else 0,
                "load": cargo.describe_load(game, flight["load"]) if ours else None,
            }
            for flight in flights(game)
        ],
        "coming": kind,
        "route": route_hexes(game) if ours else None,
        "upwind": upwind(game) if kind == "airlift" or flying(game, "ground") else None,
    }


@rules.panel("next_mission")
def _next_mission_panel(game: Game) -> dict[str, Any] | None:
    if not game.is_on_side("us") or any(flight["leg"] == "approach" for flight in flights(game)):
        return None
    plan: Plan = game.state["plan"]
    nights = [night for night in track.runs(game, "night") if night[-1] >= game.turn]
    free = next((night for night in nights if not any(turn in night for turn in _mission_turns(game))), None)
    loads = [cargo.describe_load(game, load) for load in plan["loads"] if load]
    return {"night": (free[0], free[-1]) if free else None, "kind": plan["kind"], "loads": loads}


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if shown := _flights_panel(game):
        lines = [
            f"{each['name']}: {each['leg'].lower()}" + (f", with {each['load']}." if each["load"] else ".")
            for each in shown["planes"]
        ]
        yield Lines("Transports", lines)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(flight: Flight) -> list[Field]:
        return [
            Choice("leg", "It is", flight["leg"], [Option(*each) for each in LEG_WORDS.items()]),
            Whole("since", "Since turn", flight["since"], 0, game.last_turn),
        ]

    def overrule(flight: Flight, leg: Leg, since: int) -> None:
        require(leg != "ground" or flight["kind"] == "airlift", "Only an airlift lands.", "leg")
        flight["leg"], flight["since"] = leg, since

    for each in flights(game):
        if not is_c17(each):
            yield Correction(
                f"flight:{each['plane']}",
                "Transports",
                each["name"],
                partial(fields, each),
                partial(overrule, each),
                game.scenario.seats_of("us"),
            )


@rules.invariants
def _every_lgop_is_accounted_for(game: Game) -> bool:
    """Return whether each LGOP is in the cup, chosen for an airlift, or on the roster."""
    out = Counter(lgop["kind"] for lgop in game.state["lgops"].values())
    for flight in flights(game):
        if not cargo.is_valid_load(game, flight["load"]):
            return False
        out.update({cargo.type_and_kind(id)[1]: number for id, number in flight["load"].items()})
    return all(kind["count"] == kind["left"] + out[id] for id, kind in cups.kinds(game, CUP).items())
