"""Reads the bearer token and the JSON body of a request that a program sends."""

import json
from typing import Any

from flask import abort, request
from marshmallow import Schema, ValidationError

from companion.engine.history import sizes
from companion.engine.type_checks import DEEPEST, is_shallow
from companion.pages.forms import Unreadable


def bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def raw_body() -> bytes:
    content = request.get_data()
    if request.content_length is None and len(content) == request.max_content_length:
        abort(413)  # Werkzeug silently cuts a chunked body off at the limit.
    return content


def json_body(text: str | None = None) -> dict[str, Any]:
    """Return the JSON object in the body, or in a `text` that stands for the body. Raises Unreadable."""
    try:
        given = json.loads(raw_body() if text is None else text)
    except (ValueError, RecursionError):
        raise Unreadable("The body is not readable JSON.") from None
    if not isinstance(given, dict):
        raise Unreadable("The body must be a JSON object.")
    if not is_shallow(given):
        raise Unreadable(f"The body is nested more than {DEEPEST} deep.")
    return given


def phone_json() -> dict[str, Any]:
    """Return the JSON that a phone sends when it syncs.

    A page that was rendered on the phone has no CSRF token. The JSON content type protects the request
    instead, because a browser lets no other site send that here.
    """
    if not request.is_json:
        raise Unreadable("The body must be JSON.")
    if sizes.of_json(raw_body()) > sizes.LARGEST_FILE:
        abort(413)
    return json_body()


def body_of(schema: Schema, text: str | None = None) -> dict[str, Any]:
    """Return the JSON body as the schema loads it. Raises Unreadable, naming the first fault."""
    given = json_body(text)
    try:
        body: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        name, problems = next(iter(error.messages_dict.items()))
        message = _first_message(problems)
        raise Unreadable(f"“{name[:60]}”: {message}", name[:60]) from None
    return body


def _first_message(problems: Any) -> str:
    """Return the first of marshmallow's nested messages, with its path. A list's items count from 0."""
    if isinstance(problems, list):
        return str(problems[0])
    name, inner = next(iter(problems.items()))
    return _first_message(inner) if name == "_schema" else f"“{str(name)[:60]}”: {_first_message(inner)}"
