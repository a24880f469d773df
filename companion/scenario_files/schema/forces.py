"""Defines the keys of the roster."""

import re
from typing import Any

from marshmallow import Schema, post_load, pre_load

from ..formula_keys import which_units
from ..keys import (
    Key,
    Kind,
    a_name,
    any_text,
    id_of,
    many,
    pairs,
    whole,
    yes_or_no,
)
from .common import an_id


class Sign(Schema):
    """A status that a stand can be in, or a mark that it can have."""

    id = an_id()
    label = Key("What the screen calls it.", a_name())
    sign = Key("A letter or symbol for it.", any_text(2), "")


class Trait(Sign):
    """A kind of element, or a pool in which stands wait."""

    side = Key("The only side that can have it.", id_of("side"), None)


class ElementTrait(Trait):
    """Something that an element is or is not, such as veteran or out of ammunition."""

    shown = Key("The element's card names it, and effects can change it.", yes_or_no(), False)
    asked = Key("It is `shown`, and a tap on Forces changes it.", yes_or_no(), False)

    @post_load
    def _fill_in(self, trait: dict[str, Any], **_: Any) -> dict[str, Any]:
        return trait | {"shown": trait["shown"] or trait["asked"]}


class UnitNumber(Schema):
    """A number that each element carries, such as its quality, its pins or its ammunition."""

    id = an_id()
    label = Key("What the screen calls it.", a_name(20))
    default = Key(
        "Its starting value. If left out, only the elements that give it under `numbers` have it, "
        "or all have the number nearest to 0 if none does.",
        whole(),
        None,
    )
    least = Key("The lowest that it goes.", whole(), 0)
    most = Key("The highest that it goes.", whole(), 99)
    per_stand = Key("Each stand has its own, such as a figure's wounds.", yes_or_no(), False)
    lost_when = Key("The unit is lost if this holds once the number changes.", which_units(), None)
    hidden = Key("Only the unit's own side and the referee see it.", yes_or_no(), False)
    asked = Key("A tap on Forces changes it. If false, only effects and corrections do.", yes_or_no(), True)


class Stands(Schema):
    """Stands of one name: the smallest things that can be lost."""

    name = Key("What one is called.", a_name())
    count = Key("How many there are. If there are several, they are numbered.", whole(1, 100), 1)
    marks = Key("The marks that they have, from the roster's `marks`.", many(id_of("mark")), list)
    numbered = Key("The stand is numbered even if there is only one.", yes_or_no(), False)


def _stands_or_their_number() -> Kind:
    listed = many(Stands)

    def read(value: Any) -> Any:
        if not isinstance(value, list | dict):
            raise ValueError('Give their number, as stands = 6, or a list: [{ name = "Rifles", count = 6 }].')
        return listed.read(value)

    json = {"anyOf": [{"type": "integer"}, listed.json]}
    return Kind(read, f"a number, or {listed.takes}", json, part=Stands, is_list=True)


class Element(Schema):
    """A body of troops, made of stands."""

    id = an_id()
    name = Key("What the players call it.", a_name())
    side = Key("The side that it belongs to.", id_of("side"))
    stands = Key(
        "Its stands. If left out, it has one stand with the element's name.", _stands_or_their_number(), list
    )
    note = Key("A few words beside it, such as its quality.", any_text(60), "")
    traits = Key("What kind of element it is, from the roster's `traits`.", many(id_of("trait")), list)
    numbers = Key(
        "Its starting values for the roster's `numbers`.",
        pairs(id_of("unit's number"), whole(), "{ quality = 4 }"),
        dict,
    )
    reinforcement = Key(
        "It starts off the table. So does every element that `reinforcements` names.", yes_or_no(), False
    )
    pool = Key("The pool in which its stands wait for `arrivals`.", id_of("pool"), None)
    size = Key(
        "An option that sets its number of stands. Its last stand is repeated to make up the number.",
        id_of("option"),
        None,
    )
    least = Key("The fewest stands that it can be cut to.", whole(0, 100), 0)
    placeholder = Key("It is shown as a guess, for the referee to replace.", yes_or_no(), False)

    @pre_load
    def _stands_by_number(self, element: dict[str, Any], **_: Any) -> dict[str, Any]:
        number = element.get("stands", 1)
        if type(number) is int or (isinstance(number, str) and re.fullmatch("[0-9]{1,9}", number)):
            called = element.get("name")
            called = called[:60] if isinstance(called, str) and called.strip() else "Stand"
            return element | {"stands": [{"name": called, "count": number}]}
        return element


class Roster(Schema):
    """The forces. A tap on a stand marks it lost."""

    elements = Key("The troops of all sides.", many(Element, most=80), list)
    stand = Key("The players' word for a stand.", a_name(20), "stand")
    plural = Key("The plural of `stand`. If left out, an s is added.", a_name(21), None)
    statuses = Key(
        "The statuses that a stand can be in, besides lost. Stands start in the first.",
        many(Sign, most=12),
        list,
    )
    marks = Key("The marks that a stand can have, such as armour.", many(Sign), list)
    traits = Key("Kinds of element.", many(ElementTrait), list)
    numbers = Key("The numbers that units carry.", many(UnitNumber, most=12), list)
    pools = Key("Places where stands wait to arrive one by one.", many(Trait), list)
    hidden_in_setup = Key("A side sees only its own forces until turn 1.", yes_or_no(), False)
    editable = Key("The referee can change the roster in the app.", yes_or_no(), True)
    stand_actions = Key("For Python rules: actions that are done by tapping a stand.", many(Sign), list)

    @post_load
    def _fill_in(self, roster: dict[str, Any], **_: Any) -> dict[str, Any]:
        for each in roster["numbers"]:
            if each["default"] is None and not any(
                each["id"] in one["numbers"] for one in roster["elements"]
            ):
                each["default"] = max(each["least"], min(0, each["most"]))
        roster["plural"] = roster["plural"] or f"{roster['stand']}s"
        return roster | {"statuses": roster["statuses"] or [{"id": "good", "label": "In play", "sign": ""}]}
