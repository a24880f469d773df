"""What a landing means beyond the drop's `grounds`: trees, a swim, a patrol boat, or Koni close by."""

from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.words import listed
from companion.mechanics import triggers
from companion.mechanics.forces.drops import grounds
from companion.mechanics.forces.drops.records import LandedStick
from companion.mechanics.forces.roster import Roster, Stand

from . import boats
from .drop import MOVEMENT, landed_units, the_drop
from .units import FACE_DOWN, LGOP, face_up, type_of, units_in_play

KoniContact = Literal["no", "next", "on"]
KONI_CONTACTS: dict[KoniContact, str] = {"no": "No", "next": "Next to one", "on": "On top of one"}


class Swimmer(TypedDict):
    unit: str
    direction: int | None


rules = Rules()
rules.keeps("swimmers", list[Swimmer], [])
rules.keeps("near_koni", dict[str, Literal["next", "on"]], {})  # by the id of the unit that landed there
rules.keeps("attacked_on_landing", list[str], [])  # Koni has seen these units.


def _has_been_rolled_for(game: Game, ground: str | None, unit: Stand) -> bool:
    """Return whether dice have been rolled that rest on where a unit came down."""
    id, sort = unit["id"], type_of(game, unit).sort
    if ground == "boat" and sort == "personnel" and id not in game.state["boarding"]:
        return True
    if unit["element"] == FACE_DOWN:
        return id in game.state["attacked_on_landing"]
    if ground == "water" and sort == "personnel":
        return Swimmer(unit=id, direction=None) not in game.state["swimmers"]
    return ground == "jungle" and not triggers.awaits_first_roll(game, id)


def _take_back_landing(game: Game, id: str) -> LandedStick:
    """Undo what followed from an earlier answer to where a unit came down, and return its stick."""
    _, stick = grounds.stick_of(game, id)
    require(
        not _has_been_rolled_for(game, stick["ground"], Roster(game).stand(id)),
        "Dice have been rolled since it came down there. Undo them, or make a correction.",
    )
    triggers.forget(game, id)
    game.state["near_koni"].pop(id, None)
    game.state["boarding"] = [each for each in game.state["boarding"] if each != id]
    game.state["swimmers"] = [each for each in game.state["swimmers"] if each["unit"] != id]
    return stick


def _landing_fields(game: Game) -> list[Field]:
    def details(id: str) -> list[Field]:
        contacts = [Option(*each) for each in KONI_CONTACTS.items()]
        now = game.state["near_koni"].get(id, "no")
        return [grounds.ground_field(game, id), Choice("koni", "On or next to a Koni unit?", now, contacts)]

    return [grounds.stick_field([(the_drop(game), each) for each, _ in landed_units(game)], then=details)]


@rules.action("It came down there", fields=_landing_fields, opposite="scatter_again")
def come_down(game: Game, unit: str, ground: str, koni: KoniContact) -> str:
    landed, before = Roster(game).stand(unit), game.state["near_koni"].get(unit)
    stick, late = _take_back_landing(game, unit), landed["element"] != FACE_DOWN
    who = landed["name"] if late else f"The unit from {stick['name']}"
    if late and koni not in ("no", before):
        game.log(f"{who} came down near Koni, but the time for on-landing combat has passed.")
    if koni != "no":
        game.state["near_koni"][unit] = koni
    if grounds.land_on(game, the_drop(game), stick, ground):
        game.log(f"{who} is lost: {_public_name(game, ground)}.")
    elif ground == "jungle":
        roll = f"{type_of(game, landed).sort}_in_trees"
        triggers.owe(
            game, roll, unit, landed["name"], None if late else game.scenario.seats_of("us"), late=late
        )
        game.log(f"{who} is caught in the trees.")
    elif ground == "water":
        game.state["swimmers"].append(Swimmer(unit=unit, direction=None))
        which = "this" if late and game.step.id == "us_movement" else "the next"
        game.log(f"{who} is in the water, and swims for it in {which} US movement phase.")
    elif ground == "boat":
        boats.land_on_boat(game, landed)
        game.log(f"{who} comes down on a patrol boat, and has to roll for it.")
    else:
        near = {"no": "", "next": ", next to Koni", "on": ", on top of Koni"}[koni]
        game.log(f"{who} is down: {_public_name(game, ground)}{near}.")
    return "the landing"


def _public_name(game: Game, ground: str | None) -> str:
    # Only a pallet can have the answer "town_guarded", so showing it would tell Koni what the unit is.
    labels = {each["id"]: each["label"].lower() for each in the_drop(game)["grounds"]}
    return "a town" if ground == "town_guarded" else labels[ground or ""]


@rules.action("A bad stack: scatter it again", fields=grounds.drifting_fields, rolls=lambda game: True)
def scatter_again(game: Game, unit: str) -> str:
    stick = _take_back_landing(game, unit)
    grounds.drift_again(game, the_drop(game), stick, f"The unit from {stick['name']}", None)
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
    if triggers.is_owed(game, unit["id"]):
        return "in the trees"
    if any(each["unit"] == unit["id"] for each in game.state["swimmers"]):
        return "in the water"
    return "on a boat" if boats.is_aboard(game, unit) else None


@rules.stand_notes
def _stand_notes(game: Game, unit: Stand) -> Iterator[str]:
    if unit["side"] == "us" and (where := where_stuck(game, unit)):
        yield where


def _is_known(game: Game, unit: Stand) -> bool:
    """Return whether this seat knows what a unit is. Koni must have attacked it, or seen it turned up."""
    is_seen = unit["element"] != FACE_DOWN or unit["id"] in game.state["attacked_on_landing"]
    return is_seen or game.is_on_side("us")


@rules.panel("drop")
def _drop_panel(game: Game) -> list[dict[str, Any]] | None:
    """Return the `landings` panel for both sides, with Koni's contacts and without what Koni may not know."""
    shown = grounds.shown(game, the_drop(game))
    for row, (stick, unit) in zip(shown["rows"], landed_units(game), strict=True):
        ground = _public_name(game, stick["ground"]) if grounds.outcome(the_drop(game), stick) else ""
        near = {None: "", "next": "next to Koni", "on": "on Koni"}[game.state["near_koni"].get(unit["id"])]
        row["outcome"] = ", ".join(filter(None, [ground, near, "lost" if unit["lost"] else ""]))
        row["name"] = unit["name"] if _is_known(game, unit) else "Face-down unit"
    return [shown] if shown["rows"] else None


@rules.fact("drop")
def _drop_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": unit["id"],
            "unit": unit["name"] if _is_known(game, unit) else "Face-down unit",
            "lgop": unit["home"] == LGOP if _is_known(game, unit) else None,
            "direction": stick["direction"],
            "hexes": stick["distance"],
            "place": stick["name"],
        }
        for stick, unit in landed_units(game)
    ]


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if game.is_on_side("us") and (swimming := _swimmers_panel(game)):
        yield Lines("", [f"In the water: {listed(swimming)}."])
