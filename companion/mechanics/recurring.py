"""Rolls that fall due in the same step of every turn until they succeed. Python rules start them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypedDict

from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import RecurringRollData
from companion.engine.words import span


class Owed(TypedDict):
    """A roll that one subject, usually a stand, has to make."""

    roll: str  # This is the id of a `[[recurring]]` entry in the scenario file.
    subject: str
    name: str
    audience: list[str] | None  # It applies until the first roll, which everyone sees.
    turn: int  # This is the latest turn in which the roll had its chance.
    face: int  # It is 0 before the first roll.
    succeeded: bool


rules = Rules()
rules.keeps("owed", list[Owed], [])


def _declared(game: Game) -> dict[str, RecurringRollData]:
    return {each["id"]: each for each in game.data["recurring"]}


def owe(
    game: Game,
    roll: str,
    subject: str,
    name: str,
    audience: Sequence[str] | None = None,
    *,
    late: bool = False,
) -> None:
    """Start a recurring roll for a subject. `name` is what the log calls the subject.

    The roll is made at the start of its step, so one that arises during that step waits a turn. One that is
    entered `late` was owed before the step began, and does not wait.
    """
    readers = None if audience is None else list(audience)
    turn = game.turn if _declared(game)[roll]["step"] == game.step.id and not late else 0
    game.state["owed"].append(
        Owed(roll=roll, subject=subject, name=name, audience=readers, turn=turn, face=0, succeeded=False)
    )


def forget(game: Game, subject: str) -> None:
    """Cancel every roll that a subject owes."""
    game.state["owed"] = [each for each in game.state["owed"] if each["subject"] != subject]


def _outstanding(game: Game) -> list[Owed]:
    """Return the rolls that have yet to succeed, except those of lost stands."""
    if not game.state["owed"]:
        return []
    lost = {stand["id"] for stand in game.state.get("stands", ()) if stand["lost"]}
    return [each for each in game.state["owed"] if not each["succeeded"] and each["subject"] not in lost]


def is_owed(game: Game, subject: str) -> bool:
    """Return whether a subject has a roll that has yet to succeed."""
    return any(each["subject"] == subject and not each["succeeded"] for each in game.state["owed"])


def awaits_first_roll(game: Game, subject: str) -> bool:
    return any(each["subject"] == subject and not each["face"] for each in game.state["owed"])


def _due_at(game: Game, position: Position) -> list[Owed]:
    declared = _declared(game)
    return [
        each
        for each in _outstanding(game)
        if declared[each["roll"]]["step"] == position.step.id and each["turn"] != position.turn
    ]


def _due(game: Game, *, on_request: bool) -> list[Owed]:
    declared, due = _declared(game), _due_at(game, game.position)
    return [each for each in due if bool(declared[each["roll"]]["only_if"]) == on_request]


# A roll that is made on request is no step's task, so the sequence of play would not wait for it.
rules.stops(lambda game, position: bool(_due_at(game, position)))
rules.guard(lambda game: require(not _due_at(game, game.position), "A roll is still owed here."), "skip")


@rules.on_step
def _drop_successful_rolls(game: Game) -> None:
    game.state["owed"] = [each for each in game.state["owed"] if not each["succeeded"]]


def _roll(game: Game, due: list[Owed]) -> str:
    declared = _declared(game)
    rolls = game.dice.roll_all([Die(declared[each["roll"]]["sides"], each["name"]) for each in due])
    for owed, roll in zip(due, rolls, strict=True):
        low, high = declared[owed["roll"]]["succeeds"]
        owed.update(
            {
                "turn": game.turn,
                "face": roll["face"],
                "succeeded": low <= roll["face"] <= high,
                "audience": None,
            }
        )
        game.log(f"{owed['name']} {_outcome(game, owed)}.", roll)
    return "the roll"


def _outcome(game: Game, owed: Owed) -> str:
    return _declared(game)[owed["roll"]]["success" if owed["succeeded"] else "failure"]


def _some_are_due(game: Game) -> None:
    require(_due(game, on_request=False), "No roll is owed in this step.")


def _label(game: Game) -> str:
    first, *others = _due(game, on_request=False)
    return f"Make the {len(others) + 1} rolls" if others else f"Roll for {first['name']}"


@rules.action(_label, when=[_some_are_due], rolls=lambda game: True)
def roll_owed(game: Game) -> str:
    return _roll(game, _due(game, on_request=False))


def _request_field(game: Game) -> list[Field]:
    return [
        Choice(
            "subject",
            "For",
            options=[Option(each["subject"], each["name"]) for each in _due(game, on_request=True)],
        )
    ]


@rules.action("Roll", fields=_request_field, rolls=lambda game: True)
def try_roll(game: Game, subject: str) -> str:
    return _roll(game, [each for each in _due(game, on_request=True) if each["subject"] == subject])


@rules.panel("owed")
def _panel(game: Game) -> list[dict[str, Any]] | None:
    declared, outstanding = _declared(game), _outstanding(game)
    return [
        {
            **{key: owed[key] for key in ("subject", "name", "succeeded")},
            "face": owed["face"] if owed["turn"] == game.turn else None,
            "outcome": _outcome(game, owed),
            "needs": span(*roll["succeeds"]),
            "only_if": roll["only_if"],
        }
        for owed in game.state["owed"]
        if (roll := declared[owed["roll"]])["step"] == game.step.id
        and (owed["succeeded"] or owed in outstanding)
        and (owed["face"] or owed["turn"] != game.turn)
    ] or None


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    declared = _declared(game)
    lines = [
        f"{each['name']} {_outcome(game, each)}, and needs {span(*declared[each['roll']]['succeeds'])}."
        for each in _outstanding(game)
        if game.sees(each["audience"])
    ]
    if lines:
        yield Lines("Still to roll for", [" ".join(lines)])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def overrule(owed: Owed, succeeded: bool) -> None:
        owed["succeeded"] = succeeded

    def fields(owed: Owed) -> list[Field]:
        return [Toggle("succeeded", f"It {_declared(game)[owed['roll']]['success']}", owed["succeeded"])]

    for each in game.state["owed"]:
        id = f"owed:{each['subject']}"
        yield Correction(
            id,
            "Rolls still owed",
            each["name"],
            partial(fields, each),
            partial(overrule, each),
            each["audience"],
        )


@rules.invariants
def _owed_rolls_are_declared(game: Game) -> bool:
    return all(each["roll"] in _declared(game) for each in game.state["owed"])
