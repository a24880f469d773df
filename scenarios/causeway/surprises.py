"""The surprises that one side has for the other: partisans, a stray P-47, minefields and false Tigers."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.rules import Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import in_play
from companion.mechanics.forces.bookkeeping import lose_stand
from companion.mechanics.forces.roster import Element, Roster

rules = Rules()
rules.turning_points += ["disperse", "spring_ambush"]


def _352nd_on_table(game: Game) -> list[Element]:
    return [each for each in Roster(game).on_table("german") if each.record["reinforcement"] and each.active]


def _partisans(game: Game, *, in_hiding: bool) -> list[Element]:
    partisans = [each for each in Roster(game).elements if each.has("partisans") and each.active]
    return [each for each in partisans if each.on_table != in_hiding]


def _require_ambush_ready(game: Game) -> None:
    require(_partisans(game, in_hiding=True), "No partisans lie in wait. They are a balance lever.")
    require(_352nd_on_table(game), "The partisans wait for the 352nd, which is not on the table.")


def _ambush_fields(game: Game) -> list[Field]:
    column = [
        Option(stand["id"], stand["name"]) for element in _352nd_on_table(game) for stand in element.active
    ]
    return [
        Choice("vehicle", "The mine's target", column[0].value, column),
        Toggle("destroyed", "The rulebook's minefield roll destroys it"),
    ]


@rules.action("Spring the ambush", fields=_ambush_fields, when=[in_play, _require_ambush_ready])
def spring_ambush(game: Game, vehicle: str, destroyed: bool) -> str:
    for partisans in _partisans(game, in_hiding=True):
        partisans.record["arrived"] = game.turn
    target = Roster(game).stand(vehicle)["name"]
    game.log(f"Partisans set off a mine under {target}, then fire with the ambush modifier.")
    if destroyed:
        lose_stand(game, vehicle)
    return "the ambush"


@rules.panel("ambush")
def _ambush_panel(game: Game) -> dict[str, Any] | None:
    return {"laid": True} if game.is_on_side("us") and _partisans(game, in_hiding=True) else None


def _require_p47_overhead(game: Game) -> None:
    require(game.value("stray_p47"), "No stray P-47 is overhead. It is a balance lever.")


@rules.action("Roll to fire at it", when=[_require_p47_overhead], rolls=lambda game: True)
def fire_at_p47(game: Game) -> str:
    roll = game.dice.roll(8, "firing at the P-47")
    outcome = "even, so the Americans may fire at" if roll["face"] % 2 == 0 else "odd, so the Americans spare"
    game.log(f"A {roll['face']}: {outcome} their own plane.", roll)
    return "the roll"


@rules.action("The run is over", when=[_require_p47_overhead])
def end_strafing(game: Game) -> str:
    game.state["values"]["stray_p47"] = False
    game.log("The stray P-47 has strafed the Americans and flown off.")
    return "end of the P-47's run"


@rules.panel("stray_p47")
def _stray_p47_panel(game: Game) -> dict[str, Any] | None:
    return {"overhead": True} if game.is_on_side("german") and game.value("stray_p47") else None


@rules.stops
def _stop_for_surprises(game: Game, position: Position) -> bool:
    if position.step.id == "german_maneuver":
        return bool(_partisans(game, in_hiding=True) and _352nd_on_table(game))
    return position.step.id == "german_indirect_fire" and bool(game.value("stray_p47"))


@rules.panel("tigers")
def _tigers_panel(game: Game) -> dict[str, Any] | None:
    bluffing = game.state["values"].get("fake_tigers") and "fake_tigers" not in game.state["revealed"]
    seen = bluffing and any(element.id == "german_tanks" for element in _352nd_on_table(game))
    return {"secret": "fake_tigers"} if seen and game.is_on_side("german") else None


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "german_maneuver" and game.is_on_side("german") and _352nd_on_table(game):
        yield Reminder("Minefields", "The 352nd does not know where they are, and rolls if it crosses one.")
