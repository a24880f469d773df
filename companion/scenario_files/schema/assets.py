"""Defines the keys of limited assets."""

from typing import Any

from marshmallow import Schema, post_load

from ..formula_keys import number, which_units
from ..keys import Key, a_name, id_of, many, one_of, yes_or_no
from .chance import then
from .common import an_id, audience, prose, steps, when


class Asset(Schema):
    """Something with a number of uses, or whose effect lasts a while, or both."""

    id = an_id()
    label = Key("What it is called.", a_name(40))
    text = prose("A note under it.")
    side = Key(
        "The side that has it. If left out, it is the referee's, or either side's stands'.",
        id_of("side"),
        None,
    )
    each = Key("The stands or elements that each have their own.", which_units(), None)
    per = Key("Which of the two `each` picks.", one_of("stand", "element"), "stand")
    uses = Key("How often it can be used. If left out, there is no limit.", number(0, 999, unit=True), None)
    noun = Key("The word for one use, such as “smoke round”.", a_name(30), "use")
    refill = Key("When its uses come back.", one_of("never", "each turn"), "never")
    steps = steps("The steps in which the Play page offers it. It is always under More.")
    when = when("It can be used only while this holds.")
    button = Key("What the button that uses it says.", a_name(), "Use")
    on_request = Key("It has that button. If false, only an effect can use it.", yes_or_no(), True)
    lasts = Key(
        "For how many turns a use is in effect, counting the turn of its use.",
        number(0, 999, dice=True, unit=True),
        None,
    )
    until = Key("It lasts into the turn after those, and ends as this phase begins.", id_of("phase"), None)
    strikes_in = Key(
        "The phase in which it strikes in each later turn. Skipping stops there, and ending it after that "
        "phase leaves it in effect for the rest of the turn.",
        id_of("phase"),
        None,
    )
    reminder = prose("What the players are reminded of while it lasts.")
    remind_in = Key("The steps that show the reminder. If left out, all do.", many(id_of("step")), list)
    end_button = Key("What the button that ends it early says. If left out, there is none.", a_name(), None)
    at_end = then("What changes when it ends. It cannot roll or draw.")
    then = then("What a use changes.")
    audience = audience("Who knows of it")
    action = Key("The API's name for using it. If left out, it is use_ID.", id_of(), None)
    end_action = Key("The API's name for ending it. If left out, it is end_ID.", id_of(), None)

    @post_load
    def _name_the_actions(self, asset: dict[str, Any], **_: Any) -> dict[str, Any]:
        named = {"action": f"use_{asset['id']}"[:40], "end_action": f"end_{asset['id']}"[:40]}
        return asset | {key: asset[key] or name for key, name in named.items()}
