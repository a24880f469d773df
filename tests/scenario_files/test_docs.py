"""The manual's first file, the reference and the JSON Schema say what the checker does."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import jsonschema
import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from tests.scenario_files.writing import text
from tests.support.table import Table

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "salt_road.toml"


def blocks(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_first_file_is_playable_after_each_step_and_ends_as_the_example():
    steps = blocks("first-file.md")
    for number in range(1, len(steps) + 1):
        assert scenario_files.playtest(scenario_files.parse("\n".join(steps[:number]))) == []
    assert "\n".join(steps) == EXAMPLE.read_text(encoding="utf-8")


def test_the_example_plays_as_the_manual_says():
    game = Table(scenario_files.read(EXAMPLE))
    game.press()
    game.do("plot", brandy="Second")
    assert "Second" not in str(game.lines(seat="excise"))

    def play_to(turn, step, *faces):
        dice = iter(faces)
        while (game.state["turn"], game.state["step"]) != (turn, step):
            game.press(dice=next(dice) if game.view().primary.rolls else None)

    play_to(3, "reckoning", [6, 3], [1], [5])  # These are a surge, slack water and no dragoons.
    game.do("adjust", counter="carts", number=2)
    play_to(4, "reckoning", [4], [4])
    assert game.state["values"]["water"] == 2
    assert [each["arrived"] for each in game.state["elements"] if each["id"] == "dragoons"] == [4]
    game.do("answer", question="brandy", answer="barn")
    game.do("end_game")
    assert game.view().result == {"winner": "smugglers", "text": "Smuggler triumph (Smuggler 10, Excise 1)"}


def test_the_house_rules_in_the_manual_work():
    (written,) = blocks("writing-scenarios.md")
    assert scenario_files.playtest(scenario_files.parse(written)) == []


def test_the_written_reference_matches_the_schema():
    for file, written in runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]().items():
        assert file.read_text(encoding="utf-8") == written, "Run scripts/reference."


@pytest.fixture(scope="module")
def validator():
    schema = json.loads((ROOT / "docs" / "scenario.schema.json").read_text(encoding="utf-8"))
    return jsonschema.Draft7Validator(schema)


def test_the_json_schema_accepts_every_scenario_there_is(validator):
    validator.check_schema(validator.schema)
    files = [EXAMPLE, *scenario_files.folders.files().values()]
    for written in (
        starting_text(None),
        *blocks("writing-scenarios.md"),
        *map(scenario_files.folders.text_of, files),
    ):
        validator.validate(tomllib.loads(written))


@pytest.mark.parametrize(
    "mistake", ['titel = "T"', "optional = 1", "[[phases]]", "remove = true", 'side = "Red"']
)
def test_the_json_schema_refuses_what_the_checker_does(validator, mistake):
    assert not validator.is_valid(tomllib.loads(text(mistake)))
    with pytest.raises(scenario_files.BadScenario):
        scenario_files.parse(text(mistake))
