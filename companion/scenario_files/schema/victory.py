"""Defines the keys that decide who wins: the score, the ledger and the endings."""

import re
from dataclasses import replace
from typing import Any

from marshmallow import Schema

from ..formula_keys import number, which_units, with_braces
from ..keys import Key, Kind, a_name, by_turn, decimal, id_of, many, one_of, whole, yes_or_no
from .common import an_id, prose, when


def _points() -> Kind:
    """Accept a whole number or a decimal. A whole number stays one, since Python rules may read it."""
    return replace(decimal(), read=lambda value: (decimal() if type(value) is float else whole()).read(value))


def _points_of_a_line() -> Kind:
    """Accept points, points for each range of turns, or a formula."""
    plain, worked = _points(), number(unit=True)

    def figure(value: Any) -> Any:
        return plain.read(value.removesuffix("+") if isinstance(value, str) else value)

    def read(value: Any) -> Any:
        if isinstance(value, dict):
            by_turn().read(dict.fromkeys(value, 0))  # It checks the ranges.
            return {turns: figure(each) for turns, each in value.items()}
        is_formula = isinstance(value, str) and not re.fullmatch(r"[-+]?[0-9]+\+?", value)
        return worked.read(value) if is_formula else figure(value)

    takes = 'a number, a formula such as "1/3", or a number for each range of turns: { "1-3" = 5, "4+" = 2 }'
    json = {"type": ["number", "string", "object"], "additionalProperties": plain.json}
    return replace(worked, read=read, takes=takes, json=json)


class Points(Schema):
    """Victory points for one side."""

    side = Key("The side that gets the points.", id_of("side"))
    points = Key("How many points. They may be negative.", _points())
    reason = Key("What they are for, as the sum will show it.", a_name(200))
    when = when("They count only if this holds.")


class ScoreLine(Schema):
    """Points that the app counts by itself. Points that depend on a secret are hidden until the verdict."""

    id = an_id()
    side = Key("The side that gets the points.", id_of("side"))
    points = Key("How many points. They may be negative.", _points_of_a_line())
    reason = Key("What they are for, as the sum will show it.", with_braces(a_name(200)))
    when = when("They are scored only if this holds.")
    per = Key("They count once for each point of this counter.", id_of("number"), None)
    each = Key("They count once for each element that this holds for.", which_units(), None)
    group = Key("Of the lines that share this name, only the first that holds counts.", id_of(), None)
    counted = Key(
        "When they count: at the end of the game, the first time that `when` holds, "
        "in each turn's last phase, or whenever an effect names the line as its `score`.",
        one_of("at the end", "once", "each turn", "when earned"),
        "at the end",
    )


class Answer(Schema):
    """One answer to a question."""

    id = an_id()
    label = Key("What it says.", a_name(200))
    points = Key("What it is worth.", many(Points), list)


class Question(Schema):
    """A question whose answers are worth points. The first answer counts until the referee picks one."""

    id = an_id()
    label = Key("The question.", a_name(200))
    text = prose("How to judge it.")
    answers = Key("The possible answers.", many(Answer, least=2))


class LossCost(Schema):
    """Points for a side for each of its own stands that is lost."""

    mark = Key("Lost stands count if they have this mark.", id_of("mark"))
    points = Key("The points for each lost stand. A cost is negative.", _points())
    reason = Key("What they are for, as the sum will show it.", a_name(200))


class Band(Schema):
    """A result that depends on the first side's points minus the second's. The highest band comes first."""

    least = Key(
        "The smallest difference that gives this result. Leave it out of the last band.", whole(), None
    )
    winner = Key("The side that wins. If left out, it is a draw.", id_of("side"), None)
    text = Key("The result.", a_name(200))
    aftermath = Key("What follows from this result. The verdict and the report tell it.", a_name(600), None)


class Margin(Schema):
    """A result that depends on the winner's lead. List the widest first. A lead below the last is a draw."""

    least = Key("The smallest lead that gives this result.", whole(1))
    text = Key('What follows the winner\'s name, such as "major victory".', a_name(200))


class Score(Schema):
    """Victory by points. With neither `bands` nor `margins`, the most points win."""

    lines = Key("Points for what the app tracks.", many(ScoreLine), list)
    questions = Key("Points for what the referee must judge from the tabletop.", many(Question), list)
    losses = Key("Points for a side's own losses.", many(LossCost), list)
    margins = Key("Results that are the same for every side.", many(Margin), list)
    bands = Key("Results that differ between two sides.", many(Band), list)


class Ending(Schema):
    """A result that a condition decides, whatever the points are. If several hold, the first decides."""

    text = Key("The result.", a_name(200))
    winner = Key("The side that wins. If left out, nobody does.", id_of("side"), None)
    when = when("The condition. If left out, this is the result when no other ending holds.")
    sudden = Key("Sudden death: the verdict comes next as soon as it holds.", yes_or_no(), False)
    by_points = Key("It only stops the game, and the points decide.", yes_or_no(), False)


class Holding(Schema):
    """A place that scores in each turn for the side that holds it."""

    id = an_id()
    label = Key("What it is called.", a_name())
    group = Key("The list in which it is shown.", id_of(), "places")
    holder = Key("Who holds it at the start.", id_of("side"), None)
    points = Key("What it scores in a turn.", decimal(), 0.0)


class Tally(Schema):
    """A number of things that scores for a side in each turn."""

    id = an_id()
    label = Key("What is counted.", a_name(200))
    group = Key("The list in which it is shown.", id_of(), "counts")
    side = Key("The side that scores.", id_of("side"))
    points = Key("What each one scores.", decimal(), 0.0)
    start = Key("How many a turn starts with.", whole(0, 999), 0)
    most = Key("The most there can be.", whole(1, 999), 99)
    carries = Key("The number carries into the next turn.", yes_or_no(), False)


class Ledger(Schema):
    """The score turn by turn, with places and counts that score. It needs two sides and fixed `turns`."""

    step = Key("The phase in which a turn is scored.", id_of("phase"))
    holdings = Key("The places that can be held.", many(Holding), list)
    tallies = Key("What is counted.", many(Tally), list)
    bands = Key("The possible results of the game.", many(Band, least=1))
