"""Defines the keys of tables, cups, events and levers, and of their effects."""

from dataclasses import replace
from typing import Any

from marshmallow import Schema, ValidationError, post_load

from ..formula_keys import number, which_units, with_braces
from ..keys import (
    FormulaUse,
    Key,
    Kind,
    a_name,
    any_text,
    anything,
    id_of,
    many,
    one_of,
    pairs,
    part,
    span,
    whole,
    yes_or_no,
)
from .common import an_id, audience, prose, steps, when
from .forces import Element, Stands
from .values import Value

_AMOUNT = number(dice=True, unit=True)


def _unit_numbers(example: str) -> Kind:
    return pairs(id_of("unit's number"), _AMOUNT, f"numbers or formulas by id, such as {example}")


class Effect(Schema):
    """The value of a `then`. An effect changes one thing or one unit, so list several to change more."""

    flag = Key("Ticks this flag, or sets it `to` something.", id_of("flag"), None)
    counter = Key("Changes this counter `by` an amount, or sets it `to` a number.", id_of("counter"), None)
    loses = Key("This element loses its last stand, or as many as `by` says.", id_of("element"), None)
    arrives = Key("This element arrives, if it is still off the table.", id_of("element"), None)
    joins = Key("The `stands` join this element.", id_of("element"), None)
    element = Key("The `stands` arrive as this new element.", part(Element), None)
    roll = Key("Rolls on this table, in its `column` if it has several.", id_of("table"), None)
    draw = Key("Draws a counter from this cup.", id_of("cup"), None)
    cup = Key("This cup grows or shrinks `by` so many counters of one `kind`.", id_of("cup"), None)
    refill = Key("Puts all of this cup's counters back.", id_of("cup"), None)
    use = Key("Uses this asset, if it has a use left.", id_of("asset"), None)
    ends = Key("Ends this asset early, if it is in effect.", id_of("asset"), None)
    asset = Key("This asset gains or loses uses, `by` an amount.", id_of("asset"), None)
    text = Key("Logs this text, in which {D6} and {pins} are filled in.", with_braces(any_text(500)), "")
    each_unit = Key("The effect applies to every element that matches.", which_units(), None)
    one_unit = Key("The effect applies to one such element, picked at random.", which_units(), None)
    each_stand = Key("The effect applies to every stand that matches.", which_units(), None)
    one_stand = Key("The effect applies to one such stand, picked at random.", which_units(), None)
    chosen_stand = Key(
        "Its `losses` or `status` fall on matching stands, and their owner may pick which.",
        which_units(),
        None,
    )
    add = Key("Adds to the unit's numbers.", _unit_numbers('{ pins = 1, ammo = "-D3" }'), dict)
    set = Key("Sets the unit's numbers.", _unit_numbers("{ pins = 0 }"), dict)
    gains = Key("The unit gains these traits or marks.", many(id_of("trait or mark")), list)
    clears = Key("The unit no longer has these traits or marks.", many(id_of("trait or mark")), list)
    status = Key("The unit's stands go into this status.", id_of("status"), None)
    losses = Key("The unit loses this many stands. Less than 0 brings lost ones back.", _AMOUNT, 0)
    score = Key("Earns this score line's points, or `by` so many times them.", id_of("score line"), None)
    by = Key("The amount, for `counter`, `loses`, `cup`, `asset` or `score`.", _AMOUNT, 1)
    to = Key(
        "The new value, for `flag` or `counter`.",
        anything("true, false, a choice, a number or a formula"),
        None,
    )
    stands = Key("The new stands, for `joins` or `element`.", many(Stands), list)
    column = Key("The column of the table to read.", a_name(), None)
    kind = Key("The kind of counter, for `cup`.", id_of(), None)
    result = Key(
        "In a row with `cells`, the effect applies only if this cell is the result.",
        with_braces(a_name()),
        None,
    )
    when = when("The effect applies only if this holds. It can roll dice.", unit=True, dice=True)

    @post_load
    def _read_a_counters_value(self, effect: dict[str, Any], **_: Any) -> dict[str, Any]:
        try:
            is_formula = effect["counter"] and isinstance(effect["to"], str)
            return effect | {"to": _AMOUNT.read(effect["to"])} if is_formula else effect
        except ValueError as error:
            raise ValidationError(str(error), "to") from None


def then(about: str) -> Key:
    return Key(about, many(Effect, most=20), list)


def offered_to(verb: str) -> Key:
    return Key(
        f"The referee can {verb} at any time. If false, only effects and rules can.", yes_or_no(), True
    )


class CupKind(Schema):
    """The counters or cards of one kind."""

    id = an_id()
    name = Key("What one is called.", a_name(40))
    count = Key("How many of them the cup starts with. A formula is followed all game.", number(0, 200), 1)
    units = Key(
        "In place of `count`, there is one for each element in play that matches.", which_units(), None
    )
    named = Key(
        "Each of the `units` has a counter with its name, and `then` applies to it.", yes_or_no(), False
    )
    then = then("What drawing one changes.")
    last = Key("Drawing one ends the step's draws.", yes_or_no(), False)
    values = Key(
        "What is printed on it, for each of the cup's `values`.",
        pairs(id_of(), anything(), "a value for each of the cup's"),
        dict,
    )


def _how_many_draws() -> Kind:
    some = number(0, 200)
    return replace(
        some,
        read=lambda value: "all" if str(value).lower() == "all" else some.read(value),
        takes=f'"all", or {some.takes}',
        formula=FormulaUse("number", words=("all",)),
    )


class Cup(Schema):
    """A cup, bag or deck that is drawn from blind, by the app or at the table."""

    id = an_id()
    label = Key("What it is called.", a_name())
    text = prose("A note under it.")
    kinds = Key("The kinds of counter in it.", many(CupKind, least=1, most=40))
    steps = steps("The steps in which the Play page offers it. It is always under More.")
    draws = Key(
        "How many the big button draws, one by one, in each of its `steps`.",
        _how_many_draws(),
        0,
    )
    replace = Key("A counter goes straight back once it is drawn.", yes_or_no(), False)
    refill = Key("When the drawn counters go back in.", one_of("never", "each turn", "when empty"), "never")
    when = when("It is offered only while this holds.")
    audience = audience("Who knows what is in it and what comes out")
    on_request = offered_to("draw from it")
    values = Key(
        "The things that are printed on each counter, such as its strength.", many(Value, most=20), list
    )
    placeholder = Key("Its contents are shown as a guess, for the referee to replace.", yes_or_no(), False)


class _OwedRoll(Schema):
    sides = Key("How many sides the die has.", whole(2, 100), 6)
    succeeds = Key("The faces that succeed.", span())
    success = Key("What the unit does on a success.", a_name(200))
    failure = Key("How the unit stands until it succeeds, such as “is still stuck”.", a_name(200))
    only_if = Key(
        "A condition in words. If given, the roll waits until the referee asks for it.", any_text(200), ""
    )


class Until(_OwedRoll):
    """A roll that units make for an event, turn after turn, until they succeed."""

    each_unit = Key("Each element that matches this rolls.", which_units(), None)
    each_stand = Key("Each stand that matches this rolls.", which_units(), None)


class Event(Schema):
    """Something that happens in its step, in every turn in which its condition holds."""

    id = an_id()
    label = Key("What the big button and the log call it.", a_name())
    text = prose("What the players are told when it happens.")
    step = Key("The step in which it happens.", id_of("step"))
    when = when("It happens only if this holds.")
    every = Key(
        "It happens once in this many turns, counting from the first turn of `when`.", whole(1, 999), 1
    )
    once = Key("It happens only once in a game.", yes_or_no(), False)
    table = Key("A table that it rolls on.", id_of("table"), None)
    column = Key("The column of the table to read.", a_name(), None)
    until = Key("In place of a `table`, a roll that units make until they succeed.", part(Until), None)
    then = then("What it changes: before any roll on its `table`, or for a unit that succeeds at `until`.")
    automatic = Key("It happens with no tap as the step begins. It cannot roll or draw.", yes_or_no(), False)
    audience = audience("Who learns of it")


class RecurringRoll(_OwedRoll):
    """For Python rules: an event with an `until`, for which they pick the units."""

    id = an_id()
    step = Key("The step in which it is rolled.", id_of("step"))


class Variant(Schema):
    """One of the things that a lever can add."""

    id = an_id()
    label = Key("What its button says.", a_name())
    stands = Key("The stands that the lever's `joins` or `element` adds.", many(Stands, least=1))


class Lever(Schema):
    """Help that the referee can give a side at any time, to balance the game."""

    id = an_id()
    side = Key("The side that it helps.", id_of("side"))
    label = Key("What it is called.", a_name())
    text = prose("What it does.")
    most = Key("How many times it can be given.", whole(1, 99), 1)
    then = then("What it changes. It cannot roll or draw.")
    variants = Key("Sets of stands, of which the referee chooses one.", many(Variant), list)
