"""What German losses cost in victory points, and the keys that Causeway adds to the API's elements."""

from collections.abc import Collection, Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Block, Column, Grid, Lines
from companion.engine.rules import Rules
from companion.engine.words import signed
from companion.mechanics.forces.groups.facts import elements_fact
from companion.mechanics.forces.roster import Roster

from .own_figures import own

rules = Rules()


@rules.fact("elements")
def _elements_fact(game: Game) -> list[dict[str, Any]]:
    roster = Roster(game)
    return [
        each
        | {"paratroops": roster[each["id"]].has("paratroops"), "maneuver_modifier": each["band_modifier"]}
        for each in elements_fact(game)
    ]


@rules.own_ids
def _ids(data: Any) -> Iterator[tuple[str, str, Collection[str]]]:
    numbers = [each["id"] for each in (*data["options"], *data["counters"]) if each["kind"] == "whole"]
    yield "german_casualties.*.over", "option or counter with a number", numbers


def _german_penalties(game: Game) -> list[tuple[int, int]]:
    """Return each penalty as (casualties over this percentage, victory points), worst first."""
    declared = [(each["over"], each["points"]) for each in own(game)["german_casualties"]]
    penalties = [(game.value(over) if isinstance(over, str) else over, points) for over, points in declared]
    return sorted(penalties, key=lambda each: (-each[0], each[1]))


@rules.points
def _german_casualty_points(game: Game) -> Iterator[tuple[str, int, str]]:
    """Yield the penalty of each German element. Only the worst one that applies counts."""
    for element in Roster(game).on_table("german"):
        lost, size = len(element.lost), len(element.stands)
        for percent, points in _german_penalties(game):
            if 100 * lost > percent * size:
                yield "german", points, f"{element.name} has lost {lost} of {size}, over {percent}%"
                break


@rules.panel("casualty_tables")
def _casualty_tables(game: Game) -> list[tuple[str, str]]:
    return [(f"Over {percent}%", signed(points)) for percent, points in reversed(_german_penalties(game))]


@rules.on_reference
def _quick_reference(game: Game) -> Iterator[Block]:
    yield Grid(
        "",
        [Column("Casualties"), Column("Victory points for each German element", 3)],
        _casualty_tables(game),
    )


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    victory = "; ".join(f"{casualties.lower()}: {worth}" for casualties, worth in _casualty_tables(game))
    yield Lines("", [f"Each German element's points, for {victory}."])
