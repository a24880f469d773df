"""Lets a side call for one of an arrival's units, once in a turn."""

from functools import partial

from companion.engine.dice import Roll
from companion.engine.errors import Refused, require
from companion.engine.fields import Choice, Field, Option, Text, Whole
from companion.engine.game import Game
from companion.engine.rules import Action, Rules
from companion.engine.scenario_data import ArrivalData, ScenarioData
from companion.engine.words import lowered

from ... import formulas
from ...dice.notation import read_throw
from ..roster import Roster, Unit
from . import entering, records
from .targets import depends_on_the_unit, target, turns_ahead

OTHER = "other"


def action_name(arrival: ArrivalData) -> str:
    return f"call_{arrival['id']}"


def next_in_line(game: Game, arrival: ArrivalData) -> Unit | None:
    return next(iter(records.to_send_for(game, arrival)), None)


def _may_call(arrival: ArrivalData, game: Game) -> None:
    step = game.scenario.steps[arrival["step"]]
    require(game.step is step, f"That call is made in “{game.scenario.name_of(step)}”.")
    # Finding who is next is slow, and in most turns a call is refused whoever that is.
    unit = next_in_line(game, arrival) if depends_on_the_unit(game, arrival) else None
    if not target(game, arrival, unit):
        raise Refused(f"{records.heading(arrival)} cannot be called {_when_not(game, arrival, unit)}.")
    require(not records.progress(game, arrival)["tried"], "There is one call a turn, and it has been made.")
    require(arrival["other"] or next_in_line(game, arrival), "There is no one left to call.")
    for each in arrival["requires"]:
        require(game.holds(each["when"]), game.filled(each["otherwise"]))


def _when_not(game: Game, arrival: ArrivalData, unit: Unit | None) -> str:
    if first := next((turn for turn in turns_ahead(game) if target(game, arrival, unit, turn)), None):
        return f"before turn {first}"
    if game.holds(arrival["when"]):
        return "in the rest of this game"
    return f"now. It takes: {formulas.in_words(game, arrival['when'])}"


def _fields(arrival: ArrivalData, game: Game) -> list[Field]:
    def describing(chosen: str) -> list[Field]:
        number = Whole("stands", game.roster_data["plural"].capitalize(), 3, 1, 30)
        return [Text("name", "Name", arrival["other"]), number] if chosen == OTHER else []

    def why_not(unit: Unit) -> str | None:
        if unit.id in game.state["on_the_way"]:
            return f"{unit.name} is on its way already."
        if first and unit.id == first.id:
            return None
        return fixed or (None if target(game, arrival, unit) else f"{unit.name} cannot be called now.")

    waiting = records.off_table(game, arrival)
    first = next((each for each in waiting if each.id not in game.state["on_the_way"]), None)
    fixed = f"{first.name} comes next." if first and first.id in arrival["order"] else None
    options = [records.unit_option(game, each, why_not(each)) for each in waiting]
    if arrival["other"]:
        barred = fixed or ("A player calls only what is on the roster." if game.side else None)
        options.append(Option(OTHER, "Something else, of the referee's choosing", barred))
    who = Choice("element", "Who comes", first.id if first else OTHER, options, then=describing)
    return [*entering.entry_fields(game, arrival), who]


def _rolls(arrival: ArrivalData, game: Game) -> bool:
    units: list[Unit | None] = [*records.to_send_for(game, arrival)]
    needed = filter(None, (target(game, arrival, each) for each in units or [None]))
    return entering.rolls_to_enter(arrival) or not all(each.is_sure for each in needed)


def _is_worth_making(arrival: ArrivalData, game: Game) -> bool:
    return bool(next_in_line(game, arrival)) and not entering.is_too_late(game, arrival)


def _call(
    arrival: ArrivalData, game: Game, element: str, name: str = "", stands: int = 0, entry: str | None = None
) -> str:
    side, now = arrival["side"] or "", records.stored_progress(game, arrival)
    unit = next((each for each in records.to_send_for(game, arrival) if each.id == element), None)
    needed = target(game, arrival, unit or next_in_line(game, arrival))
    call = f"{game.scenario.sides[side]} call for {lowered(arrival['label'])}"
    is_answered, rolls = True, list[Roll]()
    if needed and not needed.is_sure:
        total, rolls = read_throw(arrival["dice"]).roll(game.dice, f"the {call}")
        is_answered, now["faces"] = needed.is_met(total), [total]
    now["tried"], now["answer"] = True, "No one comes."
    outcome = "It is answered." if is_answered else now["answer"]
    game.log(f"{call}. {outcome}", *rolls, audience=game.scenario.seats_of(side))
    if is_answered:
        now["answer"] = entering.send_for(game, arrival, [unit or _made_up(game, side, name, stands)], entry)
    return "the call"


def _made_up(game: Game, side: str, name: str, stands: int) -> Unit:
    roster = Roster(game)
    element = roster.muster({"name": name, "side": side, "reinforcement": True})
    roster.recruit(element, [{"name": name, "count": stands, "marks": []}], for_good=False)
    return Unit(element)


def actions_for(data: ScenarioData) -> Rules:
    """Return an action for each call, which belongs to the side that makes it."""
    made = Rules()
    for arrival in records.declared(data):
        if arrival["call"]:
            name = action_name(arrival)
            made.actions[name] = Action(
                name,
                partial(_call, arrival),
                f"Call for {lowered(arrival['label'])}",
                partial(_fields, arrival),
                [partial(_may_call, arrival)],
                partial(_rolls, arrival),
                partial(_is_worth_making, arrival),
            )
            made.let(arrival["side"] or "", name)
    return made
