"""Which buildings of the town start as rubble."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import at
from companion.engine.words import listed

rules = Rules()
rules.keeps("rubble", list[int], [])
rules.keeps("buildings", int, 8)

MOST_BUILDINGS = 40


@rules.on_begin
def _same_town(game: Game, earlier: Game | None) -> None:
    if earlier:
        game.state["buildings"] = earlier.state["buildings"]


def _not_picked_yet(game: Game) -> None:
    require(any(game.data["own"]["rubble"]), "No building is rubble in this game.")
    require(not game.state["rubble"], "The rubble is picked already. Undo or correct it.")


def _numbers_possible(game: Game) -> list[str]:
    return list(map(str, game.data["own"]["rubble"]))


def _fields(game: Game) -> list[Field]:
    possible, fewest = _numbers_possible(game), max(1, *game.data["own"]["rubble"])
    how_many = [
        Option("either", " or ".join(possible)),
        *(Option(each, each) for each in possible if possible[1:]),
    ]
    return [
        Whole(
            "buildings", "Buildings in the town", max(game.state["buildings"], fewest), fewest, MOST_BUILDINGS
        ),
        Choice("wrecked", "How many are rubble", "either", how_many),
    ]


@rules.action(
    "Pick the rubble",
    fields=_fields,
    when=[at("rubble", reason="The rubble is picked at the start of set-up."), _not_picked_yet],
)
def pick_rubble(game: Game, buildings: int, wrecked: str) -> str:
    how_many = (
        game.dice.draw(_numbers_possible(game), "how many buildings") if wrecked == "either" else wrecked
    )
    standing = [str(number) for number in range(1, buildings + 1)]
    for _ in range(int(how_many)):
        standing.remove(hit := game.dice.draw(standing, "a building"))
        game.state["rubble"] = sorted([*game.state["rubble"], int(hit)])
    game.state["buildings"] = buildings
    game.log(f"Buildings {_numbers(game)} are rubble, out of {buildings}.")
    return "the rubble"


def _numbers(game: Game) -> str:
    return listed(map(str, game.state["rubble"]))


@rules.panel("rubble")
def _panel(game: Game) -> dict[str, Any] | None:
    return (
        {"rubble": game.state["rubble"], "buildings": game.state["buildings"]}
        if game.state["rubble"]
        else None
    )


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    if game.state["rubble"]:
        yield Lines("", [f"Rubble (cover −1): buildings {_numbers(game)}."])


@rules.corrections
def _correction(game: Game) -> Iterator[Correction]:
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
