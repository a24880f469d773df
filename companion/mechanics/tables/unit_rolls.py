"""Remembers what each unit has rolled in this step, and shows a commander their units' rolls."""

from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from companion.engine.game import Game
from companion.engine.rules import Remark, Rules
from companion.engine.scenario_data import TableData

from ..forces.panels import card
from ..forces.roster import Element, Roster, Unit
from ..formulas.syntax import ACTOR, TARGET
from ..step_results import ResultLine, lines_since
from . import actors, lookup


class UnitRoll(TypedDict):
    """The latest roll that some units made on one table in this step."""

    table: str
    actors: list[str]  # These and the targets are ids of elements or of stands.
    targets: list[str]
    audience: list[str] | None
    result: str  # It is in the table's own words.
    lines: list[ResultLine]


rules = Rules()
rules.keeps("unit_rolls", list[UnitRoll], [])


def record(game: Game, table: TableData, result: str, since: int, audience: list[str] | None) -> None:
    """Record the roll in hand, whose log entries begin at the index `since`."""
    rolled, targets = list(game.roles[ACTOR]), list(game.roles.get(TARGET, ()))
    earlier = [e for e in game.state["unit_rolls"] if (e["table"], e["actors"]) != (table["id"], rolled)]
    lines = lines_since(game, since)
    roll = UnitRoll(
        table=table["id"], actors=rolled, targets=targets, audience=audience, result=result, lines=lines
    )
    game.state["unit_rolls"] = [*earlier, roll]


@rules.on_step
def _forget(game: Game) -> None:
    game.state["unit_rolls"] = []


def _seen(game: Game) -> list[UnitRoll]:
    return [each for each in game.state["unit_rolls"] if game.sees(each["audience"])]


def who_has_rolled(game: Game, table: TableData) -> set[str]:
    """Return the ids of the units that this seat knows to have rolled on a table in this step."""
    return {id for each in _seen(game) if each["table"] == table["id"] for id in each["actors"]}


def yet_to_roll(game: Game, table: TableData, units: Sequence[Unit]) -> list[Unit]:
    rolled = who_has_rolled(game, table)
    return [each for each in units if each.id not in rolled]


def _is_among(element: Element, ids: Sequence[str]) -> bool:
    return element.id in ids or any(each["id"] in ids for each in element.stands)


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if any(_is_among(element, each["actors"]) for each in _seen(game)):
        yield Remark("has rolled", "good")


@rules.fact("rolled")
def _rolled(game: Game) -> list[dict[str, Any]]:
    return [{"table": each["table"], "elements": each["actors"]} for each in _seen(game)]


@rules.panel("outcome_is_unit_roll")
def _outcome_is_unit_roll(game: Game) -> bool:
    """Return whether the step's latest result is that of a unit's roll."""
    return any(each["lines"][-1:] == game.state["outcome"][-1:] for each in _seen(game))


def _next_to_roll(game: Game, table: TableData, able: Sequence[Unit]) -> list[str]:
    """Return who rolls if an element's button is tapped: all of it that has yet to, or else all again."""
    waiting = yet_to_roll(game, table, able)
    if able[0].stand and len(waiting) == len(able) > 1:
        return [able[0].element.id]
    return [each.id for each in waiting or (() if table["once"] else able)]


def _split_at(result: str, text: str) -> tuple[str, str, str]:
    """Return a line of the log as what comes before a roll's result, the result, and the rest."""
    before, found, after = text.partition(f": {result}")
    return (f"{before}: ", result, after) if found else (text, "", "")


@rules.panel("unit_rolls")
def _panel(game: Game) -> dict[str, Any] | None:
    """Return what each of a commander's elements can roll in this step, and the results that concern it."""
    own = Roster(game).commanded()
    buttons: dict[str, list[dict[str, Any]]] = {each.id: [] for each in own}
    for_all = []
    for table in game.data["tables"]:
        is_here = game.step.id in table["steps"] and actors.is_turn_of(game, table, game.side or "")
        if not (is_here and table["actor"] and lookup.is_offered(game, table)):
            continue
        able = [each for each in actors.actors(game, table) if each.element.id in buttons]
        waiting = yet_to_roll(game, table, able)
        for id in dict.fromkeys(each.element.id for each in able):
            if ids := _next_to_roll(game, table, [each for each in able if each.element.id == id]):
                is_due = any(each.element.id == id for each in waiting)
                buttons[id].append({"table": table, "elements": ids, "is_due": is_due})
        if len({each.element.id for each in waiting}) > 1 and not lookup.is_fought_together(table):
            for_all.append({"table": table, "elements": [each.id for each in waiting]})
    rows = [
        {
            "card": card(game, element),
            "buttons": buttons[element.id],
            "results": [
                [
                    line | {"parts": _split_at(each["result"], line["text"])}
                    for line in each["lines"]
                    if game.sees(line["audience"])
                ]
                for each in _seen(game)
                if _is_among(element, [*each["actors"], *each["targets"]])
            ],
        }
        for element in own
    ]
    rows = [each for each in rows if each["buttons"] or each["results"]]
    return {"rows": rows, "for_all": for_all} if rows else None
