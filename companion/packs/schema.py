"""The keys of `scenario.toml`. Loading fills in every default, and loading its own output changes nothing."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from companion.mechanics.tables import DICE

_ID = validate.Regexp(
    r"[a-z][a-z0-9_]{0,39}\Z", error="Use lower-case letters, digits and _, starting with a letter."
)


def _id(**how: Any) -> fields.String:
    return fields.String(validate=_ID, **(how or {"required": True}))


def _maybe_id() -> fields.String:
    return _id(load_default=None)


def _words(longest: int = 200, **how: Any) -> fields.String:
    return fields.String(validate=validate.Length(max=longest), **(how or {"required": True}))


def _prose() -> fields.String:
    return _words(5000, load_default="")


def _number(least: int, most: int, **how: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **(how or {"required": True}))


def _many(item: Any, least: int = 0, most: int = 200) -> fields.List[Any]:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    how: dict[str, Any] = {"required": True} if least else {"load_default": list}
    return fields.List(inner, validate=validate.Length(least, most), **how)


def _audience() -> fields.List[Any]:
    """Seats besides the referee. Left out, everyone."""
    return fields.List(_id(), load_default=None)


class _Range(fields.Field[list[int]]):
    """3, "3" or "3-5", kept as its two ends."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[int]:
        text = "-".join(map(str, value)) if isinstance(value, list) else str(value)
        found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", text)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValidationError('Give a number or a rising range, such as "1-3".')
        return [int(found[1]), int(found[2] or found[1])]


class _Ids(fields.List[str]):
    """One id, or a list of them."""

    def __init__(self, **how: Any) -> None:
        super().__init__(_id(), **how)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return super()._deserialize([value] if isinstance(value, str) else value, attr, data, **kwargs)


class Condition(Schema):
    turns = _Range(load_default=None)
    side = _maybe_id()  # whose step it is
    marked = _maybe_id()
    flag = _Ids(load_default=list)
    unless = _Ids(load_default=list)


def _when() -> fields.Nested:
    return fields.Nested(Condition, load_default=None)


class Side(Schema):
    id = _id()
    name = _words(60)


class Seat(Side):
    side = _id()


class ChecklistItem(Schema):
    id = _id()
    text = _words(500)


class Step(Schema):
    id = _id()
    title = _words(60)
    text = _prose()
    side = _maybe_id()
    button = _words(60, load_default=None)
    tasks = _many(_id())
    optional = fields.Boolean(load_default=False)
    when = _when()
    panels = _many(_id())
    checklist = _many(ChecklistItem)


class Page(Schema):
    id = _id()
    title = _words(60)
    text = _prose()
    panels = _many(_id(), least=1)


class Reminder(Schema):
    title = _words(60, load_default="")
    text = _words(1000)
    steps = _many(_id(), least=1)
    when = _when()
    audience = _audience()


class Value(Schema):
    id = _id()
    label = _words()
    kind = fields.String(
        required=True, validate=validate.OneOf(["toggle", "whole", "text", "turns", "choice", "several"])
    )
    default = fields.Raw(load_default=None)
    least = _number(-9999, 9999, load_default=0)
    most = _number(-9999, 9999, load_default=99)
    choices = _many(_words(60))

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


class Flag(Value):
    kind = fields.String(load_default="toggle", validate=validate.Equal("toggle"))
    audience = _audience()
    asked = fields.Boolean(load_default=False)  # the referee answers it in the panel "flags"


class Counter(Flag):
    kind = fields.String(load_default="whole", validate=validate.Equal("whole"))


class Secret(Value):
    audience = _many(_id())
    step = _maybe_id()  # where it is plotted


class Row(Schema):
    range = _Range(required=True)
    text = _words(500, load_default="")
    cells = _many(_words(60))  # one for each column
    gives = fields.Dict(keys=fields.String(), load_default=dict)  # for a rules module to read


class Modifier(Schema):
    amount = _number(-99, 99)
    reason = _words()
    id = _maybe_id()  # with one, it applies only when it is claimed
    when = _when()


class Table(Schema):
    id = _id()
    title = _words()
    text = _prose()
    # Left out, the table is read by the turn.
    dice = fields.String(
        load_default=None, validate=validate.Regexp(DICE, error='Give dice such as "D8" or "2D6".')
    )
    columns = _many(_words(60))
    rows = _many(Row, least=1)
    modifiers = _many(Modifier)
    meanings = fields.Dict(keys=fields.String(), values=_words(), load_default=dict)  # of what the cells say


class MarkedTurns(Schema):
    id = _id()
    label = _words(20)
    otherwise = _words(20, load_default="")
    turns = _words(load_default="")
    option = _maybe_id()  # of the kind "turns", in place of `turns`


class CupKind(Schema):
    id = _id()
    name = _words(40)
    count = _number(0, 200)
    values = fields.Dict(keys=fields.String(), load_default=dict)


class Cup(Schema):
    id = _id()
    label = _words(60)
    text = _prose()
    audience = _audience()  # who may know what is in it
    placeholder = fields.Boolean(load_default=False)
    values = _many(Value)  # what each kind of counter has printed on it
    kinds = _many(CupKind, least=1)


class RecurringRoll(Schema):
    id = _id()
    step = _id()
    sides = _number(2, 100, load_default=6)
    succeeds = _Range(required=True)
    success = _words()
    failure = _words()
    only_if = _words(load_default="")  # with this, the roll waits for the referee to ask for it


class Ending(Schema):
    winner = _maybe_id()
    text = _words()
    when = _when()


class Sign(Schema):
    id = _id()
    label = _words(60)
    sign = _words(2, load_default="")


class Stands(Schema):
    name = _words(60)
    count = _number(1, 100, load_default=1)
    marks = _many(_id())


class Element(Schema):
    id = _id()
    name = _words(60)
    side = _id()
    note = _words(60, load_default="")
    traits = _many(_id())
    placeholder = fields.Boolean(load_default=False)
    reinforcement = fields.Boolean(load_default=False)
    stands = _many(Stands)


class Roster(Schema):
    hidden_in_setup = fields.Boolean(load_default=False)
    editable = fields.Boolean(load_default=True)
    stand = _words(20, load_default="stand")  # the players' word for one
    statuses = _many(Sign, least=1)  # the first is how a stand starts
    marks = _many(Sign)
    traits = _many(Sign)
    stand_actions = _many(Sign)  # a rules module's actions that a tap on a stand can stand for
    elements = _many(Element)


class Variant(Schema):
    id = _id()
    label = _words(60)
    stands = _many(Stands, least=1)


class Lever(Schema):
    id = _id()
    side = _id()
    label = _words(60)
    text = _prose()
    most = _number(1, 99, load_default=1)
    flag = _maybe_id()
    counter = _maybe_id()
    joins = _maybe_id()
    element = fields.Nested(Element, load_default=None)
    variants = _many(Variant)


class Points(Schema):
    side = _id()
    points = _number(-9999, 9999)
    reason = _words()
    when = _when()


class Answer(Schema):
    id = _id()
    label = _words()
    points = _many(Points)


class Question(Schema):
    id = _id()
    label = _words()
    text = _prose()
    answers = _many(Answer, least=2)


class LossCost(Schema):
    mark = _id()
    points = _number(-9999, 9999)
    reason = _words()


class Score(Schema):
    questions = _many(Question)
    losses = _many(LossCost)


class Section(Schema):
    title = _words()
    lines = _many(_words(2000), least=1)
    on_sheet = fields.Boolean(load_default=True)  # of a reference section: it is on the printed page too


class Briefing(Schema):
    title = _words()
    audience = _audience()
    sections = _many(Section, least=1)


class Ruling(Schema):
    kind = fields.String(required=True, validate=validate.OneOf(["ruling", "assumed"]))
    title = _words()
    text = _words(2000)
    options = _many(_id())


class ScenarioFile(Schema):
    id = _id()
    title = _words(60)
    summary = _prose()
    credit = _prose()
    order = _number(1, 999, load_default=999)  # on the home page
    turns = _number(1, 999)
    quick_start = _maybe_id()
    sides = _many(Side, least=1)
    seats = _many(Seat)
    setup = _many(Step)
    phases = _many(Step, least=1)
    verdict = fields.Nested(Step, required=True)
    pages = _many(Page)
    reminders = _many(Reminder)
    options = _many(Value)
    flags = _many(Flag)
    counters = _many(Counter)
    secrets = _many(Secret)
    marked_turns = _many(MarkedTurns)
    tables = _many(Table)
    cups = _many(Cup)
    recurring = _many(RecurringRoll)
    endings = _many(Ending)
    own = fields.Dict(keys=fields.String(), load_default=dict)  # figures for the rules modules
    roster = fields.Nested(Roster, load_default=None)
    levers = _many(Lever)
    score = fields.Nested(Score, load_default=None)
    reference = _many(Section)
    top_panels = _many(_id())  # always in view, beside the turn track
    reference_panels = _many(_id())
    briefings = _many(Briefing)
    rulings = _many(Ruling)
