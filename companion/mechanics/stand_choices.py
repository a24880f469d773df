"""Puts a result on one of a unit's stands, and lets the unit's owner move it to another.

The result is applied at once, so that nobody waits for the choice, and later rolls see the unit as it is.
"""

from collections.abc import Sequence
from typing import Any, TypedDict

from companion.engine.dice import Roll
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Rules

from . import unit_effects
from .forces.panels import chips
from .forces.roster import Element, Roster, Stand, Unit, status_options


class StandChoice(TypedDict):
    """A result that has fallen on a stand by default."""

    status: str | None  # With None the result is a loss.
    among: dict[str, str]  # These are the stands that it could fall on, each with its status at the time.
    is_new: bool  # It arose in this step. It stays open in the next one too.


rules = Rules()
rules.let(OWN_UNITS, "choose_stand")
rules.keeps("stand_choices", dict[str, StandChoice], {})  # It is keyed by the id of the default stand.


def are_used(part: Any) -> bool:
    """Return whether any effect in this part of a scenario's data has a `chosen_stand`."""
    if isinstance(part, dict):
        return bool(part.get("chosen_stand")) or any(map(are_used, part.values()))
    return isinstance(part, list) and any(map(are_used, part))


def _pick(game: Game, among: Sequence[Stand], number: int, status: str | None) -> list[Stand]:
    """Return the stands that a result falls on by default, and record any choice.

    They are the last ones, sparing those with a mark, such as a commander.
    """
    picked = sorted(among, key=lambda each: not (each["marks"] or each["earned"]))[::-1][:number]
    for stand in picked if len(among) > number else ():
        statuses = {each["id"]: each["status"] for each in among}
        game.state["stand_choices"][stand["id"]] = StandChoice(status=status, among=statuses, is_new=True)
    return picked


def lose(game: Game, element: Element, among: Sequence[Stand], number: int, rolls: Sequence[Roll]) -> None:
    """Mark so many of these stands as lost."""
    picked = _pick(game, [each for each in among if not each["lost"]], max(number, 0), None)
    if picked or rolls:
        unit_effects.mark_lost(game, Roster(game), element, picked[::-1], True, rolls)


def set_status(game: Game, element: Element, among: Sequence[Stand], status: str) -> None:
    """Put one of these stands into a status that it is not in yet."""
    for stand in _pick(game, [e for e in among if not e["lost"] and e["status"] != status], 1, status):
        unit_effects.set_status(game, Roster(game), Unit(element, stand), status)


def _options(unit: Unit, choice: StandChoice) -> list[Stand]:
    """Return the stands that a result can be on. There are none once its own stand has changed again."""
    stand, status = unit.stand, choice["status"]
    if not stand or stand["lost"] != (status is None) or status not in (None, stand["status"]):
        return []
    return [
        each
        for each in unit.element.stands
        if each["id"] in choice["among"]
        if each is stand or not (each["lost"] or (status and each["status"] != choice["among"][each["id"]]))
    ]


def _open(game: Game) -> dict[str, tuple[Unit, list[Stand]]]:
    """Return each open choice's unit and options, by its default stand's id."""
    if not (choices := game.state["stand_choices"]):
        return {}
    roster = Roster(game)
    units = (Unit(each, stand) for each in roster.elements for stand in each.stands if stand["id"] in choices)
    return {each.id: (each, found) for each in units if (found := _options(each, choices[each.id]))[1:]}


@rules.after_action
def _close_those_with_nothing_to_choose(game: Game) -> None:
    game.state["stand_choices"] = {id: game.state["stand_choices"][id] for id in _open(game)}


@rules.on_step
def _close_old_ones(game: Game) -> None:
    choices = game.state["stand_choices"]
    game.state["stand_choices"] = {id: e | {"is_new": False} for id, e in choices.items() if e["is_new"]}


@rules.invariants
def _choices_have_known_statuses(game: Game) -> bool:
    known = {each.value for each in status_options(game)}
    return all(
        id in each["among"] and {each["status"], *each["among"].values()} <= {None, *known}
        for id, each in game.state["stand_choices"].items()
    )


def _fields(game: Game) -> list[Field]:
    choices = _open(game)

    def which(id: str) -> list[Field]:
        return [Choice("to", "It falls on", id, [Option(e["id"], e["name"]) for e in choices[id][1]])]

    options = [Option(id, unit.name) for id, (unit, _) in choices.items()]
    return [Choice("stand", "The result on", options=options, then=which)]


def _result_in_words(game: Game, choice: StandChoice) -> str:
    return next(
        (each.label for each in status_options(game) if each.value == choice["status"]), "lost"
    ).lower()


@rules.action("Choose", fields=_fields)
def choose_stand(game: Game, stand: str, to: str) -> str:
    roster, choice = Roster(game), game.state["stand_choices"].pop(stand)
    spared, chosen = roster.stand(stand), roster.stand(to)
    if choice["status"]:
        spared["status"], chosen["status"] = choice["among"][stand], choice["status"]
    else:
        spared["lost"], chosen["lost"] = False, True
    instead = f", in place of {spared['name']}" if stand != to else ""
    text = f"{chosen['name']}: {_result_in_words(game, choice)}{instead}."
    game.log(text, audience=roster.audience(roster[chosen["element"] or ""]))
    return f"the choice of {chosen['name']}"


@rules.panel("stand_choices")
def _panel(game: Game) -> list[dict[str, Any]] | None:
    """Return a player's own choices. The referee gets this step's, for the units that no player has."""
    choices = game.state["stand_choices"]
    return [
        {
            "stand": id,
            "name": unit.name,
            "element": unit.element.name,
            "result": _result_in_words(game, choices[id]),
            "options": chips(game, options),
        }
        for id, (unit, options) in _open(game).items()
        if unit.element.is_played_by(game)
        and (game.side or (choices[id]["is_new"] and not unit.element.seat))
    ] or None
