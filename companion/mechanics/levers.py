"""Balance levers: help that the referee can give a side at any time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.scenario_data import LeverData

from . import values
from .effects import Chain
from .forces.roster import Roster

rules = Rules()
rules.keeps("levers", dict[str, int], {})


def _levers(game: Game) -> dict[str, LeverData]:
    return {lever["id"]: lever for lever in game.data["levers"]}


def _times_pulled(game: Game, id: str) -> int:
    times: int = game.state["levers"].get(id, 0)
    return times


def _why_not(game: Game, lever: LeverData) -> str | None:
    """Return the reason why a lever cannot be pulled now, or None if it can."""
    if _times_pulled(game, lever["id"]) >= lever["most"]:
        return f"“{lever['label']}” has been given already."
    for effect in lever["then"]:
        if effect["flag"] and game.value(effect["flag"]) == (True if effect["to"] is None else effect["to"]):
            return f"“{lever['label']}” is in force already."
        if effect["joins"] and not Roster(game).find(effect["joins"]):
            return "The element that this would join is no longer on the roster."
        counter = values.counter(game, effect["counter"]) if effect["counter"] else None
        if (
            counter
            and effect["to"] is None
            and isinstance(effect["by"], int)
            and game.value(counter["id"]) == counter["most" if effect["by"] > 0 else "least"]
        ):
            return f"{counter['label']}: at the limit."
    return None


def _fields(game: Game) -> list[Field]:
    levers = _levers(game)

    def variants(id: str) -> list[Field]:
        options = [Option(variant["id"], variant["label"]) for variant in levers[id]["variants"]]
        return [Choice("variant", "Which", options[0].value, options)] if options else []

    options = [
        Option(id, lever["label"], _why_not(game, lever))
        for id, lever in levers.items()
        if game.is_on_side(lever["side"])
    ]
    return [Choice("lever", "Lever", options=options, then=variants)]


@rules.action("Give it", fields=_fields)
def pull_lever(game: Game, lever: str, variant: str | None = None) -> str:
    pulled = _levers(game)[lever]
    chosen = next((each for each in pulled["variants"] if each["id"] == variant), None)
    Chain(game).apply([each | {"stands": chosen["stands"]} if chosen else each for each in pulled["then"]])
    # The effects' own log entries are dropped. One entry reports the lever, and only to its side.
    game.entries.clear()
    game.state["levers"][lever] = _times_pulled(game, lever) + 1
    what = f"{pulled['label']} ({chosen['label']})" if chosen else pulled["label"]
    # In a game with no referee the opponent grants the lever, so it is no secret.
    audience = game.scenario.seats_of(pulled["side"]) if game.has_referee else None
    game.log(f"Balance lever: {what}.", audience=audience)
    return pulled["label"]


@rules.panel("levers")
def _panel(game: Game) -> list[dict[str, Any]]:
    return [
        {
            **{key: lever[key] for key in ("id", "label", "text", "variants")},
            "side": game.scenario.sides[lever["side"]],
            "pulled": _times_pulled(game, id),
            "open": not _why_not(game, lever),
        }
        for id, lever in _levers(game).items()
        if game.is_on_side(lever["side"])
    ]


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(id: str) -> list[Field]:
        return [Whole("times", "Times given (the rosters stay as they are)", _times_pulled(game, id))]

    def overrule(id: str, times: int) -> None:
        game.state["levers"][id] = times

    for id, lever in _levers(game).items():
        if _times_pulled(game, id):
            label, audience = lever["label"], game.scenario.seats_of(lever["side"])
            yield Correction(
                f"lever:{id}", "Levers", label, partial(fields, id), partial(overrule, id), audience
            )
