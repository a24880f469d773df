"""The Task Force Morale Check, for a side that has lost too many of its units."""

from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.offers import is_decided
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.scenario import Position
from companion.engine.sequence import at, move_to, once
from companion.mechanics.forces.panels import chips
from companion.mechanics.forces.roster import Roster, Stand, has_mark

from .setting_up import units_of


class FailedCheck(TypedDict):
    step: str
    had_officer: bool


rules = Rules()
rules.turning_points += ["morale_check"]
rules.retellings |= {
    r"The Defender controls either objective: yes\.": "The Defender takes control of an objective.",
    r"The Defender controls either objective: no\.": "The Defender loses control of the objectives.",
    r"(No defending unit is within .+): yes\.": r"\1.",
    r"No defending unit is (within .+): no\.": r"A defending unit is \1 again.",
}
rules.keeps("failed_checks", dict[str, FailedCheck], {})  # by side; a correction of morale leaves no record

STARTING_PHASES = ("attacker_start", "defender_start")


def _destroyed(units: Sequence[Stand]) -> int:
    return sum(unit["lost"] for unit in units)


def _losses_that_force_a_check(game: Game, units: Sequence[Stand]) -> int:
    """Return the fewest destroyed units that are more than half of a side's, or a variant's share."""
    return len(units) * int(game.data["own"]["morale_over_percent"]) // 100 + 1


def _must_check(game: Game, side: str) -> bool:
    units = units_of(game, side)
    return _destroyed(units) >= _losses_that_force_a_check(game, units)


def _is_officer_in_play(unit: Stand) -> bool:
    return has_mark(unit, "officer") and not unit["lost"]


def _has_an_officer(game: Game, side: str) -> bool:
    return any(map(_is_officer_in_play, units_of(game, side)))


def _check_is_due(game: Game) -> bool:
    side = game.step.side or ""
    return game.step.id in STARTING_PHASES and _must_check(game, side) and "morale" not in game.state["done"]


def _record_check(game: Game, passed: bool, why: str = "") -> None:
    side = game.step.side or ""
    game.state["values"][f"{side}_broken"] = not passed
    game.state["done"].append("morale")
    if not passed:
        game.state["failed_checks"][side] = FailedCheck(
            step=game.step.id, had_officer=_has_an_officer(game, side)
        )
    game.log(
        f"The {game.scenario.sides[side]} {'passes' if passed else 'fails'} its Task Force Morale Check{why}."
    )


@rules.on_step
def _fail_without_an_officer(game: Game) -> None:
    if _check_is_due(game) and not _has_an_officer(game, game.step.side or ""):
        _record_check(game, passed=False, why=", with no officer left to take it")


def _why_void(game: Game, side: str, check: FailedCheck) -> str | None:
    """Return why a failed check does not stand, or None if it does."""
    if not _must_check(game, side):
        return "has not lost enough units for a check"
    if _has_an_officer(game, side) and not check["had_officer"]:
        return "has an officer to take its check"
    return None


@rules.after_action
def _withdraw_void_checks(game: Game) -> None:
    """Take back a failed check when the loss that it rests on is taken back, and let play go on."""
    failed = game.state["failed_checks"]
    if game.step.id in STARTING_PHASES and "morale" in game.state["done"]:
        # A game from release 0.1.0 has no record of this step's check. One that passed is dropped below.
        failed.setdefault(game.step.side, FailedCheck(step=game.step.id, had_officer=True))
    for side, check in sorted(failed.items()):
        if not game.value(f"{side}_broken"):
            del failed[side]
        elif why := _why_void(game, side, check):
            del failed[side]
            game.state["values"][f"{side}_broken"] = False
            is_still_decided = any(ends(game) for ends in game.scenario.rules.sudden_ends)
            if game.turn and game.step is game.scenario.verdict and not is_still_decided:
                move_to(game, Position(game.turn, game.scenario.steps[check["step"]]))
            elif game.step.id == check["step"]:
                game.state["done"] = [each for each in game.state["done"] if each != "morale"]
            game.log(f"The {game.scenario.sides[side]} {why} after all, so its morale has not failed.")


@rules.invariants
def _failed_checks_are_known(game: Game) -> bool:
    phases = [step.id for step in game.scenario.phases]
    return all(
        side in game.scenario.sides and check["step"] in phases
        for side, check in game.state["failed_checks"].items()
    )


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
    """Return how a side stands, leaving out any element that is a secret from this seat."""
    seen = {each.id: each for each in Roster(game).visible()}
    units = [unit for unit in units_of(game, side) if unit["element"] in seen]
    on_table = [unit for unit in units if not unit["pool"] and seen[unit["element"] or ""].on_table]
    return {
        "name": game.scenario.sides[side],
        "destroyed": _destroyed(units),
        "size": len(units),
        "checks_at": _losses_that_force_a_check(game, units),
        "has_officer": any(map(_is_officer_in_play, units)),
        "broken": game.value(f"{side}_broken"),
        "units": chips(game, on_table),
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
