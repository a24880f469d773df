"""An airlift: the planes land upwind, unload a number of spaces each turn, and take off again."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import at
from companion.engine.words import listed
from companion.mechanics.forces.roster import Roster
from companion.mechanics.weather.wind import upwind

from . import airstrips, cargo, missions
from .cargo import Load
from .missions import Flight
from .own_figures import own
from .units import bring_on
from .weapons import arm_new_aircraft

rules = Rules()


def _require_airlift_coming(game: Game) -> None:
    require(missions.flying(game, "approach", "airlift"), "No airlift is on its way in.")
    airstrips.require_one_captured(game)


def _land_fields(game: Game) -> list[Field]:
    options = [
        Option(id, name, airstrips.NEEDED if airstrips.holding(game, id) == "koni" else None)
        for id, name in airstrips.names(game).items()
    ]
    first_captured = next((each.value for each in options if not each.barred), None)
    return [Choice("airstrip", "Captured airstrip", first_captured, options)]


@rules.action(
    "Land them",
    fields=_land_fields,
    when=[missions.AIR_PHASE, _require_airlift_coming, missions.require_may_fly_tonight],
)
def land(game: Game, airstrip: str) -> str:
    missions.begin_leg(game, missions.flying(game, "approach", "airlift"), "ground")
    missions.record_tonights_mission(game)
    game.state["airstrips"][airstrip] = "supplied"
    game.log(f"The airlift lands on {airstrips.names(game)[airstrip]}, heading toward {upwind(game)}.")
    return "the landing"


def _spaces_per_turn(game: Game) -> int:
    return own(game)["unloads_a_turn"]


def _takes_several_turns(game: Game, id: str) -> bool:
    return cargo.cargo_type(game, id).spaces > _spaces_per_turn(game)


def _spaces_this_turn(game: Game, flight: Flight, id: str) -> int:
    """Return how many of this turn's spaces it takes to unload one such unit."""
    return max(
        1, min(cargo.cargo_type(game, id).spaces - flight["part_out"].get(id, 0), _spaces_per_turn(game))
    )


def _proposed_unloading(game: Game, flight: Flight) -> Load:
    """Return as much as can be unloaded this turn. Large units go first, since small ones fill any gap."""
    room, taken = _spaces_per_turn(game), {}
    for id in sorted(flight["load"], key=lambda each: (-cargo.cargo_type(game, each).spaces, each)):
        most = 1 if _takes_several_turns(game, id) else flight["load"][id]
        taken[id] = min(most, room // _spaces_this_turn(game, flight, id))
        room -= taken[id] * _spaces_this_turn(game, flight, id)
    return taken


def _field_name(id: str) -> str:
    return id.replace(":", "_")


def _planes_to_unload(game: Game) -> dict[str, Flight]:
    """Return the loaded planes on the ground that have not unloaded this turn, by id."""
    return {
        each["plane"]: each
        for each in missions.flying(game, "ground")
        if each["load"] and each["unloaded"] != game.turn
    }


def _unload_fields(game: Game) -> list[Field]:
    planes = _planes_to_unload(game)

    def amounts(plane: str) -> list[Field]:
        load, proposed = planes[plane]["load"], _proposed_unloading(game, planes[plane])
        return [
            Whole(_field_name(id), cargo.name_of(game, id), proposed[id], 0, load[id])
            for id in cargo.in_order(game, load)
        ]

    options = [Option(id, flight["name"]) for id, flight in planes.items()]
    return [
        Choice(
            "plane",
            f"Unload up to {_spaces_per_turn(game)} spaces from",
            next(iter(planes), None),
            options,
            then=amounts,
        )
    ]


@rules.action("Unload", fields=_unload_fields, when=[missions.AIR_PHASE])
def unload(game: Game, plane: str, **amounts: Any) -> str:
    flight = _planes_to_unload(game)[plane]
    wanted = {
        id: number for id in cargo.in_order(game, flight["load"]) if (number := amounts[_field_name(id)])
    }
    spaces = sum(_spaces_this_turn(game, flight, id) * number for id, number in wanted.items())
    require(wanted, "Pick something to unload.")
    require(
        spaces <= _spaces_per_turn(game),
        f"That is {spaces} spaces; a plane unloads {_spaces_per_turn(game)} a turn.",
    )
    flight["unloaded"] = game.turn
    for id in [each for each in wanted if _takes_several_turns(game, each)]:
        name, out = (
            cargo.name_of(game, id),
            _spaces_this_turn(game, flight, id) + flight["part_out"].pop(id, 0),
        )
        require(wanted[id] == 1, f"A {name} takes more than a turn to come out, one at a time.")
        if (left := cargo.cargo_type(game, id).spaces - out) > 0:
            flight["part_out"][id] = out
            when = "next turn" if left <= _spaces_per_turn(game) else "in a later turn"
            game.log(f"{flight['name']} works on a {name}, which will be out {when}.")
            return "the unloading"
    for id, number in wanted.items():
        cargo.add_to_load(flight["load"], id, -number)
    units = bring_on(
        game,
        Roster(game),
        [cargo.type_and_kind(id) for id, number in wanted.items() for _ in range(number)],
        face_down=False,
    )
    arm_new_aircraft(game, units)
    game.log(f"{flight['name']} unloads {listed(unit['name'] for unit in units)}, free to move this turn.")
    return "the unloading"


def _ready_to_take_off(game: Game) -> list[Flight]:
    return [each for each in missions.flying(game, "ground") if each["since"] < game.turn]


def _empty_planes(game: Game) -> list[Flight]:
    return [each for each in _ready_to_take_off(game) if not each["load"]]


def _require_plane_ready(game: Game) -> None:
    require(
        _ready_to_take_off(game), "A plane takes off in a later turn than it lands, and none has waited yet."
    )


@rules.action(
    "Take off",
    fields=lambda game: missions.planes_field(
        "Planes that take off", _ready_to_take_off(game), _empty_planes(game)
    ),
    when=[at("us_movement", reason="Planes take off in the US movement phase."), _require_plane_ready],
    due=lambda game: bool(_empty_planes(game)),
)
def take_off(game: Game, planes: list[str]) -> str:
    leaving = [each for each in _ready_to_take_off(game) if each["plane"] in planes]
    missions.begin_leg(game, leaving, "exit")
    game.log(f"Taking off toward {upwind(game)}: {listed(each['name'] for each in leaving)}.")
    return "the take-off"
