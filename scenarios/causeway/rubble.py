"""Picks the buildings of the town that start as rubble."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import at
from companion.engine.words import listed

from .own_figures import MOST_BUILDINGS, own

rules = Rules()
rules.keeps("rubble", list[int], [])
rules.keeps("buildings", int, 8)


@rules.on_begin
def _keep_town_size(game: Game, earlier: Game | None) -> None:
    if earlier:
        game.state["buildings"] = earlier.state["buildings"]


def _require_not_picked(game: Game) -> None:
    require(any(own(game)["rubble"]), "No building is rubble in this game.")
    require(not game.state["rubble"], "The rubble is picked already. Undo or correct it.")


def _possible_amounts(game: Game) -> list[str]:
    return list(map(str, own(game)["rubble"]))


def _rubble_fields(game: Game) -> list[Field]:
    possible, fewest = _possible_amounts(game), max(1, *own(game)["rubble"])
    how_many = [Option("either", " or ".join(possible))]
    if len(possible) > 1:
        how_many += [Option(each, each) for each in possible]
    return [
        Whole(
            "buildings", "Buildings in the town", max(game.state["buildings"], fewest), fewest, MOST_BUILDINGS
        ),
        Choice("wrecked", "How many are rubble", "either", how_many),
    ]


@rules.action(
    "Pick the rubble",
    fields=_rubble_fields,
    when=[at("rubble", reason="The rubble is picked at the start of set-up."), _require_not_picked],
)
def pick_rubble(game: Game, buildings: int, wrecked: str) -> str:
    how_many = (
        game.dice.draw(_possible_amounts(game), "how many buildings") if wrecked == "either" else wrecked
    )
    standing = [str(number) for number in range(1, buildings + 1)]
    for _ in range(int(how_many)):
        hit = game.dice.draw(standing, "a building")
        standing.remove(hit)
        game.state["rubble"] = sorted([*game.state["rubble"], int(hit)])
    game.state["buildings"] = buildings
    game.log(f"Buildings {_list_rubble(game)} are rubble, out of {buildings}.")
    return "the rubble"


def _list_rubble(game: Game) -> str:
    return listed(map(str, game.state["rubble"]))


@rules.panel("rubble")
def _rubble_panel(game: Game) -> dict[str, Any] | None:
    if not game.state["rubble"]:
        return None
    return {"rubble": game.state["rubble"], "buildings": game.state["buildings"]}


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if game.state["rubble"]:
        yield Lines("", [f"Rubble (cover −1): buildings {_list_rubble(game)}."])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        numbers = [Option(str(number), str(number)) for number in range(1, game.state["buildings"] + 1)]
        return [Several("rubble", "Buildings in rubble", list(map(str, game.state["rubble"])), numbers)]

    def overrule(rubble: list[str]) -> None:
        game.state["rubble"] = sorted(map(int, rubble))

    yield Correction("rubble", "The game", "Rubble", fields, overrule)


@rules.invariants
def _rubble_is_in_the_town(game: Game) -> bool:
    buildings = game.state["buildings"]
    return 1 <= buildings <= MOST_BUILDINGS and all(1 <= each <= buildings for each in game.state["rubble"])
