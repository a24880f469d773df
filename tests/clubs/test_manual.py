"""The manual for Python rules has an example that plays, and a true list of what is public."""

import re
from pathlib import Path

from companion import scenario_files
from tests.clubs.test_public_names import exists, macro_calls, python_uses
from tests.support.playing import html
from tests.support.table import Table

MANUAL = (Path(__file__).parents[2] / "docs" / "python-rules.md").read_text(encoding="utf-8")


def listed_names():
    """Return the dotted name of each module in the manual's table and of each name in it, by every path."""
    listed = set()
    for row in re.findall(r"^\| `(?:engine|mechanics)\..*", MANUAL, re.MULTILINE):
        path, names, old_path = (re.findall("`(.*?)`", cell) for cell in row.split("|")[1:4])
        for module in path + old_path:
            listed |= {f"companion.{module}", *(f"companion.{module}.{name}" for name in names)}
    return listed


def test_the_example_plays(tmp_path):
    (tmp_path / "panels").mkdir()
    files = {"toml": "scenario.toml", "python": "__init__.py", "html": "panels/tide.html"}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL):
        (tmp_path / files[language]).write_text(text, encoding="utf-8")
    scenario = scenario_files.read(tmp_path)
    assert scenario_files.playtest(scenario) == []
    table = Table(scenario)
    table.go_to(1, "tide")
    table.press(dice=[4])
    assert "Depth of the ford: 1" in html(table)


def test_every_listed_name_exists():
    assert [name for name in sorted(listed_names()) if not exists(name)] == []


def test_all_that_the_old_folders_use_is_listed():
    methods = {"companion.engine.rules.Rules.of", "companion.mechanics.rosters.roster.Roster.stands_of"}
    assert python_uses()[0] - listed_names() == methods
    assert {name for name, _ in macro_calls()} == set(re.findall(r"`ui\.(\w+)`", MANUAL))
