"""The drop: draws from the cup, a scatter die for each unit, and bailing out of a plane that is shot down."""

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
from companion.mechanics.forces.drops import scatter
from companion.mechanics.forces.roster import Roster, Stand
from companion.mechanics.weather.wind import Wind, wind, wind_in_words

from . import cargo, missions
from .cargo import Jump
from .loading import MAY_OVERRULE
from .missions import Flight
from .own_figures import own
from .units import CUP, FACE_DOWN, LGOP, bring_on

Ground = Literal["clear", "stack", "off_map", "town", "town_guarded", "water", "boat", "jungle"]
KoniContact = Literal["no", "next", "on"]

DROP = "drop"  # This is its id under `[[drops]]`.
MOVEMENT = at("us_movement", reason="That is settled in the US movement phase.")


class DroppedUnit(TypedDict):
    unit: str
    place: str  # where it left the plane, which both players see
    direction: int
    hexes: int
    placed: bool
    ground: Ground
    koni: KoniContact
    attacked: bool  # whether Koni attacked it on landing, and so has seen it


class Drop(TypedDict):
    turn: int
    wind: list[int]
    units: list[DroppedUnit]


class Jumper(NamedTuple):
    cargo: str
    place: str


rules = Rules()
rules.keeps("drop", Drop | None, None)


def latest_drop(game: Game) -> list[DroppedUnit]:
    """Return the units of the latest drop, in the order in which they jumped."""
    return game.state["drop"]["units"] if game.state["drop"] else []


def landed_units(game: Game) -> list[tuple[DroppedUnit, Stand]]:
    """Return the units of the latest drop, each as its entry and its stand."""
    if not latest_drop(game):
        return []
    units = {unit["id"]: unit for unit in Roster.stands_of(game) if unit["element"]}
    return [(each, units[each["unit"]]) for each in latest_drop(game) if each["unit"] in units]


def face_down_units(game: Game) -> list[tuple[DroppedUnit, Stand]]:
    return [(each, unit) for each, unit in landed_units(game) if unit["element"] == FACE_DOWN]


def _bring_on_jumpers(game: Game, jumpers: Sequence[Jumper]) -> list[Stand]:
    """Bring the units on face down, drawing each blind LGOP from the cup."""
    blind = [f"the LGOP at {each.place}" for each in jumpers if each.cargo == LGOP]
    kinds = iter(cups.draw(game, CUP, blind))
    made = [
        (LGOP, next(kinds)["id"]) if each.cargo == LGOP else cargo.type_and_kind(each.cargo)
        for each in jumpers
    ]
    return bring_on(game, Roster(game), made, face_down=True)


def _scatter(game: Game, units: Sequence[Stand], places: Sequence[str]) -> list[Roll]:
    """Roll each unit's scatter and add it to the latest drop. Return the rolls."""
    # The dice are labelled by place and not by unit, because Koni watches them.
    current_wind = wind(game)
    drifts = scatter.roll_each(game, DROP, places, current_wind)
    earlier = [each for each, unit in face_down_units(game)]
    landed = [
        DroppedUnit(
            unit=unit["id"],
            place=place,
            direction=drift.direction,
            hexes=drift.distance,
            placed=False,
            ground="clear",
            koni="no",
            attacked=False,
        )
        for unit, place, drift in zip(units, places, drifts, strict=True)
    ]
    if landed:
        game.state["drop"] = Drop(turn=game.turn, wind=list(current_wind), units=earlier + landed)
        game.state["values"]["just_dropped"] = game.step.id == "us_air"
    return [roll for drift in drifts for roll in drift.rolls]


def _jumps(game: Game, flight: Flight) -> list[Jump]:
    """Return what leaves the plane. One that is shot down drops only what came before that hex."""
    jumps = cargo.jump_order(game, flight["load"])
    if missions.is_shot_down(game, flight):
        return [jump for jump in jumps if jump.hex <= flight["down_at"]]
    return jumps


def require_ready_to_drop(game: Game) -> None:
    planes = missions.dropping(game)
    require(any(flight["load"] for flight in planes), "No loaded plane is on its way to a drop.")
    if not missions.is_c17(planes[0]):
        reason = "The planes stop at the start of their route this turn, and drop in a later one."
        require(planes[0]["since"] < game.turn, reason)
        missions.require_may_fly_tonight(game)
    wanted, there = sum(flight["load"].get(LGOP, 0) for flight in planes), cups.left(game, CUP)
    require(
        wanted <= there, f"The drop takes {count(wanted, 'LGOP')}, and the cup holds {there}. {MAY_OVERRULE}"
    )


@rules.action("Drop them", when=[missions.AIR_PHASE, require_ready_to_drop], rolls=lambda game: True)
def drop(game: Game) -> str:
    planes, jumpers = missions.dropping(game), []
    for number, flight in enumerate(planes, 1):
        for jump in _jumps(game, flight):
            jumpers.append(Jumper(jump.cargo, f"plane {number}, hex {jump.hex}, {jump.door}"))
            cargo.add_to_load(flight["load"], jump.cargo, -1)
    units = _bring_on_jumpers(game, jumpers)
    rolls = _scatter(game, units, [each.place for each in jumpers])
    if missions.is_c17(planes[0]):
        missions.fly_home(game, planes)
    else:
        missions.begin_leg(game, planes, "exit")
        missions.record_tonights_mission(game)
    game.log(f"Out of the door: {listed(unit['name'] for unit in units)}.", audience=["us"])
    game.log(
        f"The drop: {count(len(units), 'unit')}, with the wind {wind_in_words(game, wind(game))}.", *rolls
    )
    return "the drop"


def _require_first_drop_made(game: Game) -> None:
    waiting = [each for each in missions.dropping(game) if missions.is_c17(each) and each["load"]]
    # If the cup holds too few LGOPs, the planes may fly home instead. Otherwise the game could not go on.
    can_drop = waiting and sum(each["load"].get(LGOP, 0) for each in waiting) <= cups.left(game, CUP)
    require(not can_drop, "The C-17s drop first.")


rules.guard(_require_first_drop_made, "next", "skip")


def _shot_down_with_cargo(game: Game) -> list[Flight]:
    """Return the planes shot down with a load, except those that first drop along part of their route."""
    hit = [each for each in missions.flights(game) if each["load"] and missions.is_shot_down(game, each)]
    return [each for each in hit if not (each["down_at"] and each["leg"] == "approach")]


def _require_someone_aboard(game: Game) -> None:
    require(_shot_down_with_cargo(game), "No plane has been shot down with anything aboard.")
    cups.require_enough(game, CUP, _shot_down_with_cargo(game)[0]["load"].get(LGOP, 0))


@rules.action("Who gets out?", when=[_require_someone_aboard], rolls=lambda game: True)
def bail_out(game: Game) -> str:
    flight = _shot_down_with_cargo(game)[0]
    aboard = [jump.cargo for jump in cargo.jump_order(game, flight["load"])]
    places = [f"{flight['name']}, unit {number}" for number in range(1, len(aboard) + 1)]
    units = _bring_on_jumpers(game, [Jumper(*each) for each in zip(aboard, places, strict=True)])
    missions.flights(game).remove(flight)

    on_foot = [n for n, each in enumerate(aboard) if cargo.cargo_type(game, each).sort == "personnel"]
    escapes = game.dice.roll_all([Die(6, f"getting out of {places[n]}") for n in on_foot])
    needs = own(game)["gets_out_from"]
    out = [n for n, roll in zip(on_foot, escapes, strict=True) if roll["face"] >= needs]
    lost = [unit for n, unit in enumerate(units) if n not in out]
    for unit in lost:
        unit["lost"] = True
    drifts = _scatter(game, [units[n] for n in out], [places[n] for n in out])
    if lost:
        game.log(f"Lost with the plane: {listed(unit['name'] for unit in lost)}.", audience=["us"])
    escaped = (
        f"{count(len(out), 'unit')} got out, to scatter from the plane's hex" if out else "nobody got out"
    )
    game.log(f"{flight['name']} goes down: {escaped}.", *escapes, *drifts)
    return "the bail-out"


def landing_field(units: list[tuple[DroppedUnit, Stand]], **details: Any) -> Choice:
    options = [Option(unit["id"], f"{unit['name']}: {each['place']}") for each, unit in units]
    return Choice("unit", "Unit", options=options, **details)


def drop_entry(game: Game, unit: str) -> DroppedUnit:
    return next(each for each in latest_drop(game) if each["unit"] == unit)


def _place_fields(game: Game) -> list[Field]:
    return [landing_field(face_down_units(game)), Toggle("done", "On the map", True)]


@rules.action("Tick off", fields=_place_fields)
def place(game: Game, unit: str, done: bool) -> str:
    entry = drop_entry(game, unit)
    require_a_change(entry["placed"], done)
    entry["placed"] = done
    game.log(f"{'Placed' if done else 'Not placed after all'}: {entry['place']}.")
    return "the tick"


def visible_drop(game: Game) -> list[dict[str, Any]]:
    """Return the latest drop as the seat sees it. Koni knows only the units that are face up or attacked."""
    units = {unit["id"]: unit for unit in Roster.stands_of(game)}
    rows = []
    for entry in latest_drop(game):
        unit = units[entry["unit"]]
        face_down = unit["element"] == FACE_DOWN
        known = game.is_on_side("us") or entry["attacked"] or not face_down
        rows.append(
            {
                **entry,
                "name": unit["name"] if known else "Face-down unit",
                "lgop": unit["home"] == LGOP if known else None,
                "lost": unit["lost"],
                "face_down": face_down,
            }
        )
    return rows


@rules.fact("drop")
def _drop_fact(game: Game) -> list[dict[str, Any]]:
    keys = ("lgop", "direction", "hexes", "place")
    return [
        {"id": each["unit"], "unit": each["name"], **{key: each[key] for key in keys}}
        for each in visible_drop(game)
    ]


@rules.panel("drop_record")
def _drop_record_panel(game: Game) -> dict[str, Any] | None:
    latest = game.state["drop"]
    if not latest:
        return None
    return {
        "turn": latest["turn"],
        "wind": wind_in_words(game, Wind(*latest["wind"])),
        "units": visible_drop(game),
    }


@rules.invariants
def _dropped_units_exist(game: Game) -> bool:
    ids, latest = {unit["id"] for unit in Roster.stands_of(game)}, game.state["drop"]
    return not latest or (len(latest["wind"]) == 2 and all(each["unit"] in ids for each in latest["units"]))
