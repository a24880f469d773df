"""Keeps and makes the rolls that units owe for an event with an `until`, turn after turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypedDict, cast

from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game, shared_by
from companion.engine.paper import Block, Lines
from companion.engine.rules import WHOSE_STEP, Correction, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import EventData, UntilData
from companion.engine.words import span

from .. import formulas, unit_effects
from ..effects import Chain
from ..forces.roster import Roster, Unit
from . import schedule


class Owed(TypedDict):
    """A roll that one subject, usually a stand, has to make."""

    roll: str  # This is the id of the event.
    subject: str
    name: str
    audience: list[str] | None  # What Python rules hide is shown to everyone by its first roll.
    turn: int  # This is the latest turn in which the roll had its chance.
    face: int  # It is 0 before the first roll.
    succeeded: bool


rules = Rules()
rules.keeps("owed", list[Owed], [])
rules.let_without_referee(WHOSE_STEP, "try_roll")


def _declared(game: Game) -> dict[str, EventData]:
    return {each["id"]: each for each in schedule.for_units(game.data)}


def _until(game: Game, owed: Owed) -> UntilData:
    return cast(UntilData, _declared(game)[owed["roll"]]["until"])


def _who(event: EventData) -> str | None:
    """Return the condition on the units that owe an event's roll, or None if Python rules pick them."""
    return until["each_unit"] or until["each_stand"] if (until := event["until"]) else None


def _units(game: Game, event: EventData) -> dict[str, Unit]:
    """Return the units that match an event's condition, by id."""
    who, stands = _who(event), bool(cast(UntilData, event["until"])["each_stand"])
    return {each.id: each for each in unit_effects.in_play(game, who, stands=stands)} if who else {}


def _readers(game: Game, owed: Owed) -> list[str] | None:
    """Return the seats that see a roll being made."""
    return owed["audience"] if _who(_declared(game)[owed["roll"]]) else None


def owe(
    game: Game,
    roll: str,
    subject: str,
    name: str,
    audience: Sequence[str] | None = None,
    *,
    late: bool = False,
) -> None:
    """Make a subject owe the roll of the event with the id `roll`. `name` is what the log calls the subject.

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


def _follow_the_roster(game: Game, *, late: bool = False) -> None:
    """Make the units that match an event's condition owe its roll, and release those that do not."""
    for event in filter(_who, schedule.for_units(game.data)):
        units, roster = _units(game, event), Roster(game)
        game.state["owed"] = [
            each
            for each in game.state["owed"]
            if each["roll"] != event["id"] or each["succeeded"] or each["subject"] in units
        ]
        known = {each["subject"]: each for each in game.state["owed"] if each["roll"] == event["id"]}
        for id, unit in units.items():
            behind = formulas.who_knows(game, _who(event), event["when"], element=unit.element)
            audience = shared_by([event["audience"], roster.audience(unit.element), behind])
            if id in known:
                known[id].update(name=unit.name, audience=audience)
            else:
                owe(game, event["id"], id, unit.name, audience, late=late)


rules.after_action(_follow_the_roster)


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
        if schedule.falls_at(game, declared[each["roll"]], position) and each["turn"] != position.turn
    ]


def _due(game: Game, *, on_request: bool) -> list[Owed]:
    due = _due_at(game, game.position)
    return [each for each in due if bool(_until(game, each)["only_if"]) == on_request]


# A roll that is made on request is no step's task, so the sequence of play would not wait for it.
rules.stops(lambda game, position: bool(_due_at(game, position)))
rules.guard(lambda game: require(not _due_at(game, game.position), "A roll is still owed here."), "skip")


@rules.on_step
def _begin_the_step(game: Game) -> None:
    game.state["owed"] = [each for each in game.state["owed"] if not each["succeeded"]]
    _follow_the_roster(game, late=True)


def _name(game: Game, owed: Owed) -> str:
    return owed["name"] if game.sees(_readers(game, owed)) else "something hidden"


def _roll(game: Game, due: list[Owed]) -> str:
    declared = _declared(game)
    units = {id: _units(game, declared[id]) for id in {each["roll"] for each in due}}
    rolls = game.dice.roll_all([Die(_until(game, each)["sides"], _name(game, each)) for each in due])
    for owed, roll in zip(due, rolls, strict=True):
        (low, high), readers = _until(game, owed)["succeeds"], _readers(game, owed)
        succeeded = low <= roll["face"] <= high
        owed.update({"turn": game.turn, "face": roll["face"], "succeeded": succeeded, "audience": readers})
        game.log(f"{owed['name']} {_outcome(game, owed)}.", roll, audience=readers)
        if succeeded:
            unit = units[owed["roll"]].get(owed["subject"])
            Chain(game, unit).apply(declared[owed["roll"]]["then"], readers)
    return "the roll"


def _outcome(game: Game, owed: Owed) -> str:
    return _until(game, owed)["success" if owed["succeeded"] else "failure"]


def _needs(game: Game, owed: Owed) -> str:
    """Return the faces that succeed, in words. The file may leave an end open, as in "4+"."""
    until = _until(game, owed)
    low, high = until["succeeds"]
    return span(max(low, 1), min(high, until["sides"]))


def _some_are_due(game: Game) -> None:
    require(_due(game, on_request=False), "No roll is owed in this step.")


def _label(game: Game) -> str:
    first, *others = _due(game, on_request=False)
    return f"Make the {len(others) + 1} rolls" if others else f"Roll for {_name(game, first)}"


@rules.action(_label, when=[_some_are_due], rolls=lambda game: True)
def roll_owed(game: Game) -> str:
    return _roll(game, _due(game, on_request=False))


def _request_field(game: Game) -> list[Field]:
    names = {e["subject"]: e["name"] for e in _due(game, on_request=True) if game.sees(_readers(game, e))}
    return [Choice("subject", "For", options=[Option(*each) for each in names.items()])]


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
            "needs": _needs(game, owed),
            "only_if": _until(game, owed)["only_if"],
            "text": declared[owed["roll"]]["text"],
        }
        for owed in game.state["owed"]
        if game.sees(_readers(game, owed))
        and schedule.falls_at(game, declared[owed["roll"]], game.position)
        and (owed["succeeded"] or owed in outstanding)
        and (owed["face"] or owed["turn"] != game.turn)
    ] or None


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    lines = [
        f"{each['name']} {_outcome(game, each)}, and needs {_needs(game, each)}."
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
        return [Toggle("succeeded", f"It {_until(game, owed)['success']}", owed["succeeded"])]

    # A roll that follows from a unit's state is corrected by correcting the unit.
    for each in (e for e in game.state["owed"] if not _who(_declared(game)[e["roll"]])):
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
