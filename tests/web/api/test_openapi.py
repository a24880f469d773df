"""The served description is true, and leaves nothing out."""

import re

import pytest

from tests.editor.writing import RAID
from tests.web.clients import API, ok

TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool, "null": type(None)}
CHECKED = {"$ref", "anyOf", "type", "enum", "required", "properties", "additionalProperties", "items"}


@pytest.fixture
def spec(server):
    return ok(server.client.get(f"{API}/openapi.json")).json


def misfits(spec, schema, value, where=""):
    assert schema.keys() <= CHECKED | {"description"}
    if "$ref" in schema:
        yield from misfits(spec, spec["components"]["schemas"][schema["$ref"].split("/")[-1]], value, where)
    if "anyOf" in schema and all(list(misfits(spec, each, value)) for each in schema["anyOf"]):
        yield f"{where} is none of its choices"
    kinds = schema.get("type", list(TYPES))
    if type(value) not in [TYPES[kind] for kind in ([kinds] if isinstance(kinds, str) else kinds)]:
        yield f"{where} is not {kinds}"
    elif value not in schema.get("enum", [value]):
        yield f"{where} cannot be {value}"
    elif isinstance(value, list) and "items" in schema:
        for item in value:
            yield from misfits(spec, schema["items"], item, where)
    elif isinstance(value, dict):
        yield from (f"{where}.{key} is missing" for key in schema.get("required", ()) if key not in value)
        for key, item in value.items():
            inner = schema.get("properties", {}).get(key, schema.get("additionalProperties", {}))
            if inner is False:
                yield f"{where}.{key} is not described"
            elif inner:
                yield from misfits(spec, inner, item, f"{where}.{key}")


def template(rule):
    return re.sub(r"<(\w+)>", r"{\1}", rule.rule)


def test_every_route_is_described_and_no_other(server, spec):
    served = {
        (template(rule), method.lower())
        for rule in server.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith((API, "/join/")) and not rule.rule.endswith("openapi.json")
    }
    described = {(path, key) for path, item in spec["paths"].items() for key in item if key != "parameters"}
    assert served == described


def test_replies_are_as_described(server, game, referee, spec):
    replies = [
        server.client.get(f"{API}/scenarios"),
        *(server.client.post(f"{API}/scenarios", data=text) for text in (RAID, "", "turnz = 1")),
        *(server.create(**body) for body in ({}, {"scenario": 1}, {"scenario": "x"}, {"name": "x" * 10**6})),
        *(server.upload(body) for body in (referee.export(), b"{", b'{"format": "companion-game"}')),
        *(referee.send(action) for action in ("quick_start", "teleport", None)),
        referee.send("disperse", dice=[]),
        referee.send("disperse", rev=0),
        game.us.send("disperse"),
        referee.send("disperse"),
        *(
            seat.get(path)
            for seat in (referee, game.german, game.stranger)
            for path in ("", "/log", "/log?after=x", "/export", "/stream", "/actions/correct", "/actions/x")
        ),
        *(referee.get(f"/sheets/{name}") for name in ("dispersal.pdf", "x.pdf", "dispersal.pdf?paper=x")),
        game.german.get("/sheets/dispersal.pdf"),
        *(
            server.client.post(f"{API}/read/{kind}", json={"text": text})
            for kind, pasted in (
                ("table", "D6\tA\tB\n2 or less\tDR\t-\n4+\t-\tDR\nKey\nDR\tRetreat\n+1\tFlank"),
                ("roster", "Side,Unit,Note\nRed,Guard,Elite\nTotal,,"),
                ("sign-up", "Table,Slot,Game,GM\n1,Morning,Causeway,Al"),
            )
            for text in (pasted, "", None)
        ),
    ]
    referee.go_to_turn(2)
    replies += [referee.get(), referee.send("end_game")]
    assert {reply.status_code for reply in replies} == {200, 201, 400, 401, 403, 404, 409, 413, 422}

    routes = server.app.url_map.bind("localhost")
    for reply in replies:
        with reply:
            rule, _ = routes.match(reply.request.path, reply.request.method, return_rule=True)
            responses = spec["paths"][template(rule)][reply.request.method.lower()]["responses"]
            schema = responses[str(reply.status_code)]["content"][reply.mimetype]["schema"]
            if reply.is_json:
                assert list(misfits(spec, schema, reply.json)) == [], rule


def test_the_check_can_fail(spec, referee):
    view = referee.view | {"rev": "0", "more": 1, "result": {"winner": None}}
    assert len(list(misfits(spec, {"$ref": "View"}, view))) == 3
