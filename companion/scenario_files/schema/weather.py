"""Defines the keys of the wind, and of any other state that drifts by a table."""

from typing import Any

from marshmallow import Schema, post_load

from companion.mechanics.directions import ROSES

from ..keys import Key, Kind, a_name, either, id_of, many, one_of, whole, yes_or_no
from .common import an_id, audience, when

MOST_LEVEL = 99


def directions() -> Kind:
    """Accept the name of a rose, or a list of names for its directions."""
    known, own = one_of(*ROSES), many(a_name(3), least=4, most=16)

    def read(value: Any) -> Any:
        if not isinstance(value, list):
            return known.read(value)
        names = own.read(value)
        if len(names) % 2 or len(set(names)) < len(names):
            raise ValueError("Give an even number of different names, so that each has an opposite.")
        return names

    takes = f"{known.takes}, or a list of 4 to 16 names, clockwise from north"
    return Kind(read, takes, {"anyOf": [known.json, {"type": "array", "items": a_name(3).json}]})


class _Drifting(Schema):
    levels = Key(
        "Names for its levels, lowest first. Without them it is a number.", many(a_name(20), most=20), list
    )
    least = Key("The lowest that it goes, if it is a number.", whole(0, MOST_LEVEL), 0)
    most = Key("The highest that it goes, if it is a number.", whole(0, MOST_LEVEL), 6)
    start = Key(
        "Its starting level. If left out, it is the lowest.", either(whole(0, MOST_LEVEL), a_name(20)), None
    )
    start_table = Key("A table that is rolled on in set-up, and changes `start`.", id_of("table"), None)
    start_step = Key(
        "The set-up step for that roll. If left out, the app adds one.", id_of("set-up step"), None
    )
    tables = Key(
        "The tables by which it changes, in the order of rolling.", many(id_of("table"), most=4), list
    )
    step = Key("The phase in which it changes. If left out, it is the first.", id_of("phase"), None)
    when = when("It changes only while this holds.")
    every = Key(
        "It changes once in this many turns, counting from the first turn of `when`.", whole(1, 999), 1
    )
    for_next_turn = Key(
        "A change is for the next turn, so the last has none. If left out, it is true in the last phase.",
        yes_or_no(),
        None,
    )

    @post_load
    def _fill_in(self, drifting: dict[str, Any], **_: Any) -> dict[str, Any]:
        if drifting["levels"]:
            return drifting | {"least": 0, "most": len(drifting["levels"]) - 1}
        return drifting


class Weather(_Drifting):
    """A state that drifts by tables, such as the weather, the tide or visibility."""

    id = an_id()
    label = Key("What the screen calls it.", a_name(20))
    audience = audience("Who knows it")


class Wind(_Drifting):
    """The wind. It has a direction, and its level is its strength."""

    directions = Key("How directions are named.", directions(), "compass")
    named = Key("Whether it is named by where it blows toward or from.", one_of("toward", "from"), "toward")
    direction = Key("Its starting direction. If left out, a die gives it in set-up.", a_name(12), None)
    turned = Key(
        "The rose is drawn half a step clockwise, for a map with no direction due north.",
        either(yes_or_no(), id_of("option")),
        False,
    )
    headings = Key(
        "For sailing: a name for each heading, from straight into the wind to straight before it.",
        many(a_name(40), most=9),
        list,
    )
