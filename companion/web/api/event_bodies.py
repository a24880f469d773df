"""The API's request and reply bodies for events."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from companion.store.conventions.plans import MOST_SLOTS, MOST_TABLES
from companion.store.conventions.prerolls import AT_THE_TABLE, DICE

from .bodies import Result, Step, described


class _GameChoice(Schema):
    scenario = fields.String()
    rulebook = fields.String(**described("An id from the list of rulebooks, to go with `scenario`."))
    options = fields.Dict(**described("By the ids that the list of scenarios gives."))
    like = fields.String(
        validate=validate.Regexp(r"[\w-]{1,64}\Z", re.ASCII, error="That is not a token."),
        **described("The referee's token of a game to copy: its scenario, options and forces."),
    )


class NewTable(_GameChoice):
    """One table. Without `scenario` or `like` it uses the event's, and its options override the event's."""

    players = fields.Dict(fields.String(), fields.String(), **described("A name for each seat."))


class Tables(fields.Field[list[dict[str, Any]]]):
    """A field that takes either a number of identical tables, or a list of tables."""

    def __init__(self, description: str) -> None:
        each = {"type": "array", "items": {"$ref": "#/components/schemas/NewTable"}}
        super().__init__(metadata={"description": description, "oneOf": [{"type": "integer"}, each]})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[dict[str, Any]]:
        if type(value) is int:
            number = value
        elif isinstance(value, list):
            number = len(value)
        else:
            raise ValidationError("Give a whole number, or a list of tables.")
        if not 0 <= number <= MOST_TABLES:
            raise ValidationError(f"An event has from 1 to {MOST_TABLES} tables.")
        tables: list[dict[str, Any]] = (
            NewTable(many=True).load(value) if isinstance(value, list) else [{}] * number
        )
        return tables


_TIME = "ISO 8601. Without an offset it is in the event's zone."


class NewSlot(Schema):
    name = fields.String(load_default="")
    starts = fields.DateTime(load_default=None, **described(_TIME))
    ends = fields.DateTime(load_default=None, **described(_TIME))
    tables = Tables("Left out, it has the event's.")


class NewEvent(_GameChoice):
    name = fields.String(required=True)
    tables = Tables(f"Of each slot that has none of its own. Up to {MOST_TABLES} in all.")
    slots = fields.List(
        fields.Nested(NewSlot), **described(f"Up to {MOST_SLOTS}. Left out: one, with no times.")
    )
    zone = fields.String(load_default="", **described("Such as Europe/London. Left out, the server's own."))
    dice = fields.String(
        load_default=AT_THE_TABLE,
        validate=validate.OneOf(DICE),
        **described(
            "Rolled at the `table`, pre-rolled for `each` table, or the `same` for all tables of a slot."
        ),
    )


class Slot(Schema):
    number = fields.Integer(required=True)
    name = fields.String(required=True)
    starts = fields.String(required=True, allow_none=True)
    ends = fields.String(required=True, allow_none=True)


class Call(Schema):
    at = fields.String(**described("In UTC.", required=True))
    text = fields.String(required=True)


class EventTable(Schema):
    id = fields.String(**described("Its game's.", required=True))
    seats = fields.Dict(fields.String(), fields.String(), **described("Each seat's token.", required=True))
    slot = fields.Integer(required=True)
    number = fields.Integer(**described("Within its slot.", required=True))
    players = fields.Dict(
        fields.String(), fields.String(), **described("By seat, commanders' included.", required=True)
    )
    help = fields.Nested(Call, **described("Its referee's call.", required=True, allow_none=True))
    last_activity = fields.String(**described("In UTC.", required=True))
    damaged = fields.Boolean(**described("If so, what follows is left out.", required=True))
    scenario = fields.String()
    turn = fields.Integer()
    last_turn = fields.Integer(**described("Null: there is no turn limit.", allow_none=True))
    step = fields.Nested(Step)
    over = fields.Boolean()
    result = fields.Nested(Result, allow_none=True)
    score = fields.Dict(**described("By side, as the table's display shows it.", allow_none=True))
    paused = fields.Boolean()
    finish = fields.String(
        **described("At its present pace, in UTC. Null: too early to say.", allow_none=True)
    )
    in_time = fields.Boolean(**described("Whether that is within its slot.", allow_none=True))


class Event(Schema):
    id = fields.String(required=True)
    token = fields.String(required=True)
    name = fields.String(required=True)
    zone = fields.String(required=True)
    dice = fields.String(required=True, validate=validate.OneOf(DICE))
    notice = fields.String(required=True, allow_none=True)
    slots = fields.List(fields.Nested(Slot), required=True)
    tables = fields.List(fields.Nested(EventTable), required=True)
