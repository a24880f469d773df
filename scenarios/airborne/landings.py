"""What happens to a unit that lands in trees, water, a town or a bad stack, on a boat, or off the map."""

from collections.abc import Iterator
from typing import Any, TypedDict

from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several
from companion.engine.game import Game
from companion.engine.offers import why_not
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.words import count, listed
from companion.mechanics import recurring
from companion.mechanics.forces.drops import scatter
from companion.mechanics.forces.roster import Roster, Stand
from companion.mechanics.weather.wind import Wind

from . import boats
from .drop import (
    DROP,
    MOVEMENT,
    DroppedUnit,
    Ground,
    KoniContact,
    drop_entry,
    face_down_units,
    landed_units,
    landing_field,
    visible_drop,
)
from .units import FACE_DOWN, face_up, type_of, units_in_play

GROUNDS: dict[Ground, str] = {
    "clear": "Open ground",
    "jungle": "Jungle",
    "water": "Water",
    "town": "A town",
    "town_guarded": "A town, next to a US combat unit",
    "boat": "A patrol boat",
    "off_map": "Off the map",
    "stack": "A bad stack with no way out",
}
KONI_CONTACTS: dict[KoniContact, str] = {"no": "No", "next": "Next to one", "on": "On top of one"}


class Swimmer(TypedDict):
    unit: str
    direction: int | None


rules = Rules()
rules.keeps("swimmers", list[Swimmer], [])


def _is_fatal(sort: str, ground: Ground) -> bool:
    wet = ground in ("water", "boat") and sort != "personnel"
    return ground == "off_map" or wet or (ground == "town" and sort == "pallet")


def _is_face_up(unit: Stand) -> bool:
    return unit["element"] != FACE_DOWN


def _has_been_rolled_for(game: Game, entry: DroppedUnit, unit: Stand) -> bool:
    """Return whether dice have been rolled that rest on where a unit came down."""
    id, ground, sort = unit["id"], entry["ground"], type_of(game, unit).sort
    if ground == "boat" and sort == "personnel" and id not in game.state["boarding"]:
        return True
    if not _is_face_up(unit):
        return entry["attacked"]
    if ground == "water" and sort == "personnel":
        return Swimmer(unit=id, direction=None) not in game.state["swimmers"]
    return ground == "jungle" and not recurring.awaits_first_roll(game, id)


def _take_back_landing(game: Game, id: str) -> None:
    """Undo the effects of an earlier answer to where a unit came down, so that another can be given."""
    entry, unit = drop_entry(game, id), Roster(game).stand(id)
    require(
        not _has_been_rolled_for(game, entry, unit),
        "Dice have been rolled since it came down there. Undo them, or make a correction.",
    )
    if _is_fatal(type_of(game, unit).sort, entry["ground"]):
        unit["lost"] = False
    require(not unit["lost"], "That unit is lost.")
    recurring.forget(game, id)
    game.state["boarding"] = [each for each in game.state["boarding"] if each != id]
    game.state["swimmers"] = [each for each in game.state["swimmers"] if each["unit"] != id]


def _landing_fields(game: Game) -> list[Field]:
    def details(id: str) -> list[Field]:
        entry, is_pallet = drop_entry(game, id), type_of(game, Roster(game).stand(id)).sort == "pallet"
        grounds = [Option(*each) for each in GROUNDS.items() if is_pallet or each[0] != "town_guarded"]
        return [
            Choice("ground", "Where it came down", entry["ground"], grounds),
            Choice(
                "koni",
                "On or next to a Koni unit?",
                entry["koni"],
                [Option(*each) for each in KONI_CONTACTS.items()],
            ),
        ]

    return [landing_field(landed_units(game), then=details)]


@rules.action("It came down there", fields=_landing_fields, opposite="scatter_again")
def come_down(game: Game, unit: str, ground: Ground, koni: KoniContact) -> str:
    _take_back_landing(game, unit)
    entry, landed = drop_entry(game, unit), Roster(game).stand(unit)
    sort, late = type_of(game, landed).sort, _is_face_up(landed)
    where = landed["name"] if late else f"The unit from {entry['place']}"
    if late and koni not in ("no", entry["koni"]):
        game.log(f"{where} came down near Koni, but the time for on-landing combat has passed.")
    entry["ground"], entry["koni"], entry["placed"] = ground, koni, True
    if _is_fatal(sort, ground):
        landed["lost"] = True
        game.log(f"{where} is lost: {GROUNDS[ground].lower()}.")
    elif ground == "jungle":
        recurring.owe(game, f"{sort}_in_trees", unit, landed["name"], None if late else ["us"], late=late)
        game.log(f"{where} is caught in the trees.")
    elif ground == "water":
        game.state["swimmers"].append(Swimmer(unit=unit, direction=None))
        which = "this" if late and game.step.id == "us_movement" else "the next"
        game.log(f"{where} is in the water, and swims for it in {which} US movement phase.")
    elif ground == "boat":
        boats.land_on_boat(game, landed)
        game.log(f"{where} comes down on a patrol boat, and has to roll for it.")
    else:
        near = {"no": "", "next": ", next to Koni", "on": ", on top of Koni"}[koni]
        # Only a pallet can have the answer "town_guarded", so logging it would tell Koni what the unit is.
        game.log(f"{where} is down: {GROUNDS['town' if ground == 'town_guarded' else ground].lower()}{near}.")
    return "the landing"


@rules.action(
    "A bad stack: scatter it again",
    fields=lambda game: [landing_field(face_down_units(game))],
    rolls=lambda game: True,
)
def scatter_again(game: Game, unit: str) -> str:
    _take_back_landing(game, unit)
    entry = drop_entry(game, unit)
    wind_then = Wind(*game.state["drop"]["wind"])
    direction, hexes, rolls = scatter.roll_each(game, DROP, [entry["place"]], wind_then)[0]
    entry.update({"direction": direction, "hexes": hexes, "placed": False, "ground": "clear", "koni": "no"})
    drifted = f"{count(hexes, 'hex', 'hexes')} toward {direction}"
    game.log(f"The unit from {entry['place']} drifts {drifted} instead.", *rolls)
    return "the new scatter"


# In the water


def _swimmers(game: Game, *, rolled: bool) -> list[tuple[Swimmer, Stand]]:
    """Return the units in the water that have, or have not, rolled their direction."""
    if not game.state["swimmers"]:
        return []
    # A unit that bails out during US movement stays face down, and swims in the next US movement phase.
    units = face_up(game, "us") if game.step.id == "us_movement" else units_in_play(game, "us")
    alive = {unit["id"]: unit for unit in units}
    found = [each for each in game.state["swimmers"] if (each["direction"] is not None) == rolled]
    return [(each, alive[each["unit"]]) for each in found if each["unit"] in alive]


def _require_someone_in_water(game: Game) -> None:
    require(_swimmers(game, rolled=False), "Nobody is waiting to swim.")


@rules.action("Roll for the swimmers", when=[MOVEMENT, _require_someone_in_water], rolls=lambda game: True)
def swim(game: Game) -> str:
    swimmers = _swimmers(game, rolled=False)
    rolls = game.dice.roll_all([Die(6, f"{unit['name']}'s swim") for _, unit in swimmers])
    for (swimmer, unit), roll in zip(swimmers, rolls, strict=True):
        swimmer["direction"] = roll["face"]
        game.log(f"{unit['name']} swims 1 hex toward {roll['face']}.", roll)
    return "the swim"


def _require_someone_swam(game: Game) -> None:
    require(_swimmers(game, rolled=True), "Nobody has swum.")


def _shore_fields(game: Game) -> list[Field]:
    options = [
        Option(unit["id"], f"{unit['name']}, toward {each['direction']}")
        for each, unit in _swimmers(game, rolled=True)
    ]
    return [Several("drowned", "Pick any that find water or Koni there, and drown", [], options)]


@rules.action("The rest are ashore", fields=_shore_fields, when=[MOVEMENT, _require_someone_swam])
def reach_shore(game: Game, drowned: list[str]) -> str:
    for swimmer, unit in _swimmers(game, rolled=True):
        game.state["swimmers"].remove(swimmer)
        unit["lost"] = unit["id"] in drowned
        game.log(f"{unit['name']} {'drowns' if unit['lost'] else 'is ashore'}.")
    return "reaching the shore"


@rules.panel("swimmers")
def _swimmers_panel(game: Game) -> list[str] | None:
    return [unit["name"] for _, unit in _swimmers(game, rolled=False)] or None


def where_stuck(game: Game, unit: Stand) -> str | None:
    """Return where a unit is stuck and cannot attack from, such as "in the trees", or None if it is free."""
    if recurring.is_owed(game, unit["id"]):
        return "in the trees"
    if any(each["unit"] == unit["id"] for each in game.state["swimmers"]):
        return "in the water"
    return "on a boat" if boats.is_aboard(game, unit) else None


@rules.stand_notes
def _stand_notes(game: Game, unit: Stand) -> Iterator[str]:
    if unit["side"] == "us" and (where := where_stuck(game, unit)):
        yield where


@rules.panel("drop")
def _drop_panel(game: Game) -> dict[str, Any] | None:
    """Return the units to place, and the face-up ones whose landing this seat can still enter."""
    dropped = visible_drop(game)
    units = [each for each in dropped if each["face_down"]]
    face_up_units = [] if why_not(game, "come_down") else [each for each in dropped if not each["face_down"]]
    if not units and not face_up_units:
        return None
    return {
        "face_up": [(e["unit"], e["name"], e["place"], _describe_outcome(e)) for e in face_up_units],
        "is_recent": game.turn <= game.state["drop"]["turn"] + 1,
        "units": [
            (e["unit"], e["name"], e["place"], _describe_outcome(e), e["placed"], e["direction"], e["hexes"])
            for e in units
        ],
        "to_place": sum(not each["placed"] for each in units),
        "turned": game.value("turn_the_rose"),
    }


def _describe_outcome(landed: dict[str, Any]) -> str:
    if (landed["ground"], landed["koni"], landed["lost"]) == ("clear", "no", False):
        return ""
    ground = {**GROUNDS, "clear": "", "town_guarded": "A town", "stack": "Overstacked"}[landed["ground"]]
    near = {"no": "", "next": "next to Koni", "on": "on Koni"}[landed["koni"]]
    parts = [ground.lower(), near, "lost" if landed["lost"] else ""]
    return ", ".join(part for part in parts if part)


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if game.is_on_side("us") and (swimming := _swimmers_panel(game)):
        yield Lines("", [f"In the water: {listed(swimming)}."])
