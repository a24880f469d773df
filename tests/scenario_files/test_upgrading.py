"""A scenario's rules upgrade the variants, copies and states that were made for their earlier release."""

import pytest

from companion import scenario_files
from companion.engine.history import migrations
from companion.scenario_files import folders
from tests.scenario_files.writing import problems, text

# The earlier release had [own] deepest = 3 and a state key "depth", where today's has a counter.
TODAY = text('[[counters]]\nid = "depth"\nlabel = "Depth"\nmost = 3')
PYTHON = """
from companion.engine.rules import Rules

rules = Rules()
rules.former_figures["deepest"] = 3


@rules.data_upgrades
def _add_the_counter(data, today):
    if "deepest" in data["own"]:
        data["counters"] = data["counters"] or today["counters"]
        data["counters"][0]["most"] = data["own"].pop("deepest")


@rules.version_1_upgrades
def _move_the_depth(state, scenario):
    state["values"]["depth"] = min(state.pop("depth"), scenario.data["counters"][0]["most"])
"""
VARIANT = 'id = "mine"\ntitle = "Mine"\nextends = "ford"\n'


@pytest.fixture
def ford(tmp_path, monkeypatch):
    (tmp_path / "scenario.toml").write_text(TODAY, encoding="utf-8")
    (tmp_path / "__init__.py").write_text(PYTHON, encoding="utf-8")
    monkeypatch.setattr(folders, "_added", {"ford": tmp_path / "scenario.toml"})
    return scenario_files.read(tmp_path)


def deepest(scenario):
    (counter,) = scenario.data["counters"]
    assert scenario.data["own"] == {}
    return counter["most"]


def test_a_variant_may_still_set_a_former_figure(ford):
    assert deepest(scenario_files.parse(VARIANT + "own.deepest = 5")) == 5
    assert deepest(scenario_files.parse(VARIANT)) == 3


def test_an_old_copy_gains_todays_keys_and_keeps_its_own_figure(ford):
    old = ford.data | {"counters": [], "own": {"deepest": 7}}
    assert deepest(scenario_files.from_data(old)) == 7
    assert deepest(scenario_files.from_data(old | {"own": {"deepest": 2}})) == 2
    assert old["counters"] == []


def test_an_upgraded_copy_is_left_as_it_is(ford):
    data = scenario_files.parse(VARIANT + "own.deepest = 5").data
    assert scenario_files.from_data(data).data == data


def test_what_an_upgrade_gives_is_checked(ford):
    (problem,) = problems(VARIANT + 'own.deepest = "very"')
    assert "Give a whole number" in problem.message


def test_a_state_of_version_1_is_upgraded_with_its_scenario_at_hand(ford):
    state = {"fate": None, "values": {}, "depth": 9}
    migrations.MIGRATIONS[0].state(state, ford)
    assert state == {"preroll": None, "values": {"depth": 3}}
