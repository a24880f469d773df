"""Builds the API's OpenAPI description, which is served as /api/v1/openapi.json."""

import re
from functools import cache
from typing import Any

from flask import Blueprint, Response, jsonify

from . import bodies, event_bodies, reading_bodies

routes = Blueprint("openapi", __name__)

_ERRORS = {
    400: "Unreadable",
    401: "Not a token of this game, event or scenario, or no host key where the server has one",
    403: "Not this seat's to do",
    404: "No such game, sheet, picture, event or scenario",
    409: "The game has moved on since `rev`",
    413: "Too big",
    422: "Against the rules, dice are missing or wrong, the game is damaged, or the scenario has problems",
    429: "Too many of these, or too many wrong host keys. Retry-After says how long to wait",
    503: "The database cannot be used just now",
}
_EVENT_FILE = "application/octet-stream"
_TOML = "application/toml"
_SAVED_GAME = {"type": "object", "description": "A whole game, as exported."}


def _content(schema: Any, mimetype: str = "application/json") -> dict[str, Any]:
    return {"content": {mimetype: {"schema": schema}}}


def _query(name: str, description: str, **schema: Any) -> dict[str, Any]:
    return {"in": "query", "name": name, "description": description, "schema": schema}


def _operation(
    summary: str, reply: dict[str, Any], *errors: int, status: int = 200, **more: Any
) -> dict[str, Any]:
    responses = {
        str(code): {"description": _ERRORS[code], **_content(bodies.Error)} for code in (*errors, 503)
    }
    return {
        "summary": summary,
        "responses": {str(status): {"description": "Done", **reply}, **responses},
        "security": [{"seat": []}] if 401 in errors else [],
        **more,
    }


def _post(summary: str, request_schema: Any, reply: Any, *errors: int, status: int = 200) -> dict[str, Any]:
    body = {"required": True, **_content(request_schema)}
    return {"post": _operation(summary, _content(reply), *errors, 413, 422, status=status, requestBody=body)}


def _get(summary: str, reply: dict[str, Any], *errors: int, **more: Any) -> dict[str, Any]:
    return {"get": _operation(summary, reply, *errors, **more)}


def _paths() -> dict[str, dict[str, Any]]:
    token_errors = (401, 404)
    text, binary = {"type": "string"}, {"type": "string", "format": "binary"}
    own, toml = _content(bodies.OwnScenario), {"required": True, **_content(text, _TOML)}
    choices = _query(
        "choices", "Choices made so far, by field name.", type="object", additionalProperties=text
    )
    paper = _query("paper", "The paper size.", type="string", enum=["a4", "letter"], default="a4")
    printing = [
        paper,
        _query("only", "One table, by its game's id, or one slot, as `slot-2`.", type="string"),
        _query("address", "Which of the server's addresses the QR codes hold.", type="string"),
    ]
    act = _post("Take an action", bodies.ActionRequest, bodies.View, 400, *token_errors, 403, 409, 429)
    act["post"]["requestBody"]["content"]["multipart/form-data"] = {"schema": bodies.ActionWithPicture}
    return {
        "/scenarios": _get("The installed scenarios", _content(bodies.Scenarios))
        | {
            "post": _operation(
                "Add a scenario or a rulebook", own, 401, 413, 422, 429, status=201, requestBody=toml
            )
        },
        "/scenarios/{id}": {
            **_get("Its text; with its token", _content(text, _TOML), *token_errors),
            "put": _operation("Replace its text", own, *token_errors, 413, 422, 429, requestBody=toml),
            "delete": _operation("Delete it", {}, *token_errors, 429, status=204),
        },
        "/rulebooks": _get("The rulebooks that a game can be played with", _content(bodies.Rulebooks)),
        "/dice": _get(
            "The exact odds of a roll",
            _content(bodies.Odds),
            422,
            parameters=[_query("roll", "The dice, such as 2D6+1.", type="string") | {"required": True}],
        ),
        **{
            f"/read/{kind}": _post(
                f"Read a pasted {name}; nothing is stored", reading_bodies.Pasted, reply, 400, 429
            )
            for kind, name, reply in (
                ("table", "table", reading_bodies.ReadTable),
                ("roster", "roster", reading_bodies.ReadRoster),
                ("sign-up", "sign-up list", reading_bodies.ReadSignUp),
            )
        },
        "/games": _post("Start a game", bodies.NewGame, bodies.Seats, 400, 401, 429, status=201),
        "/games/import": _post(
            "Start a new game from an export", _SAVED_GAME, bodies.Seats, 400, 401, 429, status=201
        ),
        "/games/{id}": _get("The seat's view", _content(bodies.View), *token_errors, 422),
        "/games/{id}/actions": act,
        "/games/{id}/seats": _post(
            "Add a commander; the referee only",
            bodies.NewSeat,
            bodies.Seat,
            400,
            *token_errors,
            403,
            status=201,
        ),
        "/games/{id}/actions/{name}": _get(
            "An action, with the fields that the given choices open",
            _content(bodies.Action),
            *(*token_errors, 403, 422),
            parameters=[choices],
        ),
        "/games/{id}/log": _get(
            "The log, as the seat may read it",
            _content(bodies.Log),
            *(400, *token_errors, 422),
            parameters=[_query("after", "Only entries of later revisions.", type="integer")],
        ),
        "/games/{id}/stream": _get(
            "Server-sent events whose id is the revision, starting with the present one",
            _content(text, "text/event-stream"),
            *(*token_errors, 422, 429),
        ),
        "/games/{id}/sheets/{name}.pdf": _get(
            "A printable sheet",
            _content(binary, "application/pdf"),
            *(*token_errors, 403, 422, 429),
            parameters=[paper],
        ),
        "/games/{id}/pictures/{picture}.jpg": _get(
            "A picture on a note or a briefing that the seat may read",
            _content(binary, "image/jpeg"),
            *(*token_errors, 422),
        ),
        "/games/{id}/export": _get(
            "The whole game as one file; the referee only", _content(_SAVED_GAME), *token_errors, 403, 422
        ),
        "/events": _post(
            "Make an event, with its slots and tables",
            event_bodies.NewEvent,
            event_bodies.Event,
            400,
            401,
            429,
            status=201,
        ),
        "/events/{id}/pack.pdf": _get(
            "Every table's tent, force cards, referee's sheet, quick reference, record and labels",
            _content(binary, "application/pdf"),
            *(*token_errors, 422, 429),
            parameters=printing,
        ),
        "/events/{id}/codes.pdf": _get(
            "Every seat's QR code and short code, and nothing else",
            _content(binary, "application/pdf"),
            *(*token_errors, 422, 429),
            parameters=printing,
        ),
        "/events/{id}": _get(
            "How every table stands; with the event's token", _content(event_bodies.Event), *token_errors
        ),
        "/events/{id}/results.csv": _get(
            "The results, for a spreadsheet",
            _content(text, "text/csv"),
            *(*token_errors, 422),
            parameters=[
                _query(
                    "separator",
                    "With semicolons, a half is 0,5.",
                    type="string",
                    enum=["comma", "semicolon"],
                    default="comma",
                )
            ],
        ),
        "/events/{id}/export": _get(
            "The whole event as one file", _content(binary, _EVENT_FILE), *token_errors
        ),
        "/events/import": {
            "post": _operation(
                "Restore an event from its file",
                _content(event_bodies.Event),
                *(400, 401, 413, 422, 429),
                status=201,
                requestBody={"required": True, **_content(binary, _EVENT_FILE)},
            )
        },
    }


@cache
def description() -> dict[str, Any]:
    # Few people ask for the description, so these imports are kept out of the server's start.
    from apispec import APISpec
    from apispec.ext.marshmallow import MarshmallowPlugin

    spec = APISpec("Companion", "1", "3.1.0", plugins=[MarshmallowPlugin()])
    spec.components.security_scheme("seat", {"type": "http", "scheme": "bearer"})
    spec.components.schema("NewTable", schema=event_bodies.NewTable)
    for path, operations in _paths().items():
        names = re.findall(r"{(\w+)}", path)
        parameters = [{"in": "path", "name": name, "schema": {"type": "string"}} for name in names]
        spec.path(f"/api/v1{path}", operations=operations, parameters=parameters)
    join_responses = {
        "303": {"description": "The browser holds the seat, and is sent to the game"},
        "404": {"description": "No such seat"},
    }
    spec.path(
        "/join/{token}",
        operations={"get": {"summary": "Seat a browser", "responses": join_responses}},
        parameters=[{"in": "path", "name": "token", "schema": {"type": "string"}}],
    )
    return spec.to_dict()


@routes.get("/api/v1/openapi.json")
def openapi() -> Response:
    return jsonify(description())
