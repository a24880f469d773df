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

STARTING = ("attacker_start", "defender_start")


def _destroyed(game: Game, side: str) -> int:
    return sum(unit["lost"] for unit in units_of(game, side))


def _checks_at(game: Game, side: str) -> int:
    return len(units_of(game, side)) * int(game.data["own"]["morale_over_percent"]) // 100 + 1


def _must_check(game: Game, side: str) -> bool:
    return _destroyed(game, side) >= _checks_at(game, side)


def _has_an_officer(game: Game, side: str) -> bool:
    return any(has_mark(unit, "officer") and not unit["lost"] for unit in units_of(game, side))


def _is_due(game: Game) -> bool:
    side = game.step.side or ""
    return game.step.id in STARTING and _must_check(game, side) and "morale" not in game.state["done"]


def _settle(game: Game, passed: bool, why: str = "") -> None:
    side = game.step.side or ""
    game.state["values"][f"{side}_broken"] = not passed
    game.state["done"].append("morale")
    game.log(
        f"The {game.scenario.sides[side]} {'passes' if passed else 'fails'} its Task Force Morale Check{why}."
    )


@rules.on_step
def _fail_without_an_officer(game: Game) -> None:
    if _is_due(game) and not _has_an_officer(game, game.step.side or ""):
        _settle(game, passed=False, why=", with no officer left to take it")


def _has_lost_enough(game: Game) -> None:
    percent = game.data["own"]["morale_over_percent"]
    share = "half" if percent == 50 else f"{percent}%"
    require(_is_due(game), f"A side checks only once more than {share} of its units are destroyed.")


def _outcomes(game: Game) -> list[Field]:
    """The last officer may be tapped as lost in this very step."""
    if not _has_an_officer(game, game.step.side or ""):
        return []
    options = [Option("passed", "It passed"), Option("failed", "It failed")]
    return [Choice("outcome", "How did the check go?", "passed", options, as_buttons=True)]


@rules.action(
    lambda game: "The check is passed" if _outcomes(game) else "No officer: the check fails",
    fields=_outcomes,
    when=[
        at(*STARTING, reason="A side checks its morale in its own Starting phase."),
        once("morale", "The check has been taken this turn."),
        _has_lost_enough,
    ],
)
def morale_check(game: Game, outcome: str = "failed") -> str:
    _settle(game, outcome == "passed")
    return "the morale check"


def _morale_comes_first(game: Game) -> None:
    require(not _is_due(game) or is_decided(game), "The morale check comes first.")


rules.guard(_morale_comes_first, "next", "skip")


def _strength(game: Game, side: str) -> dict[str, Any]:
    units = units_of(game, side)
    return {
        "name": game.scenario.sides[side],
        "destroyed": _destroyed(game, side),
        "size": len(units),
        "checks_at": _checks_at(game, side),
        "has_officer": _has_an_officer(game, side),
        "broken": game.value(f"{side}_broken"),
        "units": chips(game, [unit for unit in units if not unit["pool"]]),
    }


@rules.panel("morale")
def _morale(game: Game) -> dict[str, Any] | None:
    return _strength(game, game.step.side or "") if _is_due(game) else None


@rules.panel("strengths")
def _strengths(game: Game) -> list[dict[str, Any]]:
    return [_strength(game, side) for side in game.scenario.sides]


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    line = "The {name} has lost {destroyed} of {size} units, and checks once it has lost {checks_at}."
    yield Lines("Morale", [line.format(**side) for side in _strengths(game)])
