"""What many parts of a file have: an id, a condition, an audience."""

from marshmallow import Schema

from ..keys import Key, any_text, anything, id_of, many, pairs, part, span, whole


class Condition(Schema):
    """`when`. It holds if all of its keys do."""

    turns = Key("In these turns. Set-up is turn 0.", span(), None)
    marked = Key("In the turns with this mark.", id_of("mark of the track"), None)
    side = Key("In this side's steps.", id_of("side"), None)
    flag = Key("These are ticked, or not 0.", many(id_of("value")), list)
    unless = Key("None of these is.", many(id_of("value")), list)
    equals = Key(
        "These have exactly this value.", pairs(id_of("value"), anything(), '{ weather = "Rain" }'), dict
    )
    at_least = Key("These are this or more.", pairs(id_of("value"), whole(), "{ alarm = 3 }"), dict)
    at_most = Key("These are this or less.", pairs(id_of("value"), whole(), "{ ammo = 0 }"), dict)


def an_id() -> Key:
    return Key("The name that the rest of the file knows it by.", id_of())


def when(about: str) -> Key:
    return Key(about, part(Condition), None)


def prose(about: str) -> Key:
    return Key(about, any_text(5000), "")


def audience(about: str) -> Key:
    return Key(
        f"{about} besides the referee, as seats or sides. Left out, everyone.", many(id_of("seat")), None
    )


def steps(about: str) -> Key:
    return Key(about, many(id_of("step")), list)
