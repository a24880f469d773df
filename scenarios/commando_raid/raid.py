"""The player's own objectives, and the summary that ends the raid."""

from collections.abc import Iterator
from typing import Any, TypedDict

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Text, Toggle
from companion.engine.game import Game
from companion.engine.paper import Block, Boxes, Column, Grid
from companion.engine.rules import Result, Rules
from companion.engine.sequence import in_play
from companion.engine.words import count
from companion.mechanics import triggers
from companion.mechanics.checklists import require_a_change
from companion.mechanics.forces.panels import Chip, chips
from companion.mechanics.forces.roster import Roster, Stand

MOST_OBJECTIVES = 30


class Objective(TypedDict):
    id: str
    name: str
    done: bool


rules = Rules()
rules.turning_points += ["tick_objective"]
rules.keeps("objectives", list[Objective], [])
rules.guard(in_play, "lose_stand")


def _append_objective(game: Game, name: str) -> None:
    objectives = game.state["objectives"]
    taken = {each["id"] for each in objectives}
    number = 1
    while f"o{number}" in taken:
        number += 1
    objectives.append(Objective(id=f"o{number}", name=name, done=False))


@rules.on_begin
def _first_objectives(game: Game, earlier: Game | None) -> None:
    """Start with the scenario's objectives or, when playing again, with those of the earlier game."""
    names = (
        [each["name"] for each in earlier.state["objectives"]] if earlier else game.data["own"]["objectives"]
    )
    for name in names:
        _append_objective(game, name)


def _require_room(game: Game) -> None:
    require(
        len(game.state["objectives"]) < MOST_OBJECTIVES, f"A raid has at most {MOST_OBJECTIVES} objectives."
    )


@rules.action("Add it", fields=lambda game: [Text("name", "Another objective")], when=[_require_room])
def add_objective(game: Game, name: str) -> str:
    _append_objective(game, name)
    game.log(f"New objective: {name}.")
    return "the objective"


def _objective_field(game: Game) -> Field:
    return Choice(
        "objective",
        "Objective",
        options=[Option(each["id"], each["name"]) for each in game.state["objectives"]],
    )


def _find_objective(game: Game, id: str) -> Objective:
    objectives: list[Objective] = game.state["objectives"]
    return next(each for each in objectives if each["id"] == id)


@rules.action("Remove", fields=lambda game: [_objective_field(game)])
def remove_objective(game: Game, objective: str) -> str:
    game.log(f"No longer an objective: {_find_objective(game, objective)['name']}.")
    game.state["objectives"].remove(_find_objective(game, objective))
    return "removing it"


@rules.action(
    "Tick off", fields=lambda game: [_objective_field(game), Toggle("done", "Achieved", True)], when=[in_play]
)
def tick_objective(game: Game, objective: str, done: bool) -> str:
    ticked = _find_objective(game, objective)
    require_a_change(ticked["done"], done)
    ticked["done"] = done
    game.log(f"{'Achieved' if done else 'Not achieved after all'}: {ticked['name']}.")
    return "the tick"


@rules.panel("objectives")
def _objectives_panel(game: Game) -> list[Objective]:
    return [each.copy() for each in game.state["objectives"]]


def _germans(game: Game) -> list[Stand]:
    return [unit for element in Roster(game).on_table("germans") for unit in element.stands]


@rules.panel("garrison")
def _garrison_panel(game: Game) -> list[Chip] | None:
    return chips(game, _germans(game)) or None


@rules.panel("withdraw")
def _withdraw_panel(game: Game) -> bool | None:
    return True if game.turn > 0 else None


@rules.panel("summary")
def _summary_panel(game: Game) -> dict[str, int | None]:
    return {
        "achieved": sum(each["done"] for each in game.state["objectives"]),
        "objectives": len(game.state["objectives"]),
        "turns": game.turn,
        "contact": game.state["contact"],
        "destroyed": sum(unit["lost"] for unit in _germans(game)),
        "reinforcements": len(triggers.happened(game, "arrival")),
    }


@rules.verdicts
def _verdict(game: Game) -> Result:
    """Return a summary with no winner, since the raid has no victory rule."""
    raid: dict[str, Any] = _summary_panel(game)
    achieved = f"{raid['achieved']} of {count(raid['objectives'], 'objective')}"
    return Result(winner=None, text=f"{achieved} in {count(raid['turns'], 'turn')}")


@rules.on_report
@rules.on_paper
def _objectives_on_paper(game: Game) -> Iterator[Block]:
    if objectives := game.state["objectives"]:
        yield Grid(
            "Objectives",
            [Column(""), Column("", 15)],
            [[Boxes(["✓" if each["done"] else ""]), each["name"]] for each in objectives],
        )
