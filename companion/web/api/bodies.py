"""The API's request and reply bodies for games. They check requests, and feed the OpenAPI description."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from companion.engine.fields import NAME_LENGTH


def described(description: str, **arguments: Any) -> dict[str, Any]:
    """Return a marshmallow field's arguments, with a description for OpenAPI added."""
    return {"metadata": {"description": description}, **arguments}


def _check_printable(text: str) -> None:
    if not text.isprintable():
        raise ValidationError("Use printable characters only.")


def _check_seed(value: object) -> None:
    if type(value) not in (int, str) or len(str(value)) > 200:
        raise ValidationError("Give a whole number, or a text of up to 200 characters.")
    _check_printable(str(value))


class NewGame(Schema):
    scenario = fields.String(**described("An id from the list, or of your own scenario.", required=True))
    rulebook = fields.String(load_default=None, **described("An id from the list, or of your own rulebook."))
    name = fields.String(load_default=None, **described(f"Up to {NAME_LENGTH} characters."))
    referee = fields.Boolean(load_default=True, **described("False: the sides play without one."))
    options = fields.Dict(load_default=None, **described("By the ids that the list of scenarios gives."))
    seed = fields.Raw(
        load_default=None,
        validate=_check_seed,
        **described("A number or text. The same seed rolls the same."),
    )


class ActionRequest(Schema):
    action = fields.String(required=True)
    args = fields.Dict(load_default=None, **described("Those left out take their defaults."))
    dice = fields.List(
        fields.Raw(metadata={"type": "integer"}),
        load_default=None,
        **described("Real dice, in the order asked. Left out, the app rolls."),
    )
    draws = fields.List(
        fields.String(validate=validate.Length(max=200)),
        load_default=None,
        **described("Blind draws that the table made, in order."),
    )
    rev = fields.Integer(strict=True, **described("The revision that the caller last saw.", required=True))
    key = fields.String(
        validate=[validate.Length(1, 200), _check_printable],
        **described("Unique to this action. Sent again, it changes nothing.", required=True),
    )
    late = fields.Boolean(
        load_default=False,
        **described("Judge it on the present state, however old its `rev`, unless it moves the step."),
    )


class ActionWithPicture(Schema):
    request = fields.Nested(
        ActionRequest, **described("A `note` or an `add_briefing_picture`.", required=True)
    )
    picture = fields.String(
        required=True, metadata={"format": "binary", "description": "A JPEG, PNG, WebP or GIF file."}
    )


class Seats(Schema):
    id = fields.String(required=True)
    seats = fields.Dict(fields.String(), fields.String(), **described("Each seat's token.", required=True))


class NewSeat(Schema):
    side = fields.String(required=True)
    name = fields.String(**described(f"The commander's, of up to {NAME_LENGTH} characters.", required=True))


class Seat(Schema):
    seat = fields.String(required=True)
    token = fields.String(required=True)


class Option(Schema):
    value = fields.String(required=True)
    label = fields.String(required=True)


class Field(Schema):
    name = fields.String(required=True)
    label = fields.String(required=True)
    kind = fields.String(
        required=True, validate=validate.OneOf(["whole", "toggle", "text", "choice", "several"])
    )
    default = fields.Raw(allow_none=True, **described("Null: it must be given.", required=True))
    least = fields.Integer(**described("The lowest number, or the fewest picks."))
    most = fields.Integer(allow_none=True, **described("The highest number, or the most picks."))
    longest = fields.Integer()
    options = fields.List(fields.Nested(Option))
    opens_fields = fields.Boolean(
        **described("Further fields depend on this choice: ask the action's own address.")
    )


class Action(Schema):
    name = fields.String(required=True)
    label = fields.String(required=True)
    primary = fields.Boolean(required=True)
    fields_ = fields.List(fields.Nested(Field), data_key="fields", required=True)


class Step(Schema):
    id = fields.String(required=True)
    title = fields.String(required=True)
    side = fields.String(required=True, allow_none=True)


class Result(Schema):
    winner = fields.String(required=True, allow_none=True)
    text = fields.String(required=True)


class View(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    scenario = fields.String(required=True)
    seat = fields.String(required=True)
    rev = fields.Integer(required=True)
    turn = fields.Integer(**described("0 during set-up.", required=True))
    last_turn = fields.Integer(allow_none=True, **described("Null: there is no turn limit.", required=True))
    step = fields.Nested(Step, required=True)
    over = fields.Boolean(required=True)
    result = fields.Nested(Result, required=True, allow_none=True)
    asked = fields.String(allow_none=True, **described("What waits for `agree` or `decline`.", required=True))
    waiting_for = fields.List(
        fields.String(), **described("The seats that have units to act, and are not `done`.", required=True)
    )
    facts = fields.Dict(**described("The scenario's own figures, as this seat may see them.", required=True))
    actions = fields.List(fields.Nested(Action), required=True)


class Face(Schema):
    number = fields.Integer(**described("What to send in `dice` for this face.", required=True))
    shown = fields.String(**described("What is printed on it.", required=True))


class Die(Schema):
    sides = fields.Integer(required=True)
    label = fields.String(required=True)
    faces = fields.List(fields.Nested(Face), **described("Only for a die that is not numbered from 1."))


class Roll(Schema):
    sides = fields.Integer(required=True)
    label = fields.String(required=True)
    face = fields.Integer(required=True)
    shown = fields.String(**described("What is printed on the face, if the die is not numbered from 1."))
    name = fields.String(**described("What such a die is called. Empty for a scenario's own die."))


class Odds(Schema):
    odds = fields.Dict(
        fields.String(), fields.String(), **described("Each result's chance, such as 1/36.", required=True)
    )


class Picture(Schema):
    id = fields.String(required=True)
    words = fields.String(**described("What it shows, for those who cannot see it.", required=True))


class Entry(Schema):
    at = fields.String(**described("The time, in UTC.", required=True))
    rev = fields.Integer(required=True)
    turn = fields.Integer(required=True)
    text = fields.String(required=True)
    rolls = fields.List(fields.Nested(Roll), required=True)
    kind = fields.String(required=True, validate=validate.OneOf(["event", "step", "note"]))
    real_dice = fields.Boolean(**described("The rolls were typed in, not made by the app.", required=True))
    undone = fields.Boolean(**described("It was undone, or a mend struck or replaced it.", required=True))
    mended = fields.String(
        validate=validate.OneOf(["struck", "replaced"]),
        **described("What a mend did to it, if anything.", required=True, allow_none=True),
    )
    of = fields.Integer(
        **described("The action to amend or strike. Null if there is none.", required=True, allow_none=True)
    )
    picture = fields.Nested(Picture, **described("Only for a note that has one, and is not undone."))


class Log(Schema):
    entries = fields.List(fields.Nested(Entry), **described("Oldest first. Empty at the end.", required=True))


class Scenario(Schema):
    id = fields.String(required=True)
    title = fields.String(required=True)
    summary = fields.String(required=True)
    credit = fields.String(required=True)
    seats = fields.List(fields.String(), required=True)
    options = fields.List(fields.Nested(Field), required=True)


class Scenarios(Schema):
    scenarios = fields.List(fields.Nested(Scenario), required=True)


class Rulebook(Schema):
    id = fields.String(required=True)
    title = fields.String(required=True)


class Rulebooks(Schema):
    rulebooks = fields.List(fields.Nested(Rulebook), required=True)


class Change(Schema):
    rev = fields.Integer(required=True)
    text = fields.String(required=True)


class OwnScenario(Schema):
    id = fields.String(**described("What `POST /games` takes as `scenario`, or `rulebook`.", required=True))
    token = fields.String(**described("It reads, replaces and deletes the scenario.", required=True))


class ScenarioProblem(Schema):
    line = fields.Integer(allow_none=True, required=True)
    place = fields.String(**described("Where in the scenario it is, in words.", required=True))
    message = fields.String(required=True)


class Problem(Schema):
    message = fields.String(required=True)
    field = fields.String()
    need = fields.List(fields.Nested(Die), **described("The dice that are still missing."))
    changes = fields.List(fields.Nested(Change), **described("The later actions that a mend would change."))
    problems = fields.List(fields.Nested(ScenarioProblem), **described("What is wrong with a scenario."))


class Error(Schema):
    error = fields.Nested(Problem, required=True)
