"""The Task Force Morale Check, for a side that has lost too many of its units."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.offers import is_decided
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.sequence import at, once
from companion.mechanics.forces.panels import chips
from companion.mechanics.forces.roster import has_mark

from .setting_up import units_of

rules = Rules()

STARTING_PHASES = ("attacker_start", "defender_start")


def _destroyed(game: Game, side: str) -> int:
    return sum(unit["lost"] for unit in units_of(game, side))


def _losses_that_force_a_check(game: Game, side: str) -> int:
    """Return the fewest destroyed units that are more than half of the side's, or a variant's share."""
    return len(units_of(game, side)) * int(game.data["own"]["morale_over_percent"]) // 100 + 1


def _must_check(game: Game, side: str) -> bool:
    return _destroyed(game, side) >= _losses_that_force_a_check(game, side)


def _has_an_officer(game: Game, side: str) -> bool:
    return any(has_mark(unit, "officer") and not unit["lost"] for unit in units_of(game, side))


def _check_is_due(game: Game) -> bool:
    side = game.step.side or ""
    return game.step.id in STARTING_PHASES and _must_check(game, side) and "morale" not in game.state["done"]


def _record_check(game: Game, passed: bool, why: str = "") -> None:
    side = game.step.side or ""
    game.state["values"][f"{side}_broken"] = not passed
    game.state["done"].append("morale")
    game.log(
        f"The {game.scenario.sides[side]} {'passes' if passed else 'fails'} its Task Force Morale Check{why}."
    )


@rules.on_step
def _fail_without_an_officer(game: Game) -> None:
    if _check_is_due(game) and not _has_an_officer(game, game.step.side or ""):
        _record_check(game, passed=False, why=", with no officer left to take it")


def _require_check_due(game: Game) -> None:
    percent = game.data["own"]["morale_over_percent"]
    share = "half" if percent == 50 else f"{percent}%"
    require(_check_is_due(game), f"A side checks only once more than {share} of its units are destroyed.")


def _check_fields(game: Game) -> list[Field]:
    """Return the question of how the check went, or no field if the side has no officer.

    A check can be due without an officer when the last one is marked as lost in this very step.
    """
    if not _has_an_officer(game, game.step.side or ""):
        return []
    options = [Option("passed", "It passed"), Option("failed", "It failed")]
    return [Choice("outcome", "How did the check go?", "passed", options, as_buttons=True)]


@rules.action(
    lambda game: "The check is passed" if _check_fields(game) else "No officer: the check fails",
    fields=_check_fields,
    when=[
        at(*STARTING_PHASES, reason="A side checks its morale in its own Starting phase."),
        once("morale", "The check has been taken this turn."),
        _require_check_due,
    ],
)
def morale_check(game: Game, outcome: str = "failed") -> str:
    _record_check(game, outcome == "passed")
    return "the morale check"


def _require_check_taken(game: Game) -> None:
    require(not _check_is_due(game) or is_decided(game), "The morale check comes first.")


rules.guard(_require_check_taken, "next", "skip")


def _side_strength(game: Game, side: str) -> dict[str, Any]:
    units = units_of(game, side)
    return {
        "name": game.scenario.sides[side],
        "destroyed": _destroyed(game, side),
        "size": len(units),
        "checks_at": _losses_that_force_a_check(game, side),
        "has_officer": _has_an_officer(game, side),
        "broken": game.value(f"{side}_broken"),
        "units": chips(game, [unit for unit in units if not unit["pool"]]),
    }


@rules.panel("morale")
def _morale_panel(game: Game) -> dict[str, Any] | None:
    return _side_strength(game, game.step.side or "") if _check_is_due(game) else None


@rules.panel("strengths")
def _strengths_panel(game: Game) -> list[dict[str, Any]]:
    return [_side_strength(game, side) for side in game.scenario.sides]


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    line = "The {name} has lost {destroyed} of {size} units, and checks once it has lost {checks_at}."
    yield Lines("Morale", [line.format(**side) for side in _strengths_panel(game)])
