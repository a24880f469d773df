"""Defines the keys that many parts of a file have, such as an id, a condition and an audience."""

from dataclasses import replace

from marshmallow import Schema

from ..formula_keys import formula, with_braces
from ..keys import FormulaUse, Key, any_text, anything, id_of, many, pairs, part, span, whole

_CONDITION = formula(None, 'a formula such as "night or turn >= 6"')


class Condition(Schema):
    """A `when` that is written as keys, and not as a formula. It holds if all of its keys do."""

    turns = Key("It holds in these turns. Set-up is turn 0.", span(), None)
    marked = Key("It holds in the `marked_turns` with this id.", id_of("mark of the track"), None)
    side = Key("It holds in this side's steps.", id_of("side"), None)
    flag = Key("All of these values are ticked, or are not 0.", many(id_of("value")), list)
    unless = Key("All of these values are unticked, or are 0.", many(id_of("value")), list)
    equals = Key(
        "Each value is exactly as given.", pairs(id_of("value"), anything(), '{ weather = "Rain" }'), dict
    )
    at_least = Key("Each number is at least as given.", pairs(id_of("value"), whole(), "{ alarm = 3 }"), dict)
    at_most = Key("Each number is at most as given.", pairs(id_of("value"), whole(), "{ ammo = 0 }"), dict)
    formula = Key("This formula is true.", _CONDITION, None)


def an_id() -> Key:
    return Key("The short name by which the rest of the file refers to it.", id_of())


def when(about: str, *, unit: bool = False, dice: bool = False) -> Key:
    kind = part(Condition, _CONDITION, lambda written: {"formula": written})
    return Key(about, replace(kind, formula=FormulaUse("condition", dice, unit)), None)


def prose(about: str) -> Key:
    return Key(about, with_braces(any_text(5000)), "")


def audience(about: str) -> Key:
    return Key(
        f"{about} besides the referee, as seats or sides. If left out, everyone does.",
        many(id_of("seat")),
        None,
    )


def steps(about: str) -> Key:
    return Key(about, many(id_of("step")), list)
