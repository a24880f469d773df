"""Takes units onto the table once they are sent for: after any delay, and by their way in."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypedDict

from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game, shared_by
from companion.engine.rules import Correction, Remark, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import ArrivalData
from companion.engine.words import listed, sentence

from ... import formulas
from ...effects import Chain
from ..roster import Element, Stand, Unit
from . import records
from .records import OnTheWay, Sent


class Entered(TypedDict):
    """A unit that came on with no tap as this step began."""

    name: str
    text: str
    audience: list[str] | None


rules = Rules()
rules.keeps("entered", list[Entered], [])


def entry_fields(game: Game, arrival: ArrivalData) -> list[Field]:
    """Return the field that asks for the way in, if the player has a choice."""
    if not (entries := arrival["entries"]):
        return []
    used = {
        came["entry"] for each in records.declared(game.data) for came in records.progress(game, each)["came"]
    }
    closed = used if arrival["spread"] and not used.issuperset(entries) else set()
    reason = "No way in takes a second unit in a turn until each has had one."
    options = [Option(each, each, reason if each in closed else None) for each in entries]
    return [Choice("entry", "Where it enters", next(each for each in entries if each not in closed), options)]


def where(arrival: ArrivalData, entry: str | None) -> str:
    """Return the words that follow "enters", such as " by the south road"."""
    if entry:
        return f" by the {entry.lower()}" if entry in arrival["entries"] else f" ({entry})"
    return f" {arrival['entry']}" if arrival["entry"] else ""


def rolls_to_enter(arrival: ArrivalData) -> bool:
    return bool(arrival["entry_table"]) or formulas.has_dice(arrival["delay"])


def _entry_step(arrival: ArrivalData) -> str:
    return arrival["enters_in"] or arrival["step"]


def _is_delayed(arrival: ArrivalData) -> bool:
    return bool(arrival["delay"]) or _entry_step(arrival) != arrival["step"]


def _turn_of_entry(game: Game, arrival: ArrivalData, delay: int) -> int:
    """Return the first turn, after a delay, in which the step for entering is still to come."""
    order = list(game.scenario.steps)
    is_past = order.index(_entry_step(arrival)) < order.index(game.step.id)
    is_after_set_up = not game.scenario.has(0, _entry_step(arrival))
    return max(game.turn + max(delay, is_past), is_after_set_up)


def is_too_late(game: Game, arrival: ArrivalData) -> bool:
    """Return whether a unit that is sent for now is sure to enter after the end of the game."""
    delay = 0 if formulas.has_dice(arrival["delay"]) else formulas.whole(game, arrival["delay"])
    return _turn_of_entry(game, arrival, delay) > game.last_turn


def when_due(game: Game, arrival: ArrivalData, turn: int) -> str:
    if turn > game.last_turn:
        return f"in turn {turn}, which is too late for this game"
    return f"in turn {turn} ({game.scenario.steps[_entry_step(arrival)].title})"


def send_for(game: Game, arrival: ArrivalData, units: Sequence[Unit], entry: str | None) -> str:
    """Bring units on together, or start them on their way. Log what happens, and return those words."""
    hidden = shared_by(records.audience(game, each) for each in units)
    if table := arrival["entry_table"]:
        reading = Chain(game, units[0]).roll(table, audience=hidden)
        entry = game.filled(reading.result, on_paper=True)[:200] if reading else None
    delay, rolls = formulas.roll(game, arrival["delay"], f"the delay of {arrival['label']}")
    turn = _turn_of_entry(game, arrival, delay)
    records.stored_progress(game, arrival)["came"] += [
        Sent(unit=each.id, name=each.name, entry=entry) for each in units
    ]
    text = _enters(arrival, units, entry)
    if (turn, _entry_step(arrival)) == (game.turn, game.step.id):
        for each in units:
            _put_on_table(game, each)
        hidden = shared_by(records.audience(game, each) for each in units)
    else:
        way = OnTheWay(arrival=arrival["id"], turn=turn, entry=entry)
        game.state["on_the_way"] |= {each.id: way.copy() for each in units}
        text += f" {when_due(game, arrival, turn)}"
    game.log(sentence(text), *rolls, audience=hidden)
    return sentence(text)


def _enters(arrival: ArrivalData, units: Sequence[Unit], entry: str | None) -> str:
    verb = "comes" if len(units) == 1 else "come"
    return f"{listed(each.name for each in units)} {verb} on{where(arrival, entry)}"


def _put_on_table(game: Game, unit: Unit) -> None:
    if unit.stand:
        unit.stand["pool"] = None
    else:
        unit.element.record["arrived"] = max(game.turn, 1)
        game.has_revealed = True


def _due_at(game: Game, position: Position) -> list[tuple[str, ArrivalData]]:
    """Return the id and the arrival of each unit that enters at a position."""
    return [
        (id, arrival)
        for id, way in sorted(game.state["on_the_way"].items())
        for arrival in records.declared(game.data)
        if arrival["id"] == way["arrival"]
        and _entry_step(arrival) == position.step.id
        and way["turn"] <= position.turn
    ]


@rules.on_step
def _enter_when_due(game: Game) -> None:
    game.state["entered"] = []
    for id, arrival in _due_at(game, game.position) if game.state["on_the_way"] else ():
        entry = game.state["on_the_way"].pop(id)["entry"]
        for unit in (each for each in records.off_table(game, arrival) if each.id == id):
            _put_on_table(game, unit)
            seats, text = records.audience(game, unit), sentence(f"Comes on now{where(arrival, entry)}")
            game.log(sentence(_enters(arrival, [unit], entry)), audience=seats)
            game.state["entered"].append(Entered(name=unit.name, text=text, audience=seats))


def _new_arrivals(game: Game, arrival: ArrivalData) -> list[Unit]:
    here = filter(records.is_here, records.members(game, arrival))
    return [each for each in here if each.stand or each.element.record["arrived"] == game.turn]


@rules.stops
def _stop_for_arrivals(game: Game, position: Position) -> bool:
    reminded = (each for each in records.declared(game.data) if each["remind_in"] == position.step.id)
    return bool(_due_at(game, position)) or any(_new_arrivals(game, each) for each in reminded)


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    for arrival in records.declared(game.data):
        if arrival["remind_in"] == game.step.id and (
            new := records.visible(game, _new_arrivals(game, arrival))
        ):
            yield Reminder(listed(each.name for each in new), game.filled(arrival["reminder"]))
    for entered in game.state["entered"]:
        if game.sees(entered["audience"]):
            yield Reminder(entered["name"], entered["text"])


def _due_in_words(game: Game, id: str) -> list[str]:
    way = game.state["on_the_way"].get(id)
    return [f"enters in turn {way['turn']}"] if way else []


@rules.remarks
def _remarks(game: Game, element: Element) -> list[Remark]:
    return [] if element.on_table else [Remark(each, "good") for each in _due_in_words(game, element.id)]


@rules.stand_notes
def _stand_notes(game: Game, stand: Stand) -> list[str]:
    return _due_in_words(game, stand["id"]) if stand["pool"] else []


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    on_the_way = game.state["on_the_way"]

    def fields(id: str) -> list[Field]:
        due, last = on_the_way[id]["turn"] if id in on_the_way else 0, game.last_turn + 1
        return [Whole("turn", "Due in turn (0 is not on its way)", due, 0, max(due, last))]

    def overrule(arrival: ArrivalData, id: str, turn: int) -> None:
        way = on_the_way.pop(id, OnTheWay(arrival=arrival["id"], turn=0, entry=None))
        if turn:
            on_the_way[id] = way | {"turn": turn}

    for arrival in filter(_is_delayed, records.declared(game.data)):
        for unit in records.off_table(game, arrival):
            yield Correction(
                f"road:{unit.id}",
                "Arrivals",
                f"{unit.name}: when it is due",
                partial(fields, unit.id),
                partial(overrule, arrival, unit.id),
                records.audience(game, unit),
            )
