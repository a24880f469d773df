"""Commanders: who leads an element, and how a stand takes command."""

from collections.abc import Iterator
from typing import cast

from companion.engine.fields import Choice, Field
from companion.engine.game import Game
from companion.engine.rules import OWN_UNITS, Remark, Rules
from companion.engine.scenario_data import CommandData
from companion.engine.words import count

from ... import formulas
from ..roster import Element, Roster, Stand, has_mark, why_not_in_action

rules = Rules()
rules.let(OWN_UNITS, "take_command")


def _declared(game: Game) -> CommandData:
    return cast(CommandData, game.data["command"])


def is_commander(game: Game, stand: Stand) -> bool:
    return bool(game.data["command"]) and has_mark(stand, _declared(game)["mark"])


def commanders(game: Game, element: Element) -> list[Stand]:
    return [stand for stand in element.active if is_commander(game, stand)]


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if element.active:
        number = len(commanders(game, element))
        yield Remark(count(number, "commander") if number else "no commander")


def _fields(game: Game) -> list[Field]:
    declared = _declared(game)
    who = declared["who_may_take"]
    able = {each["id"] for each in (formulas.stands_matching(game, who) if who else Roster.stands_of(game))}

    def why_not(element: Element, stand: Stand) -> str | None:
        if stand["id"] not in able:
            return f"{stand['name']} cannot take command in {element.name}."
        if has_mark(stand, declared["mark"]):
            return f"{stand['name']} is a commander already."
        if declared["only_if_leaderless"] and commanders(game, element):
            return f"{element.name} has a commander."
        return why_not_in_action(element, stand)

    return [Choice("stand", "Stand", options=Roster(game).stand_options(why_not))]


@rules.action("Takes command", fields=_fields)
def take_command(game: Game, stand: str) -> str:
    roster = Roster(game)
    leader = roster.stand(stand)
    leader["earned"].append(_declared(game)["mark"])
    element = roster[leader["element"] or ""]
    game.log(
        f"{leader['name']} takes command in {element.name}, for good.", audience=roster.audience(element)
    )
    return "taking command"
