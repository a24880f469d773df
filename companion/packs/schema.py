"""The keys of `scenario.toml`. Loading fills in every default, and loading its own output changes nothing."""

from typing import Any

from marshmallow import Schema, fields, post_load, validate

from companion.engine.scenario import MOST_TURNS
from companion.mechanics.tables import DICE

from . import keys


class Side(Schema):
    id = keys.an_id()
    name = keys.words(60)


class Seat(Side):
    side = keys.an_id()


class ChecklistItem(Schema):
    id = keys.an_id()
    text = keys.words(500)
    when = keys.when()


class Step(Schema):
    id = keys.an_id()
    title = keys.words(60)
    text = keys.prose()
    side = keys.maybe_id()
    button = keys.words(60, load_default=None)
    tasks = keys.many(keys.an_id())
    optional = fields.Boolean(load_default=False)
    when = keys.when()
    panels = keys.panels()
    checklist = keys.many(ChecklistItem)


class Page(Schema):
    id = keys.an_id()
    title = keys.words(60)
    text = keys.prose()
    panels = keys.panels(least=1)


class Reminder(Schema):
    title = keys.words(60, load_default="")
    text = keys.words(1000)
    steps = keys.many(keys.an_id(), least=1)
    when = keys.when()
    audience = keys.audience()


class Value(Schema):
    id = keys.an_id()
    label = keys.words()
    kind = fields.String(
        required=True, validate=validate.OneOf(["toggle", "whole", "text", "turns", "choice", "several"])
    )
    default = fields.Raw(load_default=None)
    least = keys.number(-9999, 9999, load_default=0)
    most = keys.number(-9999, 9999, load_default=99)
    choices = keys.many(keys.words(60))

    @post_load
    def _default_for_kind(self, value: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        first = value["choices"][0] if value["choices"] else None
        plain = {
            "toggle": False,
            "whole": value["least"],
            "text": "",
            "turns": "",
            "choice": first,
            "several": [],
        }
        return value | {"default": plain[value["kind"]]} if value["default"] is None else value


class Option(Value):
    at_start = fields.Boolean(load_default=False)  # it shapes a new game, and cannot change one


class Flag(Value):
    kind = fields.String(load_default="toggle", validate=validate.OneOf(["toggle", "choice"]))
    audience = keys.audience()
    asked = fields.Boolean(load_default=False)  # the referee answers it in the panel "flags"
    group = keys.maybe_id()
    when = keys.when()  # it is asked only while this holds


class Counter(Flag):
    kind = fields.String(load_default="whole", validate=validate.Equal("whole"))


class Secret(Value):
    audience = keys.many(keys.an_id())
    step = keys.maybe_id()  # where it is plotted


class Sign(Schema):
    id = keys.an_id()
    label = keys.words(60)
    sign = keys.words(2, load_default="")


class Trait(Sign):
    side = keys.maybe_id()  # the only one that can have it


class Stands(Schema):
    numbered = fields.Boolean(load_default=False)  # even the first
    name = keys.words(60)
    count = keys.number(1, 100, load_default=1)
    marks = keys.many(keys.an_id())


class Element(Schema):
    id = keys.an_id()
    name = keys.words(60)
    side = keys.an_id()
    note = keys.words(60, load_default="")
    traits = keys.many(keys.an_id())
    placeholder = fields.Boolean(load_default=False)
    reinforcement = fields.Boolean(load_default=False)
    pool = keys.maybe_id()  # where its stands wait, to arrive one at a time
    size = keys.maybe_id()  # an option: its last stand is repeated up to that many in all
    least = keys.number(0, 100, load_default=0)
    stands = keys.many(Stands)


class Roster(Schema):
    hidden_in_setup = fields.Boolean(load_default=False)
    editable = fields.Boolean(load_default=True)
    stand = keys.words(20, load_default="stand")  # the players' word for one
    statuses = keys.many(Sign, least=1)  # the first is how a stand starts
    marks = keys.many(Sign)
    traits = keys.many(Trait)
    pools = keys.many(Trait)
    stand_actions = keys.many(Sign)  # a rules module's actions that a tap on a stand can stand for
    elements = keys.many(Element)


class Effects(Schema):
    flag = keys.maybe_id()  # is set
    counter = keys.maybe_id()
    by = keys.number(-9999, 9999, load_default=1)
    joins = keys.maybe_id()  # the element that the stands join
    element = fields.Nested(Element, load_default=None)  # or a new one for them
    stands = keys.many(Stands)


class Row(Schema):
    range = keys.Range(required=True)
    text = keys.words(500, load_default="")
    then = fields.Nested(Effects, load_default=None)  # when an event rolls this row
    cells = keys.many(keys.words(60))  # one for each column
    gives = fields.Dict(keys=fields.String(), load_default=dict)  # for a rules module to read


class Modifier(Schema):
    amount = keys.number(-99, 99)
    reason = keys.words()
    id = keys.maybe_id()  # with one, it applies only when it is claimed
    when = keys.when()


class Table(Schema):
    id = keys.an_id()
    title = keys.words()
    text = keys.prose()
    # Left out, the table is read by the turn.
    dice = fields.String(
        load_default=None, validate=validate.Regexp(DICE, error='Give dice such as "D8" or "2D6".')
    )
    columns = keys.many(keys.words(60))
    rows = keys.many(Row, least=1)
    modifiers = keys.many(Modifier)
    meanings = fields.Dict(
        keys=fields.String(), values=keys.words(), load_default=dict
    )  # of what the cells say


class MarkedTurns(Schema):
    id = keys.an_id()
    label = keys.words(20)
    otherwise = keys.words(20, load_default="")
    turns = keys.words(load_default="")
    option = keys.maybe_id()  # of the kind "turns", in place of `turns`


class CupKind(Schema):
    id = keys.an_id()
    name = keys.words(40)
    count = keys.number(0, 200)
    values = fields.Dict(keys=fields.String(), load_default=dict)


class Cup(Schema):
    id = keys.an_id()
    label = keys.words(60)
    text = keys.prose()
    audience = keys.audience()  # who may know what is in it
    placeholder = fields.Boolean(load_default=False)
    values = keys.many(Value)  # what each kind of counter has printed on it
    kinds = keys.many(CupKind, least=1)


class RecurringRoll(Schema):
    id = keys.an_id()
    step = keys.an_id()
    sides = keys.number(2, 100, load_default=6)
    succeeds = keys.Range(required=True)
    success = keys.words()
    failure = keys.words()
    only_if = keys.words(load_default="")  # with this, the roll waits for the referee to ask for it


class Ending(Schema):
    winner = keys.maybe_id()
    text = keys.words()
    when = keys.when()
    sudden = fields.Boolean(load_default=False)  # it ends the game as soon as it holds


class Event(Schema):
    id = keys.an_id()
    label = keys.words(60)
    step = keys.an_id()
    when = keys.when()
    table = keys.maybe_id()
    then = fields.Nested(Effects, load_default=None)


class ArrivalRoll(Schema):
    sides = keys.number(2, 100, load_default=6)
    dice = keys.number(1, 30, load_default=1)  # in the first turn that it applies
    more_each_turn = keys.number(0, 9, load_default=0)
    succeeds_from = keys.an_id()  # an option


class Arrival(Schema):
    id = keys.an_id()
    label = keys.words(60)
    text = keys.prose()
    step = keys.an_id()
    when = keys.when()
    pool = keys.an_id()
    each_turn = keys.number(1, 99, load_default=None)  # with neither this nor a roll, all may come
    roll = fields.Nested(ArrivalRoll, load_default=None)
    entries = keys.many(keys.words(60))  # none takes a second unit in a turn until all have had one


class Holding(Schema):
    id = keys.an_id()
    label = keys.words(60)
    group = keys.an_id()
    holder = keys.maybe_id()
    points = keys.points()


class Tally(Schema):
    id = keys.an_id()
    label = keys.words()
    group = keys.an_id()
    side = keys.an_id()
    points = keys.points()
    start = keys.number(0, 999, load_default=0)
    most = keys.number(1, 999, load_default=99)
    carries = fields.Boolean(load_default=False)  # into the next turn; otherwise each turn starts afresh


class Band(Schema):
    least = keys.number(-9999, 9999, load_default=None)  # left out for the last
    winner = keys.maybe_id()
    text = keys.words()


class Ledger(Schema):
    step = keys.an_id()  # in which a turn is scored
    holdings = keys.many(Holding)
    tallies = keys.many(Tally)
    bands = keys.many(Band, least=1)  # of the first side's points less the second's, highest first


class Variant(Schema):
    id = keys.an_id()
    label = keys.words(60)
    stands = keys.many(Stands, least=1)


class Lever(Effects):
    id = keys.an_id()
    side = keys.an_id()
    label = keys.words(60)
    text = keys.prose()
    most = keys.number(1, 99, load_default=1)
    variants = keys.many(Variant)


class Points(Schema):
    side = keys.an_id()
    points = keys.number(-9999, 9999)
    reason = keys.words()
    when = keys.when()


class Answer(Schema):
    id = keys.an_id()
    label = keys.words()
    points = keys.many(Points)


class Question(Schema):
    id = keys.an_id()
    label = keys.words()
    text = keys.prose()
    answers = keys.many(Answer, least=2)


class LossCost(Schema):
    mark = keys.an_id()
    points = keys.number(-9999, 9999)
    reason = keys.words()


class Score(Schema):
    questions = keys.many(Question)
    losses = keys.many(LossCost)


class Section(Schema):
    title = keys.words()
    lines = keys.many(keys.words(2000), least=1)
    on_sheet = fields.Boolean(load_default=True)  # of a reference section: it is on the printed page too


class Briefing(Schema):
    title = keys.words()
    audience = keys.audience()
    sections = keys.many(Section, least=1)


class Ruling(Schema):
    kind = fields.String(required=True, validate=validate.OneOf(["ruling", "assumed"]))
    title = keys.words()
    text = keys.words(2000)
    options = keys.many(keys.an_id())


class ScenarioFile(Schema):
    id = keys.an_id()
    title = keys.words(60)
    summary = keys.prose()
    credit = keys.prose()
    order = keys.number(1, 999, load_default=999)  # on the home page
    turns = keys.number(1, MOST_TURNS, load_default=None)  # left out, the game is open-ended
    turn_names = keys.many(keys.words(20))
    quick_start = keys.maybe_id()
    sides = keys.many(Side, least=1)
    seats = keys.many(Seat)
    setup = keys.many(Step)
    phases = keys.many(Step, least=1)
    verdict = fields.Nested(Step, required=True)
    pages = keys.many(Page)
    reminders = keys.many(Reminder)
    options = keys.many(Option)
    flags = keys.many(Flag)
    counters = keys.many(Counter)
    secrets = keys.many(Secret)
    marked_turns = keys.many(MarkedTurns)
    tables = keys.many(Table)
    cups = keys.many(Cup)
    recurring = keys.many(RecurringRoll)
    endings = keys.many(Ending)
    events = keys.many(Event)
    arrivals = keys.many(Arrival)
    ledger = fields.Nested(Ledger, load_default=None)
    own = fields.Dict(keys=fields.String(), load_default=dict)  # figures for the rules modules
    roster = fields.Nested(Roster, load_default=None)
    levers = keys.many(Lever)
    score = fields.Nested(Score, load_default=None)
    reference = keys.many(Section)
    top_panels = keys.panels()  # always in view, beside the turn track
    reference_panels = keys.panels()
    briefings = keys.many(Briefing)
    rulings = keys.many(Ruling)
