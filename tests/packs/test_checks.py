"""The scenario checker says what is wrong, and where."""

import json

import pytest

from companion import packs
from tests.engine.skirmish import TOML, data
from tests.support.table import Table


def problems(path, value):
    raw = holder = data()
    *parents, last = path
    for key in parents:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(packs.BadScenario) as bad:
        packs.from_data(raw)
    return bad.value.problems


@pytest.mark.parametrize("id", packs.built_in())
def test_a_games_own_copy_of_a_scenario_loads_to_the_same(id):
    scenario = packs.built_in()[id]
    copy = packs.from_data(json.loads(json.dumps(scenario.data)))
    assert copy.data == scenario.data
    assert copy.rules.actions.keys() == scenario.rules.actions.keys()


def test_the_smallest_scenario_plays_to_its_end():
    smallest = {key: data()[key] for key in ("id", "title", "turns", "sides", "verdict")}
    table = Table(packs.from_data(smallest | {"phases": [{"id": "play", "title": "Play"}]}))
    for _ in range(3):
        table.press()
    assert table.view().result == {"winner": None, "text": "No winner"}


@pytest.mark.parametrize(
    ("path", "value", "where"),
    [
        (["id"], "Bad Id", "id"),
        (["turns"], 0, "turns"),
        (["turns"], "12", "turns"),
        (["phases"], [], "phases"),
        (["tittle"], "Typo", "tittle"),
        (["phases", 1], {"id": "red_fire"}, "phases 2, title"),
        (["phases", 1], "fire", "phases 2"),
        (["options", 0, "kind"], "slider", "options 1, kind"),
        (["tables", 0, "rows", 1, "range"], "6-3", "tables 1, rows 2, range"),
        (["roster", "elements", 0, "stands", 0, "count"], 0, "roster, elements 1, stands 1, count"),
    ],
)
def test_a_bad_key_is_located(path, value, where):
    (problem,) = problems(path, value)
    assert problem.startswith(f"{where}: ")


@pytest.mark.parametrize(
    ("path", "value", "where"),
    [
        (["quick_start"], "ghost", "quick_start"),
        (["seats", 0, "side"], "ghost", "seats 1, side"),
        (["phases", 0, "tasks"], ["ghost"], "phases 1, tasks"),
        (["phases", 0, "panels"], ["ghost"], "phases 1, panels"),
        (["reminders", 0, "steps"], ["ghost"], "reminders 1, steps"),
        (["reminders", 0, "when"], {"flag": "ghost"}, "reminders 1, when, flag"),
        (["secrets", 0, "audience"], ["ghost"], "secrets 1, audience"),
        (["secrets", 0, "step"], "ghost", "secrets 1, step"),
        (["levers", 0, "counter"], "ghost", "levers 1, counter"),
        (["levers", 1, "joins"], "ghost", "levers 2, joins"),
        (["roster", "elements", 0, "traits"], ["ghost"], "roster, elements 1, traits"),
        (["score", "losses", 0, "mark"], "ghost", "score, losses 1, mark"),
    ],
)
def test_a_name_that_leads_nowhere_is_located(path, value, where):
    (problem,) = problems(path, value)
    assert problem.startswith(f"{where}: “ghost” is not known. There is: ")


@pytest.mark.parametrize(
    ("path", "id"),
    [
        (["phases", 2, "id"], "deploy"),
        (["seats", 0, "id"], "referee"),
        (["flags", 0, "id"], "range"),
        (["tables", 1, "id"], "morale"),
        (["roster", "elements", 1, "id"], "rifles"),
    ],
)
def test_an_id_is_used_once(path, id):
    assert f"the id “{id}” is used twice" in problems(path, id)[0]


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (["tables", 0, "rows", 0, "range"], 2, "tables, morale: no row covers 1."),
        (["tables", 0, "rows", 1, "range"], "5-6", "tables, morale: no row covers 3–4."),
        (["tables", 0, "dice"], "D8", "tables, morale: no row covers 7–8."),
        (["turns"], 3, "tables, light: no row covers 3."),
        (["tables", 0, "rows", 1, "range"], "2-6", "tables, morale: the row 2–6 overlaps"),
        (["options", 0, "default"], 30, "options, range, default: Range: give a whole number from 6 to 24."),
        (["levers", 1, "joins"], None, "levers, help: its stands need"),
        (["verdict", "tasks"], [], "verdict, tasks: “end_game” must be among them"),
    ],
)
def test_holes_and_misfits_are_found(path, value, problem):
    (found,) = problems(path, value)
    assert found.startswith(problem)


def test_all_problems_of_a_kind_are_listed_at_once():
    assert len(problems(["phases", 0, "tasks"], ["ghost", "phantom"])) == 2


def test_a_file_may_start_with_a_byte_order_mark(tmp_path):
    (tmp_path / "scenario.toml").write_text(TOML, encoding="utf-8-sig")
    assert packs.read(tmp_path).title == packs.read(tmp_path / "scenario.toml").title == "Skirmish"


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "scenario.toml"), (b'id = "a"\ntitle =\n', "line 2"), (b"\xff\xfe", "UTF-8")],
)
def test_an_unreadable_file_is_explained(tmp_path, content, words):
    if content:
        (tmp_path / "scenario.toml").write_bytes(content)
    with pytest.raises(packs.BadScenario, match=words):
        packs.read(tmp_path)


def test_a_folder_brings_its_own_rules(tmp_path):
    (tmp_path / "scenario.toml").write_text(TOML, encoding="utf-8")
    (tmp_path / "__init__.py").write_text(
        "from companion.engine.rules import Rules\nrules = Rules()\nrules.fact('wind')(lambda game: 3)\n"
    )
    assert Table(packs.read(tmp_path)).facts["wind"] == 3
