"""Every operation that the OpenAPI description has, with what it describes and with what it does not."""

import json
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

from companion import scenario_files
from companion.web.api.openapi import description
from tests.fuzz.nonsense import TEXTS, VALUES, mutated
from tests.web.clients import API, Seat, error

pytestmark = pytest.mark.both_databases

SPEC = description()
OPERATIONS = [(key, path) for path, item in SPEC["paths"].items() for key in item if key != "parameters"]


def spelled_out(schema):
    if isinstance(schema, list):
        return [spelled_out(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return spelled_out(SPEC["components"]["schemas"][schema["$ref"].split("/")[-1]])
    return {key: spelled_out(value) for key, value in schema.items()}


def grounded(data, known, chance):
    """Chance alone never names a scenario or an action, and would be stopped at the door."""
    if isinstance(data, list):
        return [grounded(each, known, chance) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        key: chance.choice(known[key])
        if key in known and chance.random() < 0.85
        else grounded(value, known, chance)
        for key, value in data.items()
    }


def in_an_address(text):
    return quote(str(text), safe="", errors="surrogatepass")


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_an_operation(server, tried, times, method, path):
    operation, game = SPEC["paths"][path][method], server.new_game()
    event = server.client.post(
        f"{API}/events", json={"name": "Con", "scenario": "bridgehead", "tables": 1}
    ).json
    id, token = (event["id"], event["token"]) if "/events/" in path else (game.id, game.referee.token)
    actions = [action["name"] for action in game.referee.view["actions"]]
    known = {
        "id": [id],
        "token": [token],
        "like": [game.referee.token],
        "scenario": list(scenario_files.installed()),
        "action": actions,
        "name": [*actions[:3], "position", "report"],
        "key": [f"key {number}" for number in range(1000)],
        "rev": [0, 1, 2],
        "tables": [1, 2, [{"scenario": "bridgehead"}]],
        "zone": ["Europe/London", ""],
        "options": [{}],
        "args": [{}],
    }
    takes = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    queries = {each["name"]: from_schema(each["schema"]) for each in operation.get("parameters", ())}
    in_path = {
        each["name"]: st.text() | st.sampled_from(TEXTS) for each in SPEC["paths"][path].get("parameters", ())
    }

    @seed(times)
    @settings(
        max_examples=(16 if takes else 5) * times,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.fixed_dictionaries(in_path),
        st.fixed_dictionaries(
            {}, optional={name: valid | st.sampled_from(TEXTS) for name, valid in queries.items()}
        ),
        from_schema(spelled_out(takes)) if takes else st.none(),
        st.randoms(use_true_random=True),
    )
    def send(names, query, body, chance):
        address = path.format(
            **{key: in_an_address(value) for key, value in grounded(names, known, chance).items()}
        )
        # An object in a query is spelled as its own pairs.
        pairs = [
            pair
            for key, value in query.items()
            for pair in (value if isinstance(value, dict) else {key: value}).items()
        ]
        address += "?" + "&".join(f"{in_an_address(key)}={in_an_address(value)}" for key, value in pairs)
        body = grounded(body, known, chance)
        content = json.dumps(mutated(body, chance) if chance.random() < 0.4 else body) if takes else None
        bearer = token if chance.random() < 0.8 else chance.choice([*game.tokens.values(), "", "a\0é"])
        reply = tried(
            server.client, method, address, data=content, headers={"Authorization": f"Bearer {bearer}"}
        )
        # An empty name or a slash in one makes it another address.
        assert str(reply.status_code) in {*operation["responses"], "308", "404", "405"}, reply.text
        if reply.status_code >= 400 and path.startswith(API):
            error(reply, reply.status_code)

    send()


def plausible(field, chance):
    options = [option["value"] for option in field.get("options", ())]
    if chance.random() < 0.25:
        return chance.choice(VALUES)
    match field["kind"]:
        case "whole":
            return chance.choice([field["least"], field["most"], field["most"] + 1, field["default"]])
        case "choice":
            return chance.choice(options)
        case "several":
            return chance.sample(options, chance.randint(0, min(len(options), 4)))
    return chance.choice(TEXTS) if field["kind"] == "text" else chance.random() < 0.5


@pytest.mark.sqlite_only
@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_the_actions_on_offer_all_through_a_game(server, tried, chance, times, scenario):
    """The description cannot say what an action's arguments are. A view does."""
    for _ in range(times):
        two_sides = (
            len({seat.side for seat in scenario_files.installed()[scenario].seats.values()} - {None}) > 1
        )
        refereed = chance.random() < 0.7 or not two_sides
        made = server.create(scenario=scenario, seed=chance.random().hex(), referee=refereed).json
        seats = [Seat(server, made["id"], token) for seat, token in made["seats"].items() if seat != "table"]
        for number in range(60):
            seat = seats[0] if chance.random() < 0.7 else chance.choice(seats)
            view = seat.view
            big = [action for action in view["actions"] if action["primary"]]
            action = chance.choice(big if big and chance.random() < 0.4 else view["actions"])
            body = {"action": action["name"], "rev": view["rev"], "key": f"{number}"}
            if not action["primary"] or chance.random() < 0.3:
                body["args"] = {field["name"]: plausible(field, chance) for field in action["fields"]}
                body["dice"] = chance.choice([None, None, None, [], [1], [6, 6], [0], [2**63]])
                body["draws"] = chance.choice([None] * 9 + [[chance.choice(TEXTS)]])
            tried(server.client, "post", f"{seat.address}/actions", json=body, headers=seat.headers)
        assert seats[0].view["rev"] > 5
        for table in ("holdings", "seats", "history", "games"):  # or comparing everything grows slow
            server.sql(f"DELETE FROM {table}")
