"""The API's request and reply bodies for reading pasted text."""

from marshmallow import Schema, fields

from companion.editor.pasting.cells import LONGEST

from .bodies import described


class Pasted(Schema):
    text = fields.String(**described(f"Up to {LONGEST:,} characters.", required=True))


class Doubt(Schema):
    line = fields.Integer(**described("Its number in the text, from 1.", required=True))
    message = fields.String(required=True)


class LeftOut(Doubt):
    text = fields.String(required=True)


class _Reading(Schema):
    doubts = fields.List(
        fields.Nested(Doubt), **described("Empty where the text has one sensible reading.", required=True)
    )
    left_out = fields.List(
        fields.Nested(LeftOut), **described("The lines that were not used.", required=True)
    )


class ReadRow(Schema):
    low = fields.Integer(allow_none=True, **described("Null: an open end.", required=True))
    high = fields.Integer(allow_none=True, **described("Null: an open end.", required=True))
    cells = fields.List(fields.String(), required=True)


class ReadModifier(Schema):
    amount = fields.Integer(required=True)
    reason = fields.String(required=True)


class ReadTable(_Reading):
    title = fields.String(required=True)
    dice = fields.String(allow_none=True, **described("Null: it is read by the turn.", required=True))
    columns = fields.List(fields.String(), **described("Empty for one column of results.", required=True))
    rows = fields.List(fields.Nested(ReadRow), required=True)
    modifiers = fields.List(fields.Nested(ReadModifier), required=True)
    meanings = fields.Dict(fields.String(), fields.String(), **described("By result.", required=True))
    notes = fields.List(fields.String(), required=True)


class ReadStands(Schema):
    name = fields.String(required=True)
    count = fields.Integer(required=True)


class ReadUnit(Schema):
    name = fields.String(required=True)
    stands = fields.List(fields.Nested(ReadStands), required=True)
    side = fields.String(**described("As it is written."))
    note = fields.String()


class ReadRoster(_Reading):
    units = fields.List(fields.Nested(ReadUnit), required=True)


class ReadPerson(Schema):
    name = fields.String(required=True)
    slots = fields.List(fields.String(), **described("As they are written."))
    table = fields.Integer()
    seat = fields.String(**described("As it is written, but `referee` for any word for one."))
    referee = fields.Boolean()
    scenario = fields.String(**described("As it is written."))


class ReadSignUp(_Reading):
    people = fields.List(fields.Nested(ReadPerson), required=True)
