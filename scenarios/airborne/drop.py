"""The drop: draws from the cup, a scatter die for each unit, and jumping from a plane that is hit."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from companion.engine.dice import Die, Roll
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import at
from companion.engine.words import count, listed
from companion.mechanics import cups
from companion.mechanics.checklists import require_a_change
from companion.mechanics.forces.roster import Roster, Stand

from . import cargo, missions
from .cargo import Jump
from .loading import OVERRULE
from .missions import Flight
from .units import CUP, FACE_DOWN, LGOP, bring_on
from .wind import Wind, drift, wind

Ground = Literal["clear", "stack", "off_map", "town", "town_guarded", "water", "boat", "jungle"]
Nearness = Literal["no", "next", "on"]

MOVEMENT = at("us_movement", reason="That is settled in the US movement phase.")


class Dropped(TypedDict):
    unit: str
    place: str  # where it left the plane, which both players see
    direction: int
    hexes: int
    placed: bool
    ground: Ground
    koni: Nearness
    attacked: bool  # on landing, which shows Koni what it is


class Drop(TypedDict):
    turn: int
    wind: list[int]
    units: list[Dropped]


class Leaver(NamedTuple):
    cargo: str
    place: str


rules = Rules()
rules.keeps("drop", Drop | None, None)


def dropped(game: Game) -> list[Dropped]:
    """The latest drop, in the order of jumping."""
    return game.state["drop"]["units"] if game.state["drop"] else []


def still_landing(game: Game) -> list[tuple[Dropped, Stand]]:
    """Those of it that are still face down."""
    if not dropped(game):
        return []
    down = {unit["id"]: unit for unit in Roster.stands_of(game) if unit["element"] == FACE_DOWN}
    return [(each, down[each["unit"]]) for each in dropped(game) if each["unit"] in down]


def _units_from(game: Game, leavers: Sequence[Leaver]) -> list[Stand]:
    blind = [f"the LGOP at {each.place}" for each in leavers if each.cargo == LGOP]
    kinds = iter(cups.draw(game, CUP, blind))
    made = [(LGOP, next(kinds)["id"]) if each.cargo == LGOP else cargo.parts(each.cargo) for each in leavers]
    return bring_on(game, Roster(game), made, face_down=True)


def _scatter(game: Game, units: Sequence[Stand], places: Sequence[str]) -> list[Roll]:
    # The labels name no unit: Koni watches these dice.
    rolls = game.dice.roll_all([Die(6, place) for place in places])
    blowing = wind(game)
    earlier = [each for each, unit in still_landing(game)]
    landed = [
        Dropped(
            unit=unit["id"],
            place=place,
            direction=roll["face"],
            hexes=drift(blowing, roll["face"]),
            placed=False,
            ground="clear",
            koni="no",
            attacked=False,
        )
        for unit, place, roll in zip(units, places, rolls, strict=True)
    ]
    if landed:
        game.state["drop"] = Drop(turn=game.turn, wind=list(blowing), units=earlier + landed)
        game.state["values"]["just_dropped"] = game.step.id == "us_air"
    return rolls


def _dropping(game: Game) -> list[Flight]:
    """With the planes that were hit part of the way along the route."""
    coming = [each for each in missions.flights(game) if (each["leg"], each["kind"]) == ("approach", "drop")]
    return [each for each in coming if each["down_at"] or not missions.is_down(game, each)]


def _jumps(game: Game, flight: Flight) -> list[Jump]:
    jumps = cargo.jump_order(game, flight["load"])
    return (
        [jump for jump in jumps if jump.hex <= flight["down_at"]] if missions.is_down(game, flight) else jumps
    )


def over_the_route(game: Game) -> None:
    planes = _dropping(game)
    require(any(flight["load"] for flight in planes), "No loaded plane is on its way to a drop.")
    if not missions.is_opening(planes[0]):
        reason = "The planes stop at the start of their route this turn, and drop in a later one."
        require(planes[0]["since"] < game.turn, reason)
        missions.may_fly_tonight(game)
    wanted, there = sum(flight["load"].get(LGOP, 0) for flight in planes), cups.left(game, CUP)
    require(wanted <= there, f"The drop takes {count(wanted, 'LGOP')}, and the cup holds {there}. {OVERRULE}")


@rules.action("Drop them", when=[missions.AIR_PHASE, over_the_route], rolls=lambda game: True)
def drop(game: Game) -> str:
    planes, leavers = _dropping(game), []
    for number, flight in enumerate(planes, 1):
        for jump in _jumps(game, flight):
            leavers.append(Leaver(jump.cargo, f"plane {number}, hex {jump.hex}, {jump.door}"))
            cargo.change(flight["load"], jump.cargo, -1)
    units = _units_from(game, leavers)
    rolls = _scatter(game, units, [each.place for each in leavers])
    if missions.is_opening(planes[0]):
        missions.fly_home(game, planes)
    else:
        missions.begin_leg(game, planes, "exit")
        missions.use_the_night(game)
    game.log(f"Out of the door: {listed(unit['name'] for unit in units)}.", audience=["us"])
    game.log(f"The drop: {count(len(units), 'unit')}, with the wind {wind(game)}.", *rolls)
    return "the drop"


def _first_drop_is_made(game: Game) -> None:
    waiting = [each for each in _dropping(game) if missions.is_opening(each) and each["load"]]
    # If the cup cannot fill them they fly home instead, or the game could not go on.
    can_drop = waiting and sum(each["load"].get(LGOP, 0) for each in waiting) <= cups.left(game, CUP)
    require(not can_drop, "The C-17s drop first.")


rules.guard(_first_drop_is_made, "next", "skip")


def _falling(game: Game) -> list[Flight]:
    hit = [each for each in missions.flights(game) if each["load"] and missions.is_down(game, each)]
    return [each for each in hit if not (each["down_at"] and each["leg"] == "approach")]


def _someone_is_aboard(game: Game) -> None:
    require(_falling(game), "No plane has been shot down with anything aboard.")
    cups.require_enough(game, CUP, _falling(game)[0]["load"].get(LGOP, 0))


@rules.action("Who gets out?", when=[_someone_is_aboard], rolls=lambda game: True)
def bail_out(game: Game) -> str:
    flight = _falling(game)[0]
    aboard = [jump.cargo for jump in cargo.jump_order(game, flight["load"])]
    places = [f"{flight['name']}, unit {number}" for number in range(1, len(aboard) + 1)]
    units = _units_from(game, [Leaver(*each) for each in zip(aboard, places, strict=True)])
    missions.flights(game).remove(flight)

    on_foot = [n for n, each in enumerate(aboard) if cargo.type_in(game, each).sort == "personnel"]
    escapes = game.dice.roll_all([Die(6, f"getting out of {places[n]}") for n in on_foot])
    needs = game.data["own"]["gets_out_from"]
    out = [n for n, roll in zip(on_foot, escapes, strict=True) if roll["face"] >= needs]
    lost = [unit for n, unit in enumerate(units) if n not in out]
    for unit in lost:
        unit["lost"] = True
    scatter = _scatter(game, [units[n] for n in out], [places[n] for n in out])
    if lost:
        game.log(f"Lost with the plane: {listed(unit['name'] for unit in lost)}.", audience=["us"])
    escaped = (
        f"{count(len(out), 'unit')} got out, to scatter from the plane's hex" if out else "nobody got out"
    )
    game.log(f"{flight['name']} goes down: {escaped}.", *escapes, *scatter)
    return "the bail-out"


def landing_field(game: Game, **details: Any) -> Choice:
    options = [Option(unit["id"], f"{unit['name']}: {each['place']}") for each, unit in still_landing(game)]
    return Choice("unit", "Unit", options=options, **details)


def entry_of(game: Game, unit: str) -> Dropped:
    return next(each for each in dropped(game) if each["unit"] == unit)


def _place_fields(game: Game) -> list[Field]:
    return [landing_field(game), Toggle("done", "On the map", True)]


@rules.action("Tick off", fields=_place_fields)
def place(game: Game, unit: str, done: bool) -> str:
    entry = entry_of(game, unit)
    require_a_change(entry["placed"], done)
    entry["placed"] = done
    game.log(f"{'Placed' if done else 'Not placed after all'}: {entry['place']}.")
    return "the tick"


def shown(game: Game) -> list[dict[str, Any]]:
    """The latest drop. Koni learns what a unit is when it is turned up, or attacked."""
    units, ours = {unit["id"]: unit for unit in Roster.stands_of(game)}, game.is_on_side("us")
    return [
        {
            **each,
            "name": unit["name"] if known else "Face-down unit",
            "lgop": unit["home"] == LGOP if known else None,
            "lost": unit["lost"],
            "face_down": unit["element"] == FACE_DOWN,
        }
        for each in dropped(game)
        for unit in [units[each["unit"]]]
        for known in [ours or each["attacked"] or unit["element"] != FACE_DOWN]
    ]


@rules.fact("drop")
def _drop(game: Game) -> list[dict[str, Any]]:
    keys = ("lgop", "direction", "hexes", "place")
    return [
        {"id": each["unit"], "unit": each["name"], **{key: each[key] for key in keys}} for each in shown(game)
    ]


@rules.panel("drop_record")
def _record(game: Game) -> dict[str, Any] | None:
    latest = game.state["drop"]
    return latest and {"turn": latest["turn"], "wind": str(Wind(*latest["wind"])), "units": shown(game)}


@rules.invariants
def _dropped_units_exist(game: Game) -> bool:
    ids, latest = {unit["id"] for unit in Roster.stands_of(game)}, game.state["drop"]
    return not latest or (len(latest["wind"]) == 2 and all(each["unit"] in ids for each in latest["units"]))
