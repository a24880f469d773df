"""Defines the keys of options, flags, counters and secrets, each of which holds a single value."""

from typing import Any

from marshmallow import Schema, post_load

from companion.mechanics.ranges import HIGHEST, LOWEST

from ..formula_keys import formula
from ..keys import FormulaUse, Key, a_name, anything, id_of, many, one_of, whole, yes_or_no
from .common import an_id, audience, steps, when


class _Named(Schema):
    id = an_id()
    label = Key("What the screen calls it.", a_name(200))


def _with_a_default(value: dict[str, Any], kind: str) -> dict[str, Any]:
    first = next(iter(value.get("choices", ())), None)
    nearest_to_zero = max(value.get("least", 0), min(0, value.get("most", 0)))
    fallback: Any = {"toggle": False, "whole": nearest_to_zero, "choice": first, "several": []}.get(kind, "")
    return value | {"kind": kind, "default": fallback if value["default"] is None else value["default"]}


class Value(_Named):
    """Something printed on a cup's counters."""

    kind = Key(
        "The kind of value. If left out, it follows from `choices`, `most` or `default`.",
        one_of("toggle", "whole", "choice", "several", "text", "turns"),
        None,
    )
    default = Key(
        "Its starting value. If left out, it is false, the first choice, or the number nearest to 0.",
        anything(),
        None,
    )
    choices = Key("What can be chosen.", many(a_name()), list)
    least = Key("The lowest that a number can be.", whole(), 0)
    most = Key(
        "The highest that a number can be, or how many of several may be chosen. If left out, it is 99.",
        whole(),
        None,
    )

    default_kind = "toggle"

    @post_load
    def _fill_in(self, value: dict[str, Any], **_: Any) -> dict[str, Any]:
        if value["choices"]:
            kind = "several" if isinstance(value["default"], list) else "choice"
        elif value["most"] is not None:
            kind = "whole"
        else:
            kind = {bool: "toggle", int: "whole", str: "text"}.get(type(value["default"]), self.default_kind)
        most = 99 if value["most"] is None else value["most"]
        return _with_a_default(value | {"most": most}, value["kind"] or kind)


class Option(Value):
    """A choice that the referee makes in set-up, and can change later."""

    asked = Key("Set-up asks for it, unless a ruling lists it under `options`.", yes_or_no(), True)
    at_start = Key("It can be given only when a game is made, by an event or the API.", yes_or_no(), False)


class Secret(Value):
    """Something written down in one step, and kept from the other side until it is revealed."""

    audience = Key("Who knows it besides the referee, as seats or sides.", many(id_of("seat")), list)
    step = Key("The step in which it is written down.", id_of("step"), None)

    default_kind = "text"


class _Tracked(_Named):
    audience = audience("Who sees it")
    asked = Key(
        "A tap changes it. If false, effects change it, and it shows only in its `steps`.", yes_or_no(), True
    )
    steps = steps("The steps in which it shows. If left out, it shows in every phase and at the verdict.")
    when = when("It is on screen only while this holds.")
    group = Key('The group that it is in. The panel "flags:GROUP" shows a group.', id_of(), None)


class Flag(_Tracked):
    """Something that is ticked or not. With `choices` it is one of those, such as who holds a bridge."""

    choices = Key("What it can be.", many(a_name()), list)
    default = Key(
        "Its starting value. If left out, it is false or the first choice.",
        anything("true, false or a choice"),
        None,
    )
    kind = Key("The kind of value. If left out, it follows from `choices`.", one_of("toggle", "choice"), None)

    @post_load
    def _fill_in(self, flag: dict[str, Any], **_: Any) -> dict[str, Any]:
        return _with_a_default(flag, flag["kind"] or ("choice" if flag["choices"] else "toggle"))


class Counter(_Tracked):
    """A number with a − and a + button."""

    default = Key("Its starting value. If left out, it is the allowed number nearest to 0.", whole(), None)
    least = Key("The lowest that it goes.", whole(), 0)
    most = Key("The highest that it goes.", whole(), HIGHEST)
    formula = Key(
        "It always shows this number, held within `least` and `most`.",
        formula(FormulaUse("number"), 'a formula such as "units(red, alive)"'),
        None,
    )
    losses_of = Key("It automatically counts the lost stands of this side or element.", id_of("force"), None)
    points_of = Key("It automatically counts this side's victory points.", id_of("side"), None)
    kind = Key("A counter is always a whole number, so this can be left out.", one_of("whole"), "whole")

    @post_load
    def _fill_in(self, counter: dict[str, Any], **_: Any) -> dict[str, Any]:
        if counter["losses_of"] or counter["points_of"]:
            return counter | {"default": 0, "least": LOWEST, "most": HIGHEST}
        return _with_a_default(counter, "whole")
