"""Whatever is sent, the answer is a clear error and nothing changes."""

import json
from io import BytesIO

import pytest

from tests.web.clients import API, error

DEEP = json.loads("[" * 20 + "]" * 20)
NEVER_VALID = ["a\x00b", "\ud800", "x" * 5000, 1.5, float("nan"), float("inf"), 10**4000, DEEP, {"a": {}}]
UNREADABLE = [
    *(b"", b"  ", b"{", b"hello", b"[]", b"null", b"7", b'"text"', b"\xff\xfe\xfd", b"\x00" * 9, b"{}"),
    b"[" * 100_000,
    b'{"a":' * 20_000 + b"1" + b"}" * 20_000,
    b'{"rev":' + b"9" * 100_000 + b"}",
]


@pytest.fixture(autouse=True)
def nothing_changes(server, game):
    before = server.everything()
    yield
    assert server.everything() == before


@pytest.fixture(params=["games", "actions", "import"])
def post(request, server, referee):
    address = {"games": f"{API}/games", "import": f"{API}/games/import"}.get(request.param)
    return lambda **details: server.client.post(
        address or f"{referee.address}/actions", headers=referee.headers | details.pop("more", {}), **details
    )


def test_an_unreadable_body_is_400(post):
    for body in UNREADABLE:
        error(post(data=body), 400)


def test_a_huge_body_is_413(post):
    assert "limit" in error(post(data=b" " * 68_000_000), 413)["message"]


def test_a_huge_body_in_chunks_is_413(post):
    chunked = {"more": {"Transfer-Encoding": "chunked"}, "environ_overrides": {"wsgi.input_terminated": True}}
    error(post(input_stream=BytesIO(b" " * 68_000_000), **chunked), 413)


@pytest.mark.parametrize("field", ["action", "rev", "key"])
def test_an_action_needs(referee, field):
    body = {"action": "next", "rev": 0, "key": "k"}
    assert error(referee.post(json=body | {field: None}), 400)["field"] == field
    del body[field]
    assert error(referee.post(json=body), 400)["field"] == field


def test_wrong_types_are_400(referee):
    wrong = {
        "action": [1, ["next"]],
        "rev": ["0", 0.5, False],
        "key": [1, ""],
        "args": [[], "text"],
        "dice": [6, "6", {}],
        "draws": ["s1", [1]],
        "dcie": [[6]],
    }
    for field, values in wrong.items():
        for value in values:
            body = {"action": "next", "rev": 0, "key": "k", field: value}
            assert error(referee.post(json=body), 400)["field"] == field


@pytest.mark.parametrize("field", ["action", "rev", "key", "args", "dice", "draws"])
def test_nonsense_in_an_action(referee, field):
    for value in NEVER_VALID:
        for given in (value, [value]):
            error(
                referee.post(json={"action": "pick_rubble", "rev": 0, "key": "k", field: given}),
                400,
                409,
                422,
            )


@pytest.mark.parametrize("field", ["scenario", "name", "options", "seed"])
def test_nonsense_in_a_new_game(server, field):
    for value in NEVER_VALID:
        error(server.create(**{field: value}), 400, 422)


def test_nonsense_in_an_option(server):
    for value in NEVER_VALID:
        for option in ("first_band", "both_wrecks"):
            assert error(server.create(options={option: value}), 422)["field"] == option


def test_nonsense_in_every_field_on_offer(referee):
    for action in referee.view["actions"]:
        for field in action["fields"]:
            for value in NEVER_VALID:
                error(referee.send(action["name"], {field["name"]: value}, rev=0), 422)


def test_nonsense_as_a_name(referee):
    for name in ("a\x00b", "\ud800", "x" * 5000, "", "game", "self"):
        error(referee.send("note", {"text": "x", name: 1}, rev=0), 422)
        error(referee.post(json={"action": "next", "rev": 0, "key": "k", name: 1}), 400)


def test_nonsense_in_an_address(server, referee):
    for part in ("%00", "%ED%A0%80", "%FF", "x" * 5000):
        error(server.client.get(f"{API}/games/{part}", headers=referee.headers), 404)
        error(server.client.get(referee.address, headers={"Authorization": f"Bearer é{part}"}), 401)
        error(referee.get(f"/sheets/{part}.pdf"), 404)
        error(referee.get(f"/actions/{part}"), 422)
        error(referee.get(f"/actions/correct?what={part}"), 422)
        assert server.client.get(f"/join/{part}").status_code == 404
