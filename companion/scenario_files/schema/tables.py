"""Defines the keys of tables."""

from typing import Any

from marshmallow import Schema, post_load, pre_load

from ..formula_keys import formula, number, which_units, with_braces
from ..keys import (
    FormulaUse,
    Key,
    a_name,
    any_text,
    anything,
    dice_roll,
    id_of,
    many,
    one_of,
    pairs,
    span,
    yes_or_no,
)
from .chance import offered_to, then
from .common import an_id, audience, prose, steps, when
from .dice import with_rolls_as_numbers

_STRENGTH = number(0, 999, unit=True)


class Row(Schema):
    """A row of a table. Rows go from lowest to highest, with no gap and no overlap."""

    range = Key(
        'The rolls or turns that it covers, a face such as "Hit", or with `under` "pass" or "fail by 3+".',
        span(),
    )
    text = Key("The result.", with_braces(any_text(500)), "")
    cells = Key(
        "In place of `text`, a result for each column.", many(with_braces(any_text(60)), most=30), list
    )
    then = then("The effects of this result.")
    gives = Key(
        "For Python rules: the figures that this result gives them.",
        pairs(a_name(), anything(), "any keys"),
        dict,
    )


class Modifier(Schema):
    """Something added to a table's roll or, among its `shifts`, so many columns to the right."""

    amount = Key("What is added. It may be negative.", number(-99, 99, unit=True))
    reason = Key("What it is for, as the sum will show it.", a_name(200))
    when = when("It applies only while this holds.", unit=True)
    per = Key("The amount counts once for each point of this counter.", id_of("number"), None)
    asked = Key(
        "Whoever rolls ticks it when it applies. "
        "If left out, this is true unless it has `when`, `per` or a formula.",
        yes_or_no(),
        None,
    )
    group = Key(
        'Just one modifier of a group, such as "Range", is picked. The first is the default.', a_name(), None
    )
    id = Key("The name by which the API and Python rules refer to it.", id_of(), None)


class Natural(Schema):
    """A rule for what the dice themselves show, whatever the modifiers are."""

    roll = Key("The total of the dice, before any modifier.", span(), None)
    doubles = Key("It applies only if the two dice show the same.", yes_or_no(), False)
    reads_as = Key("The result is read within this range, which is written as a row's is.", span(), None)
    text = Key("It is added to the result.", with_braces(any_text(200)), "")
    then = then("Its effects, besides those of the row.")


class Table(Schema):
    """A table to roll on, with real dice or the app's. The app shows the odds and the sum."""

    id = an_id()
    title = Key("Its heading.", a_name(200))
    text = prose("A note under it.")
    dice = Key(
        "The dice to roll. If left out, the table is read by the turn.", dice_roll(may_have_words=True), None
    )
    columns = Key("The headings, if it has several results side by side.", many(a_name(), most=30), list)
    column = Key(
        "The column to read, as its heading or its number from 1. If left out, it is asked.",
        formula(FormulaUse("anything", unit=True), 'a formula such as "quality"'),
        None,
    )
    rows = Key("Its results.", many(Row, least=1))
    modifiers = Key(
        "What can change the roll. A roll past either end of the table reads the row at that end.",
        many(Modifier, most=40),
        list,
    )
    under = Key(
        "A roll of this number or less passes, and the modifiers change the number.",
        number(-999, 999, unit=True),
        None,
    )
    naturals = Key("Natural rolls and doubles.", many(Natural, most=20), list)
    column_by = Key(
        "The attacker's and the defender's strength decide the column.",
        one_of("ratio", "difference", "signed ratio"),
        None,
    )
    attack = Key(
        "An `actor`'s strength. Those that are picked add theirs up, and roll once.", _STRENGTH, None
    )
    defence = Key("A `target`'s strength, which goes with `attack`.", _STRENGTH, None)
    rounding = Key("Where a ratio between two columns goes.", one_of("down", "up", "nearest"), "down")
    shifts = Key("What can move the column, with `column_by`.", many(Modifier, most=40), list)
    below = Key(
        'The result, with no roll, left of the first column. It may be "not allowed".',
        with_braces(a_name()),
        None,
    )
    above = Key("The result, with no roll, right of the last column.", with_braces(a_name()), None)
    actor = Key("The elements that it can be rolled for.", which_units(), None)
    target = Key('The elements that the `actor` can roll against, such as "enemy".', which_units(), None)
    per_stand = Key(
        "The `actor`, the `target` or both are single stands.", many(one_of("actor", "target"), most=2), list
    )
    once = Key("Each `actor` rolls on it only once in a step.", yes_or_no(), False)
    any_side = Key(
        "The Play page offers it for the units of every side, and not only of one that acts in the step.",
        yes_or_no(),
        False,
    )
    then = then("Effects after those of the row. One with a `result` follows only that result.")
    meanings = Key(
        "What the abbreviations in the cells stand for.",
        pairs(a_name(), a_name(200), '{ DR = "Defender retreats" }'),
        dict,
    )
    steps = steps("The steps in which the Play page offers it. It is always under More.")
    when = when("It is offered only while this holds.")
    audience = audience("Who sees it and its results")
    on_request = offered_to("roll on it")

    @pre_load
    def _read_words_as_numbers(self, table: Any, **_: Any) -> Any:
        return with_rolls_as_numbers(table)

    @post_load
    def _settle_the_modifiers(self, table: dict[str, Any], **_: Any) -> dict[str, Any]:
        for kind in ("modifier", "shift"):
            for place, each in enumerate(table[f"{kind}s"], 1):
                each["id"] = each["id"] or f"{kind}_{place}"
                if each["group"]:
                    each["asked"] = True
                elif each["asked"] is None:
                    each["asked"] = not (each["when"] or each["per"] or isinstance(each["amount"], str))
        return table
