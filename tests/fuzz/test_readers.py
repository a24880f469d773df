"""Saved games and scenario files with one thing wrong: each is refused clearly, or can be played."""

import json
from random import Random

import pytest

from companion import scenario_files
from companion.engine.history import saved
from companion.files import SCENARIOS
from tests.fuzz.nonsense import TEXTS, VALUES, mutated
from tests.support.random_player import take_a_turn
from tests.support.table import Table
from tests.web.clients import Seat, error
from tests.web.files import signed


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_a_saved_game(server, tried, chance, times, scenario):
    table = Table(scenario)
    for _ in range(25):
        take_a_turn(table, Random(len(table.rows) + chance.random()))
    file = json.loads(saved.write(saved.Saved("Sound", table.scenario, table.head, table.rows)))
    server.client.get(f"/join/{server.upload(signed(file)).json['seats']['referee']}")

    for _ in range(12 * times):
        # By part, or nearly every change would fall in the first state.
        part, rows = chance.choice(["scenario", "history", "a row", "a row"]), list(file["history"])
        if part == "a row":
            at = chance.randrange(1, len(rows))
            changed = file | {"history": [*rows[:at], mutated(rows[at], chance), *rows[at + 1 :]]}
        else:
            changed = file | {part: mutated(file[part], chance)}
        reply = tried(server.client, "post", "/api/v1/games/import", data=signed(changed))
        if reply.status_code != 201:
            error(reply, 400, 422)
            continue
        for seat, token in list(reply.json["seats"].items())[:2]:
            server.client.get(f"/join/{token}")
            for page in ("", "log", *chance.sample(["forces", "more", "tables", "briefings", "report"], 2)):
                tried(server.client, "get", f"/games/{reply.json['id']}/{seat}/{page}")
        referee = Seat(server, reply.json["id"], reply.json["seats"]["referee"])
        body = {"action": "undo", "rev": referee.view["rev"], "key": "once"}
        tried(server.client, "post", f"{referee.address}/actions", json=body, headers=referee.headers)
        for kept in ("holdings", "seats", "history", "games", "scenario_copies"):  # or it grows slow
            server.sql(f"DELETE FROM {kept}")


def mistyped(text, chance):
    lines = text.splitlines()
    at = chance.choice([number for number, line in enumerate(lines) if line.strip()])
    line, how = lines[at], chance.random()
    key, equals, _ = line.partition(" = ")
    if how < 0.15:
        lines[at] = ""
    elif how < 0.25:
        lines[at] = chance.choice(lines)
    elif how < 0.4:
        cut = chance.randrange(len(line))
        lines[at] = line[:cut] + chance.choice(["", *TEXTS]) + line[cut + 1 :]
    elif equals and how < 0.7:
        lines[at] = f"{key} = {json.dumps(chance.choice(VALUES))}"
    else:
        words = line.split(" ")
        words[chance.randrange(len(words))] = chance.choice(chance.choice(lines).split(" "))
        lines[at] = " ".join(words)
    return "\n".join(lines)


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_a_scenario_file(no_hang, chance, times, scenario):
    text = (SCENARIOS / scenario / "scenario.toml").read_text(encoding="utf-8")
    for _ in range(12 * times):
        changed = mistyped(text, chance)
        print(set(changed.splitlines()) ^ set(text.splitlines()))  # shown if it fails
        with no_hang():
            try:
                scenario_files.parse(changed)
            except scenario_files.BadScenario as refusal:
                assert len(refusal.message) > 10
