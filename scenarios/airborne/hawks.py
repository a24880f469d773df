"""Koni's secret roll for whether its second Hawk battery works."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Field, Toggle
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import at
from companion.mechanics.forces.roster import Roster, Stand

from .own_figures import own

rules = Rules()
rules.keeps("hawk_2_works", bool | None, None)


def _require_not_rolled(game: Game) -> None:
    require(game.state["hawk_2_works"] is None, "The Hawk roll has been made.")


@rules.action(
    "Roll in secret",
    when=[at("hawks", reason="The Hawk roll is made during set-up."), _require_not_rolled],
    rolls=lambda game: True,
)
def roll_hawks(game: Game) -> str:
    roll = game.dice.roll(6, "the Hawk batteries")
    works = game.state["hawk_2_works"] = roll["face"] >= own(game)["hawk_2_works_from"]
    game.log(
        "Both Hawk batteries work." if works else "Hawk battery 2 cannot attack.",
        roll,
        audience=game.scenario.seats_of("koni"),
    )
    # The public entry comes last, because the screen shows the last entry and the US may be looking.
    game.log("Koni has made its secret Hawk roll.")
    return "the Hawk roll"


def is_out_of_order(game: Game, unit: Stand) -> bool:
    """Return whether the unit is the second Hawk battery, and that battery cannot attack."""
    if unit["home"] != "hawk" or game.state["hawk_2_works"] is not False:
        return False
    return unit in [each for each in Roster.stands_of(game) if each["home"] == "hawk"][1:2]


@rules.fact("hawk_2_works")
def _works_if_known(game: Game) -> bool | None:
    """Return whether battery 2 works, or None before the roll and for a seat that may not know."""
    return game.state["hawk_2_works"] if game.is_on_side("koni") else None


@rules.panel("hawks")
def _hawks_panel(game: Game) -> dict[str, Any] | None:
    return None if _works_if_known(game) is None else {"works": _works_if_known(game)}


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if _works_if_known(game) is not None:
        yield Lines(
            "",
            [f"Secret from the US: Hawk battery 2 {'works' if _works_if_known(game) else 'cannot attack'}."],
        )


@rules.secrets
def _secrets(game: Game) -> Iterator[tuple[str, str]]:
    if _works_if_known(game) is not None:
        yield "Hawk battery 2", "Works" if _works_if_known(game) else "Cannot attack"


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        return [Toggle("works", "Battery 2 works", game.state["hawk_2_works"] is not False)]

    def overrule(works: bool) -> None:
        game.state["hawk_2_works"] = works
        game.log("Koni's secret Hawk roll was corrected.", audience=game.scenario.seats_of("koni"))

    yield Correction("hawks", "Secrets", "The Hawk roll", fields, overrule, game.scenario.seats_of("koni"))
