"""Defines the keys of arrivals."""

import re
from dataclasses import replace
from typing import Any

from marshmallow import Schema

from ..formula_keys import number, which_units, with_braces
from ..keys import Key, Kind, a_name, any_text, by_turn, dice_roll, id_of, many, part, whole, yes_or_no
from .common import an_id, prose, when


def _target() -> Kind:
    """Accept a number, one for each range of turns, or a formula that can use the unit's names."""
    listed, worked = by_turn(), number(unit=True)

    def read(value: Any) -> Any:
        is_formula = isinstance(value, str) and not re.fullmatch(r"[-+]?[0-9]+\+?", value)
        return (worked if is_formula else listed).read(value)

    json = {"anyOf": [listed.json, {"type": "string"}]}
    return replace(worked, read=read, takes=f"{listed.takes}, or a formula", json=json)


class ArrivalRoll(Schema):
    """A roll of one or more dice, in which each success lets one unit arrive."""

    succeeds_from = Key("The lowest face that succeeds.", number(1, 100))
    sides = Key("How many sides each die has.", whole(2, 100), 6)
    dice = Key("How many dice are rolled in the first turn of the arrivals.", number(1, 30), 1)
    more_each_turn = Key("How many dice are added in each later turn.", whole(0, 9), 0)


class Requirement(Schema):
    """Something that a call needs."""

    when = when("What must hold.")
    otherwise = Key("What the caller is told if it does not.", with_braces(a_name(200)))


class Arrival(Schema):
    """Units that wait off the table, what brings them on, how long they take, and where they enter."""

    id = an_id()
    label = Key("What they are called together.", a_name())
    text = prose("What the players are told of them.")
    elements = Key(
        "The elements that arrive. They start off the table.", many(id_of("element"), most=80), list
    )
    who = Key("Every element with `reinforcement = true` that matches this arrives too.", which_units(), None)
    pool = Key("In place of elements, the stands that wait in this pool arrive.", id_of("pool"), None)
    step = Key("The step in which they are rolled for, called or brought on.", id_of("step"))
    when = when('They may come only while this holds, such as { turns = "3+" }.')
    needs = Key("The lowest roll that brings them on. If left out, they need no roll.", _target(), None)
    up_to = Key("In place of `needs`, the highest roll that brings them on.", _target(), None)
    dice = Key("The dice for `needs` or `up_to`.", dice_roll(), "D6")
    each = Key("Each unit rolls for itself. Otherwise one roll brings them all.", yes_or_no(), False)
    each_turn = Key("The player brings on this many in a turn, one by one.", number(1, 99), None)
    roll = Key("Dice that say how many the player may bring on, one by one.", part(ArrivalRoll), None)
    call = Key("A side may call for one of them in each turn. The action is call_ID.", yes_or_no(), False)
    side = Key("The side that calls. If left out, it is the step's.", id_of("side"), None)
    requires = Key("What a call needs besides `when`.", many(Requirement, most=10), list)
    order = Key("These elements must be called first, in this order.", many(id_of("element")), list)
    other = Key("The referee may call for a made-up element, with this name at first.", any_text(60), "")
    delay = Key("How many turns later they enter.", number(0, 99, dice=True), 0)
    enters_in = Key("The phase at whose start they enter. If left out, it is `step`.", id_of("phase"), None)
    entry = Key('Where they enter, such as "by the south road".', any_text(200), "")
    entries = Key("The ways in, of which the player picks one.", many(a_name()), list)
    spread = Key("In a turn, none of `entries` is used again until each has been.", yes_or_no(), True)
    entry_table = Key("A table that is rolled on for where they enter.", id_of("table"), None)
    reminder = prose("What the players are reminded of in the turn in which they come on.")
    remind_in = Key("The phase that shows the reminder. Skipping stops there.", id_of("phase"), None)
