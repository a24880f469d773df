"""Defines the keys of a drop."""

from typing import Any

from marshmallow import Schema, post_load

from ..formula_keys import number, which_units, with_braces
from ..keys import Key, Kind, a_name, any_text, id_of, many, one_of, part, whole, yes_or_no
from .common import an_id, prose, when
from .weather import directions

MOST_POINTS = 100


def _points() -> Kind:
    counted, named = whole(2, MOST_POINTS), many(a_name(30), least=2, most=MOST_POINTS)
    return Kind(
        lambda value: (named if isinstance(value, list) else counted).read(value),
        f"{counted.takes}, or a list of names",
        {"anyOf": [counted.json, {"type": "array", "items": a_name(30).json}]},
    )


class Scatter(Schema):
    """How each stick drifts from where it was aimed."""

    distance = Key("How far it drifts. `wind` is the wind's strength.", number(0, 999, dice=True, unit=True))
    unit = Key("What that is measured in.", one_of("inches", "cm", "hexes", "squares"), "inches")
    direction = Key("Whether a die gives its direction, or the wind.", one_of("rolled", "downwind"), "rolled")
    directions = Key(
        "How directions are named, if there is no `wind`. If left out, it is by compass.", directions(), None
    )
    downwind = Key("What is added to a drift in the wind's own direction.", number(-99, 99), 0)
    upwind = Key("What is added to a drift straight into the wind.", number(-99, 99), 0)


class Intact(Schema):
    """Elements that land together and unhurt, with no roll. Their player chooses which."""

    count = Key("How many do.", whole(0, 80), 1)
    default = Key("Those that are chosen at first. If left out, the first are.", many(id_of(), most=80), list)
    where = Key('Where they are placed, such as "in the woods".', any_text(200), "")


class Ground(Schema):
    """Something that a stick can come down on. The players see which on the table, and tell the app."""

    id = an_id()
    label = Key("What it is called, such as “The canal”.", a_name(60))
    who = Key("It is offered only for sticks with such a stand.", which_units(), None)
    kills = Key('The stands that are lost there, such as "vehicle". "alive" is all.', which_units(), None)
    status = Key("The status that the others get.", id_of("status"), None)
    text = Key("What the log adds, if any are left.", with_braces(any_text(300)), "")


class Drop(Schema):
    """One wave of an air landing. It is made once, when play is in its step and its `when` holds."""

    id = an_id()
    label = Key("What it is called, such as “The second wave”.", a_name(40), "The drop")
    side = Key("The side that jumps.", id_of("side"))
    step = Key("The step in which it is rolled. Only Python rules may do without.", id_of("step"), None)
    when = when("It waits until this holds.")
    elements = Key(
        "The elements that jump. With no `elements`, `trait` or `cup`, it is the side's others.",
        many(id_of("element"), most=80),
        list,
    )
    trait = Key("Each element with this trait jumps. Stands from a `cup` are given it.", id_of("trait"), None)
    cup = Key("Counters are drawn blind from this cup, and each becomes a stand.", id_of("cup"), None)
    draws = Key("How many counters are drawn. If left out, all are.", number(1, 400), None)
    sticks = Key("Each element is cut into this many sticks, as evenly as it can be.", number(1, 100), None)
    stick_size = Key(
        "In place of `sticks`, the most stands in a stick. With neither key an element is one stick, and "
        "counters from a cup jump singly.",
        number(1, 100),
        None,
    )
    intact = Key("Who lands intact.", part(Intact), None)
    attached = Key("Stands with this mark can be swapped between elements beforehand.", id_of("mark"), None)
    table = Key("The landing table. Its rows' `gives` kill stands or set their status.", id_of("table"), None)
    points = Key("The drop points, among which a die picks for each stick.", _points(), None)
    scatter = Key("How a stick drifts.", part(Scatter), None)
    grounds = Key(
        "What a stick can come down on. The first is plain ground, which need not be entered.",
        many(part(Ground), most=20),
        list,
    )
    groups = Key(
        "The new elements that survivors form. If left out, they gather by point unless they drift, and "
        "otherwise by stick if their element was cut into sticks of several stands.",
        one_of("by point", "by stick", "none"),
        None,
    )
    killed_are_losses = Key(
        "Stands killed in the drop count as losses. Otherwise they leave the game.", yes_or_no(), False
    )
    text = prose("How to place the survivors.")
    notes = Key("More lines for the dispersal record.", many(with_braces(any_text(300)), most=10), list)

    @post_load
    def _fill_in(self, drop: dict[str, Any], **_: Any) -> dict[str, Any]:
        if not drop["step"]:
            drop |= {"stick_size": 1, "groups": "none"}  # Python rules drop single stands.
        if drop["stick_size"]:
            drop["sticks"] = None  # A variant cannot take the original's key away.
        elif drop["cup"] and not drop["sticks"]:
            drop["stick_size"] = 1
        by_stick = "by stick" if drop["sticks"] or drop["stick_size"] not in (None, 1) else "none"
        return drop | {
            "groups": drop["groups"] or ("by point" if drop["points"] and not drop["scatter"] else by_stick)
        }
