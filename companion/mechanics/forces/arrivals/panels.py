"""Shows a step's arrivals on the Play page, and those that are still to come on the position sheet."""

from collections.abc import Iterator
from typing import Any

from companion.engine import odds
from companion.engine.game import Game
from companion.engine.offers import is_decided, task_due, why_not
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.scenario_data import ArrivalData
from companion.engine.words import listed, sentence

from ... import formulas
from ..roster import Unit, so_many_stands
from . import calls, entering, one_by_one, records
from .targets import knows_the_target, schedule, target

Card = dict[str, Any]

rules = Rules()


def _card(arrival: ArrivalData) -> Card:
    return {"manner": records.manner(arrival), "label": records.heading(arrival), "text": arrival["text"]}


def _roll(game: Game, arrival: ArrivalData, unit: Unit | None) -> Card:
    """Return what the roll needs and its chance, if this seat may know them."""
    needed = target(game, arrival, unit)
    if not needed or not knows_the_target(game, arrival):
        return {"needs": None, "chance": None, "schedule": []}
    return {
        "needs": None if needed.is_sure else f"{needed} on {arrival['dice']}",
        "chance": odds.percent(needed.chance),
        "schedule": schedule(game, arrival, unit)[1:4],
    }


def _call_card(game: Game, arrival: ArrivalData) -> Card | None:
    now, unit = records.progress(game, arrival), calls.next_in_line(game, arrival)
    if not game.is_on_side(arrival["side"] or "") or not (now["tried"] or target(game, arrival, unit)):
        return None
    if not (now["tried"] or unit or arrival["other"]):
        return None
    action = calls.action_name(arrival)
    return {
        **_card(arrival),
        **_roll(game, arrival, unit),
        "action": action,
        "answer": now["answer"] if now["tried"] else None,
        "faces": now["faces"],
        # A player whom the referee does not let act is still told what the rules say.
        "why_not": why_not(Game(game.scenario, game.state), action),
        "too_late": entering.is_too_late(game, arrival),
    }


def _status(game: Game, arrival: ArrivalData, unit: Unit) -> str:
    now = records.progress(game, arrival)
    entry = next((each["entry"] for each in now["came"] if each["unit"] == unit.id), None)
    if records.is_here(unit):
        return f"comes on{entering.where(arrival, entry)}"
    if way := game.state["on_the_way"].get(unit.id):
        return f"due in turn {way['turn']}"
    return "not yet" if unit.id in now["rolled"] else "waiting"


def _together_card(game: Game, arrival: ArrivalData) -> Card | None:
    now, members = records.progress(game, arrival), records.members(game, arrival)
    units = records.visible(
        game, [e for e in members if e.stand or e.element.record["arrived"] in (None, game.turn)]
    )
    needed = {each.id: target(game, arrival, each) for each in records.to_send_for(game, arrival)}
    trying = [each for each in units if needed.get(each.id)]
    if not (units and now["tried"]) and not (trying and formulas.knows(game, arrival["when"])):
        return None
    differ = arrival["each"] and len(set(needed.values())) > 1 and not now["tried"]
    return {
        **_card(arrival),
        **({"needs": None} if now["tried"] or differ else _roll(game, arrival, trying[0])),
        "each": arrival["each"],
        "units": [
            {
                "name": each.name,
                "rolled": now["rolled"].get(each.id),
                "here": records.is_here(each),
                "status": _status(game, arrival, each),
                "needs": _roll(game, arrival, each)["needs"] if differ else None,
            }
            for each in units
        ],
    }


def _one_by_one_card(game: Game, arrival: ArrivalData) -> Card | None:
    now, waiting = records.progress(game, arrival), len(records.to_send_for(game, arrival))
    # Another task's question must not be pushed off a small screen.
    if not (waiting or now["came"]) or task_due(game) not in (None, "roll_arrivals", "bring_on"):
        return None
    if not game.sees(one_by_one.audience(game, arrival)):
        return None
    to_roll = one_by_one.is_to_be_rolled(game, arrival)
    return {
        **_card(arrival),
        "faces": now["faces"],
        "came": [each["name"] + entering.where(arrival, each["entry"]) for each in now["came"]],
        "waiting": waiting,
        "may_come": one_by_one.still_allowed(game, arrival),
        "needs": arrival["roll"] and one_by_one.lowest_success(game, arrival),
        "chance": odds.percent(one_by_one.chance_of_any(game, arrival)) if to_roll else None,
    }


@rules.panel("arrivals")
def _panel(game: Game) -> list[Card] | None:
    if is_decided(game):
        return None
    cards = [
        *(_call_card(game, each) for each in records.in_this_step(game, "call")),
        *(_together_card(game, each) for each in records.in_this_step(game, "together")),
        *(_one_by_one_card(game, each) for each in one_by_one.open_now(game)),
    ]
    return list(filter(None, cards)) or None


def _rule_in_words(game: Game, arrival: ArrivalData, unit: Unit) -> str:
    if not knows_the_target(game, arrival) or not (runs := schedule(game, arrival, unit)):
        return ""
    turns = f"turn {listed(turns for turns, _ in runs)}"
    if records.has_a_target(arrival):
        needs = "; ".join(f"turn {turns}: {needed}" for turns, needed in runs)
        return f"{'A call' if arrival['call'] else 'The roll'} on {arrival['dice']} needs, in {needs}."
    if roll := arrival["roll"]:
        return f"In {turns}, each D{roll['sides']} of {one_by_one.lowest_success(game, arrival)}+ brings one."
    most = arrival["each_turn"]
    return f"In {turns}{f', {formulas.number_in_words(game, most)} a turn' if most else ''}."


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    lines = []
    for arrival in records.declared(game.data):
        if game.turn and game.scenario.has(0, arrival["step"]):
            continue
        units, ways = records.visible(game, records.off_table(game, arrival)), game.state["on_the_way"]
        parts = [
            f"{unit.name} comes on{entering.where(arrival, way['entry'])} "
            f"{entering.when_due(game, arrival, way['turn'])}."
            for unit in units
            if (way := ways.get(unit.id))
        ]
        if waiting := [each for each in units if each.id not in ways]:
            # The sheet's roster names the stands of a pool already.
            names = so_many_stands(game, len(waiting)) if arrival["pool"] else listed(e.name for e in waiting)
            parts += [sentence(f"Waiting: {names}")]
            parts += [_rule_in_words(game, arrival, waiting[0])]
        if parts:
            side = f" ({game.scenario.sides[arrival['side']]})" if arrival["side"] else ""
            lines.append(f"{records.heading(arrival)}{side}. {' '.join(parts)}".strip())
    if lines:
        yield Lines("", lines)
