"""Defines the keys for combining and splitting, for commanders, and for casualty bands."""

from marshmallow import Schema

from ..formula_keys import number, which_units, with_braces
from ..keys import Key, a_name, any_text, id_of, many, one_of, yes_or_no
from .common import an_id, prose, steps, when


class Groups(Schema):
    """A rule by which elements of one side combine and split."""

    id = an_id()
    label = Key("What those that it is about are called, in the plural.", a_name(), "Groups")
    text = prose("What the app cannot check, such as how near they must be.")
    who = Key("The elements that it is about. If left out, it is all of them.", which_units(), None)
    steps = steps("The steps in which they may. If left out, they may in any phase, under More.")
    when = when("They may only while this holds.")
    combine = Key("They may combine.", yes_or_no(), True)
    joins = Key("They may combine only with this element, and not with each other.", id_of("element"), None)
    most = Key("The most active stands that combining may give.", number(2, 400, unit=True), None)
    split_from = Key(
        "The fewest active stands that can split. If left out, none can.", number(2, 400, unit=True), None
    )
    split_evenly = Key("The two parts of a split may differ by one stand at most.", yes_or_no(), True)
    needs_commander = Key(
        "With `command`, each part of a split needs a commander, and so does `joins`.", yes_or_no(), True
    )
    losses = Key(
        "Whether losses add up and are split with the stands, or stay with the element that had them.",
        one_of("shared", "stay"),
        "shared",
    )


class Command(Schema):
    """Commanders. Each element shows how many it has, and a tap under Forces makes a stand one for good."""

    mark = Key("The roster's mark for a commander. The app adds it if need be.", id_of(), "commander")
    who_may_take = Key("The stands that may take command. If left out, all may.", which_units(), None)
    only_if_leaderless = Key("A stand may do so only in an element with no commander.", yes_or_no(), False)


class CasualtyBand(Schema):
    """A share of an element's stands that is lost, and what that gives."""

    id = Key("The name by which a variant refers to it.", id_of(), None)
    percent = Key("The share from which it applies.", number(0, 100))
    modifier = Key(
        "What it adds to the roll. If left out, it is that of the band before.", number(-99, 99), None
    )
    label = Key("Its badge. If left out, it is such as “25% band”.", any_text(20), "")
    text = Key("Anything else that it means, in a few words.", with_braces(any_text(100)), "")
    who = Key("The elements that have this band. If left out, all do.", which_units(), None)


class Casualties(Schema):
    """Casualty bands. Only an element's worst band counts."""

    bands = Key("The bands, lightest first.", many(CasualtyBand, least=1, most=12))
    text = prose("A note under them.")
    over = Key("Losses must be over a band's `percent`, and not just reach it.", yes_or_no(), False)
    roll = Key("The rulebook's name for the roll that they modify.", a_name(30), "morale")
    no_losses = Key("What is added to the roll of an element that has lost nothing.", number(-99, 99), 0)
    no_losses_for = Key("The elements that can have that. If left out, all can.", which_units(), None)
    steps = steps("The steps in which the Play page lists each element's modifier.")
    no_roll = Key("The elements that this list shows as making no roll.", which_units(), None)
    no_roll_text = Key("What it says of them.", a_name(), "No roll")
