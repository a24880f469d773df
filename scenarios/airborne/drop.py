"""Who leaves which plane, in a drop or by bailing out. The scenario's `[[drops]]` does the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.dice import Die, Roll
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import DropData
from companion.engine.sequence import at
from companion.engine.words import count, listed
from companion.mechanics import cups
from companion.mechanics.forces.drops import grounds, landing, records
from companion.mechanics.forces.drops.records import LandedStick
from companion.mechanics.forces.roster import Roster, Stand
from companion.mechanics.weather.wind import wind, wind_in_words

from . import cargo, missions
from .cargo import Jump
from .loading import MAY_OVERRULE
from .missions import Flight
from .own_figures import own
from .units import CUP, FACE_DOWN, LGOP, bring_on

DROP = "drop"  # This is its id under `[[drops]]`.
MOVEMENT = at("us_movement", reason="That is settled in the US movement phase.")


class Jumper(NamedTuple):
    cargo: str
    place: str  # It names the unit's stick, since both players see where it left the plane.


rules = Rules()


def the_drop(game: Game) -> DropData:
    return records.with_id(game, DROP)


def landed_units(game: Game) -> list[tuple[LandedStick, Stand]]:
    """Return the units of the latest drop in the order in which they jumped, each with its stick."""
    units = {unit["id"]: unit for unit in Roster.stands_of(game) if unit["element"]}
    sticks = records.record_of(game, the_drop(game))["sticks"]
    return [(each, units[id]) for each in sticks if (id := grounds.unit_of(each)) in units]


def face_down_units(game: Game) -> list[tuple[LandedStick, Stand]]:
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
    if units:
        game.state["values"]["just_dropped"] = game.step.id == "us_air"
    return landing.jump(game, the_drop(game), units, places)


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
    game.log(
        f"Out of the door: {listed(unit['name'] for unit in units)}.", audience=game.scenario.seats_of("us")
    )
    game.log(
        f"The drop: {count(len(units), 'unit')}, with the wind {wind_in_words(game, wind(game))}.", *rolls
    )
    return "the drop"


@rules.assumptions
def _only_the_first_drop(game: Game) -> str:
    return "The C-17s drop their ready loads in turn 1, and no later mission is flown. Each unit is a stick."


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
        game.log(
            f"Lost with the plane: {listed(unit['name'] for unit in lost)}.",
            audience=game.scenario.seats_of("us"),
        )
    escaped = (
        f"{count(len(out), 'unit')} got out, to scatter from the plane's hex" if out else "nobody got out"
    )
    game.log(f"{flight['name']} goes down: {escaped}.", *escapes, *drifts)
    return "the bail-out"
