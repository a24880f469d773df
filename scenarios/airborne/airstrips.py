"""Who holds each airstrip, and whether the US can refuel or rearm there."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.sequence import in_play

from .own_figures import own

Holding = Literal["koni", "captured", "supplied"]
HOLDING_WORDS = {
    "koni": "Koni's",
    "captured": "US: refuels, and rearms once a C-130 has landed",
    "supplied": "US: refuels and rearms",
}
NEEDED = "An airlift needs a captured airstrip."

rules = Rules()
rules.turning_points += ["capture_airstrip"]
rules.keeps("airstrips", dict[str, Holding], {})


def names(game: Game) -> dict[str, str]:
    """Return the airstrips' names by id."""
    return {each["id"]: each["name"] for each in own(game)["airstrips"]}


def holding(game: Game, airstrip: str) -> Holding:
    held: Holding = game.state["airstrips"].get(airstrip, "koni")
    return held


def require_one_captured(game: Game) -> None:
    require(any(holding(game, id) != "koni" for id in names(game)), NEEDED)


def _airstrip_fields(game: Game) -> list[Field]:
    return [Choice("airstrip", "Airstrip", options=[Option(id, name) for id, name in names(game).items()])]


@rules.action("It changes hands", fields=_airstrip_fields, when=[in_play])
def capture_airstrip(game: Game, airstrip: str) -> str:
    by_us = holding(game, airstrip) == "koni"
    game.state["airstrips"][airstrip] = "captured" if by_us else "koni"
    game.log(f"{names(game)[airstrip]}: {'the US captures it' if by_us else 'Koni takes it back'}.")
    return "the airstrip"


@rules.panel("airstrips")
def _airstrips_panel(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": id,
            "name": name,
            "is_us": holding(game, id) != "koni",
            "text": HOLDING_WORDS[holding(game, id)],
        }
        for id, name in names(game).items()
    ]


@rules.panel("lost_airstrips")
def _lost_airstrips_panel(game: Game) -> list[dict[str, Any]] | None:
    return [each for each in _airstrips_panel(game) if each["is_us"]] or None


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    yield Lines("", [" ".join(f"{each['name']}: {each['text']}." for each in _airstrips_panel(game))])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(id: str) -> list[Field]:
        return [Choice("held", "It is", holding(game, id), [Option(*each) for each in HOLDING_WORDS.items()])]

    def overrule(id: str, held: Holding) -> None:
        game.state["airstrips"][id] = held

    for id, name in names(game).items():
        yield Correction(f"airstrip:{id}", "Airstrips", name, partial(fields, id), partial(overrule, id))
