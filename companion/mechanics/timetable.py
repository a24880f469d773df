"""Lists the turns in which each part of a scenario can still happen, as far as its data says.

A condition is judged only by what is settled in advance: the turn, the marked turns and the options. Whatever
play decides is taken to be possible.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Planned
from companion.engine.scenario import Position
from companion.engine.scenario_data import ArrivalData

from . import formulas, ranges
from .forces.arrivals import records as arrivals
from .forces.arrivals import targets
from .forces.drops import records as drops
from .formulas.syntax import COUNTS, MARK, TOTALS, TURN, VALUE, Node, nodes_in
from .scoring import counting
from .triggers import game_events, schedule


def entries(game: Game, turns: range) -> Iterator[Planned]:
    """Yield each part of the scenario that this seat knows of, with those of `turns` that it can fall in."""
    for source in (_arrivals, _drops, _events, _points, _marked_turns, _rules_with_a_condition):
        yield from source(game, turns)
    for hook in game.scenario.rules.timetable:
        yield from hook(game, turns)


def _possible(game: Game, condition: formulas.Formula, turns: Sequence[int]) -> list[int]:
    """Return the turns in which a condition could hold. There are none if this seat may not know it."""
    tree = formulas.tree_of(condition)
    settled = {"turn", TURN, "last_turn"}
    settled |= {prefix + each["id"] for each in game.data["marked_turns"] for prefix in ("", MARK)}
    settled |= {prefix + each["id"] for each in game.data["options"] for prefix in ("", VALUE)}

    def could_be(wanted: bool, node: Node, turn: int) -> bool:
        if node.op == "not":
            return could_be(not wanted, node.args[0], turn)
        if node.op in ("and", "or"):
            needed = all if (node.op == "and") == wanted else any
            return needed(could_be(wanted, each, turn) for each in node.args)
        is_settled = all(
            each.value in settled if each.op == "name" else each.op not in ("dice", "of", *COUNTS, *TOTALS)
            for each in nodes_in(node)
        )
        return not is_settled or formulas.holds(game, node, Position(turn, game.step)) == wanted

    return [turn for turn in turns if could_be(True, tree, turn)] if formulas.knows(game, condition) else []


def _arrivals(game: Game, turns: range) -> Iterator[Planned]:
    for arrival in arrivals.declared(game.data):
        if not game.scenario.has(1, arrival["step"]):
            continue
        side = game.scenario.sides.get(arrival["side"] or game.scenario.steps[arrival["step"]].side or "")
        name = f"{side}: {arrival['label']}" if side else arrivals.heading(arrival)
        yield Planned(name, _turns_of_entry(game, arrival, turns))
        for unit in arrivals.visible(game, arrivals.off_table(game, arrival)):
            way = game.state["on_the_way"].get(unit.id)
            if way and way["turn"] in turns:
                yield Planned(f"{unit.name}, on its way", [way["turn"]])


def _turns_of_entry(game: Game, arrival: ArrivalData, turns: range) -> list[int]:
    """Return the turns in which one of an arrival's waiting units could come onto the table."""
    units = arrivals.visible(game, arrivals.to_send_for(game, arrival))
    is_left_to_a_call = arrival["call"] and arrival["other"]
    if not (units or is_left_to_a_call) or not targets.knows_the_target(game, arrival):
        return []
    sent: Sequence[int] = turns
    for condition in (arrival["when"], *(each["when"] for each in arrival["requires"])):
        sent = _possible(game, condition, sent)
    always = arrival | {"when": None}
    asked = units if targets.depends_on_the_unit(game, arrival) else [None]
    sent = [turn for turn in sent if any(targets.target(game, always, unit, turn) for unit in asked)]
    delay = 0 if formulas.has_dice(arrival["delay"]) else formulas.whole(game, arrival["delay"])
    return [turn + delay for turn in sent if turn + delay in turns]


def _drops(game: Game, turns: range) -> Iterator[Planned]:
    for drop in drops.to_come(game):
        if not drops.is_in_setup(game.data, drop) and game.sees(drops.audience(game, drop)):
            yield Planned(drop["label"], _possible(game, drop["when"], turns), is_routine=True)


def _events(game: Game, turns: range) -> Iterator[Planned]:
    for event in game.data["events"]:
        is_spent = event["once"] and not event["until"] and game_events.happened(game, event["id"])
        if game.scenario.has(1, event["step"]) and game.sees(event["audience"]) and not is_spent:
            due = [
                each for each in _possible(game, event["when"], turns) if schedule.is_its_turn(event, each)
            ]
            yield Planned(event["label"], due[:1] if event["once"] else due, is_routine=True)


def _points(game: Game, turns: range) -> Iterator[Planned]:
    if game.data["ledger"]:
        yield Planned("The points of each turn", turns)
    for line in game.score_data["lines"] if game.data["score"] else ():
        if game.sees(counting.who_knows(game, line)):
            scoring = _possible(game, line["when"], turns)
            if isinstance(prices := line["points"], dict):
                scoring = [turn for turn in scoring if ranges.in_turn(prices, turn)]
            name = f"{game.scenario.sides[line['side']]} points: {counting.reason_of(game, line)}"
            yield Planned(name, scoring, is_routine=line["counted"] != "each turn")
    for ending in game.data["endings"]:
        yield Planned(
            f"The ending “{ending['text']}”", _possible(game, ending["when"], turns), is_routine=True
        )


def _marked_turns(game: Game, turns: range) -> Iterator[Planned]:
    for mark in game.data["marked_turns"]:
        marked = game.turns_marked(mark["id"])
        yield Planned(mark["label"], [turn for turn in turns if turn in marked])
        if mark["otherwise"]:
            yield Planned(mark["otherwise"], [turn for turn in turns if turn not in marked], is_routine=True)


def _rules_with_a_condition(game: Game, turns: range) -> Iterator[Planned]:
    data = game.data
    records: list[Mapping[str, Any]] = [
        *data["phases"],
        *(item for phase in data["phases"] for item in phase["checklist"]),
        *data["tables"],
        *data["cups"],
        *data["assets"],
        *data["groups"],
        *data["weather"],
        *data["reminders"],
    ]
    for each in records:
        if each["when"] and game.sees(each.get("audience")):
            name = each.get("label") or each.get("title") or each["text"]
            yield Planned(game.filled(name), _possible(game, each["when"], turns), is_routine=True)
